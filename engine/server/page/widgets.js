// Small parts that several views use.

/** @param {string} selector */
function element(selector) {
  return query(selector, HTMLElement);
}

/**
 * Hides the element if there is no text.
 * @param {string} selector @param {string} text
 */
function showNotice(selector, text) {
  element(selector).textContent = text;
  element(selector).hidden = !text;
}

/** @param {string} className @param {string} text @param {string} address */
function link(className, text, address) {
  const made = make('a', className, make('bdi', '', text));
  made.href = made.dataset.key = address;
  return made;
}

/**
 * Replaces the children, but keeps the keyboard's focus and the place in a large table.
 * @param {HTMLElement} parent @param {(Node | string)[]} children
 */
function redraw(parent, ...children) {
  const focused = document.activeElement;
  const key = focused instanceof HTMLElement && parent.contains(focused) && focused.dataset.key;
  const { scrollLeft: left = 0, scrollTop: top = 0 } = parent.querySelector('.scroll') ?? {};
  parent.replaceChildren(...children);
  parent.querySelector('.scroll')?.scrollTo({ left, top });
  const again = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}

/** @param {string[]} headings @param {HTMLElement[]} rows */
function listTable(headings, rows) {
  const head = make('thead', '', make('tr', '', ...headings.map((text) => make('th', '', text))));
  const board = make('div', 'board scroll', make('table', 'list', head, make('tbody', '', ...rows)));
  board.dataset.key = 'table';
  return board;
}

/** @param {string} name @param {string} value */
function figure(name, value) {
  return make('div', '', make('dt', '', name), make('dd', '', value));
}

/**
 * In the reader's own time zone.
 * @param {string} time
 */
function timeText(time, withZone = false) {
  return new Date(time).toLocaleString('en-GB', {
    weekday: 'short', day: 'numeric', month: 'short', hour: '2-digit', minute: '2-digit',
    ...withZone ? { year: 'numeric', timeZoneName: 'short' } : {},
  });
}

/**
 * A few words on how a submission did.
 * @param {Submission} submission
 */
function resultText(submission) {
  if (submission.status === 'cancelled') return 'Cancelled';
  if (submission.status !== 'done') {
    if (submission.is_outdated) return 'Open it to play it again';
    return submission.status === 'running' ? 'Playing…' : 'Waiting…';
  }
  if (submission.score !== null) return `${submission.score} of ${submission.max_score}`;
  if (typeof submission.game_score === 'number') return `Game score ${submission.game_score.toFixed(4)}`;
  return submission.mean === null ? 'Not played' : `${submission.mean.toFixed(4)} guesses`;
}

/** @param {Submission} submission */
function problemOf(submission) {
  return submission.status === 'done' ? inPlainWords(submission.problem ?? '') : '';
}

/** @type {Record<string, string>} */
const verdictTexts = {
  out_of_guesses: 'Too many guesses', illegal_guess: 'An illegal guess', error: 'An error', crash: 'A crash',
  timeout: 'Out of time', memory: 'Out of memory', forbidden: 'A forbidden action', abandoned: 'Not played',
};

/**
 * Rewords the verdicts in a problem or in feedback, which name them as a results file does.
 * @param {string} text
 */
function inPlainWords(text) {
  const names = Object.keys(verdictTexts).join('|');
  return text.replace(new RegExp(`^(${names})(?=: )`), (name) => verdictTexts[name])
    .replace(new RegExp(`(?<=^Fault: )(${names})\\b|\\b(out_of_guesses|illegal_guess)\\b`, 'gm'), (name) => verdictTexts[name].toLowerCase());
}

/**
 * A run's number counts only the runs of its own student or group.
 * @param {Work} work @param {number | null} id
 */
function runNumber(work, id) {
  return work.submissions.findIndex((each) => each.id === id) + 1;
}

/**
 * Shows whether a change has succeeded. Returns its reply, or undefined if it was refused.
 * @param {string} selector @param {string} success @param {Promise<any>} request
 */
async function reportChange(selector, success, request) {
  const note = element(selector);
  note.textContent = '';
  try {
    const reply = await request;
    note.className = '';
    note.textContent = success;
    return reply;
  } catch (error) {
    note.className = 'warning bad';
    note.textContent = messageOf(error);
    return undefined;
  }
}

/**
 * Lets a button pick files.
 * @param {string} buttonSelector @param {string} inputSelector @param {(files: File[]) => Promise<unknown>} send
 */
function onFilesPicked(buttonSelector, inputSelector, send) {
  const picker = query(inputSelector, HTMLInputElement);
  element(buttonSelector).onclick = () => picker.click();
  picker.onchange = async () => {
    if (picker.files?.length) await send([...picker.files]);
    picker.value = '';
  };
}

/** @param {Submission} submission */
function lateTag(submission) {
  return submission.days_late > 0 ? make('span', 'tag bad', `${counted(submission.days_late, 'day')} late`) : '';
}
