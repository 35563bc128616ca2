// The little of WASI that Go's runtime needs: a clock, random bytes for its
// hash tables, and somewhere to print a crash. There are no files.

const BAD_FILE = 8;
const UNSUPPORTED = 52;

export function wasi(module: WebAssembly.Module, memory: () => ArrayBuffer): WebAssembly.ModuleImports {
  const view = () => new DataView(memory());
  let printed = "";
  const none = (count: number, size: number) => {
    view().setUint32(count >>> 0, 0, true);
    view().setUint32(size >>> 0, 0, true);
    return 0;
  };
  const calls: Record<string, (...args: never[]) => number> = {
    args_sizes_get: none,
    environ_sizes_get: none,
    args_get: () => 0,
    environ_get: () => 0,
    sched_yield: () => 0,
    fd_prestat_get: () => BAD_FILE,
    clock_time_get(_clock: number, _precision: bigint, time: number) {
      view().setBigUint64(time >>> 0, BigInt(Math.round(performance.now() * 1e6)) + 1n, true);
      return 0;
    },
    random_get(start: number, length: number) {
      crypto.getRandomValues(new Uint8Array(memory(), start >>> 0, length));
      return 0;
    },
    // Returns at once with no events, since a page must not sleep.
    poll_oneoff(_waits: number, _events: number, _count: number, ready: number) {
      view().setUint32(ready >>> 0, 0, true);
      return 0;
    },
    fd_write(_file: number, pieces: number, count: number, written: number) {
      let total = 0;
      for (let at = pieces >>> 0; count-- > 0; at += 8) {
        const piece = new Uint8Array(memory(), view().getUint32(at, true), view().getUint32(at + 4, true));
        printed += new TextDecoder().decode(piece);
        total += piece.length;
      }
      view().setUint32(written >>> 0, total, true);
      return 0;
    },
    proc_exit() {
      throw new WebAssembly.RuntimeError(printed);
    },
  };
  return Object.fromEntries(WebAssembly.Module.imports(module).map(({ name }) => [name, calls[name] ?? (() => UNSUPPORTED)]));
}
