// Prints the licence and the notices of each crate and npm package that the page includes.

import { execSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";

const TARGET = "wasm32-unknown-unknown";
const cargo = (args) => execSync(`cargo ${args} --locked`, { encoding: "utf8", maxBuffer: Infinity });
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

const tree = cargo(`tree --package ktour-web --target ${TARGET} --edges normal,no-proc-macro --prefix none`);
const used = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
const crates = JSON.parse(cargo(`metadata --format-version 1 --filter-platform ${TARGET}`))
  .packages.filter(({ name, version }) => used.has(`${name} v${version}`))
  .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
const modules = Object.keys(readJson("package.json").dependencies)
  .map((name) => join("node_modules", name))
  .map((folder) => ({ ...readJson(join(folder, "package.json")), folder }));

console.log("The page includes these parts. Their source is published under the same names, as crates or on npm.\n");
const holders = new Map();
for (const { name, version, license, authors = [], folder } of [...crates, ...modules]) {
  console.log(`${name} ${version}: ${license}${authors.length > 0 ? `, by ${authors.join(", ")}` : ""}`);
  for (const file of readdirSync(folder).filter((file) => /^(licen[sc]e|copy|notice)/i.test(file))) {
    const text = readFileSync(join(folder, file), "utf8").trim();
    holders.set(text, [...(holders.get(text) ?? []), name]);
  }
}
for (const [text, names] of holders) console.log(`\n${"=".repeat(80)}\n${names.join(", ")}\n\n${text}`);
