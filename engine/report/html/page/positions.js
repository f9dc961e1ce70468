// Describes a position, and how guesses split its candidates. The class server's page uses this too.

/** @param {WrittenTurn[]} turns */
function positionText(turns) {
  return turnsText(turns.map((turn) => [turn.guess, answerOf(turn)]));
}

/** @param {[string, number][]} turns Each is a guess and its answer. */
function turnsText(turns) {
  return turns.length === 0 ? 'at the first guess'
    : `after ${turns.map(([guess, answer]) => `${guess} (${answerText(answer)})`).join(', ')}`;
}

/** @param {string[]} first @param {number} count */
function candidatesSentence(first, count) {
  const more = count - first.length;
  return `The secret can still be: ${first.join(', ')}${more > 0 ? `, and ${more.toLocaleString('en')} more` : ''}.`;
}

/**
 * Each row has a heading, and the number of candidates that would give each answer.
 * @param {[string, Map<number, number>][]} rows
 */
function partsTable(rows) {
  const answers = [...new Set(rows.flatMap(([, parts]) => [...parts.keys()]))].sort((a, b) => a - b);
  const headings = ['Answer', ...answers.map(answerText)].map((text) => make('th', '', text));
  const lines = rows.map(([heading, parts]) => make('tr', '', make('th', '', heading),
    ...answers.map((answer) => make('td', '', parts.get(answer)?.toLocaleString('en') ?? '·'))));
  return make('div', 'scroll',
    make('table', 'numbers', make('thead', '', make('tr', '', ...headings)), make('tbody', '', ...lines)));
}
