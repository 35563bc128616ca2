// The buttons that fire events and advance time, and the list of what they did.

import { tipOf } from "./controls.js";
import { button, byId, fill, h, labelOf, whenChanged } from "./dom.js";
import { change, follow, view } from "./view.js";

/** @import { Outline } from "./types.js" */

const mostListed = 14;
const seconds = /^[\d.]+s$/;

/** @param {string} step is kept apart from those before it, so that Undo takes back just one press */
const play = (step) => change(() => view.scene.after.push(step));

/**
 * Returns the state of a mark, which history.go explains, or "" for an event or a wait.
 * @param {string} step
 */
const markedIn = (step) => step.slice(0, step.indexOf("=") + 1);
const lastPress = () => view.scene.after.findLastIndex((step) => !markedIn(step));

/** @param {string[]} marks are needed only for presses that no mark of their state follows yet */
export function addMarks(marks) {
  const { after } = view.scene;
  const marked = after.slice(lastPress() + 1).map(markedIn);
  if (lastPress() >= 0) after.push(...marks.filter((mark) => !marked.includes(markedIn(mark))));
}

function undo() {
  addMarks(view.scene.after.splice(lastPress()).slice(1));
  if (lastPress() < 0) view.scene.after = [];
}

/**
 * Returns the steps to list, with those in a row that are alike added up.
 * @param {string[]} after
 */
function addedUp(after) {
  /** @type {{event: string, amount: number}[]} */
  const steps = [];
  for (const step of after.filter((each) => !markedIn(each))) {
    const [event = "", amount = "1"] = seconds.test(step) ? ["", step] : step.split("*");
    const last = steps.at(-1);
    if (last?.event === event) last.amount += parseFloat(amount);
    else steps.push({ event, amount: parseFloat(amount) });
  }
  return steps.map(({ event, amount }) => (event === "" ? `${Number(amount.toFixed(9))}s` : amount === 1 ? event : `${event} ×${amount}`));
}

let due = "";
const skip = button({ id: "skip", disabled: true, title: "Wait until a buff starts or ends" }, () => play(due), "Next change");

/** @param {string} time until the next timer, or "" */
export function setDue(time) {
  due = time;
  skip.disabled = !time;
}

/** @param {Pick<Outline, "events" | "timed">} outline */
function drawActions({ events, timed }) {
  const times = h("select", { id: "times", "aria-label": "Times to fire an event" }, ...[1, 5, 10, 50].map((n) => h("option", { value: n }, `×${n}`)));
  const fires = events.map((event) => button({ "data-event": event.name, title: tipOf(event) }, () => play(times.value === "1" ? event.name : `${event.name}*${times.value}`), labelOf(event)));
  const waits = Object.entries({ "1s": "1s", "5s": "5s", "1min": "60s" }).map(([label, time]) => button({ "data-wait": label }, () => play(time), `+${label}`));
  fill(
    byId("actions"),
    events.length > 0 && h("div", { role: "group", "aria-label": "Fire an event" }, h("h3", {}, "Fire"), ...fires, times),
    timed && h("div", { role: "group", "aria-label": "Advance time" }, h("h3", {}, "Wait"), ...waits, skip),
  );
}

export function startPlay() {
  const steps = h("ol");
  const startOver = () => change(() => Object.assign(view.scene, { after: [], seed: 1 + Math.floor(Math.random() * 999_999) }));
  fill(
    byId("history"),
    h("h3", {}, "So far"),
    steps,
    button({ class: "quiet", id: "undo" }, () => change(undo), "Undo"),
    button({ class: "quiet", id: "start-over" }, startOver, "Start over"),
  );
  const build = whenChanged(drawActions);
  const list = whenChanged((/** @type {string[]} */ after) => {
    const items = after.slice(-mostListed).map((step) => h("li", { class: seconds.test(step) && "wait" }, step));
    fill(steps, after.length > mostListed && h("li", { class: "wait" }, `${after.length - mostListed} more`), ...items);
    byId("history").hidden = after.length === 0;
  });
  follow(({ outline }) => {
    byId("play").hidden = !outline.timed && outline.events.length + outline.sources.length + view.scene.after.length === 0;
    build({ events: outline.events, timed: outline.timed });
    list(addedUp(view.scene.after));
    byId("actions").querySelectorAll("[data-event]").forEach((element, i) => {
      element.classList.toggle("heeded", outline.events[i]?.heeded.some((source) => view.scene.set.get(source)?.some(Number)) ?? false);
    });
  });
}
