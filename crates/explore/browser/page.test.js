/** The page, used as a person uses it. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, beforeEach, test } from "node:test";

import { ILKIT, choose, launch, serve, settled, type, visit } from "./explorer.js";

const browser = await launch();
const folder = mkdtempSync(join(tmpdir(), "ilkit-"));
/** @type {import("playwright-core").Page} */
let page;
/** @type {Awaited<ReturnType<typeof serve>>} */
let server;
/** Script errors, and requests to anywhere but the server. @type {string[]} */
let faults;

beforeEach(async () => {
  [server, page, faults] = [await serve(), await browser.newPage(), []];
  page.setDefaultTimeout(15_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(server.address) || faults.push(request.url()));
  await visit(page, server.address);
});

afterEach(async () => {
  await page.close();
  server.stop();
  assert.deepEqual(faults, []);
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * Waits until an element has this text in it.
 * @param {string} selector
 * @param {string} text
 */
const shows = (selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();

const PROGRAMS = [
  { language: "cs", text: "int six = 6;\nConsole.WriteLine(six * 7);", fault: ["six *", "sax *"], raised: "Console.WriteLine" },
  { language: "il", text: "ldc.i4 6\nldc.i4 7 mul\ncall void [mscorlib]System.Console::WriteLine(int32)", fault: ["mul", "mull"], raised: "Console.WriteLine" },
  { language: "rs", text: 'fn main() { let six = 6;\nprintln!("{}", six * 7); }', fault: ["six *", "sax *"], raised: "println!" },
  {
    language: "dtr",
    text: '{ id: 1, instruction: multiply, input: (6, 7), assign: n, scope: 0 }\n{ id: 2, instruction: print, input: ("{}", n), scope: 0 }',
    fault: ["print", "prant"],
    raised: "println!",
  },
];

for (const { language, text, fault: [right = "", wrong = ""], raised } of PROGRAMS) {
  test(`${language}: an error is shown at its line, and the mended program runs and steps`, async () => {
    await choose(page, language);
    await type(page, text.replace(right, wrong));
    await shows("#problems", "line 2");

    await type(page, text);
    assert.equal(await page.locator("#problems .error").count(), 0);
    await shows("#raised", raised);
    await page.click("[aria-controls=il]");
    await shows("#il", "ldc.i4");
    await page.click("#run");
    await shows("#output", "42");

    await page.click("#step");
    await shows("#count", "0 /");
    assert.equal(await page.textContent("#output"), "");
    await page.click("#to-end");
    await shows("#output", "42");

    let requests = 0;
    page.on("request", (request) => (requests += Number(/run|record/.test(request.url()))));
    await page.keyboard.press("Home");
    await page.keyboard.press("ArrowRight");
    await shows("#count", "1 /");
    assert.deepEqual([await page.textContent("#output"), requests], ["", 0]);
  });
}

test("stepping shows the typed stack", async () => {
  await choose(page, "il");
  await type(page, "ldc.i4 6\nconv.r8");
  await page.click("#step");
  await page.click("#forward");
  await shows("#stack", "int32");
  await page.click("#forward");
  await shows("#stack", "float");
});

test("pointing at an instruction explains it", async () => {
  await type(page, "int n = args.Length;\nreturn n * n;");
  await page.locator("#il .row", { hasText: "mul" }).hover();
  await shows("#explanation", "product");
});

test("editing a block's inputs rewrites the Rust", async () => {
  await choose(page, "rs");
  await type(page, 'fn main() {\n    let limit = 31;\n    println!("{}", limit);\n}');
  await page.click("[aria-controls=blocks]");
  const input = page.locator("#blocks input").first();
  await input.fill((await input.inputValue()).replace("31", "47"));
  await settled(page, () => input.press("Enter"));
  await shows("#editor .painted", "limit = 47");
});

test("an assembly opens as a tree whose methods can be found", async () => {
  const source = join(folder, "shapes.cs");
  writeFileSync(source, "public class Square { public int Area(int side) => side * side; public int Area() => 1; }");
  execFileSync(ILKIT, ["compile", source]);
  await page.setInputFiles("#file", join(folder, "shapes.dll"));
  await page.fill("#search", "area");
  await page.locator("#tree button", { hasText: "int32" }).first().click();
  await shows("#il", "mul");
  await shows("#raised", "side * side");
  await shows("#graph svg", "mul");
  assert.doesNotMatch((await page.textContent("#raised")) ?? "", /Area\(\)/);

  await choose(page, "cs");
  await page.reload();
  await page.waitForSelector("#languages [value=assembly]");
  assert(await page.isVisible("#editor"));
});

test("markup in names and strings stays text", async () => {
  const markup = "<img src=x onerror=alert(1)></text><script>";
  await choose(page, "il");
  await type(page, `.method static void '${markup}'() { .entrypoint .locals init (string '${markup}')
    ldstr "${markup}" dup stloc.0 call void [mscorlib]System.Console::WriteLine(string) ret }`);
  await shows("#raised", markup);
  await page.click("#step");
  await page.click("#to-end");
  await page.click("#back");
  for (const pane of ["#il", "#functions", "#output", "#variables", "#calls"]) await shows(pane, markup);
  await shows("#graph", "<img src=x");
  await type(page, `'${markup}'`);
  await shows("#problems", "line 1");
  assert.equal(await page.locator("main img, main script").count(), 0);
});

test("a reload loses nothing, and a link restores what was typed", async () => {
  await type(page, 'Console.WriteLine("kept ✓");');
  await page.reload();
  await shows("#editor .painted", "kept ✓");

  await page.waitForFunction(() => location.hash === sessionStorage.hash);
  const other = await browser.newPage();
  await visit(other, page.url());
  assert.match(await other.inputValue("#editor textarea"), /kept ✓/);
  await other.close();
});

test("a program that never ends is stopped, and the page goes on", async () => {
  await type(page, 'while (true) Console.WriteLine("again");');
  await page.click("#run");
  await shows("#ending", "stopped");
  await type(page, 'Console.WriteLine("once");');
  await page.click("#run");
  await shows("#output", "once");
});
