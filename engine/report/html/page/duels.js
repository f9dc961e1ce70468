// The heat map of duels. The page calculates it again, like standings/duel.cpp, because the
// histograms are much smaller than a table of all the duels.

/** @param {Entry} own @param {Entry} other */
function duel(own, other) {
  let wins = 0;
  let draws = own.unsolved * other.unsolved;
  let slower = other.games;
  own.histogram.forEach((games, k) => {
    const alike = other.histogram[k] ?? 0;
    slower -= alike;
    wins += games * slower;
    draws += games * alike;
  });
  const pairs = own.games * other.games;
  return {
    win: wins / pairs,
    draw: draws / pairs,
    loss: Math.max(0, pairs - wins - draws) / pairs,
    score: (wins + draws / 2) / pairs,
  };
}

/** The heat map shows this many rows and columns at a time. */
const heatMapPart = 50;

/** @param {Report} report @param {Address} address */
function showDuels({ entries, heatMapEntries }, address) {
  showPairMenus('duel', address, (own, other) => {
    const { win, draw, loss, score } = duel(entries[own], entries[other]);
    query('#duel', HTMLElement).textContent = `wins ${percent(win)}, draws ${percent(draw)} and ` +
      `loses ${percent(loss)}: a score of ${score.toFixed(4)}.`;
  });

  const places = [...entries.keys()].slice(0, heatMapEntries);
  const fields = ['rows', 'columns'];
  const menus = fields.map((field) => query(`#heat-${field}`, HTMLSelectElement));
  const map = query('#heat-map', HTMLElement);
  /** @param {string} field */
  function partOf(field) {
    const first = Number(address.all(field)[0]) - 1;
    const start = first in places ? first - first % heatMapPart : 0;
    return places.slice(start, start + heatMapPart);
  }
  /** @param {number[]} pair */
  function select(...pair) {
    address.set({ duel: pair.map((place) => entries[place].name) });
    query('#duels .explanation', HTMLElement).scrollIntoView({ block: 'nearest' });
  }
  function drawMap() {
    const [rows, columns] = fields.map(partOf);
    menus[0].value = String(rows[0] + 1);
    menus[1].value = String(columns[0] + 1);
    map.style.setProperty('--entries', String(columns.length));
    map.classList.toggle('large', places.length > 16);
    map.replaceChildren(heatTable(entries, rows, columns, select));
  }
  function markChosen() {
    const [row, column] = address.places('duel').map((place, side) => partOf(fields[side % 2]).indexOf(place ?? -1));
    map.querySelector('[aria-current]')?.removeAttribute('aria-current');
    if (row >= 0 && column >= 0) query('table', HTMLTableElement, map).rows[row + 1].cells[column + 1].ariaCurrent = 'true';
  }
  menus.forEach((menu, side) => {
    for (let first = 1; first <= places.length; first += heatMapPart) {
      menu.append(new Option(`${first} to ${Math.min(first + heatMapPart - 1, places.length)}`, String(first)));
    }
    menu.onchange = () => address.set({ [fields[side]]: menu.value });
  });
  query('#heat-parts', HTMLElement).hidden = places.length <= heatMapPart;
  address.watch(fields, drawMap);
  address.watch([...fields, 'duel'], markChosen);
  showPictureSaving('#save-duels', () => 'duels', () => tablePicture(query('table', HTMLTableElement, map)));
}

/**
 * @param {string} name This is a colour of base.css.
 * @param {number} strength It is from 0 to 1.
 */
function heatColour(name, strength) {
  return `color-mix(in srgb, var(--${name}) ${percent(strength)}, var(--wash))`;
}

/**
 * Returns a colour's strength, from 0 to 1. The square root spreads out the many scores near 0.5.
 * @param {number} score
 */
function heat(score) {
  return Math.sqrt(Math.abs(2 * score - 1));
}

/**
 * @param {Entry[]} entries @param {number[]} rows @param {number[]} columns
 * @param {(row: number, column: number) => void} select
 */
function heatTable(entries, rows, columns, select) {
  /** @param {number} place */
  function heading(place) {
    const cell = make('th', '', make('div', '', make('span', 'quiet', `${place + 1} `), make('bdi', '', entries[place].name)));
    cell.title = entries[place].name;
    return cell;
  }
  const lines = rows.map((row) => make('tr', '', heading(row), ...columns.map((column) => {
    const { score } = duel(entries[row], entries[column]);
    const cell = make('td', '', row === column ? '–' : score.toFixed(3));
    cell.style.background = heatColour(score > 0.5 ? 'win' : 'loss', heat(score));
    cell.title = `${entries[row].name} against ${entries[column].name}`;
    cell.onclick = () => select(row, column);
    return cell;
  })));
  return make('table', '', make('thead', '', make('tr', '', make('th', ''), ...columns.map(heading))),
    make('tbody', '', ...lines));
}
