// How each stat adds up, and the live buffs.

import { bar, byId, fill, h, labelOf, say, tint, whenChanged } from "./dom.js";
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
    sum.base && h("span", { class: "faint" }, "="),
    sum.base && term(sum.base, "base"),
    ...sum.parts.map((part) => term(part.amount, part.source, part.buff)),
    sum.clamped && h("span", { class: "tag" }, "held to its limits"),
  );
}

/** @param {Buff} buff */
function buffView(buff) {
  const name = h("span", {}, h("strong", {}, labelOf(buff)), buff.stacks > 1 && ` ×${buff.stacks}`, " ", h("span", { class: "faint" }, buff.trigger));
  return tint(h("li", { "data-name": buff.name, class: buff.pinned && "pinned" }, name, h("span", { class: "ends" }, buff.ends), bar(buff.left)), buff.color);
}

const draw = whenChanged((/** @type {Pick<Actor, "sums" | "buffs">} */ actor) => {
  const empty = actor.sums.length + actor.buffs.length === 0;
  fill(
    byId("actor"),
    empty && h("p", { class: "faint" }, "No source is changing a stat. Give one a rank, and fire any event that it waits for."),
    actor.sums.length > 0 && h("ul", { id: "sums", "aria-label": "How the stats add up" }, ...actor.sums.map(sumView)),
    actor.buffs.length > 0 && h("ul", { id: "buffs", "aria-label": "Live buffs" }, ...actor.buffs.map(buffView)),
  );
});

/** @param {Actor} actor */
export function showActor({ sums, buffs, due }) {
  draw({ sums, buffs });
  setDue(due);
  const totals = new Map(sums.map(({ name, parts, total }) => [name, parts.length > 0 ? `; ${total.text} with them` : ""]));
  for (const place of byId("controls").querySelectorAll("[data-total]")) say(place, totals.get(place.getAttribute("data-total") ?? "") ?? "");
}
