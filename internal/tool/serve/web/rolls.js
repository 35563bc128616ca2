// The roll buttons of a card, and the results that they gave.

import { post, problemOf } from "./api.js";
import { button, fill, h, labelOf, tint } from "./dom.js";
import { problemView } from "./problems.js";
import { change, scenes, view } from "./view.js";

/** @import { Rolled, Rolls } from "./types.js" */

const mostShown = 10;

// Each roll must see the pity counters and bags that the one before it left.
let queue = Promise.resolve();

/** @param {Rolled} rolled */
const rolledView = ({ parts, miss }) =>
  h("li", { class: miss && "miss" }, ...parts.map((part) => tint(h("span", { class: "chip" }, labelOf(part)), part.color)));

/** @param {() => string} expr */
export function roller(expr) {
  const results = h("ol", { class: "rolls", "aria-live": "polite", "aria-label": "Rolls, the latest first" });
  /** @param {number} times */
  const roll = async (times) => {
    try {
      /** @type {Rolls} */
      const rolls = await (await post("roll", { scene: scenes().scene, expr: expr(), times })).json();
      const earlier = results.querySelectorAll("li:not(.failed)");
      for (const item of earlier) item.classList.add("earlier");
      fill(results, ...[...rolls.results.map(rolledView).reverse(), ...earlier].slice(0, mostShown));
      change(() => {
        for (const [name, values] of Object.entries(rolls.set)) view.scene.set.set(name, values);
        view.scene.bags = rolls.bags;
      });
    } catch (error) {
      fill(results, h("li", { class: "failed" }, problemView(problemOf(error))));
    }
  };
  /** @param {number} times */
  const enqueue = (times) => () => void (queue = queue.then(() => roll(times)));
  const buttons = h("span", { class: "joined" }, button({ class: "roll" }, enqueue(1), "Roll"), button({ "aria-label": "Roll ten times" }, enqueue(10), "×10"));
  return { buttons, results };
}
