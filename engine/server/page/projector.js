// The leaderboard for a whole room. It pages through all the rows, and can show the join link.

const secondsForEachPage = 8;

class Projector {
  /** @param {AbortSignal} signal @param {boolean} mayShowJoinLink */
  constructor(signal, mayShowJoinLink) {
    /** The first row of the page that is shown. */
    this.first = 0;
    this.end = 0;
    element('#projector').onclick = () => this.turn(!this.isOn);
    const timer = setInterval(() => this.showPage(this.end), 1000 * secondsForEachPage);
    addEventListener('resize', () => this.showPage(), { signal });
    addEventListener('keydown', ({ key }) => key === 'ArrowRight' && this.showPage(this.end), { signal });
    signal.addEventListener('abort', () => {
      clearInterval(timer);
      this.turn(false);
    });
    if (mayShowJoinLink) this.watchJoinLink(signal);
  }

  get isOn() {
    return document.body.classList.contains('projector');
  }

  /** @param {boolean} isOn */
  turn(isOn) {
    document.body.classList.toggle('projector', isOn);
    element('#projector').ariaPressed = String(isOn);
    this.showPage(0);
  }

  /** Shows as many rows as fit on the screen. After the last row, it begins again. */
  showPage(first = this.first) {
    const rows = /** @type {HTMLElement[]} */ ([...document.querySelectorAll('#standings tbody tr')]);
    const caption = element('#projector-page');
    this.first = this.isOn && first < rows.length ? first : 0;
    rows.forEach((row, place) => row.hidden = place < this.first);
    caption.textContent = '';
    if (!this.isOn) return;
    const room = innerHeight - 2.5 * parseFloat(getComputedStyle(document.body).fontSize);
    const cut = rows.findIndex((row, place) => place > this.first && row.getBoundingClientRect().bottom + scrollY > room);
    this.end = cut < 0 ? rows.length : cut;
    for (const row of rows.slice(this.end)) row.hidden = true;
    if (this.end - this.first < rows.length) caption.textContent = `Rows ${this.first + 1} to ${this.end} of ${rows.length}`;
  }

  /** @param {AbortSignal} signal */
  watchJoinLink(signal) {
    const box = query('#show-join', HTMLInputElement);
    watchRoute('joining', signal, (/** @type {Joining} */ { places, link: address }) => {
      element('#show-join-row').hidden = !address;
      if (address) drawQrCode(query('#join-code canvas', HTMLCanvasElement), address);
      const show = box.onchange = () => {
        element('#join-code').hidden = !address || !box.checked;
        this.showPage();
      };
      show();
      return places > 0 ? 3000 : Infinity;
    });
  }
}

/**
 * Draws a pixel for each module, with the white margin that scanners need.
 * @param {HTMLCanvasElement} canvas @param {string} text
 */
function drawQrCode(canvas, text) {
  const margin = 4;
  const code = qrcode(0, 'M');
  code.addData(text);
  code.make();
  const size = code.getModuleCount();
  canvas.width = canvas.height = size + 2 * margin;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  pen.fillStyle = 'white';
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = 'black';
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column++) {
      if (code.isDark(row, column)) pen.fillRect(margin + column, margin + row, 1, 1);
    }
  }
}
