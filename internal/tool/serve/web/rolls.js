// The roll buttons of a card, and the results that they gave.

import { post, problemOf } from "./api.js";
import { button, fill, h, labelOf, tint } from "./dom.js";
import { addMarks } from "./play.js";
import { problemView } from "./problems.js";
import { change, follow, scenes, view } from "./view.js";

/** @import { Question, Rolled, Rolls } from "./types.js" */

const mostShown = 10;

let version = "";
let changingByRoll = false;
/**
 * Each looks whether some rolls that are shown, or on their way, still stand.
 * @type {Set<() => void>}
 */
const checks = new Set();

export function startRolls() {
  follow((status) => {
    version = status.version;
    for (const check of checks) check();
  });
}

/**
 * Writes out what some rolls rest on. Until the first has come, that may be anything.
 * @param {Rolls | undefined} rolls
 */
function basisOf(rolls, { set, after, seed } = view.scene) {
  const settings = rolls ? rolls.reads.map((name) => set.get(name)) : [...set];
  return JSON.stringify([version, settings, (rolls?.timed ?? true) && after.length > 0 && [after, seed]]);
}

/**
 * Rolls, and keeps what that leaves in counters and bags. If another card's
 * roll has changed those meanwhile, it rolls again, so that neither has to wait.
 * @param {Question} question
 * @param {number} times
 * @param {AbortSignal} signal
 * @returns {Promise<Rolls>}
 */
async function rollOn(question, times, signal) {
  const [{ scene }, before] = [scenes(), structuredClone(view.scene)];
  /** @type {Rolls} */
  const rolls = await (await post("roll", { ...question, scene, times }, signal)).json();
  signal.throwIfAborted();
  if (basisOf(rolls, before) !== basisOf(rolls)) return rollOn(question, times, signal);
  changingByRoll = true;
  change(() => {
    for (const [name, values] of Object.entries(rolls.set)) {
      if (values.length > 0) view.scene.set.set(name, values);
      else view.scene.set.delete(name);
    }
    addMarks(rolls.marks);
  });
  changingByRoll = false;
  return rolls;
}

/** @param {Rolled} rolled */
const rolledView = ({ parts, miss }) =>
  h("li", { class: miss && "miss" }, ...parts.map((part) => tint(h("span", { class: "chip" }, labelOf(part)), part.color)));

/** @param {() => Question} question */
export function roller(question) {
  const results = h("ol", { class: "rolls", "aria-live": "polite", "aria-label": "Rolls, in order" });
  let mine = new AbortController();
  let queue = Promise.resolve();
  /** @type {Rolls | undefined} */
  let latest;
  let basis = "";
  // Rolls last until what they rest on is changed by anything but a roll.
  const check = () => {
    if (!changingByRoll && basis !== basisOf(latest)) forget();
    basis = basisOf(latest);
  };
  const forget = () => {
    checks.delete(check);
    latest = undefined;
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
      latest = await rollOn(question(), times, signal);
      basis = basisOf(latest);
      const earlier = results.querySelectorAll("li:not(.failed)");
      for (const item of earlier) item.classList.add("earlier");
      fill(results, ...[...earlier, ...latest.results.map(rolledView)].slice(-mostShown));
    } catch (error) {
      if (!signal.aborted) fill(results, h("li", { class: "failed" }, problemView(problemOf(error))));
    }
    results.classList.remove("rolling");
  };
  /** @param {number} times */
  const enqueue = (times) => () => {
    const { signal } = mine;
    basis = basisOf(latest);
    checks.add(check);
    queue = queue.then(() => roll(times, signal));
  };
  const buttons = h("span", { class: "joined", hidden: true }, button({ class: "roll" }, enqueue(1), "Roll"), button({ "aria-label": "Roll ten times" }, enqueue(10), "×10"));
  return { buttons, results, forget };
}
