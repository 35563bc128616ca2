// Node's entry point, since its fetch cannot read a file.

import { readFile } from "node:fs/promises";
import { start as startFrom, type Luck, type Wasm } from "./index.js";

export * from "./index.js";

export async function start(wasm?: Wasm): Promise<Luck> {
  return startFrom(wasm ?? (await readFile(new URL("./luck.wasm", import.meta.url))));
}
