// The build joins all the scripts into one, and adds a call to `main` at the end.

function main() {
  /** @type {Report} */
  const report = JSON.parse(document.body.dataset.report ?? '');
  const address = new Address(report);
  const choice = new Choice(report.entries, address);
  const trees = new TreeStore(report);
  preparePrinting();
  showMenuArrows();
  showGrades(address);
  showLeaderboard(choice, address);
  if (report.sweeps.length > 0) showSweeps(report, address);
  for (const picker of document.querySelectorAll('.picker')) {
    showPicker(picker, report.entries, choice);
  }
  showRoundMenus(report, address);
  showCharts(report.entries, choice);
  showReplay(trees, choice, address);
  showTrees(trees, address);
  if (report.entries.length > 1) {
    showComparison(trees, address);
    showDuels(report, address);
  }
  const payoffs = document.querySelector('#payoffs table');
  if (payoffs instanceof HTMLTableElement) showPictureSaving('#save-payoffs', () => 'payoff-matrix', () => tablePicture(payoffs));
  showOpenEntries(address);
  followLinks(address);
}

/** Prints in light colours, with everything open but the tree. Call this before the charts add their listeners. */
function preparePrinting() {
  /** @type {Element[]} */
  let closed = [];
  addEventListener('beforeprint', () => {
    document.documentElement.classList.add('paper');
    closed = [...document.querySelectorAll('details:not([open], #tree *)')];
    for (const details of closed) details.setAttribute('open', '');
  });
  addEventListener('afterprint', () => {
    document.documentElement.classList.remove('paper');
    for (const details of closed) details.removeAttribute('open');
  });
}
