// Saves a chart or a picture as a file for a paper, so always in the light colours and on white.

/** A PNG file has this many pixels for each pixel of the page, which is enough for printing. */
const pixelsForPrint = 3;

/**
 * @template T
 * @param {() => T} draw
 */
function inPaperColours(draw) {
  const { classList } = document.documentElement;
  classList.add('paper');
  try {
    return draw();
  } finally {
    classList.remove('paper');
    styleCharts();
  }
}

/** @param {Blob} content @param {string} name */
function download(content, name) {
  const link = make('a', '');
  link.href = URL.createObjectURL(content);
  link.download = name.replace(/[^\p{L}\p{N}.=]+/gu, '-').replace('-.', '.');
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/** @param {CanvasImageSource} image @param {number} width @param {number} height @param {string} name */
function downloadPng(image, width, height, name) {
  // Browsers refuse a canvas that is too long, or that has too many pixels.
  const scale = Math.min(pixelsForPrint, 16000 / Math.max(width, height), 4000 / Math.sqrt(width * height));
  const canvas = make('canvas', '');
  canvas.width = Math.ceil(scale * width);
  canvas.height = Math.ceil(scale * height);
  const context = contextOf(canvas);
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((content) => content && download(content, `${name}.png`));
}

/**
 * Fills the element with a button that saves the chart. `name` gives the file's name, without its extension.
 * @param {string} selector @param {() => string} name @param {() => ChartPlan} plan
 */
function showChartSaving(selector, name, plan) {
  const [width, height] = [720, 440];
  query(selector, HTMLElement).replaceChildren(button('button', 'Save as PNG', () => inPaperColours(() => {
    const canvas = Object.assign(make('canvas', ''), { width, height });
    const chart = drawChart(canvas, plan(), pixelsForPrint);
    downloadPng(canvas, width, height, name());
    chart.destroy();
  })));
}

/**
 * The same for a picture, which can also be saved as SVG.
 * @param {string} selector @param {() => string} name @param {() => SVGElement} draw
 */
function showPictureSaving(selector, name, draw) {
  const text = () => new XMLSerializer().serializeToString(inPaperColours(draw));
  query(selector, HTMLElement).replaceChildren(
    button('button', 'Save as SVG', () => download(new Blob([text()], { type: 'image/svg+xml' }), `${name()}.svg`)),
    button('button', 'Save as PNG', () => {
      const image = new Image();
      image.onload = () => downloadPng(image, image.width, image.height, name());
      image.src = `data:image/svg+xml,${encodeURIComponent(text())}`;
    }));
}
