// Compares two entries: where their trees differ, and which secrets each finds sooner.

/** @typedef {{position: GamePosition, nodes: TreeNode[], games: number, totals: number[]}} Parting */
/** @typedef {{secret: Code, count: number, lengths: number[]}} ComparedGame */

/** @param {ComparedGame[]} games */
function sizeOf(games) {
  return { secrets: games.length, games: games.reduce((sum, { count }) => sum + count, 0) };
}

/** @param {TreeStore} trees @param {Address} address */
function showComparison(trees, address) {
  showPairMenus('compare', address, (...places) => {
    const view = query('#comparison', HTMLElement);
    const { round } = address;
    const stride = Math.max(trees.report.rounds[round - 1].stride, ...places.map((place) => trees.kept(place, round).stride));
    const { games, partings } = compareGames(trees, places, round, trees.secrets(round, stride));
    if (games.length === 0) {
      view.replaceChildren(make('p', 'note', 'The page has too little of these two trees to compare them.'));
      return;
    }
    const draws = games.filter(({ lengths }) => lengths[0] === lengths[1]);
    view.replaceChildren(
      stride > 1 ? make('p', 'warning', `This uses only the ${counted(games.length, 'secret')} that the page has for both. bullpen compare uses them all.`) : '',
      ...partingList(trees, places, partings, address),
      make('div', 'pair', ...[0, 1].map((side) => winsCard(trees, places, side, games, address))),
      make('p', 'note', `They need the same number of guesses for ${secretsText(sizeOf(draws))}.`));
  });
}

/** @param {TreeStore} trees @param {number[]} places @param {number} round @param {Code[]} secrets */
function compareGames(trees, places, round, secrets) {
  const { rules, penalty } = trees.report;
  const games = [];
  /** @type {Map<string, Parting>} */
  const partings = new Map();
  const rootsOf = places.map((place) => trees.rootFinder(place, round));
  for (const secret of secrets) {
    const both = rootsOf.map((rootOf) => nodesOfGame(rootOf(secret), secret, rules));
    if (both.some((nodes) => nodes.length === 0)) continue;
    const lengths = both.map((nodes) => nodes[nodes.length - 1].verdict ? penalty : nodes.length);
    const count = trees.countOf(secret);
    games.push({ secret, count, lengths });
    const moveOf = (/** @type {TreeNode} */ node) => node.verdict ? -1 : node.guess;
    const turn = both[0].findIndex((node, at) => moveOf(node) !== moveOf(both[1][at]));
    if (turn < 0) continue;
    const position = positionAfter(both[0].slice(0, turn), secret, rules);
    const nodes = both.map((each) => each[turn]);
    const key = JSON.stringify([position, nodes.map(moveOf)]);
    const parting = partings.get(key) ?? { position, nodes, games: 0, totals: [0, 0] };
    partings.set(key, { ...parting, games: parting.games + count, totals: parting.totals.map((total, side) => total + count * lengths[side]) });
  }
  const margin = (/** @type {Parting} */ { totals }) => Math.abs(totals[0] - totals[1]);
  return { games, partings: [...partings.values()].sort((a, b) => a.position.length - b.position.length || margin(b) - margin(a)) };
}

/** @param {TreeStore} trees @param {number[]} places @param {Parting[]} partings @param {Address} address */
function partingList(trees, places, partings, address) {
  const { rules, entries } = trees.report;
  const most = 5;
  if (partings.length === 0) return [make('p', '', 'They play the same guesses in every game.')];
  return [
    make('p', '', `Their trees first differ at ${counted(partings.length, 'position')}${partings.length > most ? '. The first are' : ''}:`),
    make('ol', '', ...partings.slice(0, most).map(({ position, nodes, games, totals }) => make('li', '',
      `In ${counted(games, 'game')}, ${describePosition(position, rules)}, `,
      ...places.flatMap((place, side) => [make('bdi', '', entries[place].name), ' ',
        button('link', nodes[side].verdict ? 'fails' : `guesses ${codeText(nodes[side].guess, rules)}`, () =>
          address.visit('trees', { tree: entries[place].name, position: pathText(position.map(({ answer }) => answer), rules) })),
        ` and takes ${totals[side].toLocaleString('en')}`, side === 0 ? ' guesses, while ' : '.']))))];
}

/**
 * @param {TreeStore} trees @param {number[]} places @param {number} side
 * @param {ComparedGame[]} games @param {Address} address
 */
function winsCard(trees, places, side, games, address) {
  const { rules, entries } = trees.report;
  const lead = (/** @type {ComparedGame} */ { count, lengths }) => count * (lengths[1 - side] - lengths[side]);
  const wins = games.filter((game) => lead(game) > 0).sort((a, b) => lead(b) - lead(a));
  const list = make('div', '');
  const more = button('link control', 'Show more', () => showMore(100));
  /** @param {number} count */
  function showMore(count) {
    const shown = list.children.length;
    list.append(...wins.slice(shown, shown + count).map(({ secret, count: times, lengths }) =>
      button('button', `${trees.countedCode(secret, times)}: ${lengths[side]} to ${lengths[1 - side]}`, () =>
        address.visit('replay', { entry: places.map((place) => entries[place].name), secret: codeText(secret, rules) }))));
    more.hidden = list.children.length === wins.length;
  }
  showMore(8);
  return make('div', 'card',
    make('h3', '', make('bdi', '', entries[places[side]].name), ` finds ${secretsText(sizeOf(wins))} sooner`),
    wins.length > 0 ? make('p', 'note', 'The largest leads are first. Choose one to replay it.') : '', list, more);
}
