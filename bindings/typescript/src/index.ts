import { Engine } from "./engine.js";
import { asText } from "./memory.js";
import { Pack } from "./pack.js";
import { seedBits } from "./seed.js";
import type { Seed } from "./types.js";

export type { Actor } from "./actor.js";
export type { Pack } from "./pack.js";
export * from "./types.js";

/** A running engine. One serves any number of packs, on the thread that started it. */
export interface Luck {
  /** Loads a pack that needs no other file. Errors call it by that name. */
  parse(name: string, text: string | Uint8Array): Pack;
  /** Loads the pack at a path. The files, by their paths, are that pack, what it includes, and its CSV tables. */
  load(path: string, files: Readonly<Record<string, string | Uint8Array>>): Pack;
  /** Derives the seed of one chest or monster from its world's seed and a name. */
  seed(world: Seed, name: string): bigint;
}

/** The package's luck.wasm: where to fetch it, its bytes, or the compiled module. Node also takes a path or a file URL. */
export type Wasm = string | URL | ArrayBuffer | Uint8Array | WebAssembly.Module;

/** Starts an engine. By default it takes the package's own luck.wasm. */
export async function start(wasm: Wasm = new URL("./luck.wasm", import.meta.url)): Promise<Luck> {
  const e = await Engine.start(await compile(locate(wasm)));
  const load: Luck["load"] = (path, files) => {
    const paths = Object.keys(files);
    if (!paths.includes(path)) throw new RangeError(`${path} is not among the files: ${paths.join(", ")}`);
    const names = [path, ...paths.filter((other) => other !== path)];
    const cells = e.memory.write(names.map((name) => asText(files[name])), names);
    return new Pack(e, e.handle(e.calls.load(cells, names.length, e.made, e.reply)));
  };
  return {
    load,
    parse: (name, text) => load(name, { [name]: text }),
    seed: (world, name) => BigInt.asUintN(64, e.calls.seed(seedBits(world), e.memory.writeText(name))),
  };
}

// Vite 7's dev server moves this script alone to its folder "deps", from where only the
// package's name leads back. It joins the two strings, and then resolves the name;
// bundlers that would take one whole string for a missing file pass over a sum.
function locate(wasm: Wasm): Wasm {
  const underVite = /\?v=[0-9a-f]{8}$/.test(import.meta.url);
  const leftBehind = underVite && wasm instanceof URL && wasm.pathname.endsWith("/deps/luck.wasm");
  return leftBehind ? new URL("@luck-engine/luck/" + "luck.wasm", import.meta.url) : wasm;
}

async function compile(wasm: Wasm): Promise<WebAssembly.Module> {
  if (typeof wasm !== "string" && !(wasm instanceof URL)) return wasm instanceof WebAssembly.Module ? wasm : WebAssembly.compile(wasm);
  const response = await fetch(wasm);
  if (!response.ok) throw new Error(`cannot fetch ${wasm}: ${response.status} ${response.statusText}`);
  // compileStreaming would refuse the many game hosts that serve another MIME type.
  const bytes = await response.arrayBuffer();
  // A server of single-page apps answers for a missing file with its page.
  if (new TextDecoder().decode(bytes.slice(0, 4)) !== "\0asm") {
    throw new WebAssembly.CompileError(`${wasm} is not WebAssembly; give start the address of @luck-engine/luck/luck.wasm`);
  }
  return WebAssembly.compile(bytes);
}
