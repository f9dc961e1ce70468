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
  return submission.status === 'done' ? submission.problem ?? '' : '';
}

/** @param {Submission} submission */
function lateTag(submission) {
  return submission.days_late > 0 ? make('span', 'tag bad', `${counted(submission.days_late, 'day')} late`) : '';
}
