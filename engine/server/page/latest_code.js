// Keeps the editor up with runs that came from elsewhere: another computer, or another member.

class LatestCode {
  /** @param {DraftEditor} draft */
  constructor(draft) {
    this.draft = draft;
    /** @type {number | undefined} */
    this.latestId = undefined;
    /** @type {SubmittedFile[]} */
    this.files = [];
  }

  /**
   * Call this for a run that this browser has sent or opened.
   * @param {number} id
   */
  markAsSeen(id) {
    this.draft.remember('latest run', String(id));
    element('#latest-code').hidden = true;
  }

  isInEditor() {
    return this.files.some(({ text }) => text !== null && this.draft.holds(text));
  }

  /**
   * Opens the latest run's code. If that would lose something, it only offers to.
   * @param {Work} work
   */
  async show(work) {
    const id = work.submissions.at(-1)?.id;
    if (id === undefined || id === this.latestId) return;
    this.latestId = id;
    /** @type {SubmittedFile[]} */
    const files = await api('GET', `submissions/${id}/files`).then((json) => json.files, () => []);
    if (id !== this.latestId) return;
    this.files = files;
    if (files.length === 0) this.latestId = undefined;
    if (files.length === 0 || Number(this.draft.recall('latest run')) >= id) return;

    const [{ name: path, text }] = files;
    const name = path.replace(/.*\//, '');
    const fits = files.length === 1 && text !== null && this.draft.languageOf(name) !== undefined;
    if (fits && this.draft.openRun(name, text)) return this.markAsSeen(id);
    const run = `run ${runNumber(work, id)}`;
    element('#latest-code').hidden = false;
    element('#latest-code').replaceChildren(...!fits
      ? [`The latest work is ${run}, an upload that the editor can’t open. If you press Run, the code below takes its place.`]
      : [`The latest work is ${run}, which differs from this draft. `, button('link', `Open ${run}`, () => {
        this.draft.replace(name, text);
        if (this.draft.openRun(name, text)) this.markAsSeen(id);
      })]);
  }
}
