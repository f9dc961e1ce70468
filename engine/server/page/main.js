// Signs in, and opens the view that the address names, as in #/leaderboard or #/student/7.

let leaveView = new AbortController();

async function main() {
  addEventListener('hashchange', () => location.hash.startsWith('#token=') && location.reload());
  try {
    const session = await signIn();
    /** @type {Assignment} */
    const assignment = await api('GET', 'assignment');
    addWordLists(assignment.word_lists);
    showHeader(session, assignment);
    /** @type {Record<string, View>} */
    const views = {
      ...session.role === 'teacher'
        ? { class: classView(), student: studentView(), grades: gradesView() }
        : { code: codeView(session, assignment) },
      handout: handoutView(assignment),
      leaderboard: leaderboardView(assignment),
      play: handGameView(assignment.rules),
    };
    openView(views);
    addEventListener('hashchange', () => {
      query('h2', HTMLElement, openView(views)).focus({ preventScroll: true });
      scrollTo(0, 0);
    });
  } catch (error) {
    showSignedOut(messageOf(error));
  }
}

/** Exchanges a link's token for a cookie, and removes it from the address bar. */
async function signIn() {
  const token = /^#token=([\w-]*)/.exec(location.hash)?.[1];
  if (token !== undefined) callerHeaders = { Authorization: `Bearer ${token || '-'}` };
  /** @type {Session} */
  const session = await api(token === undefined ? 'GET' : 'POST', 'session');
  if (token !== undefined) history.replaceState(null, '', location.pathname);
  callerHeaders = { 'X-Bullpen-Caller': String(session.number) };
  return session;
}

/** @param {Session} session @param {Assignment} assignment */
function showHeader(session, assignment) {
  document.title = element('#title').textContent = assignment.title;
  element('#who-text').replaceChildren('You are ', make('b', '', session.alias ?? 'the teacher'));
  element('#who').hidden = element('nav').hidden = false;
  for (const part of document.querySelectorAll(`[data-role]:not([data-role="${session.role}"])`)) part.remove();
  element('#sign-out').onclick = () => {
    if (session.alias && !confirm('Signing out removes your draft from this browser. Your runs are kept. Sign out?')) return;
    api('DELETE', 'session').then(() => {
      showSignedOut('To come back, open your personal link again.');
      forgetDrafts(draftOwner(session, assignment));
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

/** @param {string} reason */
function showSignedOut(reason) {
  element('#who').hidden = element('nav').hidden = true;
  element('#signed-out-reason').textContent = reason;
  showSection('signed-out');
}
