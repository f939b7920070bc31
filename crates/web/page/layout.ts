// Where each cell of a board lies on the page. The unit of length is a cell's side.

import { locate, sidesOf, type Cell, type Problem, type Sides } from "./problem";

export type Point = [x: number, y: number];

/** The space between two layers of a box. */
const GAP = 0.75;

export class Layout {
  readonly sides: Sides;
  readonly count: number;
  readonly width: number;
  readonly height: number;
  /** The layers of a box stand in rows of so many. */
  private readonly across: number;
  readonly wrap: string;

  constructor(problem: Problem) {
    const { layers, rows, cols } = (this.sides = sidesOf(problem));
    this.count = layers * rows * cols;
    this.across = Math.min(layers, Math.ceil(Math.sqrt((layers * rows) / cols)));
    this.width = this.across * (cols + GAP) - GAP;
    this.height = Math.ceil(layers / this.across) * (rows + GAP) - GAP;
    this.wrap = problem.wrap ?? "none";
  }

  centre(cell: Cell): Point {
    const [layer, row, col] = locate(this.sides, cell);
    const { rows, cols } = this.sides;
    return [
      (layer % this.across) * (cols + GAP) + col + 0.5,
      Math.floor(layer / this.across) * (rows + GAP) + row + 0.5,
    ];
  }

  cellAt([x, y]: Point): Cell | undefined {
    const { rows, cols } = this.sides;
    const layer = Math.floor(y / (rows + GAP)) * this.across + Math.floor(x / (cols + GAP));
    const [row, col] = [Math.floor(y % (rows + GAP)), Math.floor(x % (cols + GAP))];
    const cell = (layer * rows + row) * cols + col;
    return x >= 0 && y >= 0 && x < this.width && row < rows && col < cols && cell < this.count ? cell : undefined;
  }

  /** The cell that an arrow key leads to. Going down from a layer's last row leads to the next layer. */
  beside(cell: Cell, [right, down]: Point): Cell {
    const { cols } = this.sides;
    const [col, next] = [(cell % cols) + right, cell + down * cols + right];
    return col >= 0 && col < cols && next >= 0 && next < this.count ? next : cell;
  }

  /** Where a leap from `from` to `to` seems to end. If it crosses a glued edge, that is off the board. */
  landing(from: Cell, to: Cell, leaps: [number, number][]): Point {
    const direct = this.centre(to);
    if (this.wrap === "none") return direct;
    const [[x, y], { rows, cols }] = [this.centre(from), this.sides];
    const isTwisted = this.wrap === "moebius" || this.wrap === "klein";
    for (const turn of this.wrap === "rows" ? [0] : [0, -1, 1]) {
      for (const lap of ["rows", "both", "klein"].includes(this.wrap) ? [0, -1, 1] : [0]) {
        const image: Point = [direct[0] + turn * cols, (isTwisted && turn ? rows - direct[1] : direct[1]) + lap * rows];
        const [wide, high] = [Math.abs(image[0] - x), Math.abs(image[1] - y)];
        if (leaps.some(([short, long]) => short === Math.min(wide, high) && long === Math.max(wide, high)))
          return image;
      }
    }
    return direct;
  }
}
