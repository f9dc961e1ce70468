// Labels the points of a scatter chart. A label that has no room beside its point moves away, and
// gets a line to it.

/** @typedef {{left: number, right: number, y: number}} LabelBox */

/**
 * The first labels get the nearest places.
 * @param {Chart} chart @param {{point: number, text: string, colour: string}[]} labels
 */
function labelPoints(chart, labels) {
  const { ctx, chartArea } = chart;
  const { size, family } = Chart.defaults.font;
  const points = chart.getDatasetMeta(0).data;
  const dots = points.map(({ x, y }) => ({ left: x - 6, right: x + 6, y }));
  /** @type {LabelBox[]} */
  const taken = [];
  /** @param {LabelBox} box @param {LabelBox[]} others */
  const isClear = (box, others) => others.every(
    (other) => box.right + 2 < other.left || box.left > other.right + 2 || Math.abs(box.y - other.y) > size);
  ctx.save();
  ctx.font = `${size}px ${family}`;
  ctx.textBaseline = 'middle';
  for (const { point, text, colour } of labels) {
    const { x, y } = points[point];
    const shown = shortenedToFit(text, ctx, 0.55 * (chartArea.right - chartArea.left));
    const spots = spotsAround(x, y, ctx.measureText(shown).width, size + 1, chartArea);
    const free = spots.filter((box) => isClear(box, taken));
    const spot = free.find((box) => isClear(box, dots)) ?? free[0] ?? spots[0];
    taken.push(spot);
    ctx.fillStyle = ctx.strokeStyle = colour;
    ctx.fillText(shown, spot.left, spot.y);
    if (distanceTo(spot, x, y) > labelGap + 1) {
      ctx.lineWidth = 0.6;
      ctx.beginPath();
      ctx.moveTo(x, y);
      ctx.lineTo(Math.abs(spot.left - x) < Math.abs(spot.right - x) ? spot.left - 2 : spot.right + 2, spot.y);
      ctx.stroke();
    }
  }
  ctx.restore();
}

/** A label stands at least this far to the side of its point. */
const labelGap = 10;

/** @param {LabelBox} box @param {number} x @param {number} y */
function distanceTo(box, x, y) {
  return Math.hypot(Math.min(Math.abs(box.left - x), Math.abs(box.right - x)), 1.5 * (box.y - y));
}

/**
 * Returns places for a label within the chart, the nearest first.
 * @param {number} x @param {number} y @param {number} width @param {number} height @param {Chart['chartArea']} area
 */
function spotsAround(x, y, width, height, area) {
  const lefts = [0, 1, 2, 4, 7, 11].flatMap((step) => [x + labelGap + 20 * step, x - labelGap - 20 * step - width])
    .map((left) => Math.max(area.left + 2, Math.min(left, area.right - width)));
  const rows = Math.ceil((area.bottom - area.top) / height);
  const heights = Array.from({ length: 2 * rows + 1 }, (_, row) => y + (row - rows) * height)
    .filter((middle) => middle === y || (middle > area.top && middle < area.bottom - height / 2));
  return heights.flatMap((middle) => lefts.map((left) => ({ left, right: left + width, y: middle })))
    .sort((a, b) => distanceTo(a, x, y) - distanceTo(b, x, y));
}

/**
 * Cuts out the middle, because the names of a sweep differ at their ends.
 * @param {string} text @param {CanvasRenderingContext2D} context @param {number} width
 */
function shortenedToFit(text, context, width) {
  const letters = [...text];
  let shown = text;
  for (let kept = Math.min(letters.length - 1, 100); kept > 1 && context.measureText(shown).width > width; --kept) {
    const start = Math.floor(kept / 3);
    shown = `${letters.slice(0, start).join('')}…${letters.slice(start - kept).join('')}`;
  }
  return shown;
}
