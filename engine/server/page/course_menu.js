// Which assignment of a course the page shows. Choosing another loads the page again.

/**
 * Keeps the one that the address names, or else takes the open one that is due next, or else the
 * last. Returns false if there is none.
 * @param {Course} course
 */
function chooseAssignment({ title, assignments }) {
  const open = assignments.filter(({ is_open }) => is_open);
  const [next] = open.filter(({ deadline }) => deadline && new Date(deadline) > new Date())
    .sort((one, other) => String(one.deadline).localeCompare(String(other.deadline)));
  const chosen = assignments.find(({ name }) => name === assignmentName) ?? next ?? open.at(-1) ?? assignments[0];
  assignmentName = chosen?.name ?? '';
  if (chosen && title !== null) history.replaceState(null, '', addressOfAssignment(assignmentName));
  return chosen !== undefined;
}

/** @param {string} name */
function addressOfAssignment(name) {
  return `?assignment=${encodeURIComponent(name)}${location.hash}`;
}

/**
 * Keeps the menu up to date, because assignments open and are edited while the page stays.
 * @param {Course} course @param {Assignment} assignment
 */
function watchCourse(course, assignment) {
  const menu = query('#assignment', HTMLSelectElement);
  menu.onchange = () => location.assign(addressOfAssignment(menu.value));

  /** @param {Course} latest */
  function show({ title: courseTitle, assignments }) {
    element('#assignment-row').hidden = courseTitle === null;
    menu.replaceChildren(...assignments.map(({ name, title, is_open }) => {
      const isShared = assignments.filter((other) => other.title === title).length > 1;
      return new Option(`${isShared ? name : title}${is_open ? '' : ' (not open yet)'}`, name, false, name === assignment.name);
    }));
    const own = assignments.find(({ name }) => name === assignment.name);
    const note = element('#assignment-note');
    const isChanged = own?.version !== assignment.version;
    note.hidden = !isChanged && Boolean(own?.is_open);
    note.replaceChildren(...isChanged ? ['This assignment has changed. ', button('link', 'Show the new version', () => location.reload())]
      : [own?.opens ? `Students see nothing of this assignment until it opens on ${timeText(own.opens, true)}.` : '']);
  }

  show(course);
  let shown = JSON.stringify(course);
  const ask = () => document.hidden || element('nav').hidden || api('GET', 'course').then((latest) => {
    if (JSON.stringify(latest) !== shown) show(latest);
    shown = JSON.stringify(latest);
  }, () => {}); // The view that is open reports a lost connection.
  setInterval(ask, 30000);
  addEventListener('hashchange', ask);
  document.addEventListener('visibilitychange', ask);
}
