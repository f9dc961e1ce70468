// The teacher's overview: who has submitted, who is stuck, and the queue.

/** A student is stuck when this many of their latest runs all had a fault. */
const stuckAfter = 3;

/** @type {Record<string, (student: StudentOverview) => boolean>} */
const classFilters = {
  all: () => true,
  // A fault in the run that counts matters at once, because it costs the grade.
  stuck: ({ failures_in_a_row, counted: run }) => failures_in_a_row >= stuckAfter || (run !== null && problemOf(run) !== ''),
  nothing: ({ submissions }) => submissions === 0,
  late: ({ counted: run }) => run !== null && run.days_late > 0,
};

/** @returns {View} */
function classView() {
  const filter = query('#class-filter', HTMLSelectElement);
  const search = query('#class-search', HTMLInputElement);
  /** @type {StudentOverview[]} */
  let students = [];

  function showTable() {
    /** @param {string} text */
    const plain = (text) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase().trim();
    const rows = students.filter(classFilters[filter.value])
      .filter(({ name, alias }) => plain(`${name} ${alias}`).includes(plain(search.value))).map(studentRow);
    redraw(element('#class-table'), rows.length === 0 ? make('p', 'note', 'No student fits. Change the choice above to see more.')
      : listTable(['Student', 'Result that counts', 'Runs', 'Latest run', 'Remarks'], rows));
  }
  filter.onchange = search.oninput = showTable;

  return (signal) => watchRoute('class', signal, (/** @type {ClassOverview} */ overview) => {
    students = overview.students.filter(({ is_enrolled, submissions }) => is_enrolled || submissions > 0)
      .sort((one, other) => one.name.localeCompare(other.name));
    /** @param {string} kind */
    const count = (kind) => students.filter(classFilters[kind]).length;
    element('#class-figures').replaceChildren(
      figure('Have submitted', `${students.length - count('nothing')} of ${students.length}`),
      figure('Stuck', String(count('stuck'))), figure('Late', String(count('late'))),
      figure('In the queue', String(overview.queue.length)));
    element('#queue').replaceChildren(...classWarnings(overview), ...queueNotes(overview));
    showTable();
    return 3000;
  });
}

/** @param {StudentOverview} student */
function studentRow(student) {
  const { number, name, alias, submissions, latest, counted: run, failures_in_a_row, extension } = student;
  const stuck = failures_in_a_row > 1 ? `stuck for ${failures_in_a_row} runs` : 'stuck';
  const remarks = [
    run ? lateTag(run) : '',
    extension ? make('span', 'tag', `extended to ${timeText(extension)}`) : '',
    student.is_enrolled ? '' : make('span', 'tag', 'not on the roster'),
    make('bdi', 'note', (latest && problemOf(latest)) || (run && problemOf(run)) || '')];
  return make('tr', '',
    make('td', 'wide', link('', name, `#/student/${number}`), ' ',
      classFilters.stuck(student) ? make('span', 'tag bad', stuck) : '', make('div', 'note', alias)),
    make('td', run ? '' : 'quiet', run ? resultText(run) : 'Nothing yet'),
    make('td', '', String(submissions)),
    make('td', '', latest ? timeText(latest.received_at) : ''),
    make('td', 'wide', ...remarks.flatMap((remark) => [remark, ' '])));
}

/** @param {ClassOverview} overview */
function queueNotes({ queue, students }) {
  const names = new Map(students.map(({ number, name }) => [number, name]));
  /** @param {typeof queue} jobs */
  const owners = (jobs) => [...new Set(jobs.map(({ student }) => student === null ? 'the baselines' : names.get(student)))];
  const running = owners(queue.filter((job) => job.is_running));
  const waiting = owners(queue.filter((job) => !job.is_running));
  const notes = [...new Set(queue.map(({ failure }) => failure))].filter(Boolean).map((failure) =>
    make('p', 'warning bad', `The server can’t play some work: ${failure}. It tries again by itself, and no student loses anything.`));
  if (students.every(({ submissions }) => submissions === 0)) {
    notes.push(make('p', '', 'Nobody has submitted yet. Download the links, and send each student their own.'));
  }
  const most = 8;
  notes.push(make('p', 'note', queue.length === 0 ? 'The queue is empty.'
    : `Playing now: ${running.join('; ') || 'nobody'}. Waiting: ${waiting.slice(0, most).join('; ') || 'nobody'}` +
      `${waiting.length > most ? `, and ${waiting.length - most} more` : ''}.`));
  return notes;
}
