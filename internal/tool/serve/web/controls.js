// A slider, a switch, a choice or a text box, for a stat, a state or a parameter.

import { h, labelOf } from "./dom.js";
import { numberOf } from "./view.js";

/** @import { About, Control, Slider } from "./types.js" */
/**
 * Sync makes the element show the present value.
 * @typedef {{element: HTMLElement, sync: () => void}} Widget
 * @typedef {{get: () => string, set: (value: string) => void}} Binding
 */

/** @param {About} about */
export const tipOf = (about) => [about.name, about.doc, about.assumed && `Assumed: ${about.assumed}`].filter(Boolean).join("\n");

/**
 * @param {Control} control
 * @param {Binding} value
 * @returns {Widget}
 */
function textBox(control, value) {
  const unit = control.slider?.unit ?? "";
  const element = h("input", { type: "text", class: control.kind, "aria-label": control.title, autocomplete: "off", spellcheck: "false" });
  let shown = "";
  element.addEventListener("change", () => {
    const typed = element.value.trim();
    shown = element.value;
    value.set(typed === "" ? control.default : /^[-+.\d]+$/.test(typed) ? typed + unit : typed);
  });
  const sync = () => {
    if (shown !== value.get()) element.value = shown = value.get();
  };
  return { element, sync };
}

/**
 * @param {string} label
 * @param {Slider} slider
 * @param {Binding} value
 * @returns {Widget}
 */
export function range(label, { min, max, step, unit }, value) {
  const element = h("input", { type: "range", min, max, step, "aria-label": label });
  element.addEventListener("input", () => value.set(element.valueAsNumber.toLocaleString("en", plainDigits) + unit));
  const sync = () => {
    const x = numberOf(value.get()) * (unit === "%" ? 100 : 1);
    if (Number.isFinite(x)) element.valueAsNumber = x;
    element.ariaValueText = value.get();
    element.style.setProperty("--share", String((element.valueAsNumber - min) / (max - min) || 0));
  };
  return { element, sync };
}

const plainDigits = { useGrouping: false, maximumSignificantDigits: 15 };

/**
 * @param {Control} control
 * @param {Binding} value
 * @returns {Widget}
 */
function choice(control, value) {
  const options = (control.options ?? []).map((option) => h("option", { value: option.value }, option.label));
  const element = h("select", { "aria-label": control.title }, ...options);
  element.addEventListener("change", () => value.set(element.value));
  return { element, sync: () => (element.value = value.get()) };
}

/**
 * @param {Control} control
 * @param {Binding} value
 * @returns {Widget}
 */
function toggle(control, value) {
  const element = h("input", { type: "checkbox", role: "switch", "aria-label": control.title });
  element.addEventListener("change", () => value.set(String(element.checked)));
  return { element, sync: () => (element.checked = value.get().toLowerCase() === "true") };
}

/**
 * @param {Control} control
 * @param {Binding} value
 * @returns {Widget}
 */
export function controlWidget(control, value) {
  const field = { slider: textBox, text: textBox, choice, switch: toggle }[control.kind](control, value);
  const slider = control.slider && range(control.title, control.slider, value);
  const name = h("span", { class: "name", title: tipOf(control) }, labelOf(control));
  const element = h("div", { class: "control", "data-name": control.name }, h("label", {}, name, field.element), slider?.element);
  const sync = () => {
    field.sync();
    slider?.sync();
    element.classList.toggle("moved", value.get() !== control.default);
  };
  return { element, sync };
}

/**
 * Binds a value that is kept only while it differs from its default.
 * @param {string} fallback
 * @param {() => string | undefined} get
 * @param {(value: string | undefined) => void} set
 * @returns {Binding}
 */
export const withDefault = (fallback, get, set) => ({
  get: () => get() ?? fallback,
  set: (value) => set(value === fallback ? undefined : value),
});
