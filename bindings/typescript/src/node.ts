// Node's entry point, since its fetch cannot read a file.

import { readFile } from "node:fs/promises";
import { start as startFrom, type Luck, type Wasm } from "./index.js";

export * from "./index.js";

export async function start(wasm: Wasm = new URL("./luck.wasm", import.meta.url)): Promise<Luck> {
  if (typeof wasm !== "string" && !(wasm instanceof URL)) return startFrom(wasm);
  const address = String(wasm);
  if (/^(https?|data|blob):/i.test(address)) return startFrom(address);
  return startFrom(await readFile(/^file:/i.test(address) ? new URL(address) : wasm));
}
