// The teacher's handout, and the rules that the config sets.

/** @type {Record<string, string>} */
const metricTexts = {
  mean: 'mean guesses', unsolved: 'games unsolved', worst: 'guesses in the longest game', cpu_seconds: 'CPU seconds a match',
};

/** @param {Assignment['criteria'][number]} criterion */
function scaleOf({ metric, full, zero, game_score: formula }) {
  return formula === null
    ? [`${full} ${metricTexts[metric]} or less, and none ${zero === null ? 'for more' : `from ${zero}`}.`]
    : [`a mean game score of ${full} or more, and none for ${zero === null ? 'less' : `${zero} or less`}. The score of a game is `,
      make('code', '', formula), '.'];
}

/** @param {Assignment} assignment @returns {View} */
function handoutView({ handout_html: handout, trials, criteria, limits, files, languages, packages, console: dialogue }) {
  // The server has escaped the teacher's own HTML, and emptied links that would run a script.
  element('#handout-text').innerHTML = handout;
  /** @param {(Node | string)[][]} items */
  const list = (...items) => make('ul', '', ...items.map((item) => make('li', '', ...item)));
  const facts = element('#facts');
  facts.append(make('h3', '', 'The games'), list(...trials.map((trial) => [`${trial}.`])));
  if (criteria.length > 0) {
    facts.append(make('h3', '', 'The public criteria'), list(...criteria.map((criterion) => [
      make('b', '', make('bdi', '', criterion.name)),
      ` gives ${counted(criterion.max_score, 'point')} for `, ...scaleOf(criterion),
      criterion.require_solved ? ' Every game must be solved.' : '',
      trials.length > 1 ? ` It is played with ${trials[criterion.trial]}.` : ''])));
  }
  facts.append(make('h3', '', 'The limits'), list(
    [`A game may take ${counted(limits.guesses, 'guess', 'guesses')}.`],
    [`A guess may take ${limits.move_seconds} s of CPU time, and all the games ${limits.match_seconds} s.`],
    [`Your code may use ${limits.memory_mib} MiB of memory.`],
    [`The editor takes ${languages.map(({ title }) => title).join(', ') || 'no language'}.`],
    ...packages && languages.some(({ name }) => name === 'python')
      ? [[`In Python, you may import ${packages.length > 0 ? `${packages.join(', ')} and` : 'only'} the standard library.`]] : []));
  facts.append(make('h3', '', 'Console programs'), ...consoleFacts(dialogue));
  facts.append(make('h3', '', 'Files'),
    make('p', 'note', 'You need these only if you also run Bullpen on your own computer, or if the handout mentions them.'),
    list(...files.map(({ name, text }) => {
      const download = link('', name, URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' })));
      download.download = name;
      return [download];
    })));
  return () => {};
}

/** @param {Assignment['console']} dialogue */
function consoleFacts(dialogue) {
  if (!dialogue) {
    return [make('p', '', 'A program that prints its guesses and reads the answers is not accepted. Write your strategy as the starter does.')];
  }
  const { input, reply, guess, driver } = dialogue;
  return [
    driver ? make('p', '', 'The program that runs is your teacher’s ', make('code', '', driver), ', which uses your code.')
      : make('p', '', 'You may hand in a program that plays one game. It prints each guess, and then reads the answer.'),
    ...input ? [make('p', '', 'Before the game, this is typed to it:'), make('pre', '', input.trimEnd())] : [],
    make('p', '', 'After each guess, this is typed to it. A name in braces is replaced by its value.'), make('pre', '', reply.trimEnd()),
    guess ? make('p', '', 'Its guess is the text that fits the pattern ', make('code', '', guess), '.')
      : make('p', '', 'Bullpen finds its guess in what it prints before it waits for the answer, so print the guess last.')];
}
