// Describes a position, and how guesses split its candidates. The class server's page uses this too.

/**
 * Keeps a word that is written from the right from changing places with the text around it.
 * @param {string} word
 */
function isolated(word) {
  return /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u.test(word) ? `\u2068${word}\u2069` : word;
}

/** @param {string} sentence */
function isolateQuotations(sentence) {
  return sentence.replace(/“(.*?)”/g, (_, word) => `“${isolated(word)}”`);
}

/** @param {WrittenTurn[]} turns @param {Rules} rules */
function positionText(turns, rules) {
  return turnsText(turns.map((turn) => [turn.guess, answerOf(turn, rules)]), rules);
}

/** @param {[string, number][]} turns Each is a guess and its answer. @param {Rules} rules */
function turnsText(turns, rules) {
  return turns.length === 0 ? 'at the first guess'
    : `after ${turns.map(([guess, answer]) => `${isolated(guess)} (${answerText(answer, rules)})`).join(', ')}`;
}

/** @param {string[]} first @param {number} count */
function candidatesSentence(first, count) {
  const more = count - first.length;
  return `The secret can still be: ${first.map(isolated).join(', ')}${more > 0 ? `, and ${more.toLocaleString('en')} more` : ''}.`;
}

/**
 * Each guess has a heading, and the number of candidates that would give each answer. The answers
 * run across the table, or down it if they are many.
 * @param {[string, Map<number, number>][]} guesses @param {Rules} rules
 */
function partsTable(guesses, rules) {
  const answers = [...new Set(guesses.flatMap(([, parts]) => [...parts.keys()]))].sort((a, b) => a - b);
  const across = [['Answer', ...answers.map((answer) => answerText(answer, rules))],
    ...guesses.map(([heading, parts]) => [heading, ...answers.map((answer) => parts.get(answer)?.toLocaleString('en') ?? '·')])];
  const isTall = answers.length > 20;
  const [headings, ...lines] = isTall ? across[0].map((_, column) => across.map((line) => line[column])) : across;
  const table = make('div', isTall ? 'scroll tall' : 'scroll', make('table', 'numbers',
    make('thead', '', make('tr', '', ...headings.map((text) => make('th', '', text)))),
    make('tbody', '', ...lines.map((line) => make('tr', '', ...line.map((text, column) => make(column > 0 ? 'td' : 'th', '', text)))))));
  if (isTall) table.tabIndex = 0;
  return table;
}
