// What calculator.go writes into the page.

export type Unit = "" | "percent" | "seconds";

export interface Look {
  label: string;
  color?: string;
}

/** A stat, a state, a parameter or a source that the reader sets. */
export interface Control {
  /** Its name in the address. */
  key: string;
  kind: "stat" | "state" | "parameter" | "source";
  /** Its place in the program's list of that kind, or among its rule's parameters. */
  index: number;
  label: string;
  doc: string;
  isLuck: boolean;
  unit: Unit;
  /** Values are written as in the address. */
  start: string;
  options?: string[];
  /** In percentages, if that is the unit. */
  slider?: { min: number; max: number; step: number };
  /** The label of each of a source's triggers. */
  buffs?: string[];
}

/** A rule or a bag. */
export interface Effect {
  name: string;
  label: string;
  doc: string;
  group: string;
  unit: Unit;
  lowerIsBetter: boolean;
  /** The keys of those that can change it. */
  controls: string[];
  /** The cells through which one roll can change the next. */
  memory: number[];
  /** For a chest, the fields of a stack that hold its item and its amount, or -1. */
  stacks?: { item: number; count: number };
}

export interface Spec {
  data: string;
  lang: string;
  /** The ID of the heading. */
  anchor: string;
  phrases: Record<Phrase, string>;
  /** Fields' names and texts, where they are shown otherwise than they are written. */
  fields: [string, string][];
  texts: [string, string][];
  /** The looks of each table's rows. */
  tables: [string, Look[]][];
  /** The stats that sources change. */
  totals: { index: number; label: string; unit: Unit }[];
  /** The rules that draw, and have no memory. */
  memoryless: number[];
  controls: Control[];
  effects: Effect[];
}

export type Phrase =
  | "allowed"
  | "always"
  | "amount"
  | "atLeast"
  | "atMost"
  | "average"
  | "chance"
  | "copy"
  | "effect"
  | "exact"
  | "failed"
  | "gear"
  | "item"
  | "luck"
  | "memory"
  | "no"
  | "none"
  | "notAllowed"
  | "nothing"
  | "noWait"
  | "oneIn"
  | "other"
  | "reset"
  | "result"
  | "roll"
  | "rolled"
  | "sampled"
  | "sampledWait"
  | "seconds"
  | "situation"
  | "success"
  | "sum"
  | "totals"
  | "tries"
  | "within"
  | "working"
  | "yes";
