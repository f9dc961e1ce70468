// The table of one game's turns, and the field for a code. The class server's page uses them too.

/** @param {HTMLElement[]} rows @param {boolean} countsCandidates */
function turnsTable(rows, countsCandidates) {
  const headings = ['#', 'Guess', 'Answer', ...countsCandidates ? ['Candidates'] : []].map((text) => make('th', '', text));
  return make('div', 'scroll',
    make('table', '', make('thead', '', make('tr', '', ...headings)), make('tbody', '', ...rows)));
}

/**
 * `hidesSecret` leaves out any marks that the answer doesn't give.
 * @param {number} number @param {Code} guess @param {Code} secret @param {Rules} rules
 * @param {number | undefined} candidates
 */
function turnRow(number, guess, secret, rules, candidates, hidesSecret = false) {
  const answer = answerText(score(guess, secret, rules), rules);
  return make('tr', '',
    make('td', 'quiet', String(number)),
    make('td', '', guessTiles(guess, hidesSecret && !hasMarks(rules) ? undefined : secret, rules)),
    make('td', '', hasMarks(rules) ? make('code', '', answer) : answer),
    candidates === undefined ? '' : make('td', '', guess === secret ? '✓' : candidates.toLocaleString('en')));
}

/**
 * A bull is filled and a cow is outlined, so that neither needs colour. A screen reader gets the
 * marks in words. Without a secret, the tiles have no marks.
 * @param {Code} guess @param {Code | undefined} secret @param {Rules} rules
 */
function guessTiles(guess, secret, rules) {
  const text = codeText(guess, rules);
  const symbols = [...text];
  const marks = secret === undefined ? [] : marksOf(guess, secret, rules);
  const tiles = make('code', 'digits', ...symbols.map((symbol, place) => make('span', marks[place]?.mark ?? '', symbol)));
  tiles.classList.toggle('marks', hasMarks(rules));
  tiles.classList.toggle('narrow', symbols.length > 8);
  tiles.dir = 'auto';
  tiles.setAttribute('role', 'img');
  tiles.setAttribute('aria-label', [text, ...marks.map(({ words }, place) => `${symbols[place]} ${words}`)].join(', '));
  return tiles;
}

/** @param {HTMLInputElement} field @param {Rules} rules */
function prepareCodeField(field, rules) {
  field.inputMode = inputModeOf(rules);
  field.dir = 'auto';
  field.autocapitalize = 'off';
  field.spellcheck = false;
  field.style.minWidth = `min(${rules.length + 4}ch, 85vw)`;
}
