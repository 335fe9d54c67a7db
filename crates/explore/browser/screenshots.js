/** Writes a picture of each view in each theme to the folder named first; the second names an assembly. */

import { join } from "node:path";

import { choose, launch, serve, settled, visit } from "./explorer.js";

const [folder = ".", assembly] = process.argv.slice(2);
const browser = await launch();

/**
 * @param {string} address
 * @param {"light" | "dark"} colorScheme
 */
async function shootAll(address, colorScheme) {
  const page = await browser.newPage({ colorScheme, viewport: { width: 1366, height: 768 } });
  const shoot = (/** @type {string} */ view) => page.screenshot({ path: join(folder, `${view}-${colorScheme}.png`) });
  await visit(page, address);
  await page.locator("#il .row", { hasText: " add" }).first().hover();
  await shoot("csharp");

  await page.click("#step");
  for (let steps = 0; steps < 14; steps++) await page.click("#forward");
  await shoot("stepping");

  await choose(page, "rs");
  await shoot("rust");
  await page.click("[aria-controls=blocks]");
  await shoot("blocks");

  await choose(page, "il");
  await settled(page, () => page.fill("#editor textarea", "ldc.i4 6\nmul"));
  await shoot("error");

  if (!assembly) return;
  await page.setInputFiles("#file", assembly);
  await page.fill("#search", "BinarySearch");
  await page.locator("#tree button").nth(12).click();
  await page.waitForSelector("#graph svg");
  await shoot("assembly");
}

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  const server = await serve();
  await shootAll(server.address, colorScheme).finally(server.stop);
}
await browser.close();
