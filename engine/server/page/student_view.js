// The teacher's view of one student: their deadline, their link, their code and their feedback.

/** @returns {View} */
function studentView() {
  const panel = new SubmissionPanel(element('#student-result'));
  const field = query('#extension', HTMLInputElement);

  return (signal, number) => {
    const route = `students/${Number(number)}`;
    /** @type {StudentWork | undefined} */
    let student;
    panel.clear();
    field.value = '';
    query('#student details', HTMLDetailsElement).open = false;
    for (const part of ['name', 'facts', 'link', 'history', 'deadline']) element(`#student-${part}`).replaceChildren();
    element('#extension-note').textContent = element('#link-note').textContent = '';

    /** @param {number} id */
    function open(id) {
      panel.show(id, signal, { showsCode: true });
      if (student) show(student);
    }

    /** @param {StudentWork} latest */
    function show(latest) {
      student = latest;
      showStudentFacts(student);
      redraw(element('#student-history'), ...submissionHistory(student, panel.id, open));
      if (panel.id === undefined && student.counted !== null) open(student.counted);
      return 3000;
    }

    /** @param {string} note @param {string} success @param {Promise<StudentWork>} request */
    const report = (note, success, request) => request.then(
      () => refresh().then(() => success), messageOf).then((text) => element(note).textContent = text);

    element('#extension-form').onsubmit = (event) => {
      event.preventDefault();
      if (student?.is_released && new Date(field.value) > new Date() &&
        !confirm('This student has seen the hidden criteria, and could then submit again. Extend the deadline?')) return;
      const deadline = new Date(field.value).toISOString().replace('.000', '');
      report('#extension-note', 'The extension is saved.', api('PUT', `${route}/extension`, { deadline }));
    };
    element('#remove-extension').onclick = () =>
      report('#extension-note', 'The extension is removed.', api('PUT', `${route}/extension`, { deadline: null }));
    element('#replace-link').onclick = () => {
      if (!confirm('The old link will stop working at once. Replace it?')) return;
      query('#student details', HTMLDetailsElement).open = true;
      report('#link-note', 'The link is replaced. Send the new one to the student.', api('POST', `${route}/link`));
    };
    const refresh = watchRoute(route, signal, show);
  };
}

/** @param {StudentWork} student */
function showStudentFacts({ name, alias, is_enrolled, link: address, deadline, extension, final_feedback }) {
  element('#student-name').textContent = name;
  element('#student-facts').textContent = `On the leaderboard this is “${alias}”.` +
    (is_enrolled ? '' : ' This student is no longer on the roster, so their link is switched off.');
  element('#student-link').textContent = address;
  element('#student-deadline').textContent = deadline
    ? `${extension ? 'It is extended to' : 'It is'} ${timeText(deadline, true)}. Times here are in your browser’s time zone.`
    : 'The assignment has no deadline, so no work is late. To set one, put a deadline in the config, and restart the server.';
  element('#extension-controls').hidden = !deadline;
  element('#remove-extension').hidden = !extension;
  element('#student-feedback').hidden = !final_feedback;
  element('#student-feedback pre').textContent = final_feedback;
}
