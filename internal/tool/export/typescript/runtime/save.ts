// Writes a save. Each kind of line is sorted by name, so that equal actors have equal saves.

import { checksum } from "./checksum.js";
import type { Bag, Declaration } from "./program.js";
import { type Held, isAfter, longestTime, noTimer, type Sources } from "./sources.js";
import { spell } from "./spelling.js";
import { compareTexts, partsOf, Row, type Value } from "./value.js";

const sortedBy = <T>(all: Iterable<T>, name: (item: T) => string): T[] => [...all].sort((a, b) => compareTexts(name(a), name(b)));
const byName = <T extends Declaration>(all: Iterable<T>): T[] => sortedBy(all, (declaration) => declaration.savedName);

const rowPrints = (v: Value): string[] =>
  v instanceof Row ? (v.table.prints?.slice(v.index, v.index + 1) ?? []) : partsOf(v).flatMap(rowPrints);

/** Rows of numbered tables get their fingerprints, as a comment. */
function written(v: Value): string {
  const prints = rowPrints(v);
  return prints.length > 0 ? `${spell(v)}#${prints.join()}` : spell(v);
}

export function writeSave({ machine, bases, held }: Sources): string {
  const { program, cells } = machine;
  const rows = program.states.flatMap(
    ({ savedName, index, per }) =>
      per?.table.rows.map((row) => `row ${savedName} ${written([row, cells[index + row.index]])}\n`) ?? [],
  );
  const rolls = sortedBy(machine.rollCounts(), ([name]) => name).filter(([, count]) => count > 0n);
  const text = [
    `luck-save ${rows.length > 0 ? 2 : 1}\ngame ${spell(program.game.name)}\nseed ${machine.seed}\n`,
    ...byName(bases.keys()).map((stat) => `stat ${stat.savedName} ${written(bases.get(stat) as Value)}\n`),
    ...byName(program.states.filter((state) => !state.per)).map(
      (state) => `state ${state.savedName} ${written(cells[state.index])}\n`,
    ),
    ...rows.sort(compareTexts),
    ...rolls.map(([name, count]) => `rolls ${spell(name)} ${count}\n`),
    ...byName(program.bags).flatMap((bag) => bagLines(bag, cells[bag.cell] as number[])),
    ...sortedBy(held, (h) => h.source.savedName).flatMap(sourceLines),
  ].join("");
  return `${text}end ${checksum(text)}\n`;
}

/** An item that stands twice in a bag is told apart by order, so its earlier places get a line even for 0. */
function bagLines(bag: Bag, drawn: number[]): string[] {
  const undrawn = new Map<string, number>();
  return drawn.map((count, i) => {
    const line = `bag ${bag.savedName} ${written(bag.items[i])}`;
    const earlier = undrawn.get(line) ?? 0;
    undrawn.set(line, count > 0 ? 0 : earlier + 1);
    return count > 0 ? `${`${line} 0\n`.repeat(earlier)}${line} ${count}\n` : "";
  });
}

const timeLeft = (time: bigint): string => (time === noTimer ? "-" : `${time}`);

function sourceLines(held: Held): string[] {
  const [copy, inDoubt] = [`${held.source.savedName} ${held.copy}`, eventsInDoubt(held)];
  const triggers = sortedBy(held.buffs, (buff) => buff.trigger.key).map(({ trigger, events, wait, stacks }) => {
    const key = spell(trigger.key) + (inDoubt.has(trigger.event) ? `#${trigger.print}` : "");
    const waits = timeLeft(!isAfter(trigger) && wait === noTimer ? 0n : wait);
    return `trigger ${copy} ${key} count ${events} wait ${waits} ${["stacks", ...stacks.map(timeLeft)].join(" ")}\n`;
  });
  return [`source ${copy} rank ${held.rank}\n`, ...triggers];
}

/** Returns the events whose triggers need fingerprints, since their lines alone could not show an edit. */
function eventsInDoubt({ buffs }: Held): Set<Declaration> {
  const [inDoubt, seen] = [new Set<Declaration>(), new Set<string>()];
  for (const { trigger, wait, stacks } of buffs) {
    const kind = `${trigger.event.name} ${isAfter(trigger) ? "after" : trigger.duration ? "timed" : "endless"}`;
    const isCoolingDown = !isAfter(trigger) && wait !== noTimer;
    if (seen.has(kind) || isCoolingDown || (stacks.length > 0 && trigger.longest === longestTime)) inDoubt.add(trigger.event);
    seen.add(kind);
  }
  return inDoubt;
}
