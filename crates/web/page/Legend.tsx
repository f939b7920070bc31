// What the marks of an obstruction mean.

import type { JSX } from "preact";
import { markOf } from "./glyphs";
import type { Obstruction } from "./protocol";

export function Legend({ groups, forced, within }: Obstruction): JSX.Element {
  const line = "M3 17L21 7";
  const keys = [
    ...groups.map(({ label, cells }, index) => ({ ...markOf(index), label: `${label} (${cells.length})` })),
    ...(forced.length > 0 ? [{ path: line, colour: "--ink", label: "forced move" }] : []),
    ...(within.length > 0 ? [{ path: line, colour: "--mark-2", label: "move within a part that is cut off" }] : []),
  ];
  return (
    <ul class="legend" aria-label="Legend">
      {keys.map(({ path, colour, label }) => (
        <li key={label}>
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d={path} style={{ stroke: `var(${colour})` }} />
          </svg>
          {label}
        </li>
      ))}
    </ul>
  );
}
