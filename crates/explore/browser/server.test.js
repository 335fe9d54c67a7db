/** Whom the server answers. Every request goes to its own port, whatever the headers claim. */

import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { after, test } from "node:test";

import { serve } from "./explorer.js";

const server = await serve();
const { port, pathname, origin } = new URL(server.address);
after(server.stop);

/**
 * @param {string} path
 * @param {Record<string, string>} headers
 */
async function statusOf(path, headers = {}, method = "POST") {
  const [response] = await once(request({ host: "127.0.0.1", port, path, method, headers }).end(), "response");
  response.resume();
  return response.statusCode;
}

test("its own page is answered", async () => {
  assert.equal(await statusOf(`${pathname}api/start`, { origin }), 200);
});

test("a request with no token, or a wrong one, is refused", async () => {
  assert.equal(await statusOf("/api/start"), 403);
  assert.equal(await statusOf(`/${"0".repeat(32)}/api/start`), 403);
});

test("a foreign Host or Origin is refused", async () => {
  assert.equal(await statusOf(`${pathname}api/start`, { host: `elsewhere.test:${port}` }), 403);
  assert.equal(await statusOf(`${pathname}api/start`, { origin: "http://elsewhere.test" }), 403);
});

test("no file is served from disk", async () => {
  assert.equal(await statusOf(`${pathname}package.json`, {}, "GET"), 404);
  assert.equal(await statusOf(`${pathname}../package.json`, {}, "GET"), 404);
});
