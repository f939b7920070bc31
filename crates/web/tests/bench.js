// Measures the page, and prints results/web.md.

import { readFileSync, readdirSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { SITE, board, link, seeded, startSite } from "./site.js";

const site = await startSite();
const below = seeded(1);

/** A board on which no two holes are near each other or the edge, and half of them are on each colour. */
function withHoles(side, share) {
  const spots = [];
  for (let row = 4; row < side - 3; row += 3) {
    for (let col = 4; col < side - 3; col += 3) spots.push({ at: [row, col], rank: below(1e9) });
  }
  spots.sort((a, b) => a.rank - b.rank);
  const ofColour = (colour) =>
    spots.filter(({ at }) => (at[0] + at[1]) % 2 === colour).slice(0, (share * side * side) / 2);
  return board(side, side, { holes: [...ofColour(0), ...ofColour(1)].map(({ at }) => at) });
}

/** The milliseconds from the `event` that `act` causes to the end of the frame that shows the new answer. */
async function latency(user, event, act) {
  await user.page.evaluate((event) => {
    window.latency = new Promise((resolve) => {
      const verdict = document.querySelector(".verdict");
      const watch = ({ timeStamp }) => {
        const observer = new MutationObserver(() => {
          if (verdict.ariaBusy === "true") return;
          observer.disconnect();
          requestAnimationFrame(() => {
            // Reading a pixel makes the browser finish painting the canvas.
            const probe = new OffscreenCanvas(1, 1).getContext("2d");
            probe.drawImage(document.querySelector("canvas"), 0, 0);
            probe.getImageData(0, 0, 1, 1);
            setTimeout(() => resolve(performance.now() - timeStamp));
          });
        });
        observer.observe(verdict, { attributeFilter: ["aria-busy"] });
      };
      addEventListener(event, watch, { once: true, capture: true });
    });
  }, event);
  await act();
  return user.page.evaluate(() => window.latency);
}

function row(name, times) {
  times.sort((a, b) => a - b);
  const at = (share) => `${Math.round(times[Math.ceil(share * times.length) - 1])} ms`;
  return `| ${name} | ${times.length} | ${at(0.5)} | ${at(0.95)} | ${at(1)} |`;
}

async function clicks() {
  const user = await site.visit(link({ problem: withHoles(30, 0.05) }));
  await user.sees();
  const times = { tour: [], none: [] };
  for (let turn = 0; turn < 100; turn++) {
    const point = await user.pointOf(String.fromCharCode(97 + below(26)) + (1 + below(30)), 30);
    // The second click takes the first back.
    for (let click = 0; click < 2; click++) {
      const time = await latency(user, "pointerdown", () => user.page.mouse.click(...point));
      times[/^No/.test(await user.sees(/tour/)) ? "none" : "tour"].push(time);
    }
  }
  await user.page.close();
  return [row("A click on 30×30 with 5% holes", [...times.tour, ...times.none]), times.tour.length];
}

/** Each run is the first large board of a fresh page. */
async function large(name, problem) {
  const times = [];
  for (let run = 0; run < 10; run++) {
    const user = await site.visit();
    await user.sees();
    times.push(
      await latency(user, "popstate", () => user.page.evaluate((hash) => (location.hash = hash), link({ problem }))),
    );
    await user.sees(/^An? \w+ tour of [\d,]{6}/);
    await user.page.close();
  }
  return row(name, times);
}

const size = readdirSync(SITE).reduce((sum, name) => sum + gzipSync(readFileSync(join(SITE, name))).length, 0);
const [clicked, tours] = await clicks();
console.log(`# The page

Made by \`scripts/web.sh bench\` on ${cpus()[0].model}, ${cpus().length} cores, in headless Chromium ${site.browser.version().split(".")[0]} without a GPU.

All its files together are ${(size / 1e6).toFixed(2)} MB gzipped.

A time runs from the click, or from following a link on the loaded page, to the end of the frame that shows the verified
answer. The clicks fall on random squares, and ${tours} of them leave a board that has a tour.

| What | Runs | Median | 95th percentile | Worst |
|---|--:|--:|--:|--:|
${clicked}
${await large("300×300, solved and drawn", board(300, 300))}
${await large("300×300 with 5% holes", withHoles(300, 0.05))}
${await large("1000×1000", board(1000, 1000))}`);
await site.stop();
