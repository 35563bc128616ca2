// Follows the rows of numbered tables to their present numbers.

import type { Notes } from "./notes.js";
import { isNum, type Num } from "./number.js";
import type { Declaration, Table } from "./program.js";
import type { SavedValue } from "./savefile.js";
import { brief } from "./spelling.js";
import { isList, Rec, sameNames, type Type, type Value } from "./value.js";

/** A fingerprint's first half survives an everyday edit. Its second survives only moving. */
export const rough = (print: string): string => print.slice(0, 8);
const exact = (print: string): string => print.slice(9);

export function groupBy<K, T>(all: Iterable<T>, key: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of all) if (!groups.get(key(item))?.push(item)) groups.set(key(item), [item]);
  return groups;
}

/** The rows with each half of a fingerprint. */
const indexes = new WeakMap<string[], Map<string, number[]>[]>();

/** Stands for a row that is gone. It is the key of none. */
const gone = 0;

/** Returns a saved value as it reads in the pack's tables now. */
export function followRows(owner: Declaration, old: SavedValue, wholeType: Type, notes: Notes): Value {
  let used = 0;
  const note = (what: string): void => notes.addOnce("clamped", owner.savedName, `${owner.kind} ${owner.name} ${what}`);

  function follow(v: Value, type: Type): Value {
    if (type.kind === "row" && type.table.prints && isNum(v)) return renumber(v, type.table, type.table.prints);
    if (type.kind === "list" && isList(v)) return v.map((item) => follow(item, type.item));
    if (type.kind !== "record" || !(v instanceof Rec) || !sameNames(v.shape, type.shape)) return v;
    return new Rec(
      v.shape,
      v.fields.map((field, i) => follow(field, type.fields[i])),
    );
  }

  function renumber(number: Num, table: Table, prints: string[]): Value {
    const [was, print] = [table.byKey.get(number), old.prints[used++]];
    if (print === undefined) {
      if (was) note(`was saved by row number alone, so it has other rows of table ${table.name} if they have moved since`);
      return number;
    }
    const index = indexes.get(prints) ?? [rough, exact].map((half) => groupBy(prints.keys(), (row) => half(prints[row])));
    indexes.set(prints, index);
    const alike = index[0].get(rough(print)) ?? [];
    const row = index[1].get(exact(print))?.[0] ?? (alike.length === 1 ? alike[0] : undefined);
    if (row === undefined) {
      if (!was || rough(prints[was.index]) !== rough(print)) return gone;
      note(`keeps row ${brief(number)} of table ${table.name}, which has been edited or has changed places with one like it`);
      return number;
    }
    if (row !== was?.index) note(`had row ${brief(number)} of table ${table.name}, and follows it to row ${row + 1}`);
    return row + 1;
  }

  return follow(old.value, wholeType);
}
