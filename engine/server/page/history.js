// The table of one student's submissions.

/**
 * @param {Work} work
 * @param {number | undefined} openId
 * @param {(id: number) => void} open
 * @param {(id: number | null) => void} [choose] The teacher's view has none.
 */
function submissionHistory(work, openId, open, choose) {
  if (work.submissions.length === 0) {
    return [make('p', 'note', choose ? 'You have handed in nothing yet. Press Run to hand in the code above.'
      : 'This student has handed in nothing yet. Check that they have their link.')];
  }
  const mayChoose = work.is_closed ? undefined : choose;
  const rows = work.submissions.map((submission, index) => {
    const { id } = submission;
    const counts = id === work.counted;
    const row = make('tr', '',
      make('td', '', button('link', `Run ${index + 1}`, () => open(id))),
      make('td', '', resultText(submission)),
      make('td', '', counts ? make('b', 'good', '✓ Counts')
        : mayChoose ? button('link', 'Make this count', () => mayChoose(id), `choose ${id}`) : ''),
      make('td', 'wide', timeText(submission.received_at), ', ', make('bdi', '', submission.label), ' ',
        lateTag(submission), make('div', 'note bad', make('bdi', '', problemOf(submission)))));
    if (id === openId) row.ariaCurrent = 'true';
    return row;
  });
  const table = listTable(['Run', 'Result', 'For the grade', 'Received'], rows.reverse());
  if (!mayChoose) return [table];
  return [...betterSubmissionNote(work), work.chosen === null
    ? make('p', 'note', 'Your latest run before the deadline counts, unless you choose another.')
    : make('p', 'warning', 'You chose which run counts, so a new run won’t count by itself. ',
      button('link', 'Let my latest run count', () => mayChoose(null))), table];
}

/**
 * Warns a student who could lose points by leaving things as they are.
 * @param {Work} work
 */
function betterSubmissionNote(work) {
  /** @param {Submission} each */
  const worth = (each) => each.status !== 'done' ? NaN
    : each.score === null ? each.game_score ?? -(each.mean ?? Infinity) : each.score - each.late_penalty;
  const values = work.submissions.map(worth);
  const counts = work.submissions.findIndex(({ id }) => id === work.counted);
  const best = values.reduce((top, value, index) => value > values[top] ? index : top, counts);
  return best === counts ? []
    : [make('p', 'warning', `Run ${counts + 1} counts now, but run ${best + 1} has a better result. You can choose it below.`)];
}
