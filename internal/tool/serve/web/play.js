// The buttons that fire events and advance time, and the list of what they did.

import { tipOf } from "./controls.js";
import { button, byId, fill, h, labelOf, whenChanged } from "./dom.js";
import { change, follow, view } from "./view.js";

/** @import { GameEvent } from "./types.js" */

const mostListed = 14;
const seconds = /^[\d.]+s$/;

/**
 * @param {string} name
 * @param {number} times
 */
function fire(name, times) {
  const { after } = view.scene;
  const [last, count = "1"] = after.at(-1)?.split("*") ?? [];
  const total = times + (last === name ? Number(count) : 0);
  change(() => after.splice(after.length - Number(last === name), 1, total > 1 ? `${name}*${total}` : name));
}

/** @param {string} time as "1.5s" */
function wait(time) {
  const { after } = view.scene;
  const last = after.at(-1) ?? "";
  const joins = seconds.test(last);
  const total = (parseFloat(time) + (joins ? parseFloat(last) : 0)).toFixed(9).replace(/\.?0+$/, "");
  change(() => after.splice(after.length - Number(joins), 1, `${total}s`));
}

let due = "";
const skip = button({ id: "skip", disabled: true, title: "Wait until a buff starts or ends" }, () => wait(due), "Next change");

/** @param {string} time until the next timer, or "" */
export function setDue(time) {
  due = time;
  skip.disabled = !time;
}

/** @param {GameEvent[]} events */
function drawActions(events) {
  const times = h("select", { id: "times", "aria-label": "Times to fire an event" }, ...[1, 5, 10, 50].map((n) => h("option", { value: n }, `×${n}`)));
  const fires = events.map((event) => button({ "data-event": event.name, title: tipOf(event) }, () => fire(event.name, Number(times.value)), labelOf(event)));
  const waits = Object.entries({ "1s": "1s", "5s": "5s", "1min": "60s" }).map(([label, time]) => button({ "data-wait": label }, () => wait(time), `+${label}`));
  fill(
    byId("actions"),
    events.length > 0 && h("div", { role: "group", "aria-label": "Fire an event" }, h("h3", {}, "Fire"), ...fires, times),
    events.length > 0 && h("div", { role: "group", "aria-label": "Advance time" }, h("h3", {}, "Wait"), ...waits, skip),
  );
}

export function startPlay() {
  const steps = h("ol");
  const startOver = () => change(() => Object.assign(view.scene, { after: [], seed: 1 + Math.floor(Math.random() * 999_999) }));
  fill(
    byId("history"),
    h("h3", {}, "So far"),
    steps,
    button({ class: "quiet", id: "undo" }, () => change(() => view.scene.after.pop()), "Undo"),
    button({ class: "quiet", id: "start-over" }, startOver, "Start over"),
  );
  const build = whenChanged(drawActions);
  const list = whenChanged((/** @type {string[]} */ after) => {
    const items = after.slice(-mostListed).map((step) => h("li", { class: seconds.test(step) && "wait" }, step.replace("*", " ×")));
    fill(steps, after.length > mostListed && h("li", { class: "wait" }, `${after.length - mostListed} more`), ...items);
    byId("history").hidden = after.length === 0;
  });
  follow(({ outline }) => {
    byId("play").hidden = outline.events.length + outline.sources.length + view.scene.after.length === 0;
    build(outline.events);
    list(view.scene.after);
    byId("actions").querySelectorAll("[data-event]").forEach((element, i) => {
      element.classList.toggle("heeded", outline.events[i]?.heeded.some((source) => view.scene.set.has(source)) ?? false);
    });
  });
}
