// One submission: its place in the queue, and then its score and feedback.

/**
 * @typedef {object} PanelOptions
 * @property {() => void} [onDone]
 * @property {(file: SubmittedFile, line: number) => boolean} [openLine] If it fails, the panel shows the line itself.
 * @property {(id: number) => void} [cancel]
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
    this.announcement.textContent = '';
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
    watchRoute(`submissions/${id}`, stop.signal, (/** @type {WaitingSubmission | CancelledSubmission | Feedback} */ submission) => {
      if (submission.status === 'cancelled') {
        files.then((list) => stop.signal.aborted || this.fill(make('div', 'card', make('h3', '', 'This run was cancelled'),
          make('p', '', 'Its code is kept. It is played after all if you make it count.')), new SourceViewer(list, options.fileAction).element));
        options.onDone?.();
        return Infinity;
      }
      if (submission.status !== 'done') {
        this.showWaiting(submission, options.cancel);
        return submission.students_ahead > 2 || submission.is_delayed ? 2000 : submission.seconds > 3 || submission.held_up_by ? 1000 : 200;
      }
      files.then((list) => stop.signal.aborted || this.showFeedback(submission, list, options));
      options.onDone?.();
      return Infinity;
    });
  }

  /**
   * The card stays while its text changes, so that a click on its buttons is never lost.
   * @param {WaitingSubmission} submission @param {PanelOptions['cancel']} cancel
   */
  showWaiting(submission, cancel) {
    const { id, held_up_by: earlier, can_cancel, progress } = submission;
    const card = query('.card', HTMLElement, this.parent);
    [card.children[0].textContent, card.children[1].textContent] = waitingTexts(submission);
    if (progress > 0) query('progress', HTMLProgressElement, card).value = progress;
    const buttons = !cancel ? [] : [
      ...earlier ? [button('button', 'Cancel the earlier run', () => cancel(earlier))] : [],
      ...can_cancel ? [button('button', 'Cancel this run', () => cancel(id))] : []];
    const row = query('.row', HTMLElement, card);
    if (row.children.length !== buttons.length) row.replaceChildren(...buttons);
  }

  /** @param {Feedback} result @param {SubmittedFile[]} files @param {PanelOptions} options */
  showFeedback(result, files, options) {
    const code = new SourceViewer(files, options.fileAction);
    code.element.open = options.showsCode ?? false;
    /** @param {string} text */
    const linked = (text) => withLineLinks(text, files, (name, line) =>
      files.some((file) => file.name === name && options.openLine?.(file, line)) || code.openLine(name, line));
    const canvas = make('canvas', '');
    canvas.setAttribute('role', 'img');
    canvas.ariaLabel = 'How many guesses the games took. The feedback below has the same figures.';
    const feedback = make('details', 'card', make('summary', '', 'Feedback'),
      make('pre', 'feedback', ...linked(inPlainWords(result.feedback))));
    feedback.open = true;
    const played = result.games > 0;
    const games = result.example_games.map((game) => gameStepper({ ...game, failure: failureInWords(game, result) }, linked));
    const advice = (result.parts ?? []).filter(({ kind }) => kind === 'advice').map(({ title, text }) =>
      make('div', 'card advice', make('h3', '', title.replace(/[.:]$/, '')), make('pre', '', ...linked(text))));
    const hasFailedGame = result.example_games.some(({ failure }) => failure);
    this.fill(scoreCard(result, linked), ...advice, ...hasFailedGame ? games : [], ...played ? [make('div', 'chart', canvas)] : [],
      ...result.mistakes.length > 0 && games.length > 0 ? [mistakesCard(result)] : [], ...hasFailedGame ? [] : games, feedback, code.element);
    if (played) {
      this.drawLengths = () => drawChart(canvas, distributionChart([{ ...result, name: result.label }], ['series-0']));
      this.drawLengths();
    }
    this.announcement.textContent = `Result: ${resultText(result)}. ${problemOf(result)}`;
  }
}

/** @param {string} heading @param {string} text */
function waitingCard(heading, text) {
  return make('div', 'card', make('h3', '', heading), make('p', '', text), make('progress', ''), make('div', 'row'));
}

/**
 * It has the line of a crash or of a C++ exception, which the message itself lacks.
 * @param {ExampleGame} game @param {Feedback} result
 */
function failureInWords({ failure }, { fault_site: site }) {
  if (!failure) return null;
  const where = site?.verdict === failure.verdict ? `\nAt ${site.file}:${site.line}: ${site.cause}.` : '';
  return { verdict: verdictTexts[failure.verdict] ?? failure.verdict, message: failure.message + where };
}

/** @param {WaitingSubmission} submission @returns {[string, string]} */
function waitingTexts({ status, is_delayed, students_ahead, held_up_by, progress, seconds }) {
  const saved = 'The submission is saved, so you can close this page and come back later.';
  if (is_delayed) {
    return ['The server has a problem', `This is not a fault of the code. The server keeps trying, and the teacher’s page shows the cause. ${saved}`];
  }
  if (status === 'running') {
    const ended = progress < 1 ? `${Math.floor(100 * progress)}% of the games have ended` : 'It is playing any other trials and writing the feedback';
    return ['Playing the games…', `${ended}, after ${seconds} s. A slow strategy or an endless loop can take minutes. ${saved}`];
  }
  if (held_up_by) return ['Waiting for an earlier run…', `Only one run of each student or group plays at a time, and an earlier one is still playing. ${saved}`];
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
    card.append(make('p', 'warning bad problem', ...linked(problemOf(result))), make('p', 'note', advice));
  }
  if (result.late_penalty > 0) card.append(make('p', 'note bad', `If this run counts, being late costs ${result.late_penalty} of these points.`));
  card.append(...result.notes.map((note) => make('p', 'note', note)));
  for (const { name, score, max_score, explanation } of result.games > 0 ? result.criteria : []) {
    card.append(make('div', 'criterion', make('bdi', '', name),
      make('b', score === max_score ? 'good' : '', `${score} of ${max_score}`), make('p', 'note', explanation.trim())));
  }
  return card;
}

/**
 * A word can leave more than a hundred parts, so only the largest are listed.
 * @param {string} whose @param {string} guess @param {Record<string, number>} parts @param {ExampleGame['rules']} rules
 */
function partsList(whose, guess, parts, rules) {
  const mostListed = 15;
  const sorted = Object.entries(parts).sort(([, one], [, other]) => other - one);
  const rest = sorted.splice(mostListed);
  return make('div', 'parts',
    make('span', '', `${whose} `, make('code', '', guess), ` leaves ${counted(sorted.length + rest.length, 'part')}:`),
    ...sorted.map(([key, size]) =>
      make('span', 'tag', `${answerText(answerOfKey(key, rules), rules)}: `, make('b', '', size.toLocaleString('en')))),
    rest.length > 0 ? make('span', '', `and ${rest.length} more, with at most ${rest[0][1].toLocaleString('en')} in each`) : '');
}

/** @param {Feedback} result */
function mistakesCard({ mistakes, mistakes_note: note, example_games: [{ rules }] }) {
  return make('div', 'card mistakes', make('h3', '', 'Where it loses most, compared with perfect play'),
    make('p', 'note', 'A guess splits the codes that can still be the secret by the answer that each would give. Beside each ' +
      'answer is the number of codes that would be left after it. A good guess leaves many small parts, and no large one.'),
    note ? make('p', 'note', note) : '',
    ...mistakes.flatMap(({ history: turns, guess, best, games, loss, candidates, first_candidates, guess_parts, best_parts }) => [
      make('p', '', make('b', '', `It loses ${counted(loss, 'guess', 'guesses')}`), ` in ${counted(games, 'game')}, ${positionText(turns, rules)}.`),
      make('p', 'note', candidatesSentence(first_candidates, candidates ?? games)),
      partsList('Its guess', guess, guess_parts, rules), partsList('The best guess', best, best_parts, rules)]));
}
