// The forms on a student's page.

/**
 * Sends a decision, and shows its outcome in the element that `note` selects.
 * @typedef {(note: string, success: string, request: Promise<unknown>) => Promise<void>} Decide
 */

/** @param {StudentWork['adjustment']} adjustment */
function fillAdjustmentForm({ score: points, add, days_late, comment }) {
  query('#adjust-score', HTMLInputElement).value = String(points ?? '');
  query('#adjust-add', HTMLInputElement).value = String(add || '');
  query('#adjust-days', HTMLInputElement).value = String(days_late ?? '');
  query('#adjust-comment', HTMLTextAreaElement).value = comment;
}

/** @param {string} route @param {() => StudentWork | undefined} student @param {Decide} decide */
function connectDecisionForms(route, student, decide) {
  element('#extension-form').onsubmit = (event) => {
    event.preventDefault();
    const time = new Date(query('#extension', HTMLInputElement).value);
    if (student()?.is_released && time > new Date() &&
      !confirm('This student has seen the hidden criteria, and could then submit again. Extend the deadline?')) return;
    decide('#extension-note', 'The extension is saved.', api('PUT', `${route}/extension`, { deadline: time.toISOString().replace('.000', '') }));
  };
  element('#remove-extension').onclick = () =>
    decide('#extension-note', 'The extension is removed.', api('PUT', `${route}/extension`, { deadline: null }));

  element('#adjustment-form').onsubmit = (event) => {
    event.preventDefault();
    /** @param {string} selector */
    const numberIn = (selector) => query(selector, HTMLInputElement).value === '' ? null : query(selector, HTMLInputElement).valueAsNumber;
    const typed = {
      score: numberIn('#adjust-score'), add: numberIn('#adjust-add') ?? 0, days_late: numberIn('#adjust-days'),
      comment: query('#adjust-comment', HTMLTextAreaElement).value,
    };
    // A field that is as it was must not replace what was decided for another member.
    const stored = new Map(Object.entries(student()?.adjustment ?? {}));
    const changes = Object.entries(typed).filter(([field, value]) => value !== stored.get(field));
    decide('#adjustment-note', changes.length > 0 ? 'This is saved.' : 'You have changed no field.', api('PUT', `${route}/adjustment`,
      { ...Object.fromEntries(changes), group: query('#adjust-group', HTMLInputElement).checked }));
  };

  onFilesPicked('#upload-correction', '#correction-files', (files) =>
    decide('#correction-note', 'The files are saved, and the next grading plays them.', api('POST', `${route}/correction`, formWith(files))));
  element('#remove-correction').onclick = () =>
    decide('#correction-note', 'What the student handed in counts again.', api('DELETE', `${route}/correction`));
}

/** @param {number} number @param {Decide} decide */
function connectTeachersForms(number, decide) {
  element('#replace-link').onclick = () => {
    if (!confirm('The old link will stop working at once. Replace it?')) return;
    query('#link-details', HTMLDetailsElement).open = true;
    decide('#link-note', 'The link is replaced. Send the new one to the student.', api('POST', `students/${number}/link`));
  };
  element('#player-form').onsubmit = (event) => {
    event.preventDefault();
    decide('#player-note', 'The player is renamed.', api('PUT', `players/${number}`, { name: query('#player-name', HTMLInputElement).value }));
  };
  element('#remove-player').onclick = () => {
    if (!confirm('This player will leave the leaderboard, and their link will stop working. Remove them?')) return;
    decide('#player-note', 'The player is removed.', api('DELETE', `players/${number}`));
  };
}
