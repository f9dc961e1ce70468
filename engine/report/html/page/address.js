// The address holds the view, as in #entry=sieve&secret=4356&round=2. Every control writes to it, and
// every section draws itself from it. So a link, a reload and the Back button all give the same page.

/** @typedef {Record<string, string | string[]>} Changes An empty list removes a field. */

class Address {
  /** @type {{names: string[], draw: () => void, drawn: string}[]} */
  watchers = [];
  fields = new URLSearchParams();
  /** The id of the section that the reader used last. A shared link opens there. */
  section = '';

  /** @param {Report} report */
  constructor(report) {
    this.report = report;
    this.read();
  }

  /** A plain address such as #duels names a section. */
  read() {
    const text = location.hash.slice(1);
    this.fields = new URLSearchParams(!text || text.includes('=') ? text : `at=${text}`);
    this.redraw();
  }

  /** @param {string} name */
  all(name) {
    return this.fields.getAll(name);
  }

  /**
   * Returns the places of the entries that a field names. A name that the page lacks gives undefined.
   * @param {string} name
   */
  places(name) {
    return this.all(name).map((wanted) => this.report.entries.findIndex((entry) => entry.name === wanted))
      .map((place) => place >= 0 ? place : undefined);
  }

  get round() {
    const round = Number(this.fields.get('round'));
    return this.report.rounds[round - 1] ? round : 1;
  }

  /**
   * Calls `draw` now, and whenever one of these fields changes.
   * @param {string[]} names @param {() => void} draw
   */
  watch(names, draw) {
    this.watchers.push({ names, draw, drawn: '' });
    this.redraw();
  }

  redraw() {
    for (const watcher of this.watchers) {
      const values = JSON.stringify(watcher.names.map((name) => this.all(name)));
      if (values !== watcher.drawn) {
        watcher.drawn = values;
        watcher.draw();
      }
    }
  }

  /** @param {Changes} changes */
  change(changes) {
    for (const [name, values] of Object.entries(changes)) {
      this.fields.delete(name);
      for (const value of [values].flat()) this.fields.append(name, value);
    }
    this.fields.sort(); // So one view has one address.
  }

  /** @param {Changes} changes */
  set(changes) {
    this.change(this.section ? { at: this.section, ...changes } : changes);
    this.redraw();
    history.replaceState({}, '', `#${this.fields}`);
  }

  /**
   * Also moves to the element with this id. The Back button undoes it.
   * @param {string} id @param {Changes} changes
   */
  visit(id, changes = {}) {
    const before = String(this.fields);
    this.change({ ...changes, at: id });
    const isFromMenu = this.section === '';
    if (String(this.fields) !== before || !(isFromMenu || this.section === id)) {
      history.replaceState({ section: this.section }, '');
      history.pushState({}, '', `#${this.fields}`);
    }
    this.redraw();
    goToElement(id, !isFromMenu);
  }
}

/**
 * All the menus show the same round.
 * @param {Report} report @param {Address} address
 */
function showRoundMenus({ rounds }, address) {
  for (const label of document.querySelectorAll('label.round')) {
    const menu = query('select', HTMLSelectElement, label);
    label.toggleAttribute('hidden', rounds.length === 1);
    menu.append(...rounds.map((_, index) => new Option(String(index + 1))));
    menu.onchange = () => address.set({ round: menu.value });
    address.watch(['round'], () => { menu.value = String(address.round); });
  }
}

/**
 * Fills in the menus NAME-own and NAME-other, and calls `draw` with the two places that they show.
 * @param {string} name @param {Address} address @param {(own: number, other: number) => void} draw
 */
function showPairMenus(name, address, draw) {
  const { entries } = address.report;
  const menus = [query(`#${name}-own`, HTMLSelectElement), query(`#${name}-other`, HTMLSelectElement)];
  for (const menu of menus) {
    menu.append(...entryOptions(entries));
    menu.onchange = () => address.set({ [name]: menus.map(({ selectedIndex }) => entries[selectedIndex].name) });
  }
  address.watch([name, 'round'], () => {
    const [own = 0, other = 1] = address.places(name);
    menus[0].selectedIndex = own;
    menus[1].selectedIndex = other;
    draw(own, other);
  });
}
