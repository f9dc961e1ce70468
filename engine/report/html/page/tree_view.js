// Shows one entry's tree, and its losses if it was reviewed. A branch is created only when it opens.
// The address names a position by the answers that lead to it, as in position=0b1c-1b2c.
// It names each open branch in the same way. The top is open unless it is named.

/** @param {number[]} answers @param {Rules} rules */
function pathText(answers, rules) {
  return answers.map((answer) => answerKey(answer, rules)).join('-');
}

/** @param {TreeStore} trees @param {Address} address */
function showTrees(trees, address) {
  const { rules, entries } = trees.report;
  const menu = query('#tree-entry', HTMLSelectElement);
  const view = query('#tree', HTMLElement);
  /** @type {Branch | undefined} */
  let top;

  /** @param {Branch} clicked */
  function toggle(clicked) {
    clicked.setOpen(!clicked.isOpen());
    const listed = (top?.all() ?? []).filter((branch) => branch.isOpen() !== (branch === top));
    address.set({ position: clicked.path, branch: listed.map(({ path }) => path) });
    revealChoice(query('#trees', HTMLElement));
  }

  function drawPicture() {
    const frame = query('#tree-picture', HTMLElement);
    frame.replaceChildren(top ? treePicture(top) : '');
    frame.hidden = query('#save-tree', HTMLElement).hidden = !top;
    const [path = ''] = address.all('position');
    const box = frame.querySelector(`[data-path="${CSS.escape(path)}"]`);
    frame.scrollTo(Number(box?.getAttribute('x')) - frame.clientWidth / 3, Number(box?.getAttribute('y')) - frame.clientHeight / 2);
  }

  function drawTree() {
    const [place = 0] = address.places('tree');
    menu.selectedIndex = place;
    const all = trees.trees(place, address.round).map(({ root }) => root);
    const [root] = [...all].sort((one, other) => other.games - one.games);
    top = root && new Branch(root, [], rules, toggle);
    view.replaceChildren(top?.element ?? 'This tree is too large for the page.');
    const kept = trees.kept(place, address.round);
    if (all.length > 1) {
      view.prepend(make('p', 'note', `Its games were played apart, and form ${all.length} trees. `
        + `This is the largest, with ${secretsText(root)}.`));
    } else if (root && kept.stride > 1) {
      view.prepend(make('p', 'note', `Cut down to ${secretsText(root)}.`));
    }
    query('#losses', HTMLElement).replaceChildren(...lossList(entries[place], kept.round, address));
  }

  function drawPosition() {
    const [path] = address.all('position');
    const [place = 0] = address.places('tree');
    const isOtherTree = address.places('tree').includes(undefined);
    top?.openListed(new Set(isOtherTree ? [] : address.all('branch')));
    let branch = path === undefined || isOtherTree ? undefined : top;
    for (const key of path ? path.split('-') : []) {
      branch = branch?.setOpen(true).get(answerOfKey(key, rules));
    }
    drawPicture();
    view.querySelector('[aria-current]')?.removeAttribute('aria-current');
    query('#position', HTMLElement).replaceChildren(branch ? positionCard(trees, place, branch)
      : path && top && !isOtherTree ? make('p', 'note', 'That position isn’t in this tree.') : '');
    if (!branch) return;
    branch.line.setAttribute('aria-current', 'true');
    const offset = branch.line.getBoundingClientRect().top - view.getBoundingClientRect().top;
    if (offset < 0 || offset > view.clientHeight - 20) view.scrollTop += offset - view.clientHeight / 2;
    view.scrollLeft += branch.line.getBoundingClientRect().left - view.getBoundingClientRect().left - view.clientWidth / 3;
  }

  menu.append(...entryOptions(entries));
  menu.onchange = () => address.set({ tree: entries[menu.selectedIndex].name, position: [], branch: [] });
  address.watch(['tree', 'round'], drawTree);
  address.watch(['tree', 'round', 'position', 'branch'], drawPosition);
  drawInTheme(drawPicture);
  showPictureSaving('#save-tree', () => `tree-${entries[menu.selectedIndex].name}`, () => top ? treePicture(top) : picture(0, 0, []));
}

/** A node's line in the tree, and the lines below it. */
class Branch {
  /** @param {TreeNode} node @param {GamePosition} position @param {Rules} rules @param {(clicked: Branch) => void} select */
  constructor(node, position, rules, select) {
    this.node = node;
    this.position = position;
    this.rules = rules;
    this.select = select;
    /** @type {Map<number, Branch>} */
    this.children = new Map();
    this.path = pathText(position.map(({ answer }) => answer), rules);
    this.answer = position.length > 0 ? answerText(position[position.length - 1].answer, rules) : 'First guess';
    this.move = node.verdict ?? codeText(node.guess, rules);
    const isLeaf = node.children.size === 0;
    this.line = make(isLeaf ? 'button' : 'summary', isLeaf ? 'leaf' : '',
      make('code', 'quiet', `${this.answer} → `),
      node.verdict ? make('code', 'bad', this.move) : make('code', '', make('b', '', this.move)),
      make('span', 'note', ` ${secretsText(node)}`), ...lossTags(node, rules));
    this.element = isLeaf ? this.line : make('details', '', this.line);
    this.line.onclick = (event) => {
      event.preventDefault();
      select(this);
    };
  }

  fill() {
    if (this.children.size > 0) return;
    for (const [answer, child] of this.node.children) {
      const branch = new Branch(child, [...this.position, { guess: this.node.guess, answer }], this.rules, this.select);
      this.children.set(answer, branch);
      this.element.append(branch.element);
    }
  }

  isOpen() {
    return this.element.hasAttribute('open');
  }

  /**
   * Returns the branches below it.
   * @param {boolean} isOpen
   */
  setOpen(isOpen) {
    if (isOpen) this.fill();
    this.element.toggleAttribute('open', isOpen && this.children.size > 0);
    return this.children;
  }

  /** @param {Set<string>} paths These are the address's. */
  openListed(paths) {
    const children = this.setOpen(paths.has(this.path) !== (this.position.length === 0));
    for (const child of children.values()) child.openListed(paths);
  }

  /**
   * Returns itself, and the branches that can be seen below it.
   * @returns {Branch[]}
   */
  all() {
    return [this, ...this.isOpen() ? [...this.children.values()].flatMap((child) => child.all()) : []];
  }
}

/** @param {TreeNode} node @returns {number} */
function lossBelow(node) {
  return [...node.children.values()].reduce((sum, child) => sum + (child.mistake?.loss ?? 0) + lossBelow(child), 0);
}

/** @param {TreeNode} node @param {Rules} rules */
function lossTags(node, rules) {
  const below = lossBelow(node);
  return [
    node.mistake ? make('span', 'tag bad', `loses ${node.mistake.loss}; best is ${codeText(node.mistake.best, rules)}`) : '',
    node.isLossUnknown ? make('span', 'tag quiet', 'loss unknown') : '',
    below !== 0 ? make('span', 'tag quiet', `${below} lost below`) : ''];
}

/** @param {Entry} entry @param {number} round @param {Address} address */
function lossList({ review }, round, address) {
  if (address.report.rules.codes === null) return [make('p', 'note', 'This game is too large to list, so its trees can’t be reviewed.')];
  if (!review) return [make('p', 'note control', 'Run the tournament with --review to mark where a tree loses guesses.')];
  if (round > 1) return [make('p', 'note', 'Only the tree of round 1 is reviewed.')];
  const { rules } = address.report;
  const { loss, mistakes, unknownPositions, largest, basisSentence } = review;
  const basis = basisSentence ? [make('p', 'note', basisSentence)] : [];
  const unknown = unknownPositions > 0
    ? ` ${counted(unknownPositions, 'position')} could not be solved in the time, so the loss there is unknown.` : '';
  if (mistakes === 0) return [...basis, make('p', '', `The review found no mistake.${unknown}`)];
  return [
    ...basis,
    make('p', '', `Compared with perfect play, it loses ${unknown ? 'at least ' : ''}${counted(loss, 'guess', 'guesses')} at ${counted(mistakes, 'position')}.${unknown} The largest losses are:`),
    make('ol', '', ...largest.map(({ history: turns, games, loss: lost }) => make('li', '',
      button('link', `${counted(lost, 'guess', 'guesses')} in ${counted(games, 'game')}, ${positionText(turns, rules)}`, () => {
        address.set({ position: pathText(turns.map((turn) => answerOf(turn, rules)), rules) });
        revealChoice(query('#trees', HTMLElement));
      }))))];
}

/** @param {GamePosition} position @param {Rules} rules */
function describePosition(position, rules) {
  return turnsText(position.map(({ guess, answer }) => [codeText(guess, rules), answer]), rules);
}

/** @param {{games: number} | undefined} there */
function inGamesText(there) {
  return there ? ` in ${counted(there.games, 'game')}` : '';
}

/** @param {TreeStore} trees @param {number} place @param {Branch} branch */
function positionCard(trees, place, { node, position }) {
  const { rules } = trees.report;
  const there = trees.countedAt(place, position);
  const heading = make('h3', '', `The position ${describePosition(position, rules)}`);
  const loss = node.mistake ? make('p', 'bad', `It loses ${counted(node.mistake.loss, 'guess', 'guesses')} here${there ? ',' : ''}${inGamesText(there)}.`) : '';
  if (!there) return make('div', 'card', heading, loss);
  const { codes, countOf, isListed } = there;
  /** @param {string} whose @param {Code} guess @returns {[string, Map<number, number>]} */
  function split(whose, guess) {
    const parts = new Map();
    for (const code of codes) {
      const answer = score(guess, code, rules);
      parts.set(answer, (parts.get(answer) ?? 0) + countOf(code));
    }
    return [`${whose} ${codeText(guess, rules)}`, parts];
  }
  const rows = [...node.verdict ? [] : [split('Its guess', node.guess)], ...node.mistake ? [split('Best guess', node.mistake.best)] : []];
  const candidates = candidatesSentence(codes.slice(0, 10).map((code) => trees.countedCode(code, countOf(code))), codes.length);
  return make('div', 'card', heading,
    make('p', 'note', `${isListed ? 'Only the listed secrets count. ' : ''}${candidates}`),
    loss, rows.length > 0 ? partsTable(rows, rules) : '');
}
