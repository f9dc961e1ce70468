// The staff's overview: who has submitted, who is stuck, and the queue. The server searches the
// class and sends one page of it, so a large class costs no more than a small one.

const studentsOnAPage = 200;

/** @returns {View} */
function classView() {
  const filter = query('#class-filter', HTMLSelectElement);
  const search = query('#class-search', HTMLInputElement);
  let skip = 0;
  for (const name of ['adjustments', 'decisions']) query(`#download-${name}`, HTMLAnchorElement).href = addressOf(`downloads/${name}.csv`);
  const route = () => `class?${new URLSearchParams({
    show: filter.value, find: search.value.trim(), sort: 'name', skip: String(skip), count: String(studentsOnAPage), grading: 'no' })}`;

  return (signal) => {
    /** @param {number} first */
    function showFrom(first) {
      skip = first;
      refresh();
    }
    filter.onchange = search.oninput = () => showFrom(0);

    const refresh = watchRoute(route, signal, (/** @type {ClassOverview} */ overview) => {
      const { counts, students, found, queue_length } = overview;
      element('#class-figures').replaceChildren(
        figure('Have submitted', `${counts.submitted} of ${counts.submitted + counts.nothing}`),
        figure('Stuck', String(counts.stuck)), figure('Late', String(counts.late)), figure('In the queue', String(queue_length)));
      element('#queue').replaceChildren(...classWarnings(overview), ...queueNotes(overview));
      redraw(element('#class-table'), students.length === 0 ? make('p', 'note', 'No student fits. Change the choice above to see more.')
        : listTable(['Student', 'The run that counts', 'Runs', 'The latest run', 'Remarks'], students.map(studentRow)));
      const end = skip + students.length;
      redraw(element('#class-pages'), skip > 0 ? button('button', '← Back', () => showFrom(Math.max(0, skip - studentsOnAPage))) : '',
        students.length < found ? `Students ${skip + 1} to ${end} of ${found.toLocaleString('en')}` : '',
        end < found ? button('button', 'Next →', () => showFrom(end)) : '');
      return 3000;
    });
  };
}

/**
 * All that it says is about this one run.
 * @param {Submission} run
 */
function runCell(run) {
  return make('td', 'wide', resultText(run), ' ', lateTag(run), make('div', 'note', timeText(run.received_at)),
    make('div', 'note bad', make('bdi', '', problemOf(run))));
}

/** @param {StudentOverview} student */
function studentRow(student) {
  const { number, name, alias, submissions, latest, counted: run, failures_in_a_row, extension, group, section } = student;
  const stuck = failures_in_a_row > 1 ? `stuck for ${failures_in_a_row} runs` : 'stuck';
  const remarks = [group && `group ${group}`, section && `section ${section}`, extension && `extended to ${timeText(extension)}`,
    student.is_corrected ? 'corrected files count' : '', student.is_enrolled ? '' : 'no longer in the class'];
  return make('tr', '',
    make('td', 'wide', link('', name, `#/student/${number}`), ' ',
      student.is_stuck ? make('span', 'tag bad', stuck) : '', make('div', 'note', make('bdi', '', alias === name ? '' : alias))),
    run ? runCell(run) : make('td', 'quiet', 'Nothing yet'),
    make('td', '', String(submissions)),
    latest && latest.id !== run?.id ? runCell(latest) : make('td', 'quiet', latest ? 'The same' : ''),
    make('td', 'wide', ...remarks.flatMap((text) => text ? [make('bdi', 'tag', text), ' '] : [])));
}

/** @param {ClassOverview} overview */
function queueNotes({ queue, queue_length, counts }) {
  /** @param {typeof queue} jobs */
  const owners = (jobs) => [...new Set(jobs.map(({ name }) => name))].join('; ') || 'nobody';
  const notes = [...new Set(queue.map(({ failure }) => failure))].filter(Boolean).map((failure) =>
    make('p', 'warning bad', `The server can’t play some work: ${failure}. It tries again by itself, and no student loses anything.`));
  if (counts.submitted === 0) notes.push(make('p', '', 'Nobody has submitted yet. Each student needs their own link to do so.'));
  notes.push(make('p', 'note', queue.length === 0 ? 'The queue is empty.'
    : `Playing now: ${owners(queue.filter((job) => job.is_running))}. Waiting: ${owners(queue.filter((job) => !job.is_running))}` +
      `${queue_length > queue.length ? `, and ${counted(queue_length - queue.length, 'more run')}` : ''}.`));
  return notes;
}
