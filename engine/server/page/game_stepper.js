// Shows one game of a submission, a turn at a time.

/** @param {ExampleGame} game @param {(text: string) => (Node | string)[]} linked */
function gameStepper({ rules, secret: secretText, history: turns, failure }, linked) {
  const secret = codeOf(secretText, rules);
  const guesses = turns.map(({ guess }) => codeOf(guess, rules));
  const lastStep = guesses.length + (failure ? 1 : 0);
  /**
   * The candidates before each turn. They are found when they are first needed, if they can be.
   * @type {(Uint32Array | undefined)[]}
   */
  const candidates = [];
  /** @param {number} turn @returns {Uint32Array | undefined} */
  const candidatesAt = (turn) => candidates[turn] ??= turn === 0 ? allCodes(rules)
    : candidatesAfter(candidatesAt(turn - 1), guesses[turn - 1], secret, rules);
  const shown = make('div', '');
  shown.setAttribute('role', 'status');
  const back = button('button', '← Back', () => show(step - 1));
  const next = button('button', 'Next →', () => show(step + 1));
  const end = button('button', 'To the end', () => show(lastStep));
  let step = 0;

  /** @param {number} wanted */
  function show(wanted) {
    step = Math.max(0, Math.min(lastStep, wanted));
    back.ariaDisabled = String(step === 0);
    next.ariaDisabled = end.ariaDisabled = String(step === lastStep);
    const played = guesses.slice(0, step);
    const rows = played.map((guess, turn) => turnRow(turn + 1, guess, secret, rules, candidatesAt(turn + 1)?.length));
    const ending = step < lastStep ? make('p', 'note', step === 0 ? 'Press Next to see its first turn.' : candidatesText(candidatesAt(step), rules))
      : failure ? make('pre', 'bad', `${failure.verdict}: `, ...linked(failure.message))
        : make('p', 'note', `Solved in ${counted(guesses.length, 'guess', 'guesses')}.`);
    shown.replaceChildren(rows.length > 0 ? turnsTable(rows, candidatesAt(0) !== undefined) : '', ending);
  }
  show(0);
  return make('article', failure ? 'card game failed' : 'card game',
    make('h3', '', failure ? 'A game that failed' : 'One of its longest games'),
    make('p', 'note', 'The secret is ', make('code', '', secretText), `${rules.words ? ',' : ', with'} ${rules.description}.`),
    make('div', 'row toolbar', back, next, end), shown);
}

/** @param {Uint32Array | undefined} candidates @param {Rules} rules */
function candidatesText(candidates, rules) {
  if (!candidates) return '';
  return candidatesSentence([...candidates.slice(0, 10)].map((code) => codeText(code, rules)), candidates.length);
}
