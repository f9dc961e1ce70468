// The two charts: the distribution of guesses, and the mean against CPU time.

/** @param {Entry[]} entries @param {Choice} choice */
function showCharts(entries, choice) {
  function distribution() {
    const places = choice.places();
    return distributionChart(places.map((place) => entries[place]), places.map((place) => choice.colour(place)));
  }
  const cost = () => costChart(entries, choice);
  function draw() {
    drawChart(query('#distribution', HTMLCanvasElement), distribution());
    drawChart(query('#cost', HTMLCanvasElement), cost());
  }
  showChartSaving('#save-distribution', () => 'guesses-needed', distribution);
  showChartSaving('#save-cost', () => 'quality-against-time', cost);
  choice.onChange(draw);
  drawInTheme(draw);
}

/** Two of the best entries are at least this share of the chart's height apart, unless they tie. */
const leastGap = 0.08;

/**
 * Gives each mean a height from 0 to 1. The best means are often very close, and the worst far away.
 * So the scale is the logarithm of the distance from the best, with extra room among the first few.
 * @param {Entry[]} entries
 */
function heightsOfMeans(entries) {
  const means = [...new Set(entries.map(({ mean }) => mean))].sort((a, b) => a - b);
  const leaders = new Set(entries.slice(0, 5).map(({ mean }) => mean));
  const unit = (means[Math.min(4, means.length - 1)] - means[0]) / 2 || 1;
  const logs = means.map((mean) => Math.log1p((mean - means[0]) / unit));
  const extra = means.map((mean, at) => at > 0 && (leaders.has(mean) || leaders.has(means[at - 1])) ? leastGap : 0);
  const share = (1 - extra.reduce((/** @type {number} */ sum, gap) => sum + gap, 0)) / (logs[logs.length - 1] || 1);
  let added = 0;
  return new Map(means.map((mean, at) => [mean, share * logs[at] + (added += extra[at])]));
}

/**
 * The scale is uneven, so its ticks stand at the entries' own means.
 * @param {Map<number, number>} heights
 */
function meanAxis(heights) {
  /** @type {Map<number, number>} */
  const ticks = new Map();
  let last = -1;
  for (const [mean, height] of heights) {
    if (height - last > 0.9 * leastGap) ticks.set(last = height, mean);
  }
  return {
    title: axisTitle('Mean guesses'),
    min: -0.05,
    max: 1.05,
    afterBuildTicks: (/** @type {{ticks: object[]}} */ axis) => { axis.ticks = [...ticks.keys()].map((value) => ({ value })); },
    ticks: { autoSkip: false, callback: (/** @type {number} */ height) => ticks.get(height)?.toFixed(4) },
  };
}

/** @param {Entry[]} entries @param {Choice} choice @returns {ChartPlan} */
function costChart(entries, choice) {
  const shortest = 0.001; // A logarithmic axis can't show zero.
  const heights = heightsOfMeans(entries);
  const data = entries.map((entry) => ({ x: Math.max(entry.matchSeconds, shortest), y: heights.get(entry.mean) ?? 0 }));
  const decades = data.map((point) => Math.log10(point.x));
  const places = choice.places();
  const colours = places.map((place) => themeColour(choice.colour(place)));
  const labels = labelsOf(entries, choice);
  const datasets = [
    { data, order: 1, pointRadius: 3.5, backgroundColor: themeColour('quiet') },
    // The chosen entries are drawn again, on top of the others.
    { data: places.map((place) => data[place]), pointRadius: 6, backgroundColor: colours },
  ];
  return {
    type: 'scatter',
    data: { datasets },
    scales: {
      x: {
        type: 'logarithmic',
        title: axisTitle('CPU seconds a match'),
        min: 10 ** Math.floor(Math.min(...decades)),
        max: 10 ** (Math.floor(Math.max(...decades)) + 1),
        ticks: {
          maxRotation: 0,
          callback: (/** @type {number} */ value) =>
            /^[125]e/.test(value.toExponential(0)) ? Number(value.toPrecision(1)) : null,
        },
      },
      y: meanAxis(heights),
    },
    tooltip: ({ datasetIndex, dataIndex }) => {
      if (datasetIndex > 0) return [];
      const { name, mean, matchSeconds } = entries[dataIndex];
      return `${name}: ${mean.toFixed(4)} guesses, ${matchSeconds.toFixed(3)} s`;
    },
    plugins: [{ afterDatasetsDraw: (/** @type {Chart} */ chart) => labelPoints(chart, labels) }],
  };
}

/**
 * The chosen entries get a label, and so do the best ones.
 * @param {Entry[]} entries @param {Choice} choice
 */
function labelsOf(entries, choice) {
  const best = [...entries.keys()].slice(0, entries.length <= 12 ? 12 : 5);
  return [...new Set([...choice.places(), ...best])].sort((a, b) => a - b)
    .map((place) => ({ point: place, text: entries[place].name, colour: themeColour(choice.colour(place)) }));
}
