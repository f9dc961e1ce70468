// What the routes return. docs/routes.md explains the fields.

interface Session { role: 'student' | 'assistant' | 'teacher'; number: number; draft_name: string; alias: string | null; name: string | null }

interface Course {
  title: string | null;
  assignments: { name: string; title: string; opens: string | null; is_open: boolean; deadline: string | null; version: string }[];
}

interface Language { name: string; title: string; extension: string; starter: string }

interface Assignment {
  name: string;
  draft_name: string;
  version: string;
  console: { input: string; reply: string; guess: string; driver: string } | null;
  title: string;
  handout_html: string;
  rules: Rules;
  word_lists: WordLists;
  trials: string[];
  criteria: {
    name: string; metric: string; full: string; zero: string | null; max_score: number;
    require_solved: boolean; trial: number; game_score: string | null;
  }[];
  limits: { guesses: number; move_seconds: number; match_seconds: number; memory_mib: number };
  packages: string[] | null;
  late_penalty: number;
  submissions_a_day: number;
  languages: Language[];
  files: { name: string; text: string }[];
}

interface SubmissionBase {
  id: number; received_at: string; label: string; notes: string[]; days_late: number; late_penalty: number;
  sent_by?: number;
}

interface CancelledSubmission extends SubmissionBase { status: 'cancelled' }

interface WaitingSubmission extends SubmissionBase {
  status: 'queued' | 'running'; is_outdated: boolean; is_delayed: boolean; students_ahead: number;
  can_cancel: boolean; held_up_by: number | null; progress: number; seconds: number;
}

interface DoneSubmission extends SubmissionBase {
  status: 'done';
  outcome: string;
  score: number | null;
  max_score: number | null;
  game_score?: number | null;
  mean: number | null;
  worst: number | null;
  problem: string | null;
}

type Submission = WaitingSubmission | CancelledSubmission | DoneSubmission;

interface ExampleGame {
  rules: Rules;
  secret: string;
  history: { guess: string }[];
  failure: { verdict: string; message: string } | null;
}

interface Feedback extends DoneSubmission {
  feedback: string;
  /** A result that an earlier release stored has neither of these two. */
  parts?: { kind: string; title: string; text: string }[];
  mistakes_note?: string;
  fault_site?: { verdict: string; file: string; line: number; cause: string };
  criteria: { name: string; score: number; max_score: number; explanation: string }[];
  games: number;
  histogram: number[];
  unsolved: number;
  example_games: ExampleGame[];
  mistakes: {
    history: WrittenTurn[]; guess: string; best: string; games: number; loss: number;
    candidates?: number; first_candidates: string[]; guess_parts: Record<string, number>; best_parts: Record<string, number>;
  }[];
}

interface SubmittedFile { name: string; bytes: number; text: string | null }

interface Work {
  submissions: Submission[];
  counted: number | null;
  chosen: number | null;
  usual: number | null;
  group: { name: string; alias: string; members: { number: number; name: string }[] } | null;
  deadline: string | null;
  left_today: number;
  is_closed: boolean;
  is_released: boolean;
  why_closed: string | null;
  final_feedback: string;
}

interface StudentWork extends Work {
  name: string; id: string; section: string; alias: string; link?: string; extension: string | null;
  is_enrolled: boolean; has_joined: boolean; is_contest: boolean;
  adjustment: { score: number | null; add: number; days_late: number | null; comment: string };
  correction: { files: string[]; counts: boolean } | null;
  history: { at: string; by: string; text: string }[];
}

interface Roster {
  students: number;
  staff: { number: number; name: string; role: string; section: string; link: string }[];
  proposal: { id: string; grants: string[]; changes: string[]; warnings: string[] } | null;
  refusal: string | null;
}

interface Joining { places: number; players: number; link: string | null }

interface Leaderboard {
  you: string | null;
  /** Only the public leaderboard has these two. */
  title?: string;
  trials?: string[];
  standings: { rank: number; alias: string; name?: string; cells: string[] }[];
  baselines: { name: string; students_ahead: number; cells: string[] }[];
  optimum: { mean: number; trial_means: number[] } | null;
  has_own_sample: boolean;
  not_played: number;
  headings: string[];
  ranked_by: string;
}

interface StudentOverview {
  number: number;
  name: string;
  alias: string;
  is_enrolled: boolean;
  extension: string | null;
  submissions: number;
  group: string;
  section: string;
  failures_in_a_row: number;
  is_stuck: boolean;
  is_corrected: boolean;
  latest: Submission | null;
  counted: Submission | null;
}

interface ClassOverview {
  is_contest: boolean;
  students: StudentOverview[];
  found: number;
  counts: { submitted: number; nothing: number; stuck: number; late: number };
  queue: { name: string; is_running: boolean; failure: string | null }[];
  queue_length: number;
  edit_refusal: string | null;
  /** Only a teacher gets these four. */
  has_proposed_roster?: boolean;
  has_course_gradebook?: boolean;
  adjustments_file?: string;
  grading?: {
    is_running: boolean;
    progress: number;
    failure: string | null;
    last_run: { graded_at: string; is_current: boolean; table: string; warnings: string[]; downloads: string[] } | null;
  };
  adjustments_refusal: string | null;
  released: { feedback: boolean; withdrawn: number; unreleased: number; is_closed_before_deadline: boolean; names: boolean; public: boolean };
}

/** A view's function is called each time that it is opened. `signal` says when it is left. */
type View = (signal: AbortSignal, parameter: string) => void;

/** Moves to a line of a file. Returns false if it can't show that file. */
type LineOpener = (file: string, line: number) => boolean;

// The parts of the libraries that the page uses.

interface Editor {
  getValue(): string;
  setValue(text: string): void;
  setOption(name: string, value: unknown): void;
  setCursor(line: number, column: number): void;
  scrollIntoView(place: null, margin: number): void;
  addLineClass(line: number, where: string, name: string): object;
  removeLineClass(line: object, where: string, name: string): void;
  somethingSelected(): boolean;
  execCommand(name: string): void;
  on(event: string, listener: () => void): void;
  clearHistory(): void;
  refresh(): void;
  focus(): void;
}

declare function CodeMirror(parent: HTMLElement, options: object): Editor;

declare function qrcode(version: 0, errorCorrection: 'L' | 'M' | 'Q' | 'H'): {
  addData(text: string): void;
  make(): void;
  getModuleCount(): number;
  isDark(row: number, column: number): boolean;
};
