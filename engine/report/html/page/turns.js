// The table of one game's turns. The class server's page uses it too.

/** @param {HTMLElement[]} rows */
function turnsTable(rows) {
  const headings = ['#', 'Guess', 'Answer', 'Candidates'].map((text) => make('th', '', text));
  return make('div', 'scroll',
    make('table', '', make('thead', '', make('tr', '', ...headings)), make('tbody', '', ...rows)));
}

/**
 * `hidesSecret` leaves out the marks that show which digits are the bulls and the cows.
 * @param {number} number @param {Code} guess @param {Code} secret @param {Rules} rules
 * @param {number} candidates
 */
function turnRow(number, guess, secret, rules, candidates, hidesSecret = false) {
  return make('tr', '',
    make('td', 'quiet', String(number)),
    make('td', '', markedGuess(codeText(guess, rules), hidesSecret ? '' : codeText(secret, rules))),
    make('td', '', answerText(score(guess, secret, rules))),
    make('td', '', guess === secret ? '✓' : candidates.toLocaleString('en')));
}

/**
 * Gives each bull a filled background, and each cow an outline.
 * @param {string} guess
 * @param {string} secret
 */
function markedGuess(guess, secret) {
  return make('code', 'digits', ...marksOf(guess, secret).map((mark, at) => make('span', mark, guess[at])));
}
