// The page from end to end.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { PHONE, board, link, startSite } from "./site.js";

const site = await startSite();
after(() => site.stop());

const answerOf = async (user) => JSON.parse(await user.download("JSON"));
const pixels = (user) =>
  user.page.locator("canvas").evaluate((canvas) => new Promise(requestAnimationFrame).then(() => canvas.toDataURL()));

test("Solve follows each edit, and the program accepts what it gives", async () => {
  const user = await site.visit();
  await user.sees(/tour of 64 squares/);
  await user.page.getByLabel("Closed tour").check();
  await user.click("d4");
  await user.sees(/No closed tour/);
  await user.download("Proof");
  await user.download("Download board.txt");
  assert.equal(site.shell("ktour check why.proof --strict --board board.txt --closed").status, 0);

  await user.click("e4");
  await user.page.getByLabel("Start", { exact: true }).check();
  await user.click("a1");
  await user.sees(/A closed tour of 62 squares/);
  const { problem, tour } = await answerOf(user);
  assert.deepEqual([problem.holes, problem.start, tour[0]].flat(2), [5, 4, 5, 5, 8, 1, 8, 1]);
  assert.equal(site.shell("ktour verify tour.json --closed --start a1").status, 0);
  assert.match(String(await user.download("SVG")), /^<svg/);
  assert.equal((await user.download("PNG")).toString("latin1", 1, 4), "PNG");
  await user.download("DIMACS");
  assert.equal(site.shell("cadical -q tour.cnf > model; ktour decode tour.cnf model").status, 0);
});

test("a drag paints holes, and the settings reach the solver", async () => {
  const user = await site.visit();
  await user.choose("Piece", "king");
  await user.page.mouse.move(...(await user.pointOf("a4")));
  await user.page.mouse.down();
  await user.page.mouse.move(...(await user.pointOf("h4")));
  await user.page.mouse.up();
  await user.sees(/No tour/);
  await user.page.getByRole("list", { name: "Legend" }).getByText("cut off").waitFor();
  await user.choose("Wrapping", "rows");
  await user.sees(/tour of 56 squares/);
  await user.type("Columns", 5);
  await user.sees(/tour of 35 squares/);
  await user.click("a1", 5);
  await user.sees(/tour of 34 squares/);
  await user.button("Undo").click();
  await user.sees(/tour of 35 squares/);
  await user.type("Rows", 4);
  await user.sees(/tour of 15 squares/);
  assert.equal(String(await user.download("Download board.txt")), "#####\n.....\n.....\n.....\n");
  await user.type("Rows", 0);
  await user.page.getByText("Give 1 to 1000.").waitFor();
  await user.choose("SAT encoding", "crt");
  await user.sees(/Found by sat/);
  assert.match(await user.page.getByLabel("Statistics").innerText(), /Clauses\s+[1-9][^]*Conflicts/);
});

test("a tour can be stepped through and played", async () => {
  const user = await site.visit(link({ problem: board(3, 4) }));
  await user.sees(/12 squares/);
  const whole = await pixels(user);
  await user.button("First").click();
  await user.button("Forward").click();
  await user.page.getByText("2 / 12", { exact: true }).waitFor();
  assert.notEqual(await pixels(user), whole);
  await user.button("Play").last().click();
  await user.page.getByText("12 / 12").waitFor();
  assert.equal(await pixels(user), whole);
});

test("a long search shows its progress, and can be cancelled or replaced", async () => {
  const user = await site.visit(link({ problem: board(14, 14), engine: "sat", encoding: "textbook" }));
  await user.page.getByText(/[1-9][\d,]* conflicts/).waitFor();
  await user.button("Cancel").click();
  await user.sees(/Cancelled/);
  await user.button("Try again").click();
  await user.page.getByRole("progressbar").waitFor();
  await user.choose("Engine", "auto");
  await user.sees(/tour of 196 squares/);
});

test("an old answer does not come back during a slow search, nor a file's verdict after an edit", async () => {
  const user = await site.visit(link({ problem: board(14, 14) }));
  await user.sees(/196 squares/);
  await user.choose("SAT encoding", "textbook");
  await user.page.getByRole("progressbar").waitFor();
  await user.page.getByLabel("Closed tour").evaluate((option) => option.click());
  assert.doesNotMatch(await user.page.locator(".verdict").innerText(), /196/);
  await user.open({ Tour: "1 4 7 10\n12 9 2 5\n3 6 11 8\n" });
  await user.page.getByText("valid: an open tour").waitFor();
  await user.click("b2", 4);
  await user.sees(/No tour/);
  assert.equal(await user.page.getByText("valid: an open tour").count(), 0);
  await user.page.waitForFunction(() => history.length === 4);
  await user.page.goBack();
  await user.sees(/Read from a file/);
});

test("Play shows the legal moves, the way back, a hint and the rest", async () => {
  const user = await site.visit(link({ view: "play", problem: board(5, 5) }));
  await user.sees(/Choose a first square/);
  await user.click("b1", 5);
  await user.sees(/cannot be finished/);
  await user.button("Start again").click();
  await user.sees(/Choose a first square/);
  await user.click("a1", 5);
  await user.sees(/24 squares to go/);
  const moves = user.page.getByRole("group", { name: "Legal moves" }).getByRole("button");
  assert.deepEqual((await moves.allInnerTexts()).sort(), ["b3 5", "c2 5"]);
  await user.click("a2", 5);
  await user.sees(/a2 is no move from a1/);
  for (const [square, verdict] of [
    ["b3", /23 squares/],
    ["d4", /22 squares/],
    ["c2", /cannot/],
  ]) {
    await user.click(square, 5);
    await user.sees(verdict);
  }
  // The program is the judge of how far to go back.
  const kept = JSON.parse(site.shell("ktour solve 5 --begin 'a1 b3 d4 c2' --format json").stdout).completable;
  await user.button(new RegExp(`Go back ${4 - kept} move`)).click();
  await user.sees(new RegExp(`${25 - kept} squares to go`));
  await user.button("Hint").click();
  await user.button("Move there").click();
  await user.sees(new RegExp(`${24 - kept} squares to go`));
  await user.button("Undo").click();
  await user.sees(new RegExp(`${25 - kept} squares to go`));
  await user.button("Show the rest").click();
  await user.sees(/Tour complete/);
});

test("a puzzle is made, filled in, checked, hinted at and printed", async () => {
  const user = await site.visit(link({ view: "puzzles" }));
  await user.sees(/Easy puzzle.*1 to 36/);
  await user.type("Size", 5);
  await user.choose("Kind", "king");
  await user.choose("Level", "medium");
  await user.button("Make a puzzle").click();
  await user.sees(/Medium puzzle.*1 to 25/);
  await user.download("The grid as text");
  assert.match(site.shell("ktour count puzzle.txt").stdout, /^1 tour/);
  const solution = site.shell("ktour solve puzzle.txt --format algebraic").stdout.trim().split(/\s+/);
  const field = (square) => user.page.getByLabel(square, { exact: true });
  const free = [];
  for (const square of solution) if (await field(square).isEditable()) free.push(square);

  await field(free[0]).fill(String(solution.indexOf(free[1]) + 1));
  await user.button("Check").click();
  await user.sees(new RegExp(`1 number is wrong.*${free[0]}`));
  await field(free[0]).fill("");
  await user.button("Hint").click();
  await user.sees(/Hint.*\d/);
  await user.button("Fill it in").click();
  await user.button("Check").click();
  await user.sees(new RegExp(`No mistakes so far.*${free.length - 1} square`));

  writeFileSync(join(site.folder, "printed.pdf"), await user.page.pdf());
  const printed = site.shell("pdftotext printed.pdf -").stdout;
  assert.match(printed, /Medium puzzle\s+Fill in 1 to 25/);
  assert.doesNotMatch(printed, /Make a puzzle|\f./);
  for (const square of free) await field(square).fill(String(solution.indexOf(square) + 1));
  await user.sees(/Solved/);
  await user.open({ Board: "1 . . .\n. . . .\n. . . 12\n" });
  await user.sees(/^Puzzle.*1 to 12/);
});

test("a shared link and a reload lose nothing", async () => {
  const user = await site.visit("", { permissions: ["clipboard-read", "clipboard-write"] });
  await user.changes(() => user.click("h8"));
  await user.changes(() => user.button("Puzzles").click());
  await user.sees(/Easy puzzle/);
  await user.page.locator(".grid input:not([readonly])").first().fill("17");
  const grid = (user) => user.page.locator(".grid input").evaluateAll((fields) => fields.map((field) => field.value));
  const filled = await grid(user);
  await user.button("Play").click();
  await user.sees(/Choose/);
  await user.click("a2");
  await user.sees(/62 squares to go/);
  await user.button("Copy link").click();
  await user.button("Copied").waitFor();
  const shared = await user.page.evaluate(() => navigator.clipboard.readText());
  await user.page.waitForURL(shared);
  await user.page.reload();
  for (const visitor of [user, await site.visit(new URL(shared).hash)]) {
    await visitor.sees(/62 squares to go/);
    await visitor.button("Puzzles").click();
    await visitor.sees(/Easy puzzle/);
    assert.deepEqual(await grid(visitor), filled);
  }
});

test("a damaged link gets a clear message, and never another board", async () => {
  const good = link({ problem: board(5, 6) });
  const changed = good.slice(0, 40) + (good[40] === "A" ? "B" : "A") + good.slice(41);
  const damaged = [good.slice(0, -3), changed, "#hello", link({ path: "a1" }), link({ problem: board(1e6, 1e6) })];
  for (const [hash, message] of [
    ...damaged.map((hash) => [hash, /damaged/]),
    [good.replace("v1", "v2"), /later version/],
  ]) {
    const user = await site.visit(hash);
    assert.match(await user.page.getByRole("alert").innerText(), message);
    await user.page.close();
  }
  await (await site.visit(link({ problem: board(5, 5, { piece: "dragon" }) }))).sees(/cannot be done.*dragon/);
  await (await site.visit(link({ problem: board(1, 3), tour: [0, 1, 2] }))).sees(/cannot be done/);
  await (await site.visit(link({ view: "play", path: [0, 1] }))).sees(/cannot be done/);
});

test("files are read as the program reads them, with its messages", async () => {
  const user = await site.visit();
  const refusal = () => user.page.getByRole("dialog").getByRole("alert").innerText();
  writeFileSync(join(site.folder, "Board"), "....\n.x..\n....\n");
  await user.open({ Board: "....\n.x..\n....\n" });
  assert.equal(`error: ${await refusal()}\n`, site.shell("ktour solve Board").stderr);
  await user.page.getByLabel("--hole").fill("x");
  await user.open({});
  await user.page.getByRole("button", { name: "Download board.txt" }).waitFor();
  assert.equal(String(await user.download("Download board.txt")), "....\n.#..\n....\n");

  const wide = Buffer.from("\ufeff.....\r\n.....\r\n.....\r\n.....\r\n.....\r\n", "utf16le");
  await user.open({ Board: { name: "map.txt.gz", buffer: gzipSync(wide) } });
  await user.sees(/25 squares/);

  const tour = site.shell("ktour solve 6 --seed 5 --format algebraic").stdout;
  await user.open({ Tour: tour });
  await user.sees(/36 squares.*Read from a file/);
  await user.download("JSON");
  assert.match(site.shell("ktour verify tour.json").stdout, /^valid/);

  writeFileSync(join(site.folder, "bad.txt"), "a1 b3 b4\n");
  await user.open({ Board: "8", Tour: "a1 b3 b4\n" });
  assert.equal(`${await refusal()}\n`, site.shell("ktour verify bad.txt --board 8").stdout);
  await user.page.locator("details").evaluate((details) => (details.open = true));
  await user.page.getByLabel("--partial").check();
  await user.open({ Tour: "a1 b3 c5" });
  await user.sees(/61 squares to go/);
});

test("the names in a graph stay text, on the page and in the command", async () => {
  const names = ["<img src=x onerror=alert(1)>", "$(touch hacked) 'it's", "-c"];
  const user = await site.visit();
  await user.open({
    Board: JSON.stringify({
      nodes: names.map((id) => ({ id })),
      links: [0, 1].map((at) => ({ source: names[at], target: names[at + 1] })),
    }),
  });
  await user.sees(/3 vertices/);
  for (const [start, status] of [
    [names[2], 0],
    [names[1], 1],
    [names[0], 0],
  ]) {
    await user.changes(() => user.type("Start", start));
    await user.sees(status ? /No tour/ : /3 vertices/);
    await user.download("Download graph.json");
    assert.equal(site.shell(await user.page.locator("code").first().innerText()).status, status);
  }
  assert.equal(await user.page.locator(".names").innerText(), names.join(" → "));
  assert.equal(await user.page.locator("img").count(), 1);
  assert.notEqual(site.shell("test -e hacked").status, 0);
});

test("the board works by keyboard", async () => {
  const user = await site.visit();
  await user.sees(/64 squares/);
  for (let presses = 0; presses < 6; presses++) await user.page.keyboard.press("Tab");
  for (const key of ["ArrowDown", "ArrowRight", "Space", "Shift+ArrowRight"]) await user.page.keyboard.press(key);
  await user.page.getByText("c7, hole").waitFor();
  await user.sees(/62 squares/);
  await user.button("Play").first().press("Enter");
  await user.sees(/Choose/);
  await user.page.locator("canvas").focus();
  await user.page.keyboard.press("Enter");
  await user.sees(/61 squares to go/);
  await user.page.keyboard.press("Control+z");
  await user.sees(/Choose/);
});

test("every view works by touch at a phone's width, and follows the colour scheme", async () => {
  const user = await site.visit("", PHONE);
  await user.sees(/64 squares/);
  await user.page.touchscreen.tap(...(await user.pointOf("h8")));
  await user.sees(/63 squares/);
  const light = await pixels(user);
  await user.page.emulateMedia({ colorScheme: "dark" });
  await user.page.waitForFunction((light) => document.querySelector("canvas").toDataURL() !== light, light);
  for (const [view, verdict] of [
    ["Play", /Choose/],
    ["Puzzles", /Easy/],
    ["Solve", /63/],
  ]) {
    await user.page.getByRole("navigation").getByText(view).tap();
    await user.sees(verdict);
    assert.ok((await user.page.evaluate(() => document.documentElement.scrollWidth)) <= PHONE.viewport.width);
  }
});
