// Someone who has the join link picks a name, and gets a link of their own.

async function showJoinView() {
  callerHeaders = { Authorization: `Bearer ${tokenInAddress() || '-'}` };
  const { title } = await api('GET', 'join');
  if (title) document.title = element('#title').textContent = title;
  showSection('join');

  // A player who scans the code a second time should not start again by mistake.
  fetch('api/session').then((reply) => reply.json()).then(({ alias }) => {
    element('#joined-before').hidden = !alias || element('#join-form').hidden;
    element('#joined-before bdi').textContent = alias;
  }, () => {});

  let isSending = false;
  element('#join-form').onsubmit = async (event) => {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    const name = query('#join-name', HTMLInputElement).value;
    const player = await reportChange('#join-note', 'You have joined.', api('POST', 'join', { name }));
    isSending = false;
    if (!player) return;
    element('#join-form').hidden = element('#joined-before').hidden = true;
    element('#joined').hidden = false;
    element('#own-link').textContent = query('#start-playing', HTMLAnchorElement).href = player.link;
    // With the cookie, they can come back even if they close this page without saving the link.
    callerHeaders = { Authorization: `Bearer ${player.token}` };
    api('POST', 'session').catch(() => {});
  };
}
