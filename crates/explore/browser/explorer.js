/** Starts `ilkit explore` and a headless Chromium on its page. `ILKIT` names the binary. */

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chromium } from "playwright-core";

/** @import { Page } from "playwright-core" */

export const ILKIT = process.env.ILKIT ?? "ilkit";

/** @param {string[]} args */
export async function serve(...args) {
  const server = spawn(ILKIT, ["explore", "--no-browser", ...args], { stdio: ["ignore", "pipe", "inherit"] });
  const [said] = await once(server.stdout, "data");
  const [address] = String(said).match(/http\S+/) ?? [];
  if (!address) throw new Error(`no address in: ${said}`);
  return { address, stop: () => server.kill() };
}

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Does something, and waits until the panes show the editor's text.
 * @param {Page} page
 * @param {() => Promise<unknown>} action
 */
export async function settled(page, action) {
  await action();
  await page.waitForSelector("main:not([aria-busy])");
}

/**
 * @param {Page} page
 * @param {string} text
 */
export function type(page, text) {
  return settled(page, () => page.fill("#editor textarea", text));
}

/**
 * @param {Page} page
 * @param {string} language
 */
export function choose(page, language) {
  return settled(page, () => page.click(`#languages [value=${language}]`));
}

/**
 * @param {Page} page
 * @param {string} address
 */
export async function visit(page, address) {
  await page.goto(address);
  await page.waitForSelector("#graph svg, #tree details");
}
