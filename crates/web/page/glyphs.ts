// The shapes that the canvas and the page share, as SVG paths in a square of side 24.

export const KNIGHT =
  "M6.5 21.5h13c.3-5.2.6-9.4-1.7-12.9-1.3-2-3.3-3.3-5.8-3.7L11.3 2 9.2 4.6 7.4 3.2l-.3 3.2C5.9 8.3 4.7 10.4 3.3 12.8c-.3.6-.1 1.2.3 1.6l1.1.9c.5.3 1 .3 1.4-.1l1.5-1.5c1.5-.1 2.8-.7 3.7-1.8.4 3.5-4.8 4.9-4.8 9.6z";

/** The marks of an obstruction's groups, in order. They differ in shape as well as in colour. */
export const MARKS = [
  { path: "M7 7l10 10M17 7L7 17", colour: "--mark-1" },
  { path: "M12 6a6 6 0 1 0 .01 0z", colour: "--mark-2" },
  { path: "M12 6l6.5 11h-13z", colour: "--mark-3" },
  { path: "M12 5l7 7-7 7-7-7z", colour: "--mark-4" },
] as const;

export function markOf(group: number): (typeof MARKS)[number] {
  return MARKS[group % MARKS.length] ?? MARKS[0];
}
