// Signs in, and opens the view that the address names, as in #/leaderboard or #/student/7.

let leaveView = new AbortController();

async function main() {
  addEventListener('hashchange', () => location.hash.startsWith('#token=') && location.reload());
  const purpose = new URLSearchParams(location.search);
  try {
    if (purpose.has('public')) {
      showSection('leaderboard');
      leaderboardView(null, false)(leaveView.signal, '');
    } else {
      await (purpose.has('join') ? showJoinView() : showClassPages());
    }
  } catch (error) {
    if (error instanceof ApiError && error.status !== 0 && error.status < 500) return showSignedOut(error.message);
    showWaiting('The server can’t be reached', 'Your work is safe, and your link still works. This page keeps trying by itself.');
    if (!(error instanceof ApiError)) throw error;
    // Reloading any sooner could put the browser's own error page in the place of this one.
    setInterval(() => fetch('icon.svg').then((reply) => reply.ok && location.reload(), () => {}), 3000);
  }
}

async function showClassPages() {
  const session = await signIn();
  /** @type {Course} */
  const course = await api('GET', 'course');
  showHeader(session, course);
  if (!chooseAssignment(course)) {
    showWaiting('Nothing is open yet', 'Your link works. Your first assignment will appear here when it opens.');
    watchRoute('course', leaveView.signal, (/** @type {Course} */ now) => {
      if (now.assignments.length > 0) location.reload();
      return 5000;
    });
    return;
  }
  /** @type {Assignment} */
  const assignment = await api('GET', 'assignment');
  addWordLists(assignment.word_lists);
  document.title = element('#title').textContent = assignment.title;
  element('nav').hidden = false;
  const isTeacher = session.role === 'teacher';
  /** @type {Record<string, View>} */
  const views = {
    ...session.role === 'student' ? { code: codeView(session, assignment) } : { class: classView(), student: studentView(isTeacher) },
    ...isTeacher ? { grades: gradesView(), roster: rosterView() } : {},
    handout: handoutView(assignment),
    leaderboard: leaderboardView(assignment, isTeacher),
    play: handGameView(assignment.rules),
  };
  openView(views);
  watchCourse(course, assignment);
  addEventListener('hashchange', () => {
    query('h2', HTMLElement, openView(views)).focus({ preventScroll: true });
    scrollTo(0, 0);
  });
}

/** Returns undefined if the address has none. */
function tokenInAddress() {
  return /^#token=([\w-]*)/.exec(location.hash)?.[1];
}

/** Exchanges a link's token for a cookie, and removes it from the address bar. */
async function signIn() {
  const token = tokenInAddress();
  if (token !== undefined) callerHeaders = { Authorization: `Bearer ${token || '-'}` };
  /** @type {Session} */
  const session = await api(token === undefined ? 'GET' : 'POST', 'session');
  if (token !== undefined) history.replaceState(null, '', location.pathname + location.search);
  callerHeaders = { 'X-Bullpen-Caller': String(session.number) };
  return session;
}

/** @param {Session} session @param {Course} course */
function showHeader(session, course) {
  element('#course-title').textContent = course.title ?? 'Bullpen';
  element('#who-text').replaceChildren('You are ', make('b', '', make('bdi', '', session.alias ?? session.name ?? '')));
  element('#who').hidden = false;
  for (const part of document.querySelectorAll(`[data-role]:not([data-role~="${session.role}"])`)) part.remove();
  element('#sign-out').onclick = () => {
    if (session.alias && !confirm('Signing out removes your drafts from this browser. Your runs are kept. Sign out?')) return;
    api('DELETE', 'session').then(() => {
      showSignedOut('To come back, open your personal link again.');
      if (session.alias) forgetDrafts(session.draft_name);
    }, (error) => showNotice('#connection', messageOf(error)));
  };
}

/**
 * The first view is the usual one. Returns the view's section.
 * @param {Record<string, View>} views
 */
function openView(views) {
  const [, wanted, parameter = ''] = location.hash.split('/');
  const name = Object.keys(views).find((each) => each === wanted) ?? Object.keys(views)[0];
  if (element('nav').hidden) return element('#signed-out');
  showSection(name);
  for (const tab of element('nav').children) {
    if (tab.getAttribute('href') === `#/${name}`) tab.setAttribute('aria-current', 'page');
    else tab.removeAttribute('aria-current');
  }
  views[name](leaveView.signal, parameter);
  return element(`#${name}`);
}

/** @param {string} name */
function showSection(name) {
  leaveView.abort();
  leaveView = new AbortController();
  showNotice('#connection', '');
  for (const section of document.querySelectorAll('section')) section.hidden = section.id !== name;
}

/** @param {string} heading @param {string} text */
function showWaiting(heading, text) {
  element('#waiting h2').textContent = heading;
  element('#waiting p').textContent = text;
  showSection('waiting');
}

/** @param {string} reason */
function showSignedOut(reason) {
  element('#who').hidden = element('nav').hidden = true;
  showNotice('#assignment-note', '');
  element('#signed-out-reason').textContent = reason;
  showSection('signed-out');
}
