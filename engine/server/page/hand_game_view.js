// A game for a person, to learn the rules. It runs in the browser alone.

/** @param {Rules} rules @returns {View} */
function handGameView(rules) {
  const field = query('#guess', HTMLInputElement);
  const note = element('#play-note');
  const guessRules = guessRulesOf(rules);
  let candidates = new Uint32Array();
  let secret = 0;
  /**
   * Each guess, with the number of candidates that it left.
   * @type {[Code, number][]}
   */
  let turns = [];

  function begin() {
    candidates = allCodes(rules);
    secret = candidates[Math.floor(Math.random() * candidates.length)];
    turns = [];
    element('#hand-game').hidden = true;
    note.textContent = `Type your first guess, such as ${codeText(candidates[0], rules)}.`;
  }

  function guess() {
    if (turns.at(-1)?.[0] === secret) begin();
    const text = field.value.normalize('NFKC').replace(/\s/g, '');
    const code = parseCode(text, guessRules);
    field.setAttribute('aria-invalid', String(code === undefined));
    if (code === undefined) {
      note.textContent = whyIllegal(text, guessRules);
      return;
    }
    const wasCandidate = candidates.includes(code);
    candidates = candidatesAfter(candidates, code, secret, rules);
    turns.push([code, candidates.length]);
    const isSolved = code === secret;
    element('#hand-game').hidden = false;
    element('#hand-game').replaceChildren(
      turnsTable(turns.map(([each, left], turn) => turnRow(turn + 1, each, secret, rules, left, !isSolved))));
    const answer = score(code, secret, rules);
    note.textContent = isSolved
      ? `You found it in ${counted(turns.length, 'guess', 'guesses')}. The table now fills in each bull and outlines each cow.`
      : `${text} gets ${answerWords(answer)}.` +
        (wasCandidate ? '' : ' It could not have been the secret, because it doesn’t fit the earlier answers.');
    field.value = '';
  }

  element('#play-rules').textContent = rules.description;
  field.inputMode = inputModeOf(rules);
  element('#guess-form').onsubmit = (event) => {
    event.preventDefault();
    guess();
  };
  element('#new-game').onclick = () => {
    begin();
    field.focus();
  };
  return () => candidates.length > 0 || begin();
}
