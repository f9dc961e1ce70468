// One submission: its place in the queue, and then its score and feedback.

/**
 * @typedef {object} PanelOptions
 * @property {() => void} [onDone]
 * @property {LineOpener} [openLine] It is tried first, before the panel shows the line itself.
 * @property {(file: SubmittedFile) => Node | string} [fileAction]
 * @property {boolean} [showsCode]
 */

class SubmissionPanel {
  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.parent = parent;
    /** @type {number | undefined} */
    this.id = undefined;
    this.stop = new AbortController();
    /** Screen readers announce this. */
    this.announcement = make('p', 'unseen');
    this.announcement.setAttribute('role', 'status');
    parent.after(this.announcement);
    this.drawLengths = () => {};
    drawInTheme(() => this.drawLengths());
  }

  /** @param {Node[]} parts */
  fill(...parts) {
    const canvas = this.parent.querySelector('canvas');
    if (canvas) Chart.getChart(canvas)?.destroy();
    this.drawLengths = () => {};
    this.parent.replaceChildren(...parts);
  }

  clear() {
    this.stop.abort();
    this.id = undefined;
    this.fill();
  }

  /** @param {number} id @param {AbortSignal} signal @param {PanelOptions} options */
  show(id, signal, options) {
    this.clear();
    this.id = id;
    const stop = this.stop = new AbortController();
    signal.addEventListener('abort', () => stop.abort(), { signal: stop.signal });
    this.fill(waitingCard('Loading…', ''));
    const files = api('GET', `submissions/${id}/files`).then((json) => json.files, () => []);
    watchRoute(`submissions/${id}`, stop.signal, (/** @type {WaitingSubmission | Feedback} */ submission) => {
      if (submission.status !== 'done') {
        this.fill(waitingCard(...waitingTexts(submission)));
        return submission.students_ahead > 2 || submission.is_delayed ? 2000 : 200;
      }
      files.then((list) => stop.signal.aborted || this.showFeedback(submission, list, options));
      options.onDone?.();
      return Infinity;
    });
  }

  /** @param {Feedback} result @param {SubmittedFile[]} files @param {PanelOptions} options */
  showFeedback(result, files, options) {
    const code = new SourceViewer(files, options.fileAction);
    code.element.open = options.showsCode ?? false;
    /** @param {string} text */
    const linked = (text) => withLineLinks(text, files, (file, line) =>
      options.openLine?.(file, line) || code.openLine(file, line));
    const canvas = make('canvas', '');
    canvas.setAttribute('role', 'img');
    canvas.ariaLabel = 'How many guesses the games took. The feedback below has the same figures.';
    const feedback = make('details', 'card', make('summary', '', 'Feedback'),
      make('pre', 'feedback', ...linked(result.feedback)));
    feedback.open = true;
    const played = result.games > 0;
    const games = result.example_games.map((game) => gameStepper(game, linked));
    const advice = (result.parts ?? []).filter(({ kind }) => kind === 'advice').map(({ title, text }) =>
      make('div', 'card advice', make('h3', '', title.replace(/[.:]$/, '')), make('pre', '', ...linked(text))));
    const hasFailedGame = result.example_games.some(({ failure }) => failure);
    this.fill(scoreCard(result, linked), ...advice, ...hasFailedGame ? games : [], ...played ? [make('div', 'chart', canvas)] : [],
      ...result.mistakes.length > 0 && games.length > 0 ? [mistakesCard(result)] : [], ...hasFailedGame ? [] : games, feedback, code.element);
    if (played) {
      this.drawLengths = () => drawChart(canvas, distributionChart([{ ...result, name: result.label }], ['series-0']));
      this.drawLengths();
    }
    this.announcement.textContent = `Result: ${resultText(result)}. ${result.problem ?? ''}`;
  }
}

/** @param {string} heading @param {string} text */
function waitingCard(heading, text) {
  return make('div', 'card', make('h3', '', heading), make('p', '', text), make('progress', ''));
}

/** @param {WaitingSubmission} submission @returns {[string, string]} */
function waitingTexts({ status, is_delayed, students_ahead }) {
  const saved = 'The submission is saved, so you can close this page and come back later.';
  if (is_delayed) {
    return ['The server has a problem', `This is not a fault of the code. The server keeps trying, and the teacher’s page shows the cause. ${saved}`];
  }
  if (status === 'running') return ['Playing the games…', `A slow strategy or an endless loop can take minutes. ${saved}`];
  return ['Waiting for a turn…', `${students_ahead > 0 ? `It is behind ${counted(students_ahead, 'student')}. ` : ''}${saved}`];
}

/** @param {Feedback} result @param {(text: string) => (Node | string)[]} linked */
function scoreCard(result, linked) {
  const figures = make('dl', 'figures');
  if (result.score !== null) figures.append(figure('Public score', resultText(result)));
  if (typeof result.game_score === 'number') figures.append(figure('Game score', result.game_score.toFixed(4)));
  if (result.mean !== null) {
    figures.append(figure('Mean guesses', result.mean.toFixed(4)), result.unsolved > 0
      ? figure('Unsolved', result.unsolved.toLocaleString('en')) : figure('Longest game', String(result.worst)));
  }
  const card = make('div', 'card', make('div', 'heading', make('h3', '', make('bdi', '', result.label)),
    make('span', 'note', timeText(result.received_at), ' ', lateTag(result))), figures);
  if (result.problem) {
    const advice = result.example_games.some(({ failure }) => failure) ? 'Step through the game below to see where it goes wrong.'
      : `${result.games > 0 ? '' : 'It played no game. '}The feedback below has the whole message.`;
    card.append(make('p', 'warning bad problem', ...linked(result.problem)), make('p', 'note', advice));
  }
  if (result.late_penalty > 0) card.append(make('p', 'note bad', `If this run counts, being late costs ${result.late_penalty} of these points.`));
  card.append(...result.notes.map((note) => make('p', 'note', note)));
  for (const { name, score, max_score, explanation } of result.games > 0 ? result.criteria : []) {
    card.append(make('div', 'criterion', make('bdi', '', name),
      make('b', score === max_score ? 'good' : '', `${score} of ${max_score}`), make('p', 'note', explanation.trim())));
  }
  return card;
}

/** @param {Feedback} result */
function mistakesCard({ mistakes, mistakes_note: note, example_games: [{ rules }] }) {
  /** @param {Record<string, number>} parts */
  const byAnswer = (parts) => new Map(Object.entries(parts).map(([key, size]) => [answerOfKey(key, rules), size]));
  return make('div', 'card mistakes', make('h3', '', 'Where it loses most, compared with perfect play'),
    note ? make('p', 'note', note) : '',
    ...mistakes.flatMap(({ history: turns, guess, best, games, loss, candidates, first_candidates, guess_parts, best_parts }) => [
      make('p', '', make('b', '', `It loses ${counted(loss, 'guess', 'guesses')}`), ` in ${counted(games, 'game')}, ${positionText(turns, rules)}.`),
      make('p', 'note', candidatesSentence(first_candidates, candidates ?? games)),
      partsTable([[`Its guess ${guess}`, byAnswer(guess_parts)], [`Best guess ${best}`, byAnswer(best_parts)]], rules)]));
}
