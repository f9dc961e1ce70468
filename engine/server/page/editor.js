// The editor. It keeps a draft for each language in the browser's own storage.

/** @type {Record<string, string>} */
const editorModes = {
  c: 'text/x-csrc', cpp: 'text/x-c++src', go: 'go', java: 'text/x-java', javascript: 'javascript',
  pascal: 'pascal', python: 'python', rust: 'rust',
};

/** @param {string} owner */
function draftKey(owner) {
  return `bullpen ${location.pathname} ${owner}`;
}

/**
 * Removes those of every assignment.
 * @param {string} person
 */
function forgetDrafts(person) {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(draftKey(`${person} `))) localStorage.removeItem(key);
  }
}

/** @param {string} oldOwner @param {string} owner */
function moveDrafts(oldOwner, owner) {
  const oldStart = draftKey(`${oldOwner} `);
  try {
    for (const [key, value] of Object.entries(localStorage)) {
      if (!key.startsWith(oldStart)) continue;
      localStorage.setItem(draftKey(`${owner} `) + key.slice(oldStart.length), value);
      localStorage.removeItem(key);
    }
  } catch {
    // The editor says so if this browser keeps no drafts.
  }
}

/** @param {string} one @param {string} other */
function sameCode(one, other) {
  return one.replace(/\r\n?/g, '\n') === other.replace(/\r\n?/g, '\n');
}

class DraftEditor {
  /** @param {Language[]} languages @param {string} owner @param {() => void} run */
  constructor(languages, owner, run) {
    this.languages = languages;
    this.storageKey = draftKey(owner);
    this.menu = query('#language', HTMLSelectElement);
    this.nameField = query('#file-name', HTMLInputElement);
    /** @type {object | null} */
    this.markedLine = null;
    /**
     * What couldn't be stored stays here.
     * @type {Map<string, string>}
     */
    this.unstored = new Map();
    this.editor = CodeMirror(element('#editor'), {
      theme: 'bullpen', lineNumbers: true, lineWrapping: true, indentUnit: 4, matchBrackets: true,
      screenReaderLabel: 'Your code',
    });
    this.setKeys(run);
    this.menu.append(...languages.map(({ title, name }) => new Option(title, name)));
    this.menu.selectedIndex = Math.max(0, languages.findIndex(({ name }) => name === this.recall('language')));
    this.menu.onchange = () => this.load();
    this.isLoading = false;
    this.load();
    this.nameField.oninput = () => this.save();
    this.editor.on('change', () => {
      this.unmark();
      if (!this.isLoading) this.save();
    });
    // A tab that the browser had put to sleep has missed the first of these events.
    for (const event of ['storage', 'focus', 'pageshow']) addEventListener(event, () => this.follow());
    this.editor.on('focus', () => this.follow());
  }

  /** Takes over what another tab has typed, so that this one can't overwrite it with older code. */
  follow() {
    const { name } = this.language;
    this.nameField.value = this.recall(`${name} file`) ?? this.nameField.value;
    const text = this.recall(`${name} text`);
    if (text === null || text === this.text) return;
    this.show(text);
    element('#draft-note').textContent = 'This is your newer draft from another tab.';
  }

  /**
   * Changes the editor, and not the stored draft.
   * @param {string} text
   */
  show(text) {
    this.isLoading = true;
    this.editor.setValue(text);
    this.isLoading = false;
  }

  /**
   * Tab indents, so Esc gives it back to the browser until the next visit.
   * @param {() => void} run
   */
  setKeys(run) {
    const always = { 'Ctrl-Enter': run, 'Cmd-Enter': run };
    const editing = {
      ...always,
      Tab: () => this.editor.execCommand(this.editor.somethingSelected() ? 'indentMore' : 'insertSoftTab'),
      'Shift-Tab': 'indentLess',
      Esc: () => this.editor.setOption('extraKeys', { ...always, Tab: false, 'Shift-Tab': false }),
    };
    this.editor.setOption('extraKeys', editing);
    this.editor.on('focus', () => this.editor.setOption('extraKeys', editing));
  }

  /** @returns {Language} */
  get language() {
    return this.languages[this.menu.selectedIndex] ?? { name: '', title: '', extension: '', starter: '' };
  }

  /** The extension is added if it is missing. */
  get fileName() {
    const name = this.nameField.value.trim() || 'mine';
    return name.includes('.') ? name : name + this.language.extension;
  }

  get text() {
    return this.editor.getValue();
  }

  /** @param {string} name */
  recall(name) {
    try {
      return this.unstored.get(name) ?? localStorage.getItem(`${this.storageKey} ${name}`);
    } catch {
      return null;
    }
  }

  /** @param {string} name @param {string} value */
  remember(name, value) {
    try {
      localStorage.setItem(`${this.storageKey} ${name}`, value);
      this.unstored.delete(name);
    } catch {
      this.unstored.set(name, value);
    }
    element('#draft-note').textContent = this.unstored.size > 0
      ? 'This browser won’t keep your draft, so press Run before you leave.' : 'Your draft is kept in this browser.';
  }

  load() {
    const { name, extension, starter } = this.language;
    this.nameField.value = this.recall(`${name} file`) ?? `mine${extension}`;
    this.editor.setOption('mode', editorModes[name] ?? null);
    this.show(this.recall(`${name} text`) ?? starter);
    this.editor.clearHistory();
    this.remember('language', name);
  }

  save() {
    this.remember(`${this.language.name} file`, this.nameField.value);
    this.remember(`${this.language.name} text`, this.text);
  }

  /**
   * The language that a file could be edited in.
   * @param {string} fileName
   */
  languageOf(fileName) {
    return this.languages.find(({ extension }) => fileName.toLowerCase().endsWith(extension));
  }

  /**
   * Whether this code is in the editor, however its lines end.
   * @param {string} text
   */
  holds(text) {
    return sameCode(text, this.text);
  }

  /**
   * Whether the language's draft has changes that were never run.
   * @param {Language} language
   */
  hasChanges({ name, starter } = this.language) {
    const text = this.recall(`${name} text`) ?? starter;
    return !sameCode(text, starter) && !sameCode(text, this.recall(`${name} run`) ?? starter);
  }

  /** Call this when the code in the editor is that of a run. */
  markAsRun() {
    this.remember(`${this.language.name} run`, this.text);
  }

  /**
   * Opens the code of a run, unless that would lose changes. Returns whether it did.
   * @param {string} fileName @param {string} text
   */
  openRun(fileName, text) {
    const language = this.languageOf(fileName);
    if (!language || (!this.holds(text) && (this.hasChanges() || this.hasChanges(language)))) return false;
    this.menu.value = language.name;
    this.remember(`${language.name} file`, fileName);
    this.remember(`${language.name} text`, text);
    this.load();
    this.markAsRun();
    return true;
  }

  /**
   * Asks first if the draft has changes. Undo brings the draft back.
   * @param {string} fileName @param {string} text
   */
  replace(fileName, text) {
    const language = this.languageOf(fileName);
    if (language && language !== this.language) {
      this.menu.value = language.name;
      this.load();
    }
    if ([text, this.language.starter].includes(this.text) || confirm('Replace the code that is in the editor?')) {
      this.nameField.value = fileName;
      this.editor.setValue(text);
      this.editor.focus();
    }
  }

  /** @param {number} line It is counted from 1. */
  goTo(line) {
    this.unmark();
    this.markedLine = this.editor.addLineClass(line - 1, 'background', 'marked-line');
    this.editor.focus();
    this.editor.setCursor(line - 1, 0);
    this.editor.scrollIntoView(null, 80);
    element('#editor').scrollIntoView({ block: 'nearest' });
  }

  unmark() {
    if (this.markedLine) this.editor.removeLineClass(this.markedLine, 'background', 'marked-line');
    this.markedLine = null;
  }
}
