// The entries that the reader has chosen to compare. Each keeps its colour while it is chosen.

class Choice {
  /** @type {Map<number, number>} This maps a chosen entry's place to the number of its colour. */
  colours = new Map();
  /** @type {(() => void)[]} */
  listeners = [];

  /** @param {Entry[]} entries @param {Address} address */
  constructor(entries, address) {
    this.entries = entries;
    this.address = address;
    address.watch(['entry', 'colour'], () => {
      // Start with up to three entries, from different parts of the standings.
      const wanted = address.all('entry').length > 0 ? address.places('entry')
        : [0, 1, 2].map((third) => Math.floor(entries.length * third / 3));
      const numbers = address.all('colour').map(Number);
      this.colours = new Map();
      wanted.forEach((place, at) => {
        if (place !== undefined) addColour(this.colours, place, numbers[at]);
      });
      for (const listener of this.listeners) listener();
    });
  }

  places() {
    return [...this.colours.keys()].sort((a, b) => a - b);
  }

  /**
   * Returns the name that the entry's colour has in base.css.
   * @param {number} place
   */
  colour(place) {
    const number = this.colours.get(place);
    return number === undefined ? 'quiet' : seriesColour(number);
  }

  /** @param {HTMLElement} element @param {number} place */
  paint(element, place) {
    element.style.setProperty('--series', `var(--${this.colour(place)})`);
  }

  /**
   * Returns the fields of the address that would tick or untick an entry.
   * @param {number} place @param {boolean} chosen @returns {Changes}
   */
  fieldsWith(place, chosen) {
    const colours = new Map(this.colours);
    if (chosen) addColour(colours, place);
    else colours.delete(place);
    const numbers = [...colours.values()];
    return {
      // An empty name says that nothing is chosen, which differs from the choice at the start.
      entry: colours.size > 0 ? [...colours.keys()].map((each) => this.entries[each].name) : '',
      colour: numbers.every((number, at) => number === at) ? [] : numbers.map(String),
    };
  }

  /** @param {number} place @param {boolean} chosen */
  set(place, chosen) {
    this.address.set(this.fieldsWith(place, chosen));
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.listeners.push(listener);
  }
}

/**
 * Gives an entry the colour that it asks for, or else the first that is free.
 * @param {Map<number, number>} colours @param {number} place
 */
function addColour(colours, place, wanted = 0) {
  if (colours.has(place)) return;
  const taken = new Set(colours.values());
  let number = Number.isInteger(wanted) && wanted > 0 && !taken.has(wanted) ? wanted : 0;
  while (taken.has(number)) ++number;
  colours.set(place, number);
}

/**
 * base.css has eight colours. This defines the later ones, whose hues are as far apart as possible.
 * @param {number} number
 */
function seriesColour(number) {
  const goldenAngle = 137.508;
  if (number >= 8) {
    const hue = (95 + goldenAngle * (number - 8)) % 360;
    document.documentElement.style.setProperty(`--series-${number}`, `hsl(${hue.toFixed(1)}, 70%, var(--later-series-lightness))`);
  }
  return `series-${number}`;
}

/**
 * Shows a button to remove each chosen entry, and a menu to add another.
 * @param {Element} picker @param {Entry[]} entries @param {Choice} choice
 */
function showPicker(picker, entries, choice) {
  const menu = make('select', '', new Option('Add…', ''), ...entryOptions(entries));
  menu.ariaLabel = 'Add an entry to compare';
  const add = () => {
    if (menu.value) choice.set(Number(menu.value), true);
    menu.value = '';
    confirm.hidden = true;
    menu.focus();
  };
  // An arrow key changes the menu at once, so a keyboard needs Enter or the button to add the entry.
  const confirm = make('button', 'button control', 'Add');
  confirm.hidden = true;
  confirm.onclick = add;
  let isByKeyboard = false;
  menu.onpointerdown = menu.onblur = () => { isByKeyboard = false; };
  menu.onkeydown = (event) => {
    isByKeyboard = true;
    if (event.key === 'Enter' && menu.value) {
      event.preventDefault();
      add();
    }
  };
  menu.onchange = () => {
    if (isByKeyboard) confirm.hidden = !menu.value;
    else add();
  };
  /** @param {number} place */
  function chip(place) {
    const button = make('button', 'button chip', make('bdi', '', entries[place].name));
    button.title = button.ariaLabel = `Remove ${entries[place].name}`;
    button.onclick = () => {
      choice.set(place, false);
      menu.focus();
    };
    choice.paint(button, place);
    return button;
  }
  function update() {
    for (const old of picker.querySelectorAll('.chip')) old.remove();
    menu.before(...choice.places().map(chip));
    entries.forEach((_, place) => { menu.options[place + 1].disabled = choice.colours.has(place); });
  }
  picker.append(menu, confirm);
  choice.onChange(update);
  update();
}
