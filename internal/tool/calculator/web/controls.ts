// The boxes, sliders and lists with which the reader chooses.

import { mul, type Num, toFloat } from "../../export/typescript/runtime/number.js";
import { atRank, type Program, type Variable } from "../../export/typescript/runtime/program.js";
import type { Value } from "../../export/typescript/runtime/value.js";
import { buffKey, type Choices, controlsOf, copyKey, countIn, readChoice, variableOf } from "./choices.js";
import { type Child, element, fill } from "./dom.js";
import type { Control, Effect, Phrase, Spec } from "./spec.js";
import type { Words } from "./words.js";

export interface Form {
  spec: Spec;
  program: Program;
  words: Words;
  choices: Choices;
  /** A choice that is the usual one is left out of the address. */
  choose(key: string, text: string, usual: string): void;
}

export function labelled(label: string, input: HTMLElement, doc = ""): HTMLElement {
  return element("label", { className: "field", title: doc }, element("span", {}, label), input);
}

function select(name: string, options: [value: string, label: string][], value: string, onChange: (value: string) => void) {
  const list = element("select", { name, onchange: () => onChange(list.value) });
  fill(
    list,
    options.map(([value, label]) => new Option(label, value)),
  );
  list.value = value;
  return list;
}

function checkbox(name: string, label: string, checked: boolean, onChange: (checked: boolean) => void): HTMLElement {
  const box = element("input", { type: "checkbox", name, checked, onchange: () => onChange(box.checked) });
  return element("label", { className: "switch" }, box, element("span", {}, label));
}

/** A box whose text is taken only while it is allowed. */
export function textBox(name: string, value: string, complaint: string, take: (text: string) => boolean) {
  const problem = element("small", { className: "problem", role: "alert" });
  const box = element("input", { name, value, autocomplete: "off", maxLength: 200 });
  box.oninput = () => {
    const isTaken = take(box.value);
    box.ariaInvalid = String(!isTaken);
    problem.textContent = isTaken ? "" : complaint;
  };
  return { box, problem };
}

function typedField({ words, choose }: Form, control: Control, variable: Variable, text: string): HTMLElement {
  const { key, label, unit, slider } = control;
  const { limits } = variable.domain;
  const hasComma = variable.type.kind === "number" && words.hasDecimalComma();
  const shown = (text: string): string => (hasComma ? text.replace(".", ",") : text);
  const range = slider && element("input", { type: "range", ariaLabel: label });
  const slideTo = (value: Value | undefined): void => {
    if (range) range.value = String(toFloat(mul(value as Num, unit === "percent" ? 100 : 1)));
  };
  const complaint = limits
    ? words.say("allowed", words.number(limits.lo, unit), words.number(limits.hi, unit))
    : words.say("notAllowed");
  const { box, problem } = textBox(key, shown(text), complaint, (typed) => {
    let text = variable.type.kind === "number" ? words.plain(typed) : typed;
    if (unit === "percent" && /^-?[\d.]+$/.test(text)) text += "%";
    const value = readChoice(variable, text);
    if (value === undefined) return false;
    slideTo(value);
    choose(key, text, control.start);
    return true;
  });
  if (range) {
    Object.assign(range, slider);
    slideTo(readChoice(variable, text));
    range.oninput = () => {
      box.value = shown(range.value) + (unit === "percent" ? "%" : "");
      box.dispatchEvent(new Event("input"));
    };
  }
  return element("div", { className: range ? "number" : "" }, labelled(label, box, control.doc), range, problem);
}

function variableField(form: Form, control: Control, variable: Variable): HTMLElement {
  const { key, label, options } = control;
  const given = form.choices.get(key);
  const text = readChoice(variable, given) === undefined ? control.start : (given as string);
  const choose = (text: string | boolean): void => form.choose(key, String(text), control.start);
  if (variable.type.kind === "bool" && !options) return checkbox(key, label, readChoice(variable, text) === true, choose);
  if (!options) return typedField(form, control, variable, text);
  const labelOf = (option: string): string => form.words.look(readChoice(variable, option) as Value, control.unit).label;
  const all = options.includes(text) ? options : [text, ...options];
  const list = select(
    key,
    all.map((option) => [option, labelOf(option)]),
    text,
    choose,
  );
  return labelled(label, list, control.doc);
}

/** A rank, or the stacks of a buff. */
function countField(form: Form, key: string, label: string, most: number, doc: string, then?: () => void): HTMLElement {
  const count = countIn(form.choices.get(key), most);
  const choose = (count: string | boolean): void => {
    form.choose(key, String(Number(count)), "0");
    then?.();
  };
  if (most === 1) return checkbox(key, label, count === 1, choose);
  const options = Array.from({ length: most + 1 }, (_, i): [string, string] => [`${i}`, i ? `${i}` : form.words.say("none")]);
  return labelled(label, select(key, options, `${count}`, choose), doc);
}

/** Offers one more copy than is held, and the buffs of those that are. */
function sourceField(form: Form, control: Control): HTMLElement {
  const source = form.program.sources[control.index];
  const rankOf = (copy: number): number => countIn(form.choices.get(copyKey(control, copy)), source.ranks);
  const field = element("div", { className: "source" });
  // The copies that stay are not made again, so that they keep the focus.
  const buffLists: HTMLElement[] = [];

  function showBuffs(copy: number): void {
    const rank = rankOf(copy);
    const buffs = (rank > 0 && control.buffs) || [];
    fill(
      buffLists[copy - 1],
      buffs.map((label, i) => countField(form, buffKey(control, copy, i), label, atRank(source.triggers[i].stacks, rank), "")),
    );
  }

  function addCopies(): void {
    let last = source.copies;
    while (last > 1 && rankOf(last) === 0 && rankOf(last - 1) === 0) last--;
    for (let copy = buffLists.length + 1; copy <= last; copy++) {
      const label = copy === 1 ? control.label : form.words.say("copy", control.label, `${copy}`);
      const rank = countField(form, copyKey(control, copy), label, source.ranks, control.doc, () => {
        showBuffs(copy);
        addCopies();
      });
      buffLists.push(element("div", { className: "buffs" }));
      field.append(rank, buffLists[copy - 1]);
      showBuffs(copy);
    }
  }

  addCopies();
  return field;
}

/** Returns the controls of all that can change an effect. */
export function fieldsets(form: Form, effect: Effect): Child[] {
  const legendOf = ({ kind, isLuck }: Control): Phrase => (kind === "source" ? "gear" : isLuck ? "luck" : "situation");
  const controls = controlsOf(form.spec, effect);
  return (["luck", "gear", "situation"] as const).map((legend) => {
    const fields = controls
      .filter((control) => legendOf(control) === legend)
      .map((control) =>
        control.kind === "source"
          ? sourceField(form, control)
          : variableField(form, control, variableOf(form.program, effect, control)),
      );
    return fields.length > 0 && element("fieldset", {}, element("legend", {}, form.words.say(legend)), ...fields);
  });
}
