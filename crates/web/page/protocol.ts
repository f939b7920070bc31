// What the page asks of the module, and what it replies. The Rust in `src/` has the other side of each type.

import type { Cell, Problem } from "./problem";

export type Move = [from: Cell, to: Cell];
export type Entry = [cell: Cell, step: number];
export type Counters = [name: string, count: number][];

export interface Question {
  problem: Problem;
  engine?: string;
  encoding?: string;
  tour?: Cell[];
  path?: Cell[];
  entries?: Entry[];
}

export interface Description {
  words: string;
  squares: number;
  leaps: [number, number][];
  /** The clues, with the start and the end. */
  numbers: Entry[];
  command: string;
  /** The command that checks the proof, if there is no tour. */
  check: string;
  /** The file that the commands read, unless a size will do. */
  file: string | null;
}

export interface Statistics {
  seconds: number;
  phases: [name: string, seconds: number][];
  counters: Counters;
  formula: { variables: number; clauses: number } | null;
}

export interface Obstruction {
  groups: { label: string; cells: Cell[] }[];
  forced: Move[];
  /** The moves within each component that a separator cuts off. */
  within: Move[];
}

/** Only a graph comes with a picture, which is SVG. */
export type Answer = { engine?: string | null; statistics?: Statistics; picture?: string | null } & (
  | { status: "found"; tour: Cell[]; closed: boolean }
  | ({ status: "none"; reason: string; evidence: string | null; completable: number | null } & Obstruction)
  | { status: "unknown"; reason: string; walk: Cell[] | null }
);

export interface LegalMove {
  cell: Cell;
  /** Its Warnsdorff count: the unvisited squares that are one move further. */
  onward: number;
}

export interface Opened {
  problem: Problem;
  notes: string[];
  /** What `ktour verify` says. A valid tour comes as `tour` or `path`, and an invalid one as a picture. */
  verdict?: string;
  tour?: Cell[];
  path?: Cell[];
  picture?: string;
}

export type FileKind = "svg" | "json" | "dimacs" | "proof" | "board" | "clues";

export interface Tasks {
  choices: { request: object; reply: Record<"engines" | "encodings" | "inputs" | "levels", string[]> };
  describe: { request: Question; reply: Description };
  solve: { request: Question; reply: Answer };
  moves: { request: Question; reply: { moves: LegalMove[]; picture: string | null } };
  puzzle: { request: Question & { level: string; seed: number }; reply: { problem: Problem; level: string } };
  check: { request: Question; reply: { wrong: Cell[]; reason?: string } };
  hint: { request: Question; reply: { words: string; entry: Entry | null } };
  open: { request: { flags: Record<string, string | boolean>; board?: Uint8Array; tour?: Uint8Array }; reply: Opened };
  download: {
    request: Question & { kind: FileKind; foundBy?: string | null; seconds?: number };
    reply: Uint8Array<ArrayBuffer>;
  };
}

export type Task = keyof Tasks;
export type Request<T extends Task> = Tasks[T]["request"];
export type Reply<T extends Task> = Tasks[T]["reply"];
export type Choices = Reply<"choices">;

export interface Progress {
  stage: string;
  done: number;
  total: number | null;
  counters: Counters;
}

export type Call = { [T in Task]: { task: T; request: Request<T> } }[Task];

/** A worker is sent the compiled module first. */
export type ToWorker = WebAssembly.Module | Call;

/** After a crash the module's memory is not to be trusted, so the worker must be replaced. */
export type FromWorker = { progress: Progress } | { reply: unknown } | { error: string; hasCrashed: boolean };
