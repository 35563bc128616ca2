/// <reference lib="esnext.disposable" preserve="true" />

import { Actor } from "./actor.js";
import type { Engine } from "./engine.js";
import { seedBits } from "./seed.js";
import type { Note, Seed } from "./types.js";

/** One game's checked rules. */
export class Pack {
  readonly #engine: Engine;
  readonly #handle: bigint;
  readonly #names = new Map<string, bigint>();

  /** @internal */
  constructor(engine: Engine, handle: bigint) {
    this.#engine = engine;
    this.#handle = handle;
    engine.watch(this, handle);
  }

  /** Returns an actor with the pack's defaults. Two with the same seed roll alike. */
  newActor(seed: Seed): Actor {
    const e = this.#engine;
    return new Actor(e, e.handle(e.calls.newActor(this.#handle, seedBits(seed), e.made, e.reply)), this.#names);
  }

  /** Opens a save, which may be from another language, or an earlier version of the pack. */
  restore(save: string | Uint8Array): { actor: Actor; notes: Note[] } {
    const e = this.#engine;
    const status = e.calls.restore(this.#handle, ...e.memory.writeContent(save), e.made, e.reply);
    return { actor: new Actor(e, e.handle(status), this.#names), notes: e.answer(status) };
  }

  /** Frees the pack now, rather than some time after it is collected. Its actors go on working. */
  dispose(): void {
    this.#engine.free(this, this.#handle);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
