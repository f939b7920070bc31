// The board as something to click, paint on and walk over by keyboard.

import type { JSX, TargetedPointerEvent } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Layout, type Point } from "./layout";
import { MARGIN, paint, type Scene } from "./paint";
import { endOf, holesOf, nameOf, type Cell } from "./problem";

/** A phone refuses a canvas with longer sides than this, in pixels. */
const MAX_PIXELS = 4096;

/** The side of a cell in pixels: at most, and when the board is enlarged. */
const LARGEST = 88;
const ENLARGED = 32;

/** The pixels of the window's height that are left for what stands above and below the board. */
const SURROUND = 270;

/** The milliseconds for which an edit waits for its answer before it is painted without it. */
const PATIENCE = 30;

export const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Props {
  scene: Scene;
  /** Whether the scene will change again once a search has ended. */
  awaitsAnswer?: boolean;
  /** What pressing a square does, for those who cannot see the board. */
  purpose: string;
  onPress: (cell: Cell) => void;
  /** The mouse is dragged on over these cells, or Shift is held with an arrow key. */
  onDrag?: (cells: Cell[]) => void;
}

/** The room for the board. A new object comes when the colours change too, so that the board is painted again. */
function useRoom(frame: { current: HTMLElement | null }): { width: number; height: number } {
  const [room, setRoom] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const measure = () =>
      setRoom({ width: frame.current?.offsetWidth ?? 0, height: Math.max(innerHeight - SURROUND, 340) });
    const scheme = matchMedia("(prefers-color-scheme: dark)");
    scheme.addEventListener("change", measure);
    addEventListener("resize", measure);
    measure();
    return () => {
      scheme.removeEventListener("change", measure);
      removeEventListener("resize", measure);
    };
  }, [frame]);
  return room;
}

function describeCell({ problem, path, moves, obstruction, showsCounts }: Scene, cell: Cell): string {
  const [step, move] = [(path?.indexOf(cell) ?? -1) + 1, moves?.find((move) => move.cell === cell)];
  const facts = [
    holesOf(problem).has(cell) && "hole",
    endOf(problem, "start") === cell && "start",
    endOf(problem, "end") === cell && "end",
    step > 0 && `step ${step}`,
    move && (showsCounts ? `legal move with ${move.onward} onward` : "legal move"),
    obstruction?.groups.find((group) => group.cells.includes(cell))?.label,
  ];
  return [nameOf(problem, cell), ...facts.filter(Boolean)].join(", ");
}

export function Board({ scene, awaitsAnswer, purpose, onPress, onDrag }: Props): JSX.Element {
  const [frame, canvas, ring] = [
    useRef<HTMLDivElement>(null),
    useRef<HTMLCanvasElement>(null),
    useRef<HTMLDivElement>(null),
  ];
  const dragged = useRef<Point | undefined>(undefined);
  const [isEnlarged, setEnlarged] = useState(false);
  const [place, setCursor] = useState<Cell>();
  const layout = useMemo(() => new Layout(scene.problem), [scene.problem]);
  const cursor = place === undefined ? undefined : Math.min(place, layout.count - 1);

  const room = useRoom(frame);
  const fitted = Math.max(
    0,
    Math.min((room.width - MARGIN - 2) / layout.width, (room.height - MARGIN) / layout.height, LARGEST),
  );
  const enlarged = Math.min(ENLARGED, MAX_PIXELS / Math.max(layout.width, layout.height));
  const canEnlarge = enlarged > 1.25 * fitted;
  const unit = isEnlarged && canEnlarge ? enlarged : fitted;
  const [width, height] = [Math.ceil(layout.width * unit) + MARGIN, Math.ceil(layout.height * unit) + MARGIN];

  // An answer mostly comes within a frame or two of its edit, and painting the edit alone first would hold it up.
  const unpaintedSince = useRef<number | undefined>(undefined);
  useLayoutEffect(() => {
    function repaint(now: number): void {
      if (awaitsAnswer && now - (unpaintedSince.current ??= now) < PATIENCE) {
        request = requestAnimationFrame(repaint);
        return;
      }
      unpaintedSince.current = undefined;
      const pen = canvas.current?.getContext("2d");
      if (!pen || unit === 0) return;
      const ratio = Math.min(devicePixelRatio, MAX_PIXELS / Math.max(width, height));
      const size = { width: Math.round(width * ratio), height: Math.round(height * ratio) };
      if (pen.canvas.width === size.width && pen.canvas.height === size.height) pen.reset();
      else Object.assign(pen.canvas, size);
      pen.setTransform(ratio, 0, 0, ratio, Math.round(MARGIN * ratio), 0);
      paint(pen, layout, unit, scene);
    }
    let request = requestAnimationFrame(repaint);
    return () => cancelAnimationFrame(request);
  }, [layout, unit, room, scene]);
  useLayoutEffect(() => ring.current?.scrollIntoView({ block: "nearest", inline: "nearest" }), [cursor]);

  const pointOf = (event: MouseEvent): Point => [(event.offsetX - MARGIN) / unit, event.offsetY / unit];
  const press = (point: Point) => {
    const cell = layout.cellAt(point);
    if (cell !== undefined) onPress(cell);
  };

  // A finger presses when it lifts, so that it can scroll too. A mouse presses at once, and may go on to paint.
  function onPointerDown(event: TargetedPointerEvent<HTMLCanvasElement>): void {
    setCursor(undefined);
    if (event.pointerType === "touch" || event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    dragged.current = layout.cellAt(pointOf(event)) === undefined ? undefined : pointOf(event);
    press(pointOf(event));
  }

  function onPointerMove(event: PointerEvent): void {
    const [from, to] = [dragged.current, pointOf(event)];
    if (!from || !onDrag || layout.cellAt(from) === layout.cellAt(to)) return;
    dragged.current = to;
    const steps = Math.ceil(2 * Math.hypot(to[0] - from[0], to[1] - from[1]));
    const along = (share: number): Point => [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
    onDrag(Array.from({ length: steps }, (_, step) => layout.cellAt(along((step + 1) / steps)) ?? []).flat());
  }

  function onPointerUp(event: PointerEvent): void {
    dragged.current = undefined;
    if (event.pointerType === "touch") press(pointOf(event));
  }

  const home = scene.showsPiece ? (scene.path?.at(-1) ?? 0) : 0;
  function onKeyDown(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey || !(arrow || event.key === " " || event.key === "Enter"))
      return;
    event.preventDefault();
    if (cursor === undefined) return setCursor(home);
    if (!arrow) return onPress(cursor);
    setCursor(layout.beside(cursor, arrow));
    if (event.shiftKey) onDrag?.([layout.beside(cursor, arrow)]);
  }

  const [x, y] = layout.centre(cursor ?? 0);
  return (
    <div class="board" ref={frame}>
      <div class="scroller" style={unit === fitted ? {} : { maxHeight: `${room.height}px`, overflow: "auto" }}>
        <div class="sheet" style={{ width: `${width}px`, height: `${height}px` }}>
          <canvas
            ref={canvas}
            role="application"
            aria-label={`Board. The arrow keys move over it, and Space ${purpose}.`}
            tabIndex={0}
            onPointerDown={onPointerDown}
            onPointerMove={onPointerMove}
            onPointerUp={onPointerUp}
            onPointerCancel={() => (dragged.current = undefined)}
            onKeyDown={onKeyDown}
            onFocus={(event) => event.currentTarget.matches(":focus-visible") && setCursor(cursor ?? home)}
          />
          {cursor !== undefined && (
            <div
              ref={ring}
              class="cursor"
              style={{ left: `${MARGIN + (x - 0.5) * unit}px`, top: `${(y - 0.5) * unit}px`, width: `${unit}px` }}
            />
          )}
        </div>
      </div>
      {canEnlarge && (
        <button class="quiet" onClick={() => setEnlarged(!isEnlarged)}>
          {isEnlarged ? "Fit the board" : "Enlarge the board"}
        </button>
      )}
      <p class="unseen" aria-live="polite">
        {cursor !== undefined && describeCell(scene, cursor)}
      </p>
    </div>
  );
}
