// Draws a chart, and plans the chart of game lengths. The class server's page uses it too.

/**
 * @typedef {object} ChartPlan
 * @property {string} type
 * @property {object} data
 * @property {object} scales
 * @property {(point: {datasetIndex: number, dataIndex: number}) => string | string[]} tooltip
 * @property {object[]} [plugins]
 * @property {boolean} [needsLegend] Only the page around the chart says what its colours mean.
 */

/** Gives all charts the page's font and its current colours. */
function styleCharts() {
  const { fontFamily, fontSize } = getComputedStyle(document.body);
  Chart.defaults.font.family = fontFamily;
  Chart.defaults.font.size = Math.round(0.8 * parseFloat(fontSize));
  Chart.defaults.color = themeColour('quiet');
  Chart.defaults.borderColor = themeColour('line');
}

/**
 * `pixelRatio` is only for a chart that goes into a file. That keeps the size of its canvas, and has a legend.
 * @param {HTMLCanvasElement} canvas @param {ChartPlan} plan @param {number} [pixelRatio]
 */
function drawChart(canvas, { scales, tooltip, needsLegend = false, ...config }, pixelRatio) {
  const isForFile = pixelRatio !== undefined;
  styleCharts();
  Chart.getChart(canvas)?.destroy();
  return new Chart(canvas, {
    ...config,
    options: {
      animation: false,
      maintainAspectRatio: false,
      ...isForFile ? { responsive: false, devicePixelRatio: pixelRatio } : {},
      locale: 'en',
      layout: { padding: 14 },
      scales,
      plugins: { legend: { display: isForFile && needsLegend }, tooltip: { callbacks: { label: tooltip } } },
    },
  });
}

/** @param {string} text */
const axisTitle = (text) => ({ display: true, text });

/** @param {GameLengths[]} chosen @param {string[]} colours @returns {ChartPlan} */
function distributionChart(chosen, colours) {
  const longest = Math.max(0, ...chosen.map((entry) => entry.histogram.length));
  const labels = Array.from({ length: longest }, (_, k) => String(k + 1));
  if (chosen.some((entry) => entry.unsolved > 0)) labels.push('unsolved');
  /** @param {GameLengths} entry @param {number} k */
  const games = (entry, k) => k < longest ? entry.histogram[k] ?? 0 : entry.unsolved;
  const datasets = chosen.map((entry, index) => ({
    label: entry.name,
    data: labels.map((_, k) => 100 * games(entry, k) / entry.games),
    backgroundColor: themeColour(colours[index]),
    borderColor: themeColour(colours[index]),
    maxBarThickness: 48,
  }));
  const mostBars = 60; // More bars would be too thin to see.
  // Chart.js would thin the labels out by itself, and could drop the one for unsolved games.
  const step = Math.ceil(labels.length / 12);
  /** @param {number} k */
  const labelAt = (k) => k === longest || (k % step === 0 && (labels.length === longest || longest - k >= 2 * step))
    ? labels[k] : '';
  return {
    type: labels.length * chosen.length > mostBars ? 'line' : 'bar',
    data: { labels, datasets },
    needsLegend: true,
    scales: {
      x: { title: axisTitle('Guesses'), grid: { display: false }, ticks: { maxRotation: 0, autoSkip: false, callback: labelAt } },
      y: { title: axisTitle('Share of games, %'), beginAtZero: true },
    },
    tooltip: ({ datasetIndex, dataIndex }) => {
      const entry = chosen[datasetIndex];
      const count = games(entry, dataIndex);
      return `${entry.name}: ${counted(count, 'game')}, ${percent(count / entry.games)}`;
    },
  };
}
