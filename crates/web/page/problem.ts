// A problem in the form that ktour stores it in, and the edits that the page makes to one.

import * as v from "valibot";

/** The most cells or vertices. The module has the same limit. */
export const MAX_CELLS = 1_000_000;
export const MAX_SIDE = 1000;

export const WholeSchema = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const Count = v.pipe(WholeSchema, v.minValue(1), v.maxValue(MAX_CELLS));

/** A row and a column from 1, perhaps after a layer, or the number of a vertex from 1. */
const PlaceSchema = v.union([v.array(WholeSchema), WholeSchema]);

/** Only the keys that the page reads are listed. The module checks the others. */
export const ProblemSchema = v.pipe(
  v.looseObject({
    version: v.number(),
    layers: v.optional(Count),
    rows: v.optional(Count),
    cols: v.optional(Count),
    piece: v.optional(v.string()),
    wrap: v.optional(v.string()),
    closed: v.boolean(),
    start: v.optional(PlaceSchema),
    end: v.optional(PlaceSchema),
    holes: v.optional(v.array(v.array(WholeSchema))),
    clues: v.optional(v.array(v.tuple([WholeSchema, PlaceSchema]))),
    begin: v.optional(v.array(PlaceSchema)),
    graph: v.optional(v.looseObject({ vertices: Count, names: v.optional(v.array(v.string())) })),
  }),
  v.check((problem) => (problem.layers ?? 1) * (problem.rows ?? 1) * (problem.cols ?? 1) <= MAX_CELLS),
);

export type Problem = v.InferOutput<typeof ProblemSchema>;
type Place = v.InferOutput<typeof PlaceSchema>;

/** The index of a square, a hole or a vertex, from 0 and row by row. The layers of a box follow each other. */
export type Cell = number;

export interface Sides {
  layers: number;
  rows: number;
  cols: number;
}

/** The rules that only a file or a link can bring, by their keys. */
export const FURTHER_RULES = {
  clues: "Numbered clues",
  given: "Given moves",
  avoid: "Moves to avoid",
  use: "Moves to use",
  begin: "A given beginning",
  through: "An order of squares",
  invariant: "A symmetric drawing",
  magic: "Magic sums",
  uncrossed: "No crossings",
};

export function rectangle(rows: number, cols: number, piece = "knight"): Problem {
  return { version: 1, rows, cols, piece, wrap: "none", closed: false };
}

/** A graph's vertices lie in one row. */
export function sidesOf(problem: Problem): Sides {
  return { layers: problem.layers ?? 1, rows: problem.rows ?? 1, cols: problem.graph?.vertices ?? problem.cols ?? 1 };
}

export function cellOf(problem: Problem, place: Place): Cell {
  if (typeof place === "number") return place - 1;
  const { rows, cols } = sidesOf(problem);
  const [layer = 1, row = 1, col = 1] = place.length === 2 ? [1, ...place] : place;
  return ((layer - 1) * rows + row - 1) * cols + col - 1;
}

/** The layer, the row and the column of a cell, each from 0. */
export function locate({ rows, cols }: Sides, cell: Cell): [number, number, number] {
  return [Math.floor(cell / (rows * cols)), Math.floor(cell / cols) % rows, cell % cols];
}

function coordinates(problem: Problem, cell: Cell): number[] {
  const place = locate(sidesOf(problem), cell).map((part) => part + 1);
  return problem.layers ? place : place.slice(1);
}

export function endOf(problem: Problem, end: "start" | "end"): Cell | undefined {
  const place = problem[end];
  return place === undefined ? undefined : cellOf(problem, place);
}

export function holesOf(problem: Problem): Set<Cell> {
  return new Set(problem.holes?.map((hole) => cellOf(problem, hole)));
}

/** The letters of a column: a to z, then aa. */
export function fileName(col: number): string {
  return (col < 26 ? "" : fileName(Math.floor(col / 26) - 1)) + String.fromCharCode(97 + (col % 26));
}

/** A chess name, the coordinates in a box, or the name of a vertex. */
export function nameOf(problem: Problem, cell: Cell): string {
  if (problem.graph) return problem.graph.names?.[cell] ?? String(cell + 1);
  if (problem.layers) return coordinates(problem, cell).join(",");
  const { rows, cols } = sidesOf(problem);
  return fileName(cell % cols) + String(rows - Math.floor(cell / cols));
}

/** Makes these cells holes, or squares. An end or a clue on a new hole is dropped. */
export function withHoles(problem: Problem, cells: Cell[], areHoles: boolean): Problem {
  const changed = new Set(cells);
  const kept = (problem.holes ?? []).filter((hole) => !changed.has(cellOf(problem, hole)));
  const holes = areHoles ? [...kept, ...[...changed].map((cell) => coordinates(problem, cell))] : kept;
  const unlessHole = (place?: Place) => (areHoles && place && changed.has(cellOf(problem, place)) ? undefined : place);
  const clues = problem.clues?.filter(([, place]) => unlessHole(place));
  return {
    ...problem,
    holes,
    clues: clues?.length ? clues : undefined,
    start: unlessHole(problem.start),
    end: unlessHole(problem.end),
  };
}

/** Puts an end on a cell, in place of a hole or of the other end there. Without a cell, it frees that end. */
export function withEnd(problem: Problem, end: "start" | "end", cell: Cell | undefined): Problem {
  if (cell === undefined) return { ...problem, [end]: undefined };
  const other = end === "start" ? "end" : "start";
  return {
    ...(problem.graph ? problem : withHoles(problem, [cell], false)),
    [other]: endOf(problem, other) === cell ? undefined : problem[other],
    [end]: problem.graph ? cell + 1 : coordinates(problem, cell),
  };
}

/** Keeps the holes and the ends that still fit, under the same names. Further rules are about the old board, so they go. */
export function resized(problem: Problem, rows: number, cols: number): Problem {
  // A rectangle's ranks count from the bottom, and a box's rows from the top.
  const shift = problem.layers ? 0 : rows - sidesOf(problem).rows;
  function moved(place?: Place): number[] | undefined {
    if (!Array.isArray(place)) return undefined;
    const [row, col] = [(place.at(-2) ?? 0) + shift, place.at(-1) ?? 0];
    return row >= 1 && row <= rows && col <= cols ? [...place.slice(0, -2), row, col] : undefined;
  }
  const { version, layers, piece, wrap, closed } = problem;
  const holes = problem.holes?.map(moved).filter((hole) => hole !== undefined);
  return {
    version,
    layers,
    rows,
    cols,
    piece,
    wrap,
    closed,
    start: moved(problem.start),
    end: moved(problem.end),
    holes,
  };
}
