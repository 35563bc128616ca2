// The rank picker of a source, with one for each copy that is held.

import { Binding } from "./binding.js";
import { tipOf } from "./controls.js";
import { button, h, labelOf, say } from "./dom.js";
import { range } from "./slider.js";

/** @import { Source } from "./types.js" */
/** @typedef {{element: HTMLElement, show: (rank: string) => void}} Picker */

const mostButtons = 6;

/**
 * @param {string} label
 * @param {string} group
 * @param {number} ranks
 * @param {(rank: string) => void} set
 * @returns {Picker}
 */
function buttons(label, group, ranks, set) {
  const radios = Array.from({ length: ranks + 1 }, (_, i) => h("input", { type: "radio", name: group, value: i, "aria-label": i ? `rank ${i}` : "not held" }));
  const labels = radios.map((radio, i) => h("label", {}, radio, i === 0 ? "–" : ranks === 1 ? "on" : String(i)));
  const element = h("div", { class: "ranks", role: "radiogroup", "aria-label": label }, ...labels);
  for (const radio of radios) radio.addEventListener("change", () => set(radio.value));
  return { element, show: (rank) => radios.forEach((radio) => (radio.checked = radio.value === rank)) };
}

/**
 * @param {string} label
 * @param {number} ranks
 * @param {(rank: string) => void} set
 * @returns {Picker}
 */
function slider(label, ranks, set) {
  const track = range(label, { min: 0, max: ranks, step: 1, unit: "", marks: [] }, set);
  const number = h("span", { "aria-hidden": "true" });
  /** @param {string} rank */
  const show = (rank) => {
    track.show(rank || "0");
    say(number, rank);
  };
  return { element: h("div", { class: "rank-slider" }, track.element, number), show };
}

/** @param {Source} source */
export function sourceWidget(source) {
  const binding = new Binding(source.name, "0");
  let held = ["0"];
  /** @param {string[]} ranks */
  const hold = (ranks) => binding.set(ranks.some((rank) => rank !== "0") ? ranks : ["0"]);

  /** @param {number} copy from 0 */
  const picker = (copy) => {
    const label = source.copies > 1 ? `${source.title}, copy ${copy + 1}` : source.title;
    const set = (/** @type {string} */ rank) => hold(held.with(copy, rank));
    return source.ranks > mostButtons ? slider(label, source.ranks, set) : buttons(label, `${source.name}.${copy}`, source.ranks, set);
  };
  /** @type {Picker[]} */
  const pickers = [];
  const list = h("div", { class: "copies" });
  const more = button({ class: "quiet", "aria-label": `Add a copy of ${source.title}` }, () => hold([...held, "1"]), "+ copy");
  const fewer = button({ class: "quiet", "aria-label": `Remove a copy of ${source.title}` }, () => hold(held.slice(0, -1)), "− copy");
  const copies = h("div", { class: "copy-buttons" }, fewer, more);
  const changes = source.changes.length > 0 && h("small", {}, `changes ${source.changes.join(", ")}`);
  const name = h("span", { class: "name", title: tipOf(source) }, labelOf(source), changes);

  return binding.widget(h("div", { class: "control source", "data-name": source.name }, name, list, copies), ({ used }) => {
    held = used.length > 0 ? used.slice(0, source.copies) : [""];
    for (const extra of pickers.splice(held.length)) extra.element.remove();
    while (pickers.length < held.length) {
      const added = picker(pickers.length);
      pickers.push(added);
      list.append(added.element);
    }
    held.forEach((rank, copy) => pickers[copy]?.show(rank));
    copies.hidden = source.copies === 1 || !held.some(Number);
    more.disabled = held.length === source.copies;
  });
}
