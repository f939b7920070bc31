// All that the user has done, and its form as a link.
//
// The part of a link after `#` is `v1.` and then the state as JSON, compressed by zlib, in base64url. zlib's checksum
// tells a damaged link from another board.

import * as v from "valibot";
import { ProblemSchema, WholeSchema, rectangle, type Problem } from "./problem";

const VERSION = 1;

/** The most bytes of JSON in a link. */
const MAX_JSON = 64 << 20;

/** Chromium drops an address of over 2 MiB. */
const MAX_LINK = 2_000_000;

/** The most cells of a puzzle, each of which is a field to type in. */
export const MAX_PUZZLE_CELLS = 2500;

export function isPuzzleGrid(problem: Problem): boolean {
  return !problem.graph && !problem.layers && (problem.rows ?? 1) * (problem.cols ?? 1) <= MAX_PUZZLE_CELLS;
}

const StateSchema = v.object({
  view: v.picklist(["solve", "play", "puzzles"]),
  problem: ProblemSchema,
  engine: v.optional(v.string()),
  encoding: v.optional(v.string()),
  /** A tour from a file, which is shown in place of a search. */
  tour: v.optional(v.array(WholeSchema)),
  /** How many squares of the tour are shown, if not all. */
  step: v.optional(WholeSchema),
  /** The moves made by hand. */
  path: v.array(WholeSchema),
  showsCounts: v.boolean(),
  showsCompletable: v.boolean(),
  /** What the next puzzle is to be like. */
  recipe: v.object({ side: WholeSchema, piece: v.string(), level: v.string(), usesBoard: v.boolean() }),
  puzzle: v.optional(
    v.object({
      problem: v.pipe(ProblemSchema, v.check(isPuzzleGrid)),
      level: v.optional(v.string()),
      entries: v.array(v.tuple([WholeSchema, WholeSchema])),
    }),
  ),
});

export type State = v.InferOutput<typeof StateSchema>;

export interface ViewProps {
  state: State;
  /** Changes the state. With `keepsOld`, the browser's Back button undoes that. */
  update: (change: (state: State) => Partial<State>, keepsOld?: boolean) => void;
}

export const INITIAL: State = {
  view: "solve",
  problem: rectangle(8, 8),
  path: [],
  showsCounts: true,
  showsCompletable: true,
  recipe: { side: 6, piece: "knight", level: "easy", usesBoard: false },
};

/** The change to another problem. The moves made by hand stay if they are still a beginning on the same board. */
export function changeProblem(state: State, problem: Problem): Partial<State> {
  const board = (of: Problem) => JSON.stringify({ ...of, closed: undefined, end: undefined });
  const path = state.path.length > 0 && board(problem) === board(state.problem) ? state.path : [];
  return { problem, path, tour: undefined, step: undefined };
}

/** Edits the problem. Back can undo an edit that may lose a game in progress or a tour from a file. */
export function editProblem(
  { state, update }: ViewProps,
  change: (problem: Problem) => Problem,
  keepsOld = false,
): void {
  const losesWork = state.path.length > 0 || Boolean(state.tour);
  update((latest) => changeProblem(latest, change(latest.problem)), keepsOld || losesWork);
}

export async function toLink(state: State): Promise<string> {
  const compressed = new Blob([JSON.stringify(state)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(compressed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  if (base64.length > MAX_LINK) {
    throw new Error("This is too large for a link, so reloading would lose it.");
  }
  return `#v${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Reads the part of a link from `#` on. An error is a sentence for the user. */
export async function fromLink(hash: string): Promise<State> {
  if (hash === "") return INITIAL;
  const [, version, data = ""] = /^#v(\d+)\.(.*)$/.exec(hash) ?? [];
  if (Number(version) > VERSION)
    throw new Error("This link was made by a later version of ktour, and cannot be opened.");
  try {
    if (version !== String(VERSION)) throw new Error("no such version");
    const bytes = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (mark) => mark.charCodeAt(0));
    const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limited());
    return v.parse(StateSchema, await new Response(json).json());
  } catch {
    throw new Error("This link is damaged, so its board cannot be shown. Perhaps it was cut short when it was copied.");
  }
}

function limited(): TransformStream<Uint8Array, Uint8Array> {
  let size = 0;
  return new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MAX_JSON) controller.error();
      else controller.enqueue(chunk);
    },
  });
}
