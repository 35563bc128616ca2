import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { start } from "@luck-engine/luck";

// A path is not a URL: none of these characters may be decoded, or end it.
const path = "my engine #1 100%.wasm";
copyFileSync("node_modules/@luck-engine/luck/lib/luck.wasm", path);

async function adds(wasm) {
  const hero = (await start(wasm)).parse("a.luck", "rule add(a, b) = a + b").newActor(1);
  assert.equal(hero.roll("add", 3, 4), 7);
}

test("Node starts from a path, a file URL or bytes", async () => {
  const url = pathToFileURL(path);
  for (const wasm of [path, resolve(path), url, url.href, readFileSync(path)]) await adds(wasm);
  await assert.rejects(start("missing.wasm"), /ENOENT.*missing\.wasm/);
});

test("an address is fetched, and a page in its place is named", async (t) => {
  const server = createServer((request, response) => {
    response.end(request.url === "/luck.wasm" ? readFileSync(path) : "<!doctype html>");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  const origin = `http://127.0.0.1:${server.address().port}`;
  await adds(`${origin}/luck.wasm`);
  await assert.rejects(start(new URL("/moved.wasm", origin)), /moved\.wasm is not WebAssembly/);
});

test("a long text leaves nothing behind for the next call", async () => {
  const hero = (await start()).parse("a.luck", "stat luck = 0\nrule echo(thing = { a: 0, b: 0 }) = thing").newActor(1);
  for (const use of [() => hero.set("luck", 5), () => hero.roll("echo", { a: 1, b: 2 })]) {
    hero.odds(`d6${" + luck".repeat(50)}`);
    assert.doesNotThrow(use);
  }
});
