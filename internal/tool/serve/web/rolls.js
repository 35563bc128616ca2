// The roll buttons of a card, and the results that they gave.

import { post, problemOf } from "./api.js";
import { button, fill, h, labelOf, tint } from "./dom.js";
import { problemView } from "./problems.js";
import { change, follow, scenes, view } from "./view.js";

/** @import { Question, Rolled, Rolls } from "./types.js" */

const mostShown = 10;

// Rolls last until the pack or the scene is changed by anything but a roll.
let lasting = new AbortController();
let [version, conditions] = ["", ""];
const presentConditions = () => JSON.stringify([version, scenes().scene]);

export function startRolls() {
  follow((status) => {
    version = status.version;
    if (conditions === presentConditions()) return;
    conditions = presentConditions();
    lasting.abort();
    lasting = new AbortController();
  });
}

/**
 * Rolls, and keeps what that leaves in counters and bags. If another card's
 * roll has changed those meanwhile, it rolls again, so that neither has to wait.
 * @param {Question} question
 * @param {number} times
 * @param {AbortSignal} signal
 * @returns {Promise<Rolled[]>}
 */
async function rollOn(question, times, signal) {
  const [{ scene }, before] = [scenes(), new Map(view.scene.set)];
  /** @type {Rolls} */
  const rolls = await (await post("roll", { ...question, scene, times }, signal)).json();
  signal.throwIfAborted();
  if (rolls.reads.some((name) => view.scene.set.get(name) !== before.get(name))) return rollOn(question, times, signal);
  change(() => {
    for (const [name, values] of Object.entries(rolls.set)) {
      if (values.length > 0) view.scene.set.set(name, values);
      else view.scene.set.delete(name);
    }
    conditions = presentConditions();
  });
  return rolls.results;
}

/** @param {Rolled} rolled */
const rolledView = ({ parts, miss }) =>
  h("li", { class: miss && "miss" }, ...parts.map((part) => tint(h("span", { class: "chip" }, labelOf(part)), part.color)));

/** @param {() => Question} question */
export function roller(question) {
  const results = h("ol", { class: "rolls", "aria-live": "polite", "aria-label": "Rolls, in order" });
  let mine = new AbortController();
  let queue = Promise.resolve();
  const forget = () => {
    mine.abort();
    mine = new AbortController();
    fill(results);
  };
  /**
   * @param {number} times
   * @param {AbortSignal} signal
   */
  const roll = async (times, signal) => {
    results.classList.add("rolling");
    try {
      const rolled = await rollOn(question(), times, signal);
      const earlier = results.querySelectorAll("li:not(.failed)");
      for (const item of earlier) item.classList.add("earlier");
      fill(results, ...[...earlier, ...rolled.map(rolledView)].slice(-mostShown));
    } catch (error) {
      if (!signal.aborted) fill(results, h("li", { class: "failed" }, problemView(problemOf(error))));
    }
    results.classList.remove("rolling");
  };
  /** @param {number} times */
  const enqueue = (times) => () => {
    const { signal } = mine;
    lasting.signal.addEventListener("abort", forget);
    queue = queue.then(() => roll(times, signal));
  };
  const buttons = h("span", { class: "joined", hidden: true }, button({ class: "roll" }, enqueue(1), "Roll"), button({ "aria-label": "Roll ten times" }, enqueue(10), "×10"));
  return { buttons, results, forget };
}
