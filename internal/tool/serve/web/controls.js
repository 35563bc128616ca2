// A slider, a switch, a choice or a text box, for a stat, a state or a parameter.

import { Binding } from "./binding.js";
import { h, labelOf } from "./dom.js";
import { range } from "./slider.js";

/** @import { Shown } from "./binding.js" */
/** @import { About, Control, Option } from "./types.js" */
/** @typedef {(control: Control, binding: Binding, options: Option[]) => {element: HTMLElement, show: (shown: Shown) => void}} Field */

/** @param {About} about */
export const tipOf = (about) => [about.name, about.doc, about.assumed && `Assumed: ${about.assumed}`].filter(Boolean).join("\n");

/** @type {Field} */
const textBox = (control, binding) => {
  const unit = control.slider?.unit ?? "";
  const element = h("input", { type: "text", class: control.kind, "aria-label": control.title, autocomplete: "off", spellcheck: "false" });
  let shown = "";
  const fit = () => element.style.setProperty("--length", String(element.value.length));
  const reset = () => {
    element.value = shown;
    fit();
  };
  element.addEventListener("input", fit);
  element.addEventListener("change", () => {
    const typed = element.value.trim();
    binding.set(typed === "" ? [] : [/^[-+.,_\s\d]+$/.test(typed) ? typed + unit : typed]);
    reset();
  });
  /** @param {Shown} now */
  const show = ({ typed }) => {
    if (shown === (typed.at(-1) ?? "")) return; // something else may be half typed
    shown = typed.at(-1) ?? "";
    reset();
  };
  return { element, show };
};

/** @type {Field} */
const choice = (control, binding, options) => {
  const element = h("select", { "aria-label": control.title }, ...options.map((option) => h("option", { value: option.value }, option.label)));
  element.addEventListener("change", () => binding.set([element.value]));
  return { element, show: ({ used }) => (element.selectedIndex = options.findIndex((option) => option.value === used.at(-1))) };
};

/** @type {Field} */
const toggle = (control, binding) => {
  const element = h("input", { type: "checkbox", role: "switch", "aria-label": control.title });
  element.addEventListener("change", () => binding.set([String(element.checked)]));
  return { element, show: ({ used }) => Object.assign(element, { checked: used.at(-1) === "true", indeterminate: used.length === 0 }) };
};

/**
 * @param {Control} control
 * @param {Option[][]} lists
 * @param {string} setting its name in the scene
 */
export function controlWidget(control, lists, setting = control.name) {
  const binding = new Binding(setting, control.default);
  const field = { slider: textBox, text: textBox, choice, switch: toggle }[control.kind](control, binding, lists[control.list ?? 0] ?? []);
  const slider = control.slider && range(control.title, control.slider, (value) => binding.set([value]));
  const base = control.base && h("small", {}, "before sources", h("span", { "data-total": control.name }));
  const name = h("span", { class: "name", title: tipOf(control) }, labelOf(control), base);
  const element = h("div", { class: "control", "data-name": control.name }, h("label", {}, name, field.element), slider?.element);
  return binding.widget(element, (shown) => {
    field.show(shown);
    slider?.show(shown.used.at(-1) ?? control.default);
  });
}
