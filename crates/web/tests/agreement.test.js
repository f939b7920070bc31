// The page against the program, on random problems. The program runs the command line that the page shows, and checks
// the page's tour or proof.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { board, link, seeded, startSite } from "./site.js";

const site = await startSite();
after(() => site.stop());

const below = seeded(20);
const pick = (items) => items[below(items.length)];
const shuffled = (items) =>
  items
    .map((item) => [below(1e9), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);
const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

function randomBoard() {
  const [layers, limit] = pick([
    [undefined, 4],
    [undefined, 4],
    [undefined, 12],
    [2 + below(2), 2],
  ]);
  const [rows, cols] = [3 + below(limit), 3 + below(limit)];
  const flat = upTo(rows).flatMap((row) => upTo(cols).map((col) => [row, col]));
  const [start, end, clue, ...rest] = shuffled(
    layers ? upTo(layers).flatMap((layer) => flat.map((at) => [layer, ...at])) : flat,
  );
  const isSmall = rest.length < 36;
  return board(rows, cols, {
    layers,
    piece: isSmall ? pick(["knight", "knight", "king", "wazir", "gnu", "0,1+2,2"]) : "knight",
    wrap: layers || !isSmall ? "none" : pick(["none", "none", "cols", "rows", "both", "moebius", "klein"]),
    closed: pick([false, true]),
    holes: rest.slice(0, below(5)),
    ...pick([
      {},
      {},
      { start },
      { start, end },
      isSmall && { clues: [[3, clue]], end },
      isSmall && { through: [start, clue, end] },
    ]),
  });
}

function randomGraph() {
  const [vertices, directed] = [4 + below(14), pick([false, true])];
  const pairs = upTo(vertices).flatMap((from) => upTo(vertices).map((to) => [from, to]));
  const edges = pairs.filter(([from, to]) => from !== to && below(vertices) < (directed ? 4 : 2));
  const graph = { vertices, directed, edges, fixed: edges.slice(0, pick([0, 0, 2])) };
  return { version: 1, closed: pick([false, true]), graph, start: pick([undefined, 2]) };
}

test("the page and the program agree", async () => {
  const user = await site.visit();
  const given = board(6, 6, {
    closed: true,
    given: [
      [
        [1, 1],
        [2, 3],
      ],
    ],
    holes: [
      [3, 3],
      [3, 4],
    ],
  });
  const problems = [given, ...Array.from({ length: 100 }, (_, index) => (index % 5 ? randomBoard() : randomGraph()))];
  const tally = { found: 0, none: 0 };
  for (const problem of problems) {
    const isTiny = (problem.layers ?? 1) * problem.rows * problem.cols <= 20;
    const method = pick([
      {},
      isTiny && { engine: "cp" },
      isTiny && { engine: "sat", encoding: pick(["step", "crt", "elimination"]) },
    ]);
    await user.page.goto(new URL(`?${tally.found + tally.none}${link({ problem, ...method })}`, user.page.url()).href);
    const verdict = await user.sees();
    const command = await user.page.locator("code").first().innerText();
    const context = `${command}\n${JSON.stringify(problem)}\n${verdict}`;
    if (!/^ktour solve \d/.test(command)) await user.download(/^Download /);

    const run = site.shell(`${command} --format json`);
    const [own, theirs] = [JSON.parse(await user.download("JSON")), JSON.parse(run.stdout)];
    assert.match(verdict, theirs.status === "found" ? /^An? \w+ tour/ : /^No /, context + run.stderr);
    assert.deepEqual([own.status, own.problem], [theirs.status, theirs.problem], context);
    if (own.status === "none") await user.download("Proof");
    const check = own.status === "none" ? await user.page.locator("code").last().innerText() : "ktour verify tour.json";
    assert.equal(site.shell(check).status, 0, `${check}\n${context}`);
    tally[own.status]++;
  }
  assert.ok(tally.found > 25 && tally.none > 25, JSON.stringify(tally));
});
