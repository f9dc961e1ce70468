// The types that the scripts share. All the scripts run in one scope.

/** Only codes.js knows which code a number stands for. The engine sends codes as text. */
type Code = number;

/** A turn as the engine writes it in JSON. Only game.js reads its answer. */
interface WrittenTurn {
  guess: string;
  bulls: number;
  cows: number;
  marks?: string;
}

/** Each key is a list's fingerprint, and its text has a word on each line. */
type WordLists = Record<string, string>;

interface Rules {
  length: number;
  lowest: number;
  highest: number;
  repeats: boolean;
  leadingZero: boolean;
  freeGuesses: boolean;
  /** This is the number of possible secrets. It is null if the game is too large to list. */
  codes: number | null;
  description: string;
  // A result that an earlier release stored has none of the next fields.
  explanation?: string;
  symbolNoun?: string;
  answer?: 'bulls-cows' | 'marks' | 'shared' | 'bulls';
  cowsAnywhere?: boolean;
  hardMode?: 'hints' | 'strict';
  /** These are the fingerprints of a word game's lists. A page gets each list once, as `WordLists`. */
  words?: { secrets: string; guesses: string };
}

interface GameLengths {
  name: string;
  games: number;
  unsolved: number;
  /** histogram[k] counts the games solved in k + 1 guesses. */
  histogram: number[];
}

interface Entry extends GameLengths {
  mean: number;
  worst: number;
  duelScore: number;
  /** It is 0 if the run has no formula. */
  gameScore: number;
  matchSeconds: number;
  /** This is for round 1. It is null unless the run had --review. */
  review: {
    loss: number;
    mistakes: number;
    unknownPositions: number;
    /** This is the `LossBasis` of game/review.hpp. */
    basis: 'all' | 'listed' | 'candidates';
    basisSentence: string;
    largest: { history: WrittenTurn[]; games: number; loss: number }[];
  } | null;
}

interface Round {
  /** The page's list of this round's secrets holds every `stride`th one. */
  stride: number;
  /**
   * By place. A tree holds the games of every `stride`th secret, and of `extra`, which begins with the
   * hardest. It is null if the entry plays as it did in round 1.
   */
  trees: ({ stride: number; extra: string[] } | null)[];
}

interface Sweep {
  name: string;
  options: string[];
  /** These sentences name the best setting. */
  best: string;
  /** The best is first, and has a value for each option. If a setting didn't play, `entries` lacks its place. */
  settings: { place: number; values: string[] }[];
}

/** report/html/html.cpp writes this. `entries` are those that played, and a "place" is an index into it. */
interface Report {
  rules: Rules;
  /** It has only the list of secrets, because the trees spell their guesses. */
  wordLists: WordLists;
  verdicts: string[];
  /** An unsolved game counts as this many guesses. */
  penalty: number;
  rankBy: 'mean' | 'worst' | 'duel' | 'game_score';
  /** The heat map shows this many of the best entries. */
  heatMapEntries: number;
  /** Whether the secrets come from a list or a file. */
  hasListedSecrets: boolean;
  /** These are the secrets that count more than once. */
  counts: [string, number][];
  entries: Entry[];
  sweeps: Sweep[];
  rounds: Round[];
}

/** The turns so far. */
type GamePosition = { guess: Code; answer: number }[];

interface TreeNode {
  /** This many of the tree's secrets reach the node. */
  secrets: number;
  /** This is the sum of their counts. */
  games: number;
  guess: Code;
  /** This is set if the strategy made no guess here. */
  verdict?: string;
  /** This is set if a review found that the node loses guesses. */
  mistake?: { loss: number; best: Code };
  /** This is set if a review ran out of time before it solved the node. */
  isLossUnknown?: boolean;
  /** The keys are answers, in ascending order. */
  children: Map<number, TreeNode>;
}

/** The part of Chart.js that the page uses. Debian's package has no declarations. */
declare class Chart {
  constructor(canvas: HTMLCanvasElement, config: object);
  static getChart(canvas: HTMLCanvasElement): Chart | undefined;
  static defaults: { color: string; borderColor: string; font: { family: string; size: number } };
  ctx: CanvasRenderingContext2D;
  chartArea: { left: number; right: number; top: number; bottom: number };
  getDatasetMeta(index: number): { data: { x: number; y: number }[] };
  destroy(): void;
}
