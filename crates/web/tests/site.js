// Serves the built page on loopback, and drives it in Chromium as a user would.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { deflateSync } from "node:zlib";
import esbuild from "esbuild";
import { chromium } from "playwright-core";

const ROOT = join(import.meta.dirname, "../../..");
const PROGRAM = resolve(ROOT, process.env.KTOUR ?? "target/debug/ktour");
export const SITE = join(ROOT, "target/site");
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

/** The room left of the board and below it, as in `page/paint.ts`. */
const MARGIN = 22;

function findChromium() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  return process.env.CHROMIUM ?? onPath.find(existsSync) ?? assert.fail("install chromium, or name it in $CHROMIUM");
}

export async function startSite() {
  const server = await esbuild.context({});
  const origin = `http://127.0.0.1:${(await server.serve({ host: "127.0.0.1", port: 0, servedir: SITE })).port}`;
  const args = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  const folder = mkdtempSync(join(tmpdir(), "ktour-page-"));
  /** Errors of the page, and requests that would leave the site. */
  const faults = [];
  return {
    browser,
    folder,
    async visit(hash = "", options = {}) {
      const context = await browser.newContext({ viewport: { width: 1280, height: 860 }, ...options });
      const page = await context.newPage();
      // No test is about speed, so a busy machine gets time.
      page.setDefaultTimeout(90_000);
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      context.on("request", (request) => new URL(request.url()).origin === origin || faults.push(request.url()));
      await page.goto(`${origin}/${hash}`);
      return new User(page, folder);
    },
    /** Runs the program in the folder that downloads go to. */
    shell(command) {
      const env = { ...process.env, PATH: dirname(PROGRAM) + delimiter + process.env.PATH };
      return spawnSync("sh", ["-c", command], { cwd: folder, env, encoding: "utf8" });
    },
    async stop() {
      await Promise.all([browser.close(), server.dispose()]);
      rmSync(folder, { recursive: true });
      assert.deepEqual(faults, []);
    },
  };
}

export function board(rows, cols, more = {}) {
  return { version: 1, rows, cols, piece: "knight", wrap: "none", closed: false, ...more };
}

/** A link in version 1 of the format, made without the page's own code. */
export function link(state) {
  const recipe = { side: 6, piece: "knight", level: "easy", usesBoard: false };
  const whole = {
    view: "solve",
    problem: board(8, 8),
    path: [],
    showsCounts: true,
    showsCompletable: true,
    recipe,
    ...state,
  };
  return `#v1.${deflateSync(JSON.stringify(whole)).toString("base64url")}`;
}

/** A seeded source of whole numbers below a bound, by Park and Miller's method. */
export function seeded(seed) {
  return (bound) => (seed = (seed * 48271) % 2147483647) % bound;
}

class User {
  constructor(page, folder) {
    this.page = page;
    this.folder = folder;
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  async type(label, text) {
    const field = this.page.getByLabel(label, { exact: true });
    await field.fill(String(text));
    await field.press("Enter");
  }

  choose(name, value) {
    return this.page.getByRole("combobox", { name }).selectOption(value);
  }

  /** Waits for the answer to the present question, which must match, and gives its words. */
  async sees(pattern = /./) {
    const verdict = this.page.locator('.verdict[aria-busy="false"] .words');
    await verdict.filter({ hasText: pattern }).waitFor();
    return verdict.innerText();
  }

  /** Where a square such as "b3" is on the screen, on a board of so many columns. */
  async pointOf(square, cols = 8) {
    const canvas = this.page.locator("canvas");
    await canvas.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await canvas.boundingBox();
    const [unit, col, rank] = [(width - MARGIN) / cols, square.charCodeAt(0) - 97, Number(square.slice(1))];
    return [x + MARGIN + (col + 0.5) * unit, y + height - MARGIN - (rank - 0.5) * unit];
  }

  async click(square, cols) {
    await this.page.mouse.click(...(await this.pointOf(square, cols)));
  }

  /** Saves the file that a button offers, and gives its content. */
  async download(name) {
    const started = Promise.all([this.page.waitForEvent("download"), this.button(name).click()]);
    const [download] = await started.catch(async () =>
      assert.fail(`no download: ${await this.page.innerText("main")}`),
    );
    const path = join(this.folder, download.suggestedFilename());
    await download.saveAs(path);
    return readFileSync(path);
  }

  /** Does something, and waits until the address has changed with it. */
  async changes(act) {
    const old = this.page.url();
    await act();
    await this.page.waitForURL((url) => url.href !== old);
  }

  /** Gives the dialog text, or a file as `{ name, buffer }`, for its "Board" and its "Tour". */
  async open(sources) {
    if (!(await this.page.getByRole("dialog").isVisible())) await this.button("Open…").click();
    for (const [label, source] of Object.entries(sources)) {
      if (typeof source === "string") await this.page.getByRole("textbox", { name: label }).fill(source);
      else await this.page.getByLabel(`${label} file`).setInputFiles({ mimeType: "text/plain", ...source });
    }
    await this.button("Open").click();
  }
}
