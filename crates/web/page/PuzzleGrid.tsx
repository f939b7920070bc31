// A clue grid with a field in each free square.

import type { JSX, TargetedKeyboardEvent } from "preact";
import { useState } from "preact/hooks";
import { ARROWS } from "./Board";
import { Layout } from "./layout";
import { fileName, holesOf, nameOf, type Cell, type Problem } from "./problem";
import type { Entry } from "./protocol";

interface Props {
  problem: Problem;
  clues: Entry[];
  entries: Entry[];
  wrong: Cell[];
  hinted?: Cell;
  /** Without a number, the square is emptied. */
  onEnter: (cell: Cell, step?: number) => void;
}

export function PuzzleGrid({ problem, clues, entries, wrong, hinted, onEnter }: Props): JSX.Element {
  const [layout, holes, given, filled] = [new Layout(problem), holesOf(problem), new Map(clues), new Map(entries)];
  const { rows, cols } = layout.sides;
  // The grid is one stop for the Tab key, and the arrow keys move within it.
  const [focused, setFocused] = useState<Cell>();
  const squares = [...Array(layout.count).keys()].filter((cell) => !holes.has(cell));
  const stop = focused !== undefined && squares.includes(focused) ? focused : squares[0];

  function onKeyDown(event: TargetedKeyboardEvent<HTMLInputElement>, cell: Cell): void {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    let next = layout.beside(cell, arrow);
    while (holes.has(next) && layout.beside(next, arrow) !== next) next = layout.beside(next, arrow);
    event.currentTarget.closest(".grid")?.querySelector<HTMLElement>(`[data-cell="${next}"]`)?.focus();
  }

  function onInput(field: HTMLInputElement, cell: Cell): void {
    // Some keyboards give digits of full width.
    const step = Number(field.value.normalize("NFKC").replace(/\D/g, "")) || undefined;
    field.value = String(step ?? "");
    onEnter(cell, step);
  }

  const square = (cell: Cell) =>
    holes.has(cell) ? (
      <div key={cell} class="hole" />
    ) : (
      <input
        key={cell}
        data-cell={cell}
        class={given.has(cell) ? "clue" : cell === hinted ? "hinted" : undefined}
        aria-label={nameOf(problem, cell)}
        aria-invalid={wrong.includes(cell)}
        inputMode="numeric"
        autocomplete="off"
        maxLength={String(squares.length).length}
        tabIndex={cell === stop ? 0 : -1}
        readOnly={given.has(cell)}
        value={given.get(cell) ?? filled.get(cell) ?? ""}
        onFocus={(event) => {
          setFocused(cell);
          if (!given.has(cell)) event.currentTarget.select();
        }}
        onKeyDown={(event) => onKeyDown(event, cell)}
        onInput={(event) => onInput(event.currentTarget, cell)}
      />
    );
  const across = [...Array(cols).keys()];
  return (
    <div class="puzzle">
      <div
        class="grid"
        role="group"
        aria-label="Puzzle"
        style={{ "--rows": rows, "--cols": cols, "--digits": String(squares.length).length }}
      >
        {[...Array(rows).keys()].flatMap((row) => [
          <span key={`rank ${row}`} aria-hidden="true">
            {rows - row}
          </span>,
          ...across.map((col) => square(row * cols + col)),
        ])}
        <span />
        {across.map((col) => (
          <span key={col} aria-hidden="true">
            {fileName(col)}
          </span>
        ))}
      </div>
    </div>
  );
}
