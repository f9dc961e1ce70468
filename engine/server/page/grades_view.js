// The teacher grades the class, downloads the files, and releases what students may see.

/** @type {Record<string, string>} */
const downloadTexts = {
  'grades.csv': 'Each student’s grade, with its parts and notes',
  'gradebook.csv': 'Your roster with the grades filled in, to upload to Canvas or Moodle',
  'feedback.zip': 'Each student’s full feedback',
  'standings.csv': 'The final standings, with real names',
  'report.html': 'The report, with real names',
  'leaderboard-final.html': 'The final leaderboard, under aliases',
  'near-twins.csv': 'Pairs of submissions that play almost alike',
};

/** @returns {View} */
function gradesView() {
  const boxes = { feedback: query('#release-feedback', HTMLInputElement), names: query('#release-names', HTMLInputElement),
    public: query('#release-public', HTMLInputElement) };
  let shownRun = '';

  /** @param {Required<ClassOverview>} overview */
  function show(overview) {
    const { grading, released, is_contest } = overview;
    element('#grades-warnings').replaceChildren(...classWarnings(overview));
    const { is_running, progress, failure, last_run: run } = grading;
    element('#grade').ariaDisabled = String(is_running);
    element('#grading-progress').hidden = !is_running;
    query('#grading-progress', HTMLProgressElement).value = progress;
    const state = element('#grading-state');
    state.className = failure ? 'warning bad' : run && !run.is_current ? 'warning' : '';
    const filesText = !run ? 'There are no grades yet. Press the button to make them.'
      : run.is_current ? `The class was graded at ${run.graded_at}, and nothing has changed since.`
        : `These files are out of date, because something has changed since ${run.graded_at}. Grade the class again before you use them.`;
    state.textContent = is_running ? 'Grading is running. You can leave this page meanwhile.'
      : failure ? `Grading failed: ${failure}.${run ? ` ${filesText}` : ''}` : filesText;
    if (JSON.stringify(run) !== shownRun) redraw(element('#grading-result'), ...run ? gradingResult(run, is_contest) : []);
    shownRun = JSON.stringify(run);
    element('#release-feedback-row').hidden = is_contest;
    boxes.feedback.checked = released.feedback;
    boxes.names.checked = released.names;
    boxes.public.checked = released.public;
    const address = new URL(`?public&assignment=${encodeURIComponent(assignmentName)}`, location.href).href;
    redraw(element('#public-address'), released.public ? link('', address, address) : '');
    element('#course-gradebook').hidden = !overview.has_course_gradebook;
    element('#adjustments-file').textContent = overview.adjustments_file;
    element('#release-again-row').hidden = released.unreleased === 0 || !run?.is_current;
    element('#release-again-note').textContent =
      `The last grading changes the feedback of ${counted(released.unreleased, 'student')}, who can’t see that yet.`;
    element('#reopen-row').hidden = !released.is_closed_before_deadline;
    return is_running ? 500 : 5000;
  }

  return (signal) => {
    const refresh = watchRoute('class?count=0', signal, show);
    element('#download-gradebook').onclick = () => reportChange('#gradebook-note', 'It has a column for each assignment that you have graded.', saveCourseGradebook());
    element('#grade').onclick = () =>
      api('POST', 'grading').then(refresh, (error) => element('#grading-state').textContent = messageOf(error));

    /** @param {object} change @param {string} question It is empty if there is nothing to confirm. */
    async function save(change, question) {
      if (question && !confirm(question)) return false;
      const refusal = await api('PUT', 'release', change).then(() => '', messageOf);
      element('#release-note').textContent = refusal || 'This is saved.';
      refresh();
      return !refusal;
    }
    const release = (/** @type {string} */ name) => save({ [name]: true }, `${name === 'public' ? 'Anyone' : 'Students'} will see this at once. Release it?`);
    const reopen = () => save({ feedback: false, reopen: true },
      'Students have seen the hidden criteria. If you take back the release, they can submit again, and can use what they saw. Reopen the class?');
    element('#release-again').onclick = () => release('feedback');
    element('#reopen').onclick = reopen;
    for (const [name, box] of Object.entries(boxes)) {
      box.onchange = async () => {
        const isWanted = box.checked;
        const isSaved = await (isWanted ? release(name) : name === 'feedback' ? reopen() : save({ [name]: false }, ''));
        box.checked = isSaved ? isWanted : !isWanted;
      };
    }
  };
}

/** A plain link couldn't show why the server refuses it. */
async function saveCourseGradebook() {
  const response = await fetch('api/downloads/gradebook.csv', { headers: callerHeaders });
  if (!response.ok) throw new Error((await response.json()).error);
  const download = link('', '', URL.createObjectURL(await response.blob()));
  download.download = 'gradebook.csv';
  download.click();
}

/**
 * What the teacher must act on.
 * @param {ClassOverview} overview
 */
function classWarnings({ adjustments_refusal: refusal, edit_refusal, has_proposed_roster, released }) {
  return [
    edit_refusal && `The class goes on as it was, because an edit of its files can’t be used. ${edit_refusal}.`,
    has_proposed_roster && 'A new roster is waiting for you to confirm it, on the page Roster.',
    refusal && `Your adjustments are refused. Until you mend them, the class can’t be graded, and students see no released feedback. ${refusal}.`,
    released.withdrawn > 0 && `The feedback of ${counted(released.withdrawn, 'student')} is withdrawn, because their result may have changed. ` +
      'They see it again when you have graded the class and released the new feedback.',
    released.is_closed_before_deadline && 'The deadline is still to come, but students can’t submit, because you have released the feedback. ' +
      'You can reopen the class on the page Grades.',
  ].flatMap((text) => text ? [make('p', 'warning', text)] : []);
}

/** @param {NonNullable<Required<ClassOverview>['grading']['last_run']>} run @param {boolean} isContest */
function gradingResult({ downloads, warnings, table }, isContest) {
  const parts = /** @type {HTMLElement[]} */ ([make('ul', '', ...downloads.map((name) =>
    make('li', '', link('', name, addressOf(`downloads/${name}`)), ' ', make('span', 'note', downloadTexts[name] ?? ''))))]);
  if (warnings.length > 0) {
    const details = make('details', '', make('summary', '', `${counted(warnings.length, 'warning')} to read before you upload`),
      make('pre', '', warnings.join('\n')));
    details.open = true;
    parts.push(details);
  }
  if (!isContest) parts.push(make('details', '', make('summary', '', 'The grades, and what has changed'), make('pre', '', table)));
  return parts;
}
