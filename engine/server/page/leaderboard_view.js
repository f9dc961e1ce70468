// The class's ranking, with the baselines and perfect play among the students.

/**
 * The public leaderboard has no assignment, and brings the title and the trials itself.
 * @param {Assignment | null} assignment @param {boolean} mayShowJoinLink @returns {View}
 */
function leaderboardView(assignment, mayShowJoinLink) {
  return (signal) => {
    const projector = new Projector(signal, mayShowJoinLink);
    let isFirst = true;
    watchRoute(assignment ? 'leaderboard' : 'public/leaderboard', signal, (/** @type {Leaderboard} */ board) => {
      if (board.title) document.title = element('#title').textContent = board.title;
      showLeaderboard(board, assignment?.trials ?? board.trials ?? []);
      projector.showPage();
      if (isFirst) document.querySelector('#standings [aria-current]')?.scrollIntoView({ block: 'nearest' });
      isFirst = false;
      return 3000;
    }, (reason) => {
      for (const part of ['#standings', '#standings-note']) element(part).replaceChildren();
      element('#own-rank').textContent = reason;
    });
  };
}

/** @param {Leaderboard} board @param {string[]} trials */
function showLeaderboard({ you, standings, baselines, optimum, headings, ranked_by, not_played, has_own_sample }, trials) {
  /** @param {string} rank @param {string} name @param {string} tag @param {string[]} cells */
  const row = (rank, name, tag, cells) => make('tr', rank ? '' : 'reference', make('td', '', rank),
    make('td', 'wide', make('bdi', '', name), ' ', tag ? make('span', 'tag', tag) : ''),
    ...headings.map((_, column) => make('td', '', cells[column] ?? '')));
  const rows = standings.map(({ rank, alias, name, cells }) => {
    const made = row(String(rank), name && name !== alias ? `${name} (${alias})` : alias, alias === you ? 'you' : '', cells);
    if (alias === you) made.ariaCurrent = 'true';
    return made;
  });
  for (const { name, students_ahead, cells } of [...baselines].reverse()) {
    rows.splice(students_ahead, 0, row('', name, 'baseline', cells));
  }
  if (optimum) {
    const means = trials.length > 1 ? [...optimum.trial_means, optimum.mean] : [optimum.mean];
    rows.unshift(row('', 'Perfect play', 'optimum', means.map((mean) => mean.toFixed(4))));
  }
  redraw(element('#standings'), rows.length > 0 ? listTable(['Rank', 'Player', ...headings], rows) : '');

  const own = standings.find(({ alias }) => alias === you);
  element('#own-rank').replaceChildren(...own ? [`You are number ${own.rank} of ${standings.length}.`]
    : you ? ['You have no row yet. You get one when the run that counts for you has played its games, so a run that doesn’t compile or load gives none. ', link('', 'Go to your code', '#/code'), '.']
      : standings.length === 0 ? ['No student is ranked yet. This page fills in by itself as they press Run.'] : []);
  const games = trials.length === 1 ? `The games have ${trials[0]}.`
    : trials.map((trial, index) => `Trial ${index + 1} has ${trial}.`).join(' ');
  element('#standings-note').textContent = `${games} Ranked by ${ranked_by}. This page updates by itself.` +
    (has_own_sample ? ' It plays a private sample of its own, so its figures differ from those of a run.' : '') +
    (not_played > 0 ? ` ${counted(not_played, 'submission')} couldn’t be played.` : '');
}
