// The staff's view of one student: their code, their feedback, and the decisions about them.

/** @param {boolean} isTeacher @returns {View} */
function studentView(isTeacher) {
  const panel = new SubmissionPanel(element('#student-result'));

  return (signal, number) => {
    const route = `students/${Number(number)}`;
    /** @type {StudentWork | undefined} */
    let student;
    panel.clear();
    showNoStudent('', '');
    for (const form of document.querySelectorAll('#student form')) /** @type {HTMLFormElement} */ (form).reset();
    for (const note of document.querySelectorAll('#student [id$="-note"]')) note.textContent = note.className = '';
    for (const details of document.querySelectorAll('#student details')) details.removeAttribute('open');

    /** @type {Decide} */
    async function decide(note, success, request) {
      const isWithdrawn = student?.is_released && !['#link-note', '#player-note'].includes(note);
      const consequence = isWithdrawn ? ' If this changes the result, the student sees their feedback again after the teacher has graded and released it.' : '';
      await reportChange(note, success + consequence, request.then(refresh));
    }

    /** @param {number} id */
    function open(id) {
      panel.show(id, signal, { showsCode: true });
      if (student) show(student);
    }

    /** @param {number | null} id */
    const choose = (id) => decide('#choice-note', 'The choice is saved.', api('PUT', `${route}/choice`, { id }));

    /** @param {StudentWork} latest */
    function show(latest) {
      if (JSON.stringify(latest.adjustment) !== JSON.stringify(student?.adjustment)) fillAdjustmentForm(latest.adjustment);
      if (isTeacher && latest.name !== student?.name) query('#player-name', HTMLInputElement).value = latest.name;
      student = latest;
      showStudentFacts(student);
      redraw(element('#student-history'), ...submissionHistory(student, panel.id, open, choose, true));
      redraw(element('#student-run'), panel.id === undefined ? '' : runHeading(student, panel.id));
      if (panel.id === undefined && student.counted !== null) open(student.counted);
      return 3000;
    }

    connectDecisionForms(route, () => student, decide);
    if (isTeacher) connectTeachersForms(Number(number), decide);
    const refresh = watchRoute(route, signal, show, (reason) => showNoStudent('There is no such student', reason));
  };
}

/** @param {string} heading @param {string} reason */
function showNoStudent(heading, reason) {
  element('#student-details').hidden = true;
  element('#student-name').textContent = heading;
  element('#student-facts').textContent = reason;
}

/** @param {StudentWork} student */
function showStudentFacts(student) {
  const { name, id, section, group, alias, deadline, extension, correction, final_feedback } = student;
  element('#student-details').hidden = false;
  element('#student-name').textContent = name;
  redraw(element('#student-facts'), id && `The id is ${id}. `, section && `The section is ${section}. `,
    ...group ? [`The group ${group.name} has these members: `,
      ...group.members.flatMap((member, place) => [place > 0 ? '; ' : '', link('', member.name, `#/student/${member.number}`)]), '. '] : [],
    `On the leaderboard this is “${alias}”.`, student.is_enrolled ? '' : ' This student is no longer in the class, so their link is switched off.');
  if (student.link) {
    element('#student-link').textContent = student.link;
    element('#player-form').hidden = !student.has_joined || !student.is_enrolled;
  }
  element('#student-deadline').textContent = deadline
    ? `${extension ? 'It is extended to' : 'It is'} ${timeText(deadline, true)}. Times here are in your browser’s time zone.` +
      (group ? ' The longest extension of any member holds for the whole group.' : '')
    : 'The assignment has no deadline, so no work is late. To set one, put a deadline in the config.';
  element('#extension-controls').hidden = !deadline;
  element('#remove-extension').hidden = !extension;
  element('#adjustment-form').hidden = student.is_contest;
  element('#adjust-group-row').hidden = !group;
  element('#student-correction').textContent = !correction
    ? `Files that you upload here are graded in place of the run that counts${group ? ', for the whole group' : ''}. They are as late as that run.`
    : correction.counts ? `These files are graded in place of the run that counts: ${correction.files.join(', ')}.`
      : `These files no longer count, because another run counts now: ${correction.files.join(', ')}.`;
  element('#remove-correction').hidden = !correction;
  element('#student-feedback').hidden = !final_feedback;
  element('#student-feedback pre').textContent = inPlainWords(final_feedback);
  redraw(element('#student-decisions'), student.history.length === 0 ? make('p', 'note', 'Nothing has been decided about this student.')
    : listTable(['When', 'Who', 'What'], student.history.map(({ at, by, text }) => make('tr', '',
      make('td', '', timeText(at)), make('td', '', make('bdi', '', by)), make('td', 'wide', make('bdi', '', text)))).reverse()));
}
