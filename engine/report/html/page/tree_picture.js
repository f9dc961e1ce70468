// Draws the part of a tree that is open, from left to right. It looks like `bullpen tree --format dot`.

/** @typedef {{branch: Branch, middle: number, children: PlacedBranch[]}} PlacedBranch */

/** @param {Branch} top */
function treePicture(top) {
  const [rowHeight, boxHeight, padding, fork] = [30, 22, 8, 16];
  /** @type {PlacedBranch[][]} */
  const levels = [];
  let rows = 0;
  /** @param {Branch} branch @returns {PlacedBranch} */
  function place(branch) {
    const children = branch.isOpen() ? [...branch.children.values()].map(place) : [];
    const middle = children.length > 0 ? (children[0].middle + children[children.length - 1].middle) / 2
      : (rows++ + 0.5) * rowHeight;
    const placed = { branch, middle, children };
    (levels[branch.position.length] ??= []).push(placed);
    return placed;
  }
  place(top);

  const quiet = themeColour('quiet');
  /** @type {SVGElement[]} */
  const shapes = [];
  let left = 0;
  for (const level of levels) {
    /** @param {(branch: Branch) => string} textOf */
    const widest = (textOf) => level.reduce((most, { branch }) => Math.max(most, textWidth(textOf(branch))), 0) + 2 * padding;
    const boxLeft = left === 0 ? 0 : left + widest((branch) => branch.answer);
    const boxWidth = widest((branch) => branch.move) + widest(({ node }) => secretsText(node)) - padding;
    const right = boxLeft + boxWidth;
    for (const { branch, middle, children } of level) {
      const { node } = branch;
      const lines = children.length === 0 ? []
        : [`M${right},${middle}h${fork}`, `M${right + fork},${children[0].middle}V${children[children.length - 1].middle}`];
      if (branch !== top) {
        lines.push(`M${left},${middle}H${boxLeft}`);
        shapes.push(textShape(branch.answer, left + padding, middle - 9, { fill: quiet }));
      }
      const ink = themeColour(node.verdict || node.mistake ? 'bad' : 'ink');
      const isCut = children.length < node.children.size;
      shapes.push(
        shape('path', { d: lines.join(''), fill: 'none', stroke: quiet }),
        shape('rect', {
          x: boxLeft, y: middle - boxHeight / 2, width: boxWidth, height: boxHeight, rx: 5, stroke: ink,
          fill: themeColour(mayWin(node) ? 'line' : 'card'), 'stroke-dasharray': isCut ? '4 3' : 'none', 'data-path': branch.path,
        }),
        textShape(branch.move, boxLeft + padding, middle, { fill: ink, 'font-weight': 'bold' }),
        textShape(secretsText(node), right - padding, middle, { fill: quiet, 'text-anchor': 'end' }));
    }
    left = right + fork;
  }
  return picture(left - fork, rows * rowHeight, shapes);
}

/**
 * Whether its guess is one of the secrets that reach it.
 * @param {TreeNode} node
 */
function mayWin({ verdict, secrets, children }) {
  return !verdict && [...children.values()].reduce((sum, child) => sum + child.secrets, 0) < secrets;
}
