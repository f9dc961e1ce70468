// Makes SVG pictures. They use no style sheet, so they look the same in a file as in the page.

const pictureFont = { size: 13, family: 'Helvetica, Arial, sans-serif' };

/**
 * Text is always added as a text node, so it can't become markup.
 * @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {number} width @param {number} height @param {SVGElement[]} shapes */
function picture(width, height, shapes) {
  const margin = 8;
  const [outerWidth, outerHeight] = [width, height].map((size) => Math.ceil(size) + 2 * margin);
  const made = shape('svg', {
    width: outerWidth, height: outerHeight, viewBox: `${-margin} ${-margin} ${outerWidth} ${outerHeight}`,
    'font-family': pictureFont.family, 'font-size': pictureFont.size, fill: themeColour('ink'),
  }, shape('rect', { x: -margin, y: -margin, width: outerWidth, height: outerHeight, fill: themeColour('card') }));
  for (const each of shapes) made.append(each);
  return made;
}

/**
 * `middle` is the height of the middle of the letters.
 * @param {string} text @param {number} x @param {number} middle @param {Record<string, string | number>} attributes
 */
function textShape(text, x, middle, attributes = {}) {
  return shape('text', { x, y: middle + Math.round(0.35 * pictureFont.size), ...attributes }, text);
}

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  const context = canvas.getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('the browser has no canvas');
  return context;
}

/** @type {CanvasRenderingContext2D | undefined} */
let measuringContext;

/**
 * Measures the text in bold, which also leaves some room for a viewer that has another font.
 * @param {string} text
 */
function textWidth(text) {
  measuringContext ??= contextOf(make('canvas', ''));
  measuringContext.font = `bold ${pictureFont.size}px ${pictureFont.family}`;
  return Math.ceil(measuringContext.measureText(text).width);
}

/**
 * Turns any colour of CSS into rgb(), as it looks on white. Other programs know few of CSS's forms.
 * @param {string} colour
 */
function plainColour(colour) {
  measuringContext ??= contextOf(make('canvas', ''));
  for (const layer of ['white', colour]) {
    measuringContext.fillStyle = layer;
    measuringContext.fillRect(0, 0, 1, 1);
  }
  return `rgb(${measuringContext.getImageData(0, 0, 1, 1).data.slice(0, 3).join(',')})`;
}

/**
 * Draws a heat map or a matrix, with the colours of its cells. Its first row and column are headings.
 * @param {HTMLTableElement} table
 */
function tablePicture(table) {
  const [padding, rowHeight] = [9, 26];
  const rows = [...table.rows].map((row) => [...row.cells].map((cell) => {
    const text = (cell.textContent ?? '').trim();
    return { text, width: textWidth(text) + 2 * padding, cell };
  }));
  const [headings, ...lines] = rows;
  // Long headings stand upright if the columns would otherwise be too wide for a page.
  const isUpright = headings.slice(1).reduce((sum, { width }) => sum + width, 0) > 800;
  const widths = headings.map((_, column) =>
    Math.max(rowHeight, ...(isUpright && column > 0 ? lines : rows).map((row) => row[column]?.width ?? 0)));
  const headingHeight = isUpright ? Math.max(rowHeight, ...headings.slice(1).map(({ width }) => width)) : rowHeight;
  const caption = table.caption?.textContent ?? '';
  const shapes = caption ? [textShape(caption, 0, rowHeight / 2, { 'font-weight': 'bold' })] : [];
  let bottom = caption ? rowHeight : 0;
  for (const row of rows) {
    const height = row === headings ? headingHeight : rowHeight;
    bottom += height;
    let left = 0;
    row.forEach(({ text, cell }, column) => {
      const { backgroundColor, color, fontWeight } = getComputedStyle(cell);
      const look = { fill: plainColour(color), 'font-weight': fontWeight };
      const [centre, middle] = [left + widths[column] / 2, bottom - rowHeight / 2];
      if (cell.tagName === 'TD') {
        shapes.push(shape('rect', { x: left + 1, y: bottom - height + 1, width: widths[column] - 2, height: height - 2, fill: plainColour(backgroundColor) }));
      }
      shapes.push(column === 0 ? textShape(text, 0, middle, look)
        : isUpright && row === headings ? textShape(text, centre, bottom - padding, { ...look, transform: `rotate(-90 ${centre} ${bottom - padding})` })
          : textShape(text, centre, middle, { ...look, 'text-anchor': 'middle' }));
      left += widths[column];
    });
  }
  return picture(Math.max(textWidth(caption), widths.reduce((sum, width) => sum + width, 0)), bottom, shapes);
}
