// The rank picker of a source, with one for each copy that is held.

import { range, tipOf } from "./controls.js";
import { button, h, labelOf, say } from "./dom.js";
import { change, view } from "./view.js";

/** @import { Binding, Widget } from "./controls.js" */
/** @import { Source } from "./types.js" */

const mostButtons = 6;

/**
 * @param {string} label
 * @param {string} group
 * @param {number} ranks
 * @param {Binding} rank
 * @returns {Widget}
 */
function buttons(label, group, ranks, rank) {
  const radios = Array.from({ length: ranks + 1 }, (_, i) => h("input", { type: "radio", name: group, value: i, "aria-label": i ? `rank ${i}` : "not held" }));
  const labels = radios.map((radio, i) => h("label", {}, radio, i === 0 ? "–" : ranks === 1 ? "on" : String(i)));
  const element = h("div", { class: "ranks", role: "radiogroup", "aria-label": label }, ...labels);
  for (const radio of radios) radio.addEventListener("change", () => rank.set(radio.value));
  return { element, sync: () => radios.forEach((radio) => (radio.checked = radio.value === rank.get())) };
}

/**
 * @param {string} label
 * @param {number} ranks
 * @param {Binding} rank
 * @returns {Widget}
 */
function slider(label, ranks, rank) {
  const track = range(label, { min: 0, max: ranks, step: 1, unit: "" }, rank);
  const number = h("span", { "aria-hidden": "true" });
  const sync = () => {
    track.sync();
    say(number, rank.get());
  };
  return { element: h("div", { class: "rank-slider" }, track.element, number), sync };
}

/**
 * @param {Source} source
 * @returns {Widget}
 */
export function sourceWidget(source) {
  const held = () => view.scene.set.get(source.name) ?? ["0"];
  /** @param {string[]} ranks */
  const hold = (ranks) => change(() => (ranks.some((rank) => rank !== "0") ? view.scene.set.set(source.name, ranks) : view.scene.set.delete(source.name)));

  /** @param {number} copy from 0 */
  const picker = (copy) => {
    const label = source.copies > 1 ? `${source.title}, copy ${copy + 1}` : source.title;
    /** @type {Binding} */
    const rank = { get: () => held()[copy] ?? "0", set: (value) => hold(held().with(copy, value)) };
    return source.ranks > mostButtons ? slider(label, source.ranks, rank) : buttons(label, `${source.name}.${copy}`, source.ranks, rank);
  };
  /** @type {Widget[]} */
  const pickers = [];
  const list = h("div", { class: "copies" });
  const more = button({ class: "quiet", "aria-label": `Add a copy of ${source.title}` }, () => hold([...held(), "1"]), "+ copy");
  const fewer = button({ class: "quiet", "aria-label": `Remove a copy of ${source.title}` }, () => hold(held().slice(0, -1)), "− copy");
  const copies = h("div", { class: "copy-buttons" }, fewer, more);
  const name = h("span", { class: "name", title: tipOf(source) }, labelOf(source));
  const element = h("div", { class: "control source", "data-name": source.name }, name, list, copies);

  const sync = () => {
    const count = Math.min(held().length, source.copies);
    const isHeld = view.scene.set.has(source.name);
    for (const extra of pickers.splice(count)) extra.element.remove();
    while (pickers.length < count) {
      const added = picker(pickers.length);
      pickers.push(added);
      list.append(added.element);
    }
    for (const each of pickers) each.sync();
    copies.hidden = source.copies === 1 || !isHeld;
    more.disabled = count === source.copies;
    element.classList.toggle("moved", isHeld);
  };
  return { element, sync };
}
