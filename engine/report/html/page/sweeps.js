// Shows a sweep: the figure that ranks the entries, against one option as a chart, or against two as a heat map.

/**
 * @typedef {object} RankedFigure
 * @property {string} title
 * @property {'mean' | 'worst' | 'duelScore' | 'gameScore'} field
 * @property {number} decimals
 * @property {boolean} isHigherBetter
 */

/** @type {Record<Report['rankBy'], RankedFigure>} */
const rankedFigures = {
  mean: { title: 'Mean guesses', field: 'mean', decimals: 4, isHigherBetter: false },
  worst: { title: 'Worst case', field: 'worst', decimals: 0, isHigherBetter: false },
  duel: { title: 'Duel score', field: 'duelScore', decimals: 4, isHigherBetter: true },
  game_score: { title: 'Game score', field: 'gameScore', decimals: 4, isHigherBetter: true },
};

/** @param {Report} report @param {Address} address */
function showSweeps({ sweeps, entries, rules, rankBy }, address) {
  const figure = rankedFigures[rankBy];
  const [sweepMenu, acrossMenu, downMenu] = ['#sweep', '#sweep-across', '#sweep-down'].map((id) => query(id, HTMLSelectElement));
  const names = sweeps.map(({ name, options }) => `${name}: ${options.join(', ')}`);
  sweepMenu.append(...names.map((name) => new Option(name)));
  sweepMenu.hidden = sweeps.length === 1;

  function draw() {
    const sweep = sweeps[Number(address.all('sweep')[0]) - 1] ?? sweeps[0];
    const varied = [...sweep.options.keys()].filter((option) => valuesOf(sweep, option).length > 1);
    const asked = address.all('axis').map((name) => sweep.options.indexOf(name)).filter((option) => varied.includes(option));
    const [across, down = -1] = new Set(asked.length > 0 ? asked : varied);
    const choices = () => varied.map((option) => new Option(sweep.options[option], String(option)));
    sweepMenu.selectedIndex = sweeps.indexOf(sweep);
    acrossMenu.replaceChildren(...choices());
    downMenu.replaceChildren(new Option('nothing', '-1'), ...choices());
    acrossMenu.value = String(across);
    downMenu.value = String(down);
    query('#sweep-axes', HTMLElement).hidden = varied.length < 2;
    acrossMenu.onchange = downMenu.onchange = () => {
      const [first, second] = [acrossMenu, downMenu].map(({ value }) => Number(value));
      const axes = first !== second ? [first, second] : [down >= 0 ? down : first, across];
      address.set({ axis: axes.filter((option) => option >= 0).map((option) => sweep.options[option]) });
    };

    const others = varied.filter((option) => option !== across && option !== down).map((option) => sweep.options[option]);
    query('#sweep-note', HTMLElement).textContent = `${figure.isHigherBetter ? 'Higher' : 'Lower'} is better.`
      + (others.length > 0 ? ` Each figure is that of the best setting over ${others.join(' and ')}.` : '');
    query('#sweep-best', HTMLElement).textContent = sweep.best;
    query('#sweep-tree', HTMLElement).onclick = () =>
      address.visit('trees', { tree: entries[sweep.settings[0].place].name, position: [], branch: [] });

    const [map, canvas] = [query('#sweep-map', HTMLElement), query('#sweep-chart', HTMLCanvasElement)];
    map.hidden = down < 0;
    query('#sweeps .chart', HTMLElement).hidden = down >= 0;
    const fileName = () => `sweep-${sweep.name}`;
    if (down < 0) {
      const plan = () => sweepChart(sweep, across, entries, figure, rules);
      drawChart(canvas, plan());
      showChartSaving('#save-sweep', fileName, plan);
    } else {
      const table = sweepTable(sweep, across, down, entries, figure);
      map.style.setProperty('--entries', String(2 * table.rows[0].cells.length));
      map.replaceChildren(table);
      showPictureSaving('#save-sweep', fileName, () => tablePicture(table));
    }
  }
  sweepMenu.onchange = () => address.set({ sweep: String(sweepMenu.selectedIndex + 1), axis: [] });
  address.watch(['sweep', 'axis'], draw);
  drawInTheme(draw);
}

/**
 * Returns the values of one option, in ascending order.
 * @param {Sweep} sweep @param {number} option
 */
function valuesOf({ settings }, option) {
  const values = [...new Set(settings.map((setting) => setting.values[option]))];
  return values.sort(values.every(isDecimal) ? (a, b) => Number(a) - Number(b) : new Intl.Collator('en', { numeric: true }).compare);
}

/** @param {string} text */
function isDecimal(text) {
  return text.trim() !== '' && Number.isFinite(Number(text));
}

/**
 * Returns a function that gives the best entry which has these values of the options, if any played.
 * @param {Sweep} sweep @param {number[]} options @param {Entry[]} entries
 */
function bestEntryFinder({ settings }, options, entries) {
  /** @type {Map<string, Entry | undefined>} */
  const best = new Map([...settings].reverse().map(({ place, values }) =>
    [JSON.stringify(options.map((option) => values[option])), entries[place]]));
  return (/** @type {string[]} */ ...values) => best.get(JSON.stringify(values));
}

/**
 * @param {Sweep} sweep @param {number} option @param {Entry[]} entries @param {RankedFigure} figure @param {Rules} rules
 * @returns {ChartPlan}
 */
function sweepChart(sweep, option, entries, { title, field, decimals }, rules) {
  const values = valuesOf(sweep, option);
  // Codes such as 1234 and 5678 look like numbers, but nothing lies between them.
  const areNumbers = values.every(isDecimal) && !values.every((value) => /^\d{3,}$/.test(value) && value.length === rules.length);
  const bestOf = bestEntryFinder(sweep, [option], entries);
  const shown = values.map((value) => bestOf(value));
  const isBest = shown.map((entry) => entry === entries[sweep.settings[0].place]);
  const colours = isBest.map((best) => themeColour(best ? 'series-1' : 'series-0'));
  return {
    type: 'line',
    data: {
      labels: areNumbers ? [] : values,
      datasets: [{
        data: values.map((value, at) => ({ x: areNumbers ? Number(value) : value, y: shown[at]?.[field] ?? null })),
        showLine: areNumbers,
        borderColor: themeColour('series-0'),
        borderWidth: 1.5,
        pointBackgroundColor: colours,
        pointBorderColor: colours,
        pointRadius: isBest.map((best) => best ? 6 : 3.5),
      }],
    },
    scales: {
      x: { type: areNumbers ? 'linear' : 'category', offset: !areNumbers, title: axisTitle(sweep.options[option]) },
      y: { title: axisTitle(`${title} of ${sweep.name}`), grace: '5%', ticks: decimals === 0 ? { precision: 0 } : {} },
    },
    tooltip: ({ dataIndex }) => `${title} of ${shown[dataIndex]?.name}: ${shown[dataIndex]?.[field].toFixed(decimals)}`,
  };
}

/** @param {Sweep} sweep @param {number} across @param {number} down @param {Entry[]} entries @param {RankedFigure} figure */
function sweepTable(sweep, across, down, entries, { title, field, decimals, isHigherBetter }) {
  const [columns, rows] = [across, down].map((option) => valuesOf(sweep, option));
  const bestOf = bestEntryFinder(sweep, [across, down], entries);
  const shown = rows.map((row) => columns.map((column) => bestOf(column, row)));
  // The colours follow the order of the figures, so that one very bad setting doesn't make the rest look alike.
  const bestFirst = [...new Set(shown.flat().flatMap((entry) => entry ? [entry[field]] : []))]
    .sort((a, b) => isHigherBetter ? b - a : a - b);
  const strengths = new Map(bestFirst.map((value, at) => [value, 1 - at / Math.max(1, bestFirst.length - 1)]));
  /** @param {Entry | undefined} entry */
  function cell(entry) {
    if (!entry) return make('td', '', '–');
    const isBest = entry === entries[sweep.settings[0].place];
    const made = make('td', isBest ? 'safest' : '', entry[field].toFixed(decimals) + (isBest ? ' ★' : ''));
    made.style.background = heatColour('win', strengths.get(entry[field]) ?? 0);
    made.title = entry.name;
    return made;
  }
  const heading = (/** @type {string} */ text) => make('th', '', make('bdi', '', text));
  return make('table', '', make('caption', '', `${title} of ${sweep.name}`),
    make('thead', '', make('tr', '', heading(`${sweep.options[down]} ↓  ${sweep.options[across]} →`), ...columns.map(heading))),
    make('tbody', '', ...rows.map((row, at) => make('tr', '', heading(row), ...shown[at].map(cell)))));
}
