// Fits a save to a pack that may have been edited since.

import { attempt, LuckError } from "./error.js";
import { Machine } from "./machine.js";
import { type Note, Notes } from "./notes.js";
import { add, clamp, isNum, roundTo, sub } from "./number.js";
import { accept, type Bag, type Declaration, type Program, type Source, type Variable } from "./program.js";
import { restoreBuffs } from "./restore-buffs.js";
import { followRows } from "./restore-rows.js";
import { readSave, type Saved, type SavedSource, type SavedValue } from "./savefile.js";
import { Sources, type Term } from "./sources.js";
import { brief, spell } from "./spelling.js";
import { allows, type Domain, fit, identity, isList, type List, type Row, type Type, type Value } from "./value.js";

export function restore(program: Program, save: string): { sources: Sources; notes: Note[] } {
  const saved = readSave(save);
  const restorer = new Restorer(program, saved);
  restorer.run();
  return { sources: restorer.sources, notes: restorer.notes.all };
}

class Restorer {
  readonly sources: Sources;
  readonly notes = new Notes();
  private readonly declarations = new Map<string, Declaration>();
  private readonly met = new Set<Variable>();
  private readonly program: Program;
  private readonly saved: Saved;

  constructor(program: Program, saved: Saved) {
    this.program = program;
    this.saved = saved;
    this.sources = new Sources(new Machine(program, saved.seed));
    for (const d of program.byName.values()) this.declarations.set(`${d.kind} ${d.savedName}`, d);
  }

  run(): void {
    const { saved, program } = this;
    if (saved.game !== program.game.name) {
      this.notes.add(
        "game",
        saved.game,
        `the save is from the game ${brief(saved.game)}, and this pack is ${brief(program.game.name)}`,
      );
    }
    for (const old of saved.vars) if (old.kind !== "row") this.restorePlain(old.kind, old.name, old);
    for (const old of saved.vars) if (old.kind === "row") this.restoreRow(old.name, old);
    for (const state of program.states) this.noteIfNew(state);
    this.sources.machine.rolls = saved.rolls;
    this.restoreBags();
    for (const source of saved.sources.values()) this.restoreSource(source);
    for (let error = this.settle(); error; error = this.settle()) this.dropAmount(this.sources.latest as Term, error);
  }

  private find<T extends Declaration>(kind: string, name: string): T | undefined {
    return this.declarations.get(`${kind} ${name}`) as T | undefined;
  }

  private restorePlain(kind: string, name: string, old: SavedValue): void {
    const variable = this.find<Variable>(kind, name);
    if (variable && !variable.per) this.restoreValue(variable, old);
    else
      this.notes.add(
        "dropped",
        name,
        `the pack has no ${kind} ${name} with one value, so its value ${brief(old.value)} is dropped`,
      );
  }

  private restoreRow(name: string, old: SavedValue): void {
    const state = this.find<Variable>("state", name);
    if (!state?.per) {
      this.notes.addOnce("dropped", name, `the pack has no state ${name} for each row, so its values are dropped`);
      return;
    }
    this.met.add(state);
    const [[key, value], { table, rows }] = [old.value as List, state.per];
    const [type, keyPrints] = [{ kind: "row", table } as const, table.prints ? 1 : 0];
    const row = fit(followRows(state, { value: key, prints: old.prints.slice(0, keyPrints) }, type, this.notes), type) as
      | Row
      | undefined;
    if (row && !this.met.has(rows[row.index])) this.restoreValue(rows[row.index], { value, prints: old.prints.slice(keyPrints) });
    else
      this.notes.add("dropped", name, `table ${table.name} no longer has the row ${brief(key)}, so its ${state.name} is dropped`);
  }

  private restoreValue(variable: Variable, old: SavedValue): void {
    const { kind, name, savedName, type, domain } = variable;
    this.met.add(variable);
    let was = followRows(variable, old, type, this.notes);
    if (domain.each && isList(was)) {
      const lost = { items: 0 };
      was = allowedItems(was, type, domain, lost);
      if (lost.items > 0) this.notes.add("dropped", savedName, `state ${name} loses ${lost.items} that it can no longer hold`);
    }
    const value = nearestAllowed(domain, was);
    const refusal = attempt(() => {
      if (kind === "stat") this.sources.setBase(variable, accept(variable, value));
      else this.sources.machine.cells[variable.index] = accept(variable, value);
    });
    if (refusal)
      this.notes.add(
        "dropped",
        savedName,
        `${kind} ${name} cannot be what was ${brief(old.value)}, so it is back at its default`,
      );
    else if (spell(value) !== spell(was))
      this.notes.add("clamped", savedName, `${kind} ${name} was ${brief(was)}, and is now ${brief(value)} to fit its limits`);
  }

  private noteIfNew(state: Variable): void {
    for (const fresh of this.met.has(state) ? (state.per?.rows ?? []) : [state]) {
      if (!this.met.has(fresh)) this.notes.add("new", state.savedName, `state ${fresh.name} is new, and starts at its default`);
    }
  }

  private restoreBags(): void {
    const { cells } = this.sources.machine;
    const places = new Map(this.program.bags.map((bag) => [bag, placesOf(bag)]));
    for (const old of this.saved.drawn) {
      const bag = this.find<Bag>("bag", old.name);
      const item = bag && fit(followRows(bag, old, bag.query.body.type, this.notes), bag.query.body.type);
      const place = bag && item !== undefined ? places.get(bag)?.get(identity(item))?.shift() : undefined;
      if (bag && place !== undefined) {
        const copies = Math.min(old.copies, bag.copies[place]);
        if (copies < old.copies)
          this.notes.add(
            "clamped",
            old.name,
            `bag ${bag.name} now has ${copies} of ${brief(old.value)}, where ${old.copies} had been drawn`,
          );
        if ((cells[bag.cell] as List).length === 0) cells[bag.cell] = bag.copies.map(() => 0);
        (cells[bag.cell] as number[])[place] = copies;
      } else if (old.copies > 0) {
        this.notes.add(
          "dropped",
          old.name,
          `the pack no longer has ${brief(old.value)} in a bag ${old.name}, so its ${old.copies} drawn are dropped`,
        );
      }
    }
    for (const bag of this.program.bags) {
      if ((cells[bag.cell] as number[]).reduce((sum, count) => sum + count, 0) < bag.total) continue;
      cells[bag.cell] = [];
      this.notes.add("clamped", bag.savedName, `all that bag ${bag.name} now holds had been drawn, so it is full again`);
    }
  }

  private restoreSource({ name, copy, rank, triggers }: SavedSource): void {
    const source = this.find<Source>("source", name);
    if (!source || copy > source.copies) {
      this.notes.add("dropped", name, `the pack has no source ${name} with a copy ${copy}, so that is dropped, with its buffs`);
      return;
    }
    const held = attempt(() => this.sources.setRank(source, Math.min(rank, source.ranks), copy));
    if (held instanceof LuckError) {
      this.sources.setRank(source, 0, copy);
      this.notes.add("dropped", name, `copy ${copy} of source ${source.name} is dropped: ${held.message}`);
      return;
    }
    if (held.rank < rank)
      this.notes.add("clamped", name, `source ${source.name} was at rank ${rank}, and is now at its top rank, ${held.rank}`);
    restoreBuffs(this.sources, held, triggers, this.notes);
  }

  private settle(): LuckError | undefined {
    const result = attempt(() => this.sources.pass(0n));
    return result instanceof LuckError ? result : undefined;
  }

  /** Takes away what puts in force a live amount that fails, so that the rest can open. */
  private dropAmount({ held: { source, rank }, buff: failed }: Term, error: LuckError): void {
    for (const held of this.sources.held.filter((h) => h.source === source && h.rank === rank)) {
      const buff = held.buffs.find(({ trigger }) => trigger === failed?.trigger);
      if (buff?.stacks.length === 0) continue;
      if (buff) buff.stacks = [];
      else this.sources.setRank(source, 0, held.copy);
      const what = `${buff ? "a buff of " : ""}copy ${held.copy} of source ${source.name}`;
      this.notes.add("dropped", source.savedName, `${what} is dropped, since an amount fails: ${error.message}`);
    }
  }
}

function placesOf(bag: Bag): Map<unknown, number[]> {
  const places = new Map<unknown, number[]>();
  bag.items.map(identity).forEach((id, i) => {
    if (!places.get(id)?.push(i)) places.set(id, [i]);
  });
  return places;
}

/** Returns a list without the items, at any depth, that its limits refuse. */
function allowedItems(list: List, type: Type, { each = {} }: Domain, lost: { items: number }): List {
  const itemType = (type as { item: Type }).item;
  return list.flatMap((item) => {
    const fitted = fit(each.each && isList(item) ? allowedItems(item, itemType, each, lost) : item, itemType);
    if (fitted !== undefined && allows(each, fitted)) return [fitted];
    lost.items++;
    return [];
  });
}

/** Moves a number within limits and onto a step. */
function nearestAllowed({ limits, items }: Domain, value: Value): Value {
  if (!limits || items || !isNum(value)) return value;
  const x = clamp(value, limits.lo, limits.hi);
  return limits.step === 0 ? x : add(roundTo(sub(x, limits.lo), limits.step), limits.lo);
}
