/** Times a keystroke in each 200-line program that is named, or the opening of each assembly. */

import { readFileSync } from "node:fs";
import { basename, extname } from "node:path";

import { choose, launch, serve, type, visit } from "./explorer.js";

const ROUNDS = 21;
const browser = await launch();

/** @param {number[]} times */
const median = (times) => times.sort((a, b) => a - b)[times.length >> 1]?.toFixed(1);

/**
 * In the page: from the edit until every pane is rebuilt and laid out.
 * @param {number} round
 */
async function keystroke(round) {
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const area = /** @type {HTMLTextAreaElement} */ (document.querySelector("#editor textarea"));
  const digit = area.value.search(/7\d77/) + 1;
  area.focus();
  area.setSelectionRange(digit, digit + 1);
  await new Promise((resolve) => setTimeout(resolve, 100));
  const start = performance.now();
  const analysed = new Promise((resolve) => main.addEventListener("analysed", resolve, { once: true }));
  document.execCommand("insertText", false, `${round % 10}`);
  await analysed;
  main.getBoundingClientRect();
  return main.classList.contains("stale") ? NaN : performance.now() - start;
}

/** @param {string} file It must have the number 7777 in it, which is what is edited. */
async function timeKeystrokes(file) {
  const [server, page, times] = [await serve(), await browser.newPage(), /** @type {number[]} */ ([])];
  await visit(page, server.address);
  await choose(page, extname(file).slice(1));
  await type(page, readFileSync(file, "utf8"));
  for (let round = 0; round < ROUNDS; round++) times.push(await page.evaluate(keystroke, round));
  server.stop();
  return `a keystroke in ${basename(file)}: ${median(times)} ms`;
}

/** @param {string} file */
async function timeOpening(file) {
  const times = [];
  for (let round = 0; round < ROUNDS / 3; round++) {
    const [page, start] = [await browser.newPage(), performance.now()];
    const server = await serve(file);
    await visit(page, server.address);
    times.push(performance.now() - start);
    await page.close();
    server.stop();
  }
  return `from the command to the tree of ${basename(file)}: ${median(times)} ms`;
}

for (const file of process.argv.slice(2)) console.log(await (file.endsWith(".dll") ? timeOpening : timeKeystrokes)(file));
await browser.close();
