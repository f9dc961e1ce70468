// A student's main view: the editor, the result of a run, and the earlier submissions.

/** @param {Session} session @param {Assignment} assignment @returns {View} */
function codeView(session, assignment) {
  const draft = new DraftEditor(assignment.languages, draftOwner(session, assignment), run);
  const panel = new SubmissionPanel(element('#result'));
  const picker = query('#files', HTMLInputElement);
  let signal = leaveView.signal;
  let refresh = async () => {};
  let isSending = false;
  /** @type {Work | undefined} */
  let work;

  /** @param {File[]} files */
  async function submit(files) {
    if (isSending) return;
    const form = new FormData();
    for (const file of files) form.append('file', file);
    element('#run').ariaDisabled = String(isSending = true);
    try {
      const { id } = await api('POST', 'submissions', form);
      showNotice('#submit-problem', '');
      open(id);
      refresh();
    } catch (error) {
      showNotice('#submit-problem', messageOf(error));
      element('#submit-problem').scrollIntoView({ block: 'nearest' });
    }
    element('#run').ariaDisabled = String(isSending = false);
  }

  function run() {
    submit([new File([draft.text], draft.fileName)]);
  }

  /** @param {number} id */
  function open(id, scrolls = true) {
    panel.show(id, signal, {
      onDone: refresh,
      // An older submission's lines may no longer be those of the draft.
      openLine: (file, line) => {
        const isDraft = file === draft.fileName && id === work?.submissions.at(-1)?.id;
        if (isDraft) draft.goTo(line);
        return isDraft;
      },
      fileAction: ({ name, text }) => text === null || !draft.languageOf(name) ? ''
        : button('button', 'Copy to the editor', () => draft.replace(name.replace(/.*\//, ''), text)),
    });
    if (work) showWork(work);
    if (scrolls && element('#result').offsetLeft <= element('#editor').offsetLeft) element('#result').scrollIntoView();
    else if (scrolls) element('#result').firstElementChild?.scrollIntoView({ block: 'nearest' });
  }

  /** @param {number | null} id */
  function choose(id) {
    api('PUT', 'choice', { id }).then(refresh, (error) => showNotice('#connection', messageOf(error)));
  }

  /** @param {Work} latest */
  function showWork(latest) {
    work = latest;
    element('#due').textContent = dueText(work, assignment);
    element('#final-feedback').hidden = !work.is_released;
    element('#final-feedback pre').textContent = work.final_feedback ||
      'You have no final feedback now. If you handed in work, it will appear when your teacher has graded the class again.';
    redraw(element('#history'), ...submissionHistory(work, panel.id, open, choose));
  }

  element('#run').onclick = run;
  element('#reset').onclick = () => draft.replace(`mine${draft.language.extension}`, draft.language.starter);
  element('#upload').onclick = () => picker.click();
  picker.onchange = async () => {
    if (picker.files?.length) await submit([...picker.files]);
    picker.value = '';
  };
  element('#result').append(make('div', 'card', make('h3', '', 'Your result will appear here'),
    make('p', '', 'Read the ', link('', 'handout', '#/handout'), ', or ', link('', 'play a game by hand', '#/play'),
      ' to learn the rules. Then change the code and press Run.'),
    make('p', '', 'Each run is handed in, and your latest run before the deadline counts, unless you choose another.')));

  return (opened) => {
    signal = opened;
    draft.editor.refresh();
    let isFirst = true;
    refresh = watchRoute('submissions', signal, (/** @type {Work} */ latest) => {
      showWork(latest);
      const id = panel.id ?? latest.submissions.at(-1)?.id;
      if (isFirst && id !== undefined) open(id, false);
      isFirst = false;
      return latest.submissions.some((each) => each.status !== 'done' && !each.is_outdated) ? 3000 : 30000;
    });
  };
}

/** @param {Session} session @param {Assignment} assignment */
function draftOwner(session, assignment) {
  return `${assignment.title} ${session.alias}`;
}

/** @param {Work} work @param {Assignment} assignment */
function dueText(work, assignment) {
  if (work.why_closed) return work.why_closed;
  const left = `You have ${counted(work.left_today, 'run')} left, of ${assignment.submissions_a_day} in any 24 hours.`;
  if (!work.deadline) return left;
  const penalty = assignment.late_penalty > 0
    ? ` Each day late costs ${Number((100 * assignment.late_penalty).toFixed(2))}% of the points.` : '';
  return `Your deadline is ${timeText(work.deadline, true)}.${penalty} ${left}`;
}
