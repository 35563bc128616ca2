// Serves this folder on loopback, opens the example in Chromium, prints its log and writes its save.
// With "vite" after the browser's path, the server is Vite's.

import { spawn } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { serveWithVite } from "./vite.mjs";

const reporter = `<script>
  const report = (body) => fetch("/report", { method: "POST", body: JSON.stringify(body) });
  onerror = (error) => report({ error });
  const [log, save] = document.querySelectorAll("pre");
  new MutationObserver(() => report({ log: log.textContent, save: save.textContent })).observe(save, { childList: true });
</script>`;

let settle;
const report = new Promise((resolve) => (settle = resolve));
const receive = async (request, response) => (settle(JSON.parse(await text(request))), response.end());

async function serveFiles() {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    if (pathname === "/report") return receive(request, response);
    if (pathname === "/") return response.setHeader("Content-Type", "text/html").end((await readFile("index.html")) + reporter);
    if (pathname.endsWith(".js")) response.setHeader("Content-Type", "text/javascript");
    response.end(await readFile("." + pathname).catch(() => void (response.statusCode = 404)));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return server;
}
const server = await (process.argv[3] === "vite" ? serveWithVite(reporter, "/report", receive) : serveFiles());

const browser = spawn(process.argv[2], [
  "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
  "--disable-component-update", "--disable-sync", `--user-data-dir=${process.cwd()}/profile`,
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  "--remote-debugging-pipe", `http://127.0.0.1:${server.address().port}/`,
], { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
const closed = new Promise((resolve) => browser.on("close", resolve)).then(() => settle({ error: "Chromium ended early" }));
setTimeout(settle, 120_000, { error: "the page did not finish" }).unref();

const { error, log, save } = await report;
browser.stdio[3].end(JSON.stringify({ id: 1, method: "Browser.close" }) + "\0");
browser.stdio[4].resume();
await closed;
server.close();
if (error) throw new Error(error);
process.stdout.write(log);
await writeFile("actor.save", save);
