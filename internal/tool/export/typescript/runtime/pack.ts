import type { Actor } from "./actor.js";
import { compileProgram } from "./compile.js";
import { type Seed, seedBits, toGame, type Value } from "./convert.js";
import { readProgram } from "./data.js";
import { deriveSeed } from "./draw.js";
import { fail } from "./error.js";
import { Machine } from "./machine.js";
import { type Name, textOf } from "./names.js";
import type { Note } from "./notes.js";
import { type Declaration, find, type Program, type Table } from "./program.js";
import { restore } from "./restore.js";
import { Sources } from "./sources.js";

/** What a pack says of a declaration, for tooltips. */
export interface Info {
  kind: string;
  name: string;
  doc: string;
  /** By key, such as "name", "name.ru" or "icon". */
  annotations: Map<string, Value>;
}

function describe({ kind, name, doc, annotations }: Declaration): Info {
  const first = annotations.filter(([key], i) => annotations.findIndex(([other]) => other === key) === i);
  return { kind, name, doc, annotations: new Map(first.map(([key, value]) => [key, toGame(value)])) };
}

/** Derives the seed of one chest or monster from its world's seed and a name. */
export const seed = (world: Seed, name: string): bigint => deriveSeed(seedBits(world), name);

/** A game's luck rules, which any number of actors share. */
export class Pack<A extends Actor = Actor> {
  private readonly program: Program;
  private readonly actorClass: new (
    inner: Sources,
  ) => A;

  constructor(data: string, actorClass: new (inner: Sources) => A) {
    this.program = readProgram(data);
    this.actorClass = actorClass;
    compileProgram(this.program);
  }

  /** Loads what `luck export --data` wrote, under the same typed names. Actors move to it by save and restore. */
  load(data: string): Pack<A> {
    return new Pack(data, this.actorClass);
  }

  /** Returns an actor with the pack's defaults. */
  newActor(seed: Seed): A {
    return new this.actorClass(new Sources(new Machine(this.program, seedBits(seed))));
  }

  /** Opens a save. The notes say what did not carry over, if the pack has changed. */
  restore(save: string): { actor: A; notes: Note[] } {
    const { sources, notes } = restore(this.program, save);
    return { actor: new this.actorClass(sources), notes };
  }

  /** Returns the game's title, as its name, with its documentation. */
  game(): Info {
    return describe(this.program.game);
  }

  info(name: { text: string } | string): Info {
    return describe(this.program.byName.get(textOf(name)) ?? fail(`the pack has nothing called ${textOf(name)}`));
  }

  /** Returns each row's cells, by the names of their columns. */
  table<Row = { [column: string]: Value }>(name: Name<Row> | string): Row[] {
    const { rows, columns } = find<Table>(this.program, textOf(name), "table");
    return rows.map(
      ({ index }) => Object.fromEntries(columns.map((column) => [column.name, toGame(column.cells[index])])) as Row,
    );
  }

  /** Does nothing. It is here for code that was written for the WebAssembly binding. */
  dispose(): void {}
}
