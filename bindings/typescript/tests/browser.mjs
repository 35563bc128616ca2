// Serves this folder on loopback, opens the example in Chromium, prints its log and writes its save.

import { spawn } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const reporter = `<script>
  const report = (body) => fetch("/report", { method: "POST", body: JSON.stringify(body) });
  onerror = (error) => report({ error });
  const [log, save] = document.querySelectorAll("pre");
  new MutationObserver(() => report({ log: log.textContent, save: save.textContent })).observe(save, { childList: true });
</script>`;

let settle;
const report = new Promise((resolve) => (settle = resolve));
const server = createServer(async (request, response) => {
  const { pathname } = new URL(request.url, "http://localhost");
  if (pathname === "/report") return settle(JSON.parse(await text(request))), response.end();
  if (pathname === "/") return response.setHeader("Content-Type", "text/html").end((await readFile("index.html")) + reporter);
  if (pathname.endsWith(".js")) response.setHeader("Content-Type", "text/javascript");
  response.end(await readFile("." + pathname).catch(() => void (response.statusCode = 404)));
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));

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
