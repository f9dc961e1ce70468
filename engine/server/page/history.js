// The table of one student's submissions.

/**
 * @param {Work} work
 * @param {number | undefined} openId
 * @param {(id: number) => void} open
 * @param {(id: number | null) => void} choose
 */
function submissionHistory(work, openId, open, choose, isForStaff = false) {
  if (work.submissions.length === 0) {
    return [make('p', 'note', !isForStaff ? 'You have handed in nothing yet. Press Run to hand in the code above.'
      : 'This student has handed in nothing yet. Check that they have their link.')];
  }
  const mayChoose = work.is_closed && !isForStaff ? undefined : choose;
  const rows = work.submissions.map((submission, index) => {
    const { id } = submission;
    const counts = id === work.counted;
    const sender = work.group?.members.find(({ number }) => number === submission.sent_by);
    const row = make('tr', '',
      make('td', '', button('link', `Run ${index + 1}`, () => open(id))),
      make('td', '', resultText(submission)),
      make('td', '', counts ? make('b', 'good', '✓ Counts')
        : mayChoose ? button('link', 'Make this count', () => mayChoose(id), `choose ${id}`) : ''),
      make('td', 'wide', timeText(submission.received_at), ', ', make('bdi', '', submission.label), ' ',
        sender ? make('bdi', 'note', `from ${sender.name} `) : '',
        lateTag(submission), make('div', 'note bad', make('bdi', '', problemOf(submission)))));
    if (id === openId) row.ariaCurrent = 'true';
    return row;
  });
  const table = listTable(['Run', 'Result', 'For the grade', 'Received'], rows.reverse());
  if (!mayChoose) return [table];
  if (work.chosen === null) {
    return [make('p', 'note', `${isForStaff ? 'The' : 'Your'} latest run before the deadline counts, unless you choose another.`), table];
  }
  const usual = work.usual === work.submissions.at(-1)?.id ? `Let ${isForStaff ? 'the' : 'my'} latest run count`
    : work.usual === null ? 'Let no run count' : `Take back the choice, so that run ${runNumber(work, work.usual)} counts`;
  return [make('p', 'warning', isForStaff ? 'The run that counts was chosen by hand. ' : 'The run that counts was chosen by hand, so a new run won’t count by itself. ',
    button('link', usual, () => mayChoose(null))), table];
}

/**
 * Says which run this is, and whether it counts.
 * @param {Work} work @param {number} id
 */
function runHeading(work, id) {
  const which = `Run ${runNumber(work, id)} of ${work.submissions.length}`;
  return make('p', 'run-heading', make('b', '', which), ' ', id === work.counted ? make('b', 'good', '✓ This run counts.')
    : make('span', 'bad', `This run doesn’t count. ${work.counted === null ? 'No run does.' : `Run ${runNumber(work, work.counted)} does.`}`));
}

/**
 * Warns a student who could lose points by leaving things as they are.
 * @param {Work} work @param {(id: number) => void} choose
 */
function betterSubmissionNote(work, choose) {
  /** @param {Submission} each */
  const worth = (each) => each.status !== 'done' ? NaN
    : each.score === null ? each.game_score ?? -(each.mean ?? Infinity) : each.score - each.late_penalty;
  const values = work.submissions.map(worth);
  const counts = work.submissions.findIndex(({ id }) => id === work.counted);
  const best = values.reduce((top, value, index) => value > values[top] ? index : top, counts);
  return best === counts || work.is_closed ? []
    : [make('p', 'warning', `Run ${counts + 1} counts now, but run ${best + 1} has a better result. `,
      button('link', `Make run ${best + 1} count`, () => choose(work.submissions[best].id)))];
}
