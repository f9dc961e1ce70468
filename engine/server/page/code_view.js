// A student's main view: the editor, the result of a run, and the earlier submissions.

/** A second click on Run within this many milliseconds is a part of the first. */
const doubleClickTime = 500;

/** @param {Session} session @param {Assignment} assignment @returns {View} */
function codeView(session, assignment) {
  const draftOwner = `${session.draft_name} ${assignment.draft_name}`;
  moveDrafts(`${assignment.title} ${session.alias}`, draftOwner); // Older versions stored them so.
  const draft = new DraftEditor(assignment.languages, draftOwner, run);
  const latestCode = new LatestCode(draft);
  const panel = new SubmissionPanel(element('#result'));
  let signal = leaveView.signal;
  let refresh = async () => {};
  let isSending = false;
  let lastRun = { code: '', at: -Infinity, id: 0, isFinished: true };
  /** @type {Work | undefined} */
  let work;

  /**
   * Returns the id of the new submission, if it was accepted.
   * @param {File[]} files @returns {Promise<number | undefined>}
   */
  async function submit(files) {
    element('#run').ariaDisabled = String(isSending = true);
    try {
      const { id } = await api('POST', 'submissions', formWith(files));
      latestCode.markAsSeen(id);
      showNotice('#submit-problem', '');
      open(id);
      refresh();
      return id;
    } catch (error) {
      showNotice('#submit-problem', messageOf(error));
      element('#submit-problem').scrollIntoView({ block: 'nearest' });
      return undefined;
    } finally {
      element('#run').ariaDisabled = String(isSending = false);
    }
  }

  async function run() {
    const code = `${draft.fileName}\n${draft.text}`;
    if (isSending || (code === lastRun.code && performance.now() - lastRun.at < doubleClickTime)) return;
    if (code === lastRun.code && !lastRun.isFinished) return open(lastRun.id);
    const wouldLoseWork = work?.counted && work.chosen === null && draft.holds(draft.language.starter) && code !== lastRun.code;
    if (wouldLoseWork && !latestCode.isInEditor() &&
      !confirm('This is the unchanged starter, and it would count in place of the earlier work. Run it?')) return;
    const sent = lastRun = { code, at: performance.now(), id: 0, isFinished: true };
    const id = await submit([new File([draft.text], draft.fileName)]);
    if (id === undefined) return;
    Object.assign(sent, { id, isFinished: false });
    if (code === `${draft.fileName}\n${draft.text}`) draft.markAsRun();
  }

  /** @param {number} id */
  function open(id, scrolls = true) {
    panel.show(id, signal, {
      onDone: () => {
        if (id === lastRun.id) lastRun.isFinished = true;
        refresh();
      },
      cancel,
      // The lines of an upload or of an older run may not be those of the draft.
      openLine: ({ text }, line) => {
        const isDraft = text !== null && draft.holds(text);
        if (isDraft) draft.goTo(line);
        return isDraft;
      },
      fileAction: ({ name, text }) => text === null || !draft.languageOf(name) ? ''
        : button('button', 'Copy to the editor', () => draft.replace(name.replace(/.*\//, ''), text)),
    });
    if (work) showWork(work);
    const column = element('#result-column');
    if (scrolls && column.offsetLeft <= element('#editor').offsetLeft) column.scrollIntoView();
    else if (scrolls) element('#which-run').scrollIntoView({ block: 'nearest' });
  }

  /**
   * The run may be one of another assignment, so this request names none.
   * @param {number} id
   */
  function cancel(id) {
    api('POST', `submissions/${id}/cancel?assignment=`).then(refresh, (error) => showNotice('#submit-problem', messageOf(error)));
  }

  /** @param {number | null} id */
  function choose(id) {
    api('PUT', 'choice', { id }).then(() => {
      if (id !== null && id === panel.id) open(id, false); // A cancelled run is played now.
      refresh();
    }, (error) => showNotice('#connection', messageOf(error)));
  }

  /** @param {Work} latest */
  function showWork(latest) {
    work = latest;
    element('#due').textContent = groupText(work) + dueText(work, assignment);
    element('#final-feedback').hidden = !work.is_released;
    element('#final-feedback pre').textContent = inPlainWords(work.final_feedback) ||
      'You have no final feedback now. If you handed in work, it will appear when your teacher has graded the class again.';
    redraw(element('#history'), ...submissionHistory(work, panel.id, open, choose));
    const id = panel.id ?? null;
    redraw(element('#which-run'), id !== null && runNumber(work, id) > 0 ? runHeading(work, id) : '', ...betterSubmissionNote(work, choose));
  }

  element('#run').onclick = (event) => event.detail > 1 || run();
  element('#reset').onclick = () => draft.replace(`mine${draft.language.extension}`, draft.language.starter);
  onFilesPicked('#upload', '#files', async (files) => isSending || submit(files));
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
      if (!isSending) latestCode.show(latest);
      const id = panel.id ?? latest.submissions.at(-1)?.id;
      if (isFirst && id !== undefined) open(id, false);
      isFirst = false;
      return latest.submissions.some((each) => each.status !== 'done' && each.status !== 'cancelled' && !each.is_outdated) ? 3000 : 30000;
    });
  };
}

/** @param {Work} work */
function groupText({ group }) {
  return group ? `You work in the group ${group.name} (${group.members.map(({ name }) => name).join('; ')}), which is “${group.alias}” ` +
    'on the leaderboard. Its members share their runs and their grade. ' : '';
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
