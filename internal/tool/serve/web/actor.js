// How each stat adds up, and the live buffs.

import { bar, byId, fill, h, labelOf, tint, whenChanged } from "./dom.js";
import { changeView } from "./figures.js";
import { setDue } from "./play.js";

/** @import { Actor, Buff, Sum } from "./types.js" */

/** @param {Sum} sum */
function sumView(sum) {
  /**
   * @param {string} amount
   * @param {string} from
   */
  const term = (amount, from, buff = false) => h("span", { class: buff ? "term buffed" : "term" }, h("b", {}, amount), " ", from);
  return h(
    "li",
    { "data-name": sum.name },
    h("span", { class: "total" }, labelOf(sum), " ", h("strong", {}, sum.total.text)),
    changeView(sum.total),
    h("span", { class: "faint" }, "="),
    term(sum.base, "base"),
    ...sum.parts.map((part) => term(part.amount, part.source, part.buff)),
    sum.clamped && h("span", { class: "tag" }, "held to its limits"),
  );
}

/** @param {Buff} buff */
function buffView(buff) {
  const name = h("span", {}, h("strong", {}, labelOf(buff)), buff.stacks > 1 && ` ×${buff.stacks}`, " ", h("span", { class: "faint" }, buff.trigger));
  return tint(h("li", { "data-name": buff.name }, name, h("span", { class: "ends" }, buff.ends), bar(buff.left)), buff.color);
}

export const showActor = whenChanged((/** @type {Actor} */ actor) => {
  const empty = actor.sums.length + actor.buffs.length === 0;
  fill(
    byId("actor"),
    empty && h("p", { class: "faint" }, "Give a source a rank to see how it changes the stats, and which buffs it starts."),
    actor.sums.length > 0 && h("ul", { id: "sums", "aria-label": "How the stats add up" }, ...actor.sums.map(sumView)),
    actor.buffs.length > 0 && h("ul", { id: "buffs", "aria-label": "Live buffs" }, ...actor.buffs.map(buffView)),
  );
  setDue(actor.due);
});
