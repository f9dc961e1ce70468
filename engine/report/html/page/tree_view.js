// Shows one entry's tree, and its losses if it was reviewed. A branch is created only when it opens.
// The address names a position by the answers that lead to it, as in position=0b1c-1b2c.

/** @param {number[]} answers @param {Rules} rules */
function pathText(answers, rules) {
  return answers.map((answer) => answerKey(answer, rules)).join('-');
}

/** @param {TreeStore} trees @param {Address} address */
function showTrees(trees, address) {
  const { rules, entries } = trees.report;
  const menu = query('#tree-entry', HTMLSelectElement);
  const view = query('#tree', HTMLElement);
  /** @type {Branch | undefined} */
  let top;

  function drawTree() {
    const [place = 0] = address.places('tree');
    menu.selectedIndex = place;
    const all = trees.trees(place, address.round).map(({ root }) => root);
    const [root] = [...all].sort((one, other) => other.games - one.games);
    top = root && new Branch(root, [], rules, (path) => address.set({ position: path }));
    top?.open();
    view.replaceChildren(top?.element ?? 'This tree is too large for the page.');
    const kept = trees.kept(place, address.round);
    if (all.length > 1) {
      view.prepend(make('p', 'note', `Its games were played apart, and form ${all.length} trees. `
        + `This is the largest, with ${secretsText(root)}.`));
    } else if (root && kept.stride > 1) {
      view.prepend(make('p', 'note', `Cut down to ${secretsText(root)}.`));
    }
    query('#losses', HTMLElement).replaceChildren(...lossList(entries[place], kept.round, address));
  }

  function drawPosition() {
    const [path] = address.all('position');
    const [place = 0] = address.places('tree');
    let branch = path === undefined ? undefined : top;
    for (const key of path ? path.split('-') : []) {
      branch = branch?.open().get(answerOfKey(key, rules));
    }
    view.querySelector('[aria-current]')?.removeAttribute('aria-current');
    query('#position', HTMLElement).replaceChildren(branch ? positionCard(trees, place, branch)
      : path && top ? make('p', 'note', 'That position isn’t in this tree.') : '');
    if (!branch) return;
    branch.line.setAttribute('aria-current', 'true');
    const offset = branch.line.getBoundingClientRect().top - view.getBoundingClientRect().top;
    if (offset < 0 || offset > view.clientHeight - 20) view.scrollTop += offset - view.clientHeight / 2;
  }

  menu.append(...entryOptions(entries));
  menu.onchange = () => address.set({ tree: entries[menu.selectedIndex].name, position: [] });
  address.watch(['tree', 'round'], drawTree);
  address.watch(['tree', 'round', 'position'], drawPosition);
}

/** A node's line in the tree, and the lines below it. */
class Branch {
  /** @param {TreeNode} node @param {GamePosition} position @param {Rules} rules @param {(path: string) => void} select */
  constructor(node, position, rules, select) {
    this.node = node;
    this.position = position;
    this.rules = rules;
    this.select = select;
    /** @type {Map<number, Branch>} */
    this.children = new Map();
    const isLeaf = node.children.size === 0;
    this.line = make(isLeaf ? 'div' : 'summary', isLeaf ? 'leaf' : '',
      make('code', 'quiet', `${position.length > 0 ? answerText(position[position.length - 1].answer, rules) : 'First guess'} → `),
      node.verdict ? make('code', 'bad', node.verdict) : make('code', '', make('b', '', codeText(node.guess, rules))),
      make('span', 'note', ` ${secretsText(node)}`), ...lossTags(node, rules));
    this.element = isLeaf ? this.line : make('details', '', this.line);
    this.line.onclick = () => {
      this.fill();
      select(pathText(position.map(({ answer }) => answer), rules));
    };
  }

  fill() {
    if (this.children.size > 0) return;
    for (const [answer, child] of this.node.children) {
      const branch = new Branch(child, [...this.position, { guess: this.node.guess, answer }], this.rules, this.select);
      this.children.set(answer, branch);
      this.element.append(branch.element);
    }
  }

  /** Returns the branches below it. */
  open() {
    this.fill();
    if (this.element instanceof HTMLDetailsElement) this.element.open = true;
    return this.children;
  }
}

/** @param {TreeNode} node @returns {number} */
function lossBelow(node) {
  return [...node.children.values()].reduce((sum, child) => sum + (child.mistake?.loss ?? 0) + lossBelow(child), 0);
}

/** @param {TreeNode} node @param {Rules} rules */
function lossTags(node, rules) {
  const below = lossBelow(node);
  return [
    node.mistake ? make('span', 'tag bad', `loses ${node.mistake.loss}; best is ${codeText(node.mistake.best, rules)}`) : '',
    node.isLossUnknown ? make('span', 'tag quiet', 'loss unknown') : '',
    below !== 0 ? make('span', 'tag quiet', `${below} lost below`) : ''];
}

/** @param {Entry} entry @param {number} round @param {Address} address */
function lossList({ review }, round, address) {
  if (address.report.rules.codes === null) return [make('p', 'note', 'This game is too large to list, so its trees can’t be reviewed.')];
  if (!review) return [make('p', 'note control', 'Run the tournament with --review to mark where a tree loses guesses.')];
  if (round > 1) return [make('p', 'note', 'Only the tree of round 1 is reviewed.')];
  const { rules } = address.report;
  const { loss, mistakes, unknownPositions, largest, basisSentence } = review;
  const basis = basisSentence ? [make('p', 'note', basisSentence)] : [];
  const unknown = unknownPositions > 0
    ? ` ${counted(unknownPositions, 'position')} could not be solved in the time, so the loss there is unknown.` : '';
  if (mistakes === 0) return [...basis, make('p', '', `The review found no mistake.${unknown}`)];
  return [
    ...basis,
    make('p', '', `Compared with perfect play, it loses ${unknown ? 'at least ' : ''}${counted(loss, 'guess', 'guesses')} at ${counted(mistakes, 'position')}.${unknown} The largest losses are:`),
    make('ol', '', ...largest.map(({ history: turns, games, loss: lost }) => make('li', '',
      button('link', `${counted(lost, 'guess', 'guesses')} in ${counted(games, 'game')}, ${positionText(turns, rules)}`, () => {
        address.set({ position: pathText(turns.map((turn) => answerOf(turn, rules)), rules) });
        query('#position', HTMLElement).scrollIntoView({ block: 'nearest' });
      }))))];
}

/** @param {GamePosition} position @param {Rules} rules */
function describePosition(position, rules) {
  return turnsText(position.map(({ guess, answer }) => [codeText(guess, rules), answer]), rules);
}

/** @param {{games: number} | undefined} there */
function inGamesText(there) {
  return there ? ` in ${counted(there.games, 'game')}` : '';
}

/** @param {TreeStore} trees @param {number} place @param {Branch} branch */
function positionCard(trees, place, { node, position }) {
  const { rules } = trees.report;
  const there = trees.countedAt(place, position);
  const heading = make('h3', '', `The position ${describePosition(position, rules)}`);
  const loss = node.mistake ? make('p', 'bad', `It loses ${counted(node.mistake.loss, 'guess', 'guesses')} here${there ? ',' : ''}${inGamesText(there)}.`) : '';
  if (!there) return make('div', 'card', heading, loss);
  const { codes, countOf, isListed } = there;
  /** @param {string} whose @param {Code} guess @returns {[string, Map<number, number>]} */
  function split(whose, guess) {
    const parts = new Map();
    for (const code of codes) {
      const answer = score(guess, code, rules);
      parts.set(answer, (parts.get(answer) ?? 0) + countOf(code));
    }
    return [`${whose} ${codeText(guess, rules)}`, parts];
  }
  const rows = [...node.verdict ? [] : [split('Its guess', node.guess)], ...node.mistake ? [split('Best guess', node.mistake.best)] : []];
  const candidates = candidatesSentence(codes.slice(0, 10).map((code) => trees.countedCode(code, countOf(code))), codes.length);
  return make('div', 'card', heading,
    make('p', 'note', `${isListed ? 'Only the listed secrets count. ' : ''}${candidates}`),
    loss, rows.length > 0 ? partsTable(rows, rules) : '');
}
