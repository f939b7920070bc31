// Paints a board, and what is on it, on a canvas. The colours come from the style sheet.

import { KNIGHT, markOf } from "./glyphs";
import type { Layout, Point } from "./layout";
import { endOf, fileName, holesOf, locate, type Cell, type Problem } from "./problem";
import type { Description, LegalMove, Move, Obstruction } from "./protocol";

export interface Scene {
  problem: Problem;
  description?: Description;
  path?: Cell[];
  /** The squares of the whole tour, over which the path's colour runs. */
  span?: number;
  /** Whether to draw the move from the path's last square to its first. */
  isClosed?: boolean;
  /** Whether the piece stands on the path's last square. */
  showsPiece?: boolean;
  /** The path is dashed after so many squares. */
  soundFor?: number;
  obstruction?: Obstruction;
  moves?: LegalMove[];
  showsCounts?: boolean;
  hint?: Cell;
}

/** The room for the names of the rows and the columns, in pixels. */
export const MARGIN = 22;

/** The least pixels of a cell that has its step written in it. */
const NUMBERED = 21;

/** The least pixels of a cell whose number leaves room for the path around it. */
const ROOMY = 34;

/** A path is stroked in so many runs, each of one colour. */
const SHADES = 64;

/** The red, green and blue of a colour that is written `#rrggbb`. */
function channels(colour: string): number[] {
  return [1, 3, 5].map((at) => parseInt(colour.trim().slice(at, at + 2), 16));
}

class Painter {
  private readonly styles: CSSStyleDeclaration;
  private readonly leaps: [number, number][];
  private readonly pathColours: number[][];

  /** `unit` is the side of a cell in pixels. */
  constructor(
    private readonly pen: CanvasRenderingContext2D,
    private readonly layout: Layout,
    private readonly unit: number,
    private readonly scene: Scene,
  ) {
    this.styles = getComputedStyle(pen.canvas);
    this.leaps = scene.description?.leaps ?? [];
    this.pathColours = ["--path-1", "--path-2", "--path-3"].map((name) => channels(this.colour(name)));
    pen.lineCap = pen.lineJoin = "round";
    pen.textAlign = "center";
    pen.textBaseline = "middle";
  }

  private colour(name: string): string {
    return this.styles.getPropertyValue(name);
  }

  /** The colour at this share of the way, from indigo by teal to orange. */
  private shade(share: number): string {
    const [from = [], to = []] = this.pathColours.slice(share < 0.5 ? 0 : 1);
    const part = Math.round(share < 0.5 ? share * 200 : Math.min(share * 200 - 100, 100));
    return `rgb(${from.map((value, at) => value + (((to[at] ?? 0) - value) * part) / 100).join(" ")})`;
  }

  private at(cell: Cell): Point {
    const [x, y] = this.layout.centre(cell);
    return [x * this.unit, y * this.unit];
  }

  private text(words: string, [x, y]: Point, size: number, colour: string, weight = 600): void {
    this.pen.font = `${weight} ${size}px ${this.styles.fontFamily}`;
    this.pen.fillStyle = colour;
    this.pen.fillText(words, x, y + size * 0.05);
  }

  /** A disc, or a rounded square, whose radius is in cells. */
  private token([x, y]: Point, radius: number, fill: string, edge: string, isSquare = false): void {
    const reach = Math.max(radius * this.unit, 3.5);
    this.pen.beginPath();
    this.pen.roundRect(x - reach, y - reach, 2 * reach, 2 * reach, isSquare ? reach / 4 : reach);
    Object.assign(this.pen, { fillStyle: fill, strokeStyle: edge, lineWidth: Math.max(1.2, this.unit * 0.035) });
    this.pen.fill();
    this.pen.stroke();
  }

  private glyph(cell: Cell, size: number, draw: () => void): void {
    const [[x, y], scale] = [this.at(cell), Math.max(size * this.unit, 11) / 24];
    this.pen.save();
    this.pen.transform(scale, 0, 0, scale, x - 12 * scale, y - 12 * scale);
    draw();
    this.pen.restore();
  }

  private fill(cells: Iterable<Cell>, colour: string): void {
    // Edges on whole pixels leave no seam between two cells.
    const ratio = this.pen.getTransform().a;
    const snap = (length: number) => Math.round(length * ratio) / ratio;
    this.pen.fillStyle = colour;
    for (const cell of cells) {
      const [x, y] = this.at(cell).map((centre) => centre - this.unit / 2) as Point;
      this.pen.fillRect(snap(x), snap(y), snap(x + this.unit) - snap(x), snap(y + this.unit) - snap(y));
    }
  }

  private lines(moves: Iterable<Move>, colour: string, weight = 1, isDashed = false): void {
    const { pen, layout, unit } = this;
    const line = (from: Cell, [x, y]: Point) => {
      pen.moveTo(...this.at(from));
      pen.lineTo(x * unit, y * unit);
    };
    pen.save();
    if (layout.wrap !== "none") pen.clip(new Path2D(`M0 0H${layout.width * unit}V${layout.height * unit}H0z`));
    pen.beginPath();
    for (const [from, to] of moves) {
      // In a box the numbers show a move between two layers, where its line would hide those within them.
      if (
        unit >= NUMBERED &&
        !isDashed &&
        locate(layout.sides, from)[0] !== locate(layout.sides, to)[0] &&
        !this.scene.obstruction
      )
        continue;
      const [x, y] = layout.landing(from, to, this.leaps);
      line(from, [x, y]);
      if (x < 0 || y < 0 || x > layout.width || y > layout.height) line(to, layout.landing(to, from, this.leaps));
    }
    pen.lineWidth = weight * Math.min(3.2, Math.max(unit * 0.07, Math.min(1.3, unit * 0.3)));
    // Round ends take several times as long to paint, and show only on dashes.
    pen.lineCap = isDashed ? "round" : "butt";
    pen.strokeStyle = colour;
    pen.setLineDash(isDashed ? [pen.lineWidth, pen.lineWidth * 2.2] : []);
    pen.stroke();
    pen.restore();
  }

  board(): void {
    const { pen, layout, unit } = this;
    const { layers, rows, cols } = layout.sides;
    pen.fillStyle = this.colour("--light-square");
    for (let layer = 0; layer < layers; layer++) {
      const [x, y] = this.at(layer * rows * cols);
      pen.fillRect(x - unit / 2, y - unit / 2, cols * unit, rows * unit);
    }
    if (unit >= 5) {
      // As on a chessboard, the square at the bottom left is dark.
      const isDark = (cell: Cell) => locate(layout.sides, cell).reduce((sum, part) => sum + part, rows) % 2 === 1;
      this.fill([...Array(layout.count).keys()].filter(isDark), this.colour("--dark-square"));
    }
    this.fill(holesOf(this.scene.problem), this.colour("--hole"));
  }

  labels(): void {
    const { rows, cols } = this.layout.sides;
    const [every, colour] = [Math.ceil(19 / this.unit), this.colour("--muted")];
    if (this.scene.problem.layers) return every === 1 ? this.boxLabels(colour) : undefined;
    if (every > 3) return;
    for (let col = 0; col < cols; col += every) {
      this.text(fileName(col), [(col + 0.5) * this.unit, rows * this.unit + MARGIN / 2], 11.5, colour, 400);
    }
    for (let rank = 0; rank < rows; rank += every) {
      this.text(String(rank + 1), [-MARGIN / 2, (rows - rank - 0.5) * this.unit], 11.5, colour, 400);
    }
  }

  /** Each layer has the numbers of its rows and its columns, and its own number at its corner. */
  private boxLabels(colour: string): void {
    const [{ layers, rows, cols }, away] = [this.layout.sides, this.unit / 2 + 8];
    for (let layer = 0; layer < layers; layer++) {
      const [x, y] = this.at((layer * rows + rows - 1) * cols);
      for (let row = 0; row < rows; row++)
        this.text(String(rows - row), [x - away, y - row * this.unit], 11, colour, 400);
      for (let col = 0; col < cols; col++) this.text(String(col + 1), [x + col * this.unit, y + away], 11, colour, 400);
      this.text(`L${layer + 1}`, [x - away - 2, y + away], 11, this.colour("--ink"));
    }
  }

  private number(cell: Cell, step: number, colour: string): void {
    const size =
      this.unit * Math.min(this.unit < ROOMY ? 0.42 : 0.3, (this.unit < ROOMY ? 1.05 : 0.8) / String(step).length);
    if (this.unit >= NUMBERED) this.text(String(step), this.at(cell), size, colour);
  }

  path(): void {
    const { path = [], span = path.length, soundFor = path.length, isClosed } = this.scene;
    const movesTo = (from: number, to: number) =>
      path.slice(from, to).map((cell, index): Move => [path[from + index - 1] ?? cell, cell]);
    const [run, sound] = [Math.ceil(span / SHADES), Math.max(soundFor, 1)];
    for (let from = 1; from < sound; from += run) {
      this.lines(movesTo(from, Math.min(from + run, sound)), this.shade(from / span));
    }
    this.lines(movesTo(sound, path.length), this.colour("--mark-1"), 1, true);
    const [first, last] = [path[0], path.at(-1)];
    if (isClosed && first !== undefined && last !== undefined) this.lines([[last, first]], this.shade(1), 1, true);

    const [paper, ink, radius] = [this.colour("--surface"), this.colour("--ink"), this.unit < ROOMY ? 0.38 : 0.27];
    for (const [index, cell] of path.entries()) {
      const isEnd = index === 0 || index === span - 1;
      if (this.unit < NUMBERED && !isEnd) continue;
      const colour = index < soundFor ? this.shade(index / span) : this.colour("--mark-1");
      this.token(
        this.at(cell),
        isEnd ? radius + 0.05 : radius,
        isEnd ? colour : paper,
        isEnd ? paper : colour,
        index > 0 && isEnd,
      );
      this.number(cell, index + 1, isEnd ? paper : ink);
    }
  }

  /** The clues, and a tag on each end that is fixed. */
  demands(): void {
    const { problem, description, path = [] } = this.scene;
    const ends = [endOf(problem, "start"), endOf(problem, "end")];
    const visited = new Set(description?.numbers.length ? path : []);
    const [paper, ink] = [this.colour("--surface"), this.colour("--ink")];
    for (const [cell, step] of description?.numbers ?? []) {
      if (ends.includes(cell) || (visited.has(cell) && path[step - 1] !== cell)) continue;
      this.token(this.at(cell), this.unit < ROOMY ? 0.42 : 0.3, ink, ink, true);
      this.number(cell, step, paper);
    }
    for (const [index, cell] of ends.entries()) {
      if (cell === undefined) continue;
      const [[x, y], shift] = [this.at(cell), this.unit < NUMBERED ? 0 : this.unit * 0.31];
      const radius = Math.max(0.16, 7 / this.unit);
      this.token([x - shift, y - shift], radius, ink, paper, index === 1);
      this.text("SE".charAt(index), [x - shift, y - shift], radius * this.unit * 1.35, paper, 700);
    }
  }

  obstruction(): void {
    const { groups = [], forced = [], within = [] } = this.scene.obstruction ?? {};
    this.lines(within, this.colour("--mark-2"), 0.5);
    this.lines(forced, this.colour("--ink"));
    // The group at fault comes first, and is drawn on top.
    for (const [index, { cells }] of [...groups.entries()].reverse()) {
      const [path, colour] = [new Path2D(markOf(index).path), this.colour(markOf(index).colour)];
      if (this.unit < 8 && cells.length > 200) {
        this.fill(cells, colour);
        continue;
      }
      Object.assign(this.pen, { strokeStyle: colour, lineWidth: this.unit < 30 ? 3 : 2 });
      for (const cell of cells) this.glyph(cell, 1, () => this.pen.stroke(path));
    }
  }

  player(): void {
    const { moves = [], showsCounts, showsPiece, hint, path } = this.scene;
    const [accent, paper] = [this.colour("--yes"), this.colour("--surface")];
    const fewest = Math.min(...moves.map((move) => move.onward));
    // A count fills its square in a colour of its own, so that it is not taken for the number of a step.
    for (const { cell, onward } of moves) {
      const isFilled = !showsCounts || onward === fewest;
      this.token(
        this.at(cell),
        showsCounts ? 0.42 : 0.14,
        isFilled ? accent : this.colour("--move-wash"),
        accent,
        showsCounts,
      );
      if (showsCounts && this.unit >= 14)
        this.text(String(onward), this.at(cell), Math.max(this.unit * 0.34, 10), isFilled ? paper : accent, 400);
    }
    if (hint !== undefined) this.token(this.at(hint), 0.5, "transparent", this.colour("--ink"), true);
    const last = path?.at(-1);
    if (!showsPiece || last === undefined) return;
    this.token(this.at(last), Math.max(0.42, 7 / this.unit), this.colour("--ink"), paper);
    this.pen.fillStyle = paper;
    this.glyph(last, 0.62, () => this.pen.fill(new Path2D(KNIGHT)));
  }
}

/** The origin of `pen` must be at the board's top left corner. */
export function paint(pen: CanvasRenderingContext2D, layout: Layout, unit: number, scene: Scene): void {
  const painter = new Painter(pen, layout, unit, scene);
  painter.board();
  painter.labels();
  painter.path();
  painter.demands();
  painter.obstruction();
  painter.player();
}
