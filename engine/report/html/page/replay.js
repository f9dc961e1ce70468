// Shows how the chosen entries play one secret, side by side.

/** With more codes, counting the candidates is slow, so the page waits until the reader asks. */
const maxCodesForFirstReplay = 1000000;

/** @param {TreeStore} trees @param {Choice} choice @param {Address} address */
function showReplay(trees, choice, address) {
  const { rules, rounds } = trees.report;
  const input = query('#secret', HTMLInputElement);
  function update() {
    const hardest = (rules.codes ?? 0) <= maxCodesForFirstReplay ? trees.kept(0, address.round).extra[0] : '';
    const [typed = hardest ?? ''] = address.all('secret');
    if (input.value !== typed) input.value = typed;
    const text = typedText(typed, rules);
    const problem = text ? isolateQuotations(whyNoSecret(text, rules)) : '';
    const secret = text && !problem ? codeOf(text, rules) : undefined;
    const places = secret === undefined ? [] : choice.places();
    input.setAttribute('aria-invalid', String(problem !== ''));
    const note = query('#secret-note', HTMLElement);
    note.className = problem ? 'bad' : 'note';
    note.textContent = secret === undefined ? `${problem} Type a secret: ${rules.description}.`.trim()
      : places.length === 0 ? 'Add an entry to see its game.' : '';
    query('#games', HTMLElement).replaceChildren(...places.map((place) => {
      const card = gameCard(trees, place, address.round, Number(secret));
      choice.paint(card, place);
      return card;
    }));
  }
  function replayAny() {
    const { round } = address;
    const strides = choice.places().map((place) => trees.kept(place, round).stride);
    const kept = trees.secrets(round, Math.max(rounds[round - 1].stride, ...strides));
    address.set({ secret: codeText(kept[Math.floor(Math.random() * kept.length)], rules) });
  }
  query('#games', HTMLElement).style.setProperty('--digits', String(rules.length));
  prepareCodeField(input, rules);
  input.oninput = () => address.set({ secret: input.value });
  address.watch(['entry', 'secret', 'round'], update);
  query('#any-secret', HTMLElement).onclick = replayAny;
  for (const replay of document.querySelectorAll('#entries [data-secret]')) {
    if (!(replay instanceof HTMLElement)) continue;
    const { secret = '', round = '1' } = replay.dataset;
    replay.hidden = Number(round) > rounds.length;
    replay.onclick = () => {
      choice.set(Number(replay.closest('details')?.dataset.place), true);
      address.visit('replay', { secret, round });
    };
  }
}

/** @param {TreeStore} trees @param {number} place @param {number} round @param {Code} secret */
function gameCard(trees, place, round, secret) {
  const { rules, entries } = trees.report;
  const nodes = nodesOfGame(trees.rootFinder(place, round)(secret), secret, rules);
  const played = nodes.filter((node) => !node.verdict);
  const { review } = entries[place];
  let candidates = trees.codes();
  const rows = played.flatMap(({ guess, mistake, isLossUnknown }, turn) => {
    const before = candidates?.length ?? 0;
    candidates = candidatesAfter(candidates, guess, secret, rules);
    const row = turnRow(turn + 1, guess, secret, rules, candidates?.length);
    if (!mistake && !isLossUnknown) return [row];
    const position = positionAfter(played.slice(0, turn), secret, rules);
    const better = !mistake ? make('td', 'better note', 'This position was too large to review.')
      : make('td', 'better note bad', make('code', '', codeText(mistake.best, rules)),
        ` is better on average. It saves ${counted(mistake.loss, 'guess', 'guesses')}`
        + `${inGamesText(review?.basis === 'listed' ? trees.countedAt(place, position) : { games: before })}.`);
    better.colSpan = 3;
    return [row, make('tr', '', make('td', ''), better)];
  });
  const last = nodes[nodes.length - 1];
  const guesses = counted(played.length, 'guess', 'guesses');
  const outcome = last?.verdict ? make('p', 'note bad', `Unsolved after ${guesses}: ${last.verdict}`)
    : make('p', 'note', last?.guess === secret ? `Solved in ${guesses}` : 'The rest of this game isn’t in the report.');
  return make('article', 'card game', make('h3', '', make('bdi', '', entries[place].name)), outcome,
    turnsTable(rows, candidates !== undefined),
    review?.basisSentence && played.some(({ mistake }) => mistake) ? make('p', 'note', review.basisSentence) : '',
    review && trees.kept(place, round).round > 1 ? make('p', 'note', 'Only round 1 is reviewed.') : '');
}
