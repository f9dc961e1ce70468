// The teacher uploads and confirms a roster, sees the staff, and opens or closes joining.

/** @returns {View} */
function rosterView() {
  return (signal) => {
    let proposalId = '';
    element('#roster-note').textContent = element('#roster-note').className = '';

    /** @param {string} success @param {Promise<unknown>} request */
    async function change(success, request) {
      await reportChange('#roster-note', success, request);
      await Promise.all([refresh(), refreshJoining()]);
    }

    /** @param {Roster['staff'][number]} person */
    const staffRow = ({ number, name, role, section }) => make('tr', '', make('td', 'wide', make('bdi', '', name)), make('td', '', role),
      make('td', 'wide', make('bdi', '', role === 'assistant' && section ? section : 'All')),
      make('td', '', button('link', 'Replace the link', () => {
        if (!confirm(`The old link of ${name} will stop working at once. Replace it?`)) return;
        change('The link is replaced. Download the links to get the new one.', api('POST', `students/${number}/link`));
      }, `replace ${number}`)));

    const refresh = watchRoute('roster', signal, (/** @type {Roster} */ { students, staff, proposal, refusal }) => {
      proposalId = proposal?.id ?? '';
      element('#roster-facts').textContent = `The class has ${counted(students, 'student')}.`;
      element('#proposal').hidden = !proposal && !refusal;
      element('#confirm-roster').hidden = !proposal;
      redraw(element('#proposal-changes'), ...proposal ? proposalParts(proposal)
        : [make('p', 'warning bad', `Nothing will change, because the new roster can’t be used. ${refusal}.`)]);
      redraw(element('#staff'), staff.length > 0 ? listTable(['Staff', 'Role', 'Sections', 'Link'], staff.map(staffRow))
        : make('p', 'note', 'To add an assistant, give the roster a column “role”, and write “assistant” in their row.'));
      return 5000;
    });
    const refreshJoining = watchRoute('joining', signal, (/** @type {Joining} */ { places, players, link: address }) => {
      element('#joining').hidden = places === 0;
      element('#joining-facts').textContent = `Players have taken ${players} of ${counted(places, 'place')}. ${address ? 'Anyone who has this link can join:' : 'Joining is closed.'}`;
      element('#join-link').textContent = address;
      element('#close-joining').hidden = !address;
      return places > 0 ? 3000 : Infinity;
    });

    onFilesPicked('#upload-roster', '#roster-file', (files) =>
      change('Nothing has changed yet. Read the changes, and confirm them.', api('POST', 'roster', formWith(files))));
    element('#confirm-roster').onclick = () =>
      change('The new roster is in use. Download the links, and send the new people theirs.', api('PUT', 'roster', { id: proposalId }));
    element('#discard-roster').onclick = () => change('The class stays as it was.', api('DELETE', 'roster'));
    element('#new-join-link').onclick = () => change('There is a new join link, and the old one no longer works.', api('POST', 'joining'));
    element('#close-joining').onclick = () => change('Nobody can join any more. The players keep their links.', api('DELETE', 'joining'));
  };
}

/** @param {NonNullable<Roster['proposal']>} proposal */
function proposalParts({ grants, changes, warnings }) {
  /** @param {string[]} sentences */
  const list = (sentences) => make('ul', '', ...sentences.map((sentence) => make('li', '', make('bdi', '', sentence))));
  return [
    grants.length > 0 ? make('div', 'warning bad', 'These people will be able to read students’ work and change scores:', list(grants)) : '',
    warnings.length > 0 ? make('div', 'warning', 'Check these:', list(warnings)) : '',
    changes.length > 0 ? list(changes) : make('p', '', 'The people, their groups and their sections all stay as they are.')];
}
