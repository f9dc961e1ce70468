// A game for a person, to learn the rules. It runs in the browser alone.

/** @param {Rules} rules @returns {View} */
function handGameView(rules) {
  const field = query('#guess', HTMLInputElement);
  const note = element('#play-note');
  /** @type {Uint32Array | undefined} */
  let candidates;
  let hasBegun = false;
  let secret = 0;
  /**
   * Each turn, with the number of candidates that it left.
   * @type {{guess: Code, answer: number, left: number | undefined}[]}
   */
  let turns = [];

  function begin() {
    hasBegun = true;
    candidates = allCodes(rules);
    secret = randomSecret(rules);
    turns = [];
    element('#hand-game').hidden = true;
    note.textContent = `Type your first guess, such as ${codeText(candidates?.[0] ?? randomSecret(rules), rules)}.`;
  }

  function play() {
    if (turns.at(-1)?.guess === secret) begin();
    const text = typedText(field.value, rules);
    const problem = whyNoGuess(text, turns, rules);
    field.setAttribute('aria-invalid', String(problem !== ''));
    if (problem) {
      note.textContent = isolateQuotations(problem);
      return;
    }
    const guess = codeOf(text, rules);
    const answer = score(guess, secret, rules);
    const doubt = whyNoCandidate(guess);
    candidates = candidatesAfter(candidates, guess, secret, rules);
    turns.push({ guess, answer, left: candidates?.length });
    const isSolved = guess === secret;
    const rows = turns.map((turn, at) => turnRow(at + 1, turn.guess, secret, rules, turn.left, !isSolved));
    element('#hand-game').hidden = false;
    element('#hand-game').replaceChildren(turnsTable(rows, candidates !== undefined));
    note.textContent = isSolved
      ? `You found it in ${counted(turns.length, 'guess', 'guesses')}.`
        + (hasMarks(rules) ? '' : ' The table now marks what each answer counted.')
      : `${isolated(text)} gets ${answerWords(answer, rules)}.`
        + (doubt && ` It could not have been the secret, because ${doubt}.`);
    field.value = '';
  }

  /** @param {Code} code */
  function whyNoCandidate(code) {
    if (whyNoSecret(codeText(code, rules), rules)) return 'it is not one of the possible secrets';
    return turns.every(({ guess, answer }) => score(guess, code, rules) === answer) ? ''
      : 'it doesn’t fit the earlier answers';
  }

  element('#play-rules').textContent = `The secret is ${rules.description}. ${rules.explanation}`;
  element('#hand-game').style.setProperty('--digits', String(rules.length));
  prepareCodeField(field, rules);
  element('#guess-form').onsubmit = (event) => {
    event.preventDefault();
    play();
  };
  element('#new-game').onclick = () => {
    begin();
    field.focus();
  };
  return () => hasBegun || begin();
}
