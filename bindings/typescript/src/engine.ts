import { Memory, type Heap } from "./memory.js";
import { LuckError } from "./types.js";
import { wasi } from "./wasi.js";

/** The engine's exports, which luck.h documents. A number that follows a handle is most often an address. */
interface Calls extends Heap {
  _initialize(): void;
  free(handle: bigint): number;
  seed(world: bigint, name: number): bigint;
  load(files: number, count: number, pack: number, reply: number): number;
  find(owner: bigint, text: number, name: number, reply: number): number;
  newActor(pack: bigint, seed: bigint, actor: number, reply: number): number;
  restore(pack: bigint, save: number, length: number, actor: number, reply: number): number;
  clone(actor: bigint, twin: number, reply: number): number;
  set(actor: bigint, stat: bigint, value: number, reply: number): number;
  get(actor: bigint, stat: bigint, reply: number): number;
  equip(actor: bigint, source: bigint, rank: number, copy: number, reply: number): number;
  fire(actor: bigint, event: bigint, reply: number): number;
  advance(actor: bigint, seconds: number, reply: number): number;
  roll(actor: bigint, rule: bigint, args: number, count: number, reply: number): number;
  rollMany(actor: bigint, rule: bigint, times: number, args: number, count: number, reply: number): number;
  buffs(actor: bigint, reply: number): number;
  odds(actor: bigint, expression: number, reply: number): number;
  estimate(actor: bigint, expression: number, runs: number, seed: bigint, reply: number): number;
  save(actor: bigint, reply: number): number;
}

const ERROR_AT = 32, REPLY_BYTES = 56;
const CODES = ["internal", "failed", "limit", "bad-handle", "internal"] as const;

/** One running copy of the WebAssembly module. */
export class Engine {
  readonly memory: Memory;
  readonly reply: number;
  /** Where a call leaves the handle that it makes. */
  readonly made: number;
  private readonly forgotten = new FinalizationRegistry<bigint>((handle) => this.calls.free(handle));

  static async start(module: WebAssembly.Module): Promise<Engine> {
    const imports = { wasi_snapshot_preview1: wasi(module, () => calls.memory.buffer) };
    const calls: Calls = (await WebAssembly.instantiate(module, imports)).exports as unknown as Calls;
    calls._initialize();
    return new Engine(calls);
  }

  private constructor(readonly calls: Calls) {
    this.memory = new Memory(calls);
    this.reply = Number(calls.allocate(REPLY_BYTES + 8));
    this.made = this.reply + REPLY_BYTES;
  }

  check(status: number): void {
    if (status !== 0) throw new LuckError(CODES[status] ?? "internal", this.memory.terminated(this.reply + ERROR_AT));
  }

  answer<T>(status: number): T {
    this.check(status);
    return this.memory.read(this.reply) as T;
  }

  handle(status: number): bigint {
    this.check(status);
    return this.memory.fresh().getBigInt64(this.made, true);
  }

  /** Frees a handle once its owner is collected, if the game has not. */
  watch(owner: object, handle: bigint): void {
    this.forgotten.register(owner, handle, owner);
  }

  free(owner: object, handle: bigint): void {
    if (this.forgotten.unregister(owner)) this.calls.free(handle);
  }
}
