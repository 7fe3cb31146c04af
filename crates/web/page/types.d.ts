// The data that crosses between the page, its worker and Rust (src/data.rs).

export type Game = "tiles" | "gaps";

/** A puzzle as text, with the options of the command line that bear on reading it. */
export interface Source {
  game: Game;
  text: string;
  goal?: string;
  size?: string;
  skipColumns?: string;
  skipLast?: string;
  /** The options are only those in play, so a goal or rules in the text beat them. */
  isTyped?: boolean;
  rules?: string;
}

/** A puzzle to draw. It is also a source, in the plainest spelling. */
export interface Position extends Source {
  columns: number;
  /** In reading order, with nothing in a gap. */
  cells: (Piece | undefined)[];
  /** The legal moves. */
  moves: Move[];
  won: boolean;
  /** The solved board, with 0 for the blank. */
  goalTiles?: number[];
  /** Only for a board that cannot reach its goal: the usual goals that it can reach. */
  reaches?: string[];
  ranks?: number;
}

export interface Piece {
  /** A tile's number, or a card's rank. */
  number: number;
  /** Clubs, hearts, spades and diamonds are 0 to 3. */
  suit?: number;
  /** Whether a tile is home, or a card is in its row's run. */
  placed: boolean;
}

/** The piece in one cell goes to the gap in another, or pushes `count` tiles toward it. */
export interface Move {
  from: number;
  to: number;
  count: number;
}

/** What kind of puzzle to make. */
export type Order = { seed: number } & (
  | { game: "tiles"; size: string; goal: string; distance?: number }
  | { game: "gaps"; rules: string; ranks: number }
);

/** The command line's --optimal, --time-limit and --memory. */
export interface Effort {
  prove?: boolean;
  seconds?: number;
  megabytes?: number;
}

export interface Answer {
  status: "optimal" | "solved" | "unsolvable" | "unknown";
  summary: string;
  moves?: Move[];
  /** The moves as the command line writes them. */
  written?: string;
  lowerBound: number;
  /** The limit that ended the search. */
  stop?: string;
  nodes: number;
  seconds: number;
}

/** News of a named job, such as building a table, or else of a search. */
export interface Progress {
  job?: string;
  lowerBound?: number;
  best?: number;
  nodes?: number;
  /** The share of the job or iteration that is done, from 0 to 1. */
  done?: number;
}

/** What Rust throws for bad input. */
export interface Refusal {
  message: string;
  /** The text before the fault, at it, and after it. */
  excerpt?: [string, string, string];
}

export type Job =
  { kind: "solve"; source: Source; effort: Effort } | { kind: "craft"; order: Order };

/**
 * To the worker: first the compiled module, then jobs. A job goes on until its lifeline, a blob's
 * address, is revoked. The module's never is.
 */
export type Request = ({ module: WebAssembly.Module } | { job: Job }) & { lifeline: string };

/** From the worker. After a crash it is of no more use. */
export type Reply =
  { progress: Progress } | { result: Answer | Position } | { refusal: Refusal } | { crash: string };
