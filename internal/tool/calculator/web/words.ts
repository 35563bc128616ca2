// Phrases, numbers and values in the page's language.

import { isNum, isWhole, type Num, toFloat, top } from "../../export/typescript/runtime/number.js";
import { isList, type List, Rec, Row, type Value } from "../../export/typescript/runtime/value.js";
import type { Look, Phrase, Spec, Unit } from "./spec.js";

const mostItems = 24;
export const leastChance = 1e-12;

export class Words {
  private readonly spec: Spec;
  private readonly fields: Map<string, string>;
  private readonly texts: Map<string, string>;
  private readonly tables: Map<string, Look[]>;

  constructor(spec: Spec) {
    this.spec = spec;
    this.fields = new Map(spec.fields);
    this.texts = new Map(spec.texts);
    this.tables = new Map(spec.tables);
  }

  /** Puts the parts in place of {0}, {1} and so on. */
  say(phrase: Phrase, ...parts: string[]): string {
    return this.spec.phrases[phrase].replace(/\{(\d)\}/g, (_, i) => parts[i]);
  }

  /** Keeps so many significant digits, and all the whole ones. */
  figure(x: number | bigint, unit: Unit = "", digits = 5): string {
    const shown = unit !== "percent" ? x : typeof x === "bigint" ? x * 100n : x * 100;
    const precision =
      Math.abs(Number(shown)) >= 10 ** digits ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: digits };
    const text = new Intl.NumberFormat(this.spec.lang, precision).format(shown).replace("-", "−");
    return unit === "percent" ? `${text}%` : unit === "seconds" ? this.say("seconds", text) : text;
  }

  /** Only a certainty is written as 100%, and only an impossibility as 0%. */
  chance(p: number, isCertain: boolean, digits = 4): string {
    if (p > 0 && p < leastChance) return `<${this.figure(leastChance, "percent")}`;
    const nearlyAll = 1 - 10 ** -digits;
    return p > nearlyAll && !isCertain ? `>${this.figure(nearlyAll, "percent", digits)}` : this.figure(p, "percent", digits);
  }

  number(x: Num, unit: Unit): string {
    return this.figure(isWhole(x) ? top(x) : toFloat(x), unit, 7);
  }

  field(name: string): string {
    return this.fields.get(name) ?? name;
  }

  look(v: Value, unit: Unit = ""): Look {
    if (v instanceof Row) return this.tables.get(v.table.name)?.[v.index] ?? { label: "" };
    if (isNum(v)) return { label: this.number(v, unit) };
    if (typeof v === "boolean") return { label: this.say(v ? "yes" : "no") };
    if (typeof v === "string") return { label: v === "" ? this.say("nothing") : (this.texts.get(v) ?? inWords(v)) };
    if (isList(v)) return { label: this.list(v.slice(0, mostItems + 1).map((item) => this.inner(item, unit))) };
    // An empty text is a message that the player is not shown.
    const shown = v.shape.written.filter((i) => v.fields[i] !== "");
    return { label: this.list(shown.map((i) => `${this.field(v.shape.names[i])}: ${this.inner(v.fields[i], unit)}`)) };
  }

  list(items: string[]): string {
    const shown = items.length > mostItems ? [...items.slice(0, mostItems), "…"] : items;
    return shown.join(this.hasDecimalComma() ? "; " : ", ") || this.say("nothing");
  }

  /** Returns a number that a reader typed, without the marks that group its digits, and with a decimal point. */
  plain(typed: string): string {
    const text = typed.replace(/\s/g, "").replace("−", "-");
    if (this.hasDecimalComma()) return text.replace(",", ".");
    return /^-?[1-9]\d{0,2}(,\d{3})+(?![\d,])/.test(text) ? text.replace(/,(?=\d{3})/g, "") : text;
  }

  hasDecimalComma(): boolean {
    return this.spec.lang === "ru";
  }

  private inner(v: Value | List, unit: Unit): string {
    const { label } = this.look(v, unit);
    return isList(v) || v instanceof Rec ? `(${label})` : label;
  }
}

/** Writes a name from code, such as gold_ingot, as the page around the calculator does. */
const inWords = (text: string): string => (/^[a-z][a-z0-9]*(_[a-z0-9]+)+( \(|$)/.test(text) ? text.replace(/_/g, " ") : text);

export const capital = (text: string): string => text.replace(/^./u, (first) => first.toUpperCase());
