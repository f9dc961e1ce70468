// Decodes each entry's tree when it is first needed. report/html/replays.hpp describes the text.

class TreeStore {
  /** @param {Report} report */
  constructor(report) {
    this.report = report;
    /** @type {Map<string, {root: TreeNode, secrets: Code[]}[]>} */
    this.decoded = new Map();
    /** @type {Uint32Array | undefined} */
    this.legal = undefined;
    addWordLists(report.wordLists);
    this.counts = new Map(report.counts.map(([text, count]) => [codeOf(text, report.rules), count]));
  }

  /** Returns nothing if the game is too large to list. */
  codes() {
    return this.legal ??= allCodes(this.report.rules);
  }

  /** @param {Code} secret */
  countOf(secret) {
    return this.counts.get(secret) ?? 1;
  }

  /** @param {Code[]} secrets */
  gamesOf(secrets) {
    return secrets.reduce((sum, secret) => sum + this.countOf(secret), 0);
  }

  /**
   * Returns the codes that an entry's losses count at a position, and the games that each stands for.
   * Returns nothing if the page has only part of the listed secrets, or can't list the candidates.
   * @param {number} place @param {GamePosition} position
   */
  countedAt(place, position) {
    const { rules, entries, rounds, hasListedSecrets } = this.report;
    const isListed = hasListedSecrets && entries[place].review?.basis !== 'candidates';
    if (isListed ? rounds[0].stride > 1 : !this.codes()) return undefined;
    const fits = (/** @type {Code} */ code) => position.every(({ guess, answer }) => score(guess, code, rules) === answer);
    const countOf = (/** @type {Code} */ code) => isListed ? this.countOf(code) : 1;
    const codes = isListed ? this.secrets(1, 1).filter(fits).sort((a, b) => countOf(b) - countOf(a))
      : Array.from(this.codes()?.filter(fits) ?? []);
    return { codes, countOf, isListed, games: isListed ? this.gamesOf(codes) : codes.length };
  }

  /**
   * Returns text such as "0123×12", or only the code if it counts once.
   * @param {Code} code @param {number} count
   */
  countedCode(code, count) {
    return isolated(codeText(code, this.report.rules)) + (count > 1 ? `×${count}` : '');
  }

  /**
   * Returns every `stride`th secret that was played in a round. Rounds are counted from 1.
   * @param {number} round @param {number} stride
   * @returns {Code[]}
   */
  secrets(round, stride) {
    const { rules } = this.report;
    const listed = query(`#secrets-${round}`, HTMLScriptElement).text;
    return listed ? codesIn(listed, rules, stride / this.report.rounds[round - 1].stride)
      : Array.from(this.codes()?.filter((_, at) => at % stride === 0) ?? []);
  }

  /**
   * Says how much of an entry's tree the page has, and in which round that tree was played.
   * @param {number} place @param {number} wanted
   */
  kept(place, wanted) {
    const round = this.report.rounds[wanted - 1].trees[place] ? wanted : 1;
    /** @type {{stride: number, extra: string[]}} */
    const { stride, extra } = this.report.rounds[round - 1].trees[place] ?? { stride: 1, extra: [] };
    return { round, stride, extra, text: query(`#tree-${place}-${round}`, HTMLScriptElement).text };
  }

  /**
   * An entry has one tree, or several if its games were played apart, or none if the page had no
   * room.
   * @param {number} place @param {number} wanted
   */
  trees(place, wanted) {
    const { round, stride, extra, text: lines } = this.kept(place, wanted);
    const { rules } = this.report;
    /** @param {string} line */
    const decode = (line) => {
      const [text, listed] = line.split(' ').reverse();
      const secrets = listed ? codesIn(listed, rules, 1)
        : [...new Set([...this.secrets(round, stride), ...extra.map((code) => codeOf(code, rules))])];
      return { root: decodeTree(text, secrets, this), secrets };
    };
    const trees = this.decoded.get(`${place} ${round}`) ?? lines.split('\n').filter(Boolean).map(decode);
    this.decoded.set(`${place} ${round}`, trees);
    return trees;
  }

  /**
   * Returns a function that gives the root of the tree in which a secret was played, if the page has it.
   * @param {number} place @param {number} round
   * @returns {(secret: Code) => TreeNode | undefined}
   */
  rootFinder(place, round) {
    const trees = this.trees(place, round);
    if (!this.kept(place, round).text.includes(' ')) return () => trees[0]?.root;
    const roots = new Map(trees.flatMap(({ root, secrets }) => secrets.map((secret) => [secret, root])));
    return (secret) => roots.get(secret);
  }
}

/**
 * Returns text such as "3 secrets in 18 games".
 * @param {{secrets: number, games: number}} size
 */
function secretsText({ secrets, games }) {
  return counted(secrets, 'secret') + (games > secrets ? ` in ${counted(games, 'game')}` : '');
}

/**
 * Returns the nodes of one game. The last one has a verdict, or wins, unless the tree ends early.
 * @param {TreeNode | undefined} root @param {Code} secret @param {Rules} rules
 */
function nodesOfGame(root, secret, rules) {
  const nodes = [];
  for (let node = root; node; node = node.children.get(score(node.guess, secret, rules))) nodes.push(node);
  return nodes;
}

/** @param {TreeNode[]} nodes @param {Code} secret @param {Rules} rules @returns {GamePosition} */
function positionAfter(nodes, secret, rules) {
  return nodes.map(({ guess }) => ({ guess, answer: score(guess, secret, rules) }));
}

/** Reads the text of a tree, or of a list of codes, from its start to its end. */
class TreeText {
  /** @param {string} text @param {Rules} rules */
  constructor(text, rules) {
    this.text = text;
    this.rules = rules;
    this.at = 0;
    this.codePattern = new RegExp(`(?:%..|.){${rules.length}}`, 'suy');
  }

  /**
   * Passes over what a sticky pattern matches here, and returns it. Returns null if it doesn't match.
   * @param {RegExp} pattern
   */
  take(pattern) {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text);
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  takeCode() {
    const text = this.take(this.codePattern)?.[0];
    if (text === undefined) throw new Error('the page has lost a part of its games');
    return codeOf(text.includes('%') ? decodeURIComponent(text) : text, this.rules);
  }
}

/**
 * Returns every `stride`th code of a text that joins them without spaces.
 * @param {string} text @param {Rules} rules @param {number} stride
 */
function codesIn(text, rules, stride) {
  const codes = [];
  for (const reader = new TreeText(text, rules); reader.at < text.length;) codes.push(reader.takeCode());
  return codes.filter((_, at) => at % stride === 0);
}

/**
 * Plays the secrets in the same order as the referee, and takes each guess from the text.
 * @param {string} text @param {Code[]} secrets @param {TreeStore} trees
 */
function decodeTree(text, secrets, trees) {
  const { report } = trees;
  const reader = new TreeText(text, report.rules);
  /** @type {{node: TreeNode, reaching: Code[]}[]} */
  const queue = [];
  /** @param {Code[]} reaching */
  function enqueue(reaching) {
    /** @type {TreeNode} */
    const node = { secrets: reaching.length, games: trees.gamesOf(reaching), guess: 0, children: new Map() };
    queue.push({ node, reaching });
    return node;
  }
  const root = enqueue([...secrets]);
  for (const { node, reaching } of queue) {
    if (reader.take(/\?/y)) node.isLossUnknown = true;
    const loss = reader.take(/\*(-?\d+):/y);
    if (loss) node.mistake = { loss: Number(loss[1]), best: reader.takeCode() };
    const verdict = reader.take(/!(\d)/y);
    if (verdict) {
      node.verdict = report.verdicts[Number(verdict[1])];
      continue;
    }
    node.guess = reader.takeCode();
    /** @type {Code[][]} */
    const parts = [];
    for (const secret of reaching.splice(0)) {
      if (secret !== node.guess) (parts[score(node.guess, secret, report.rules)] ??= []).push(secret);
    }
    parts.forEach((part, answer) => node.children.set(answer, enqueue(part)));
  }
  return root;
}
