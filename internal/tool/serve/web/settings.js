// The side panel: every stat, state, source and bag.

import { blankScene } from "./address.js";
import { Binding } from "./binding.js";
import { controlWidget, tipOf } from "./controls.js";
import { button, byId, fill, h, labelOf, say, whenChanged } from "./dom.js";
import { sourceWidget } from "./ranks.js";
import { change, follow, view } from "./view.js";

/** @import { Widget } from "./binding.js" */
/** @import { About, Control, Outline } from "./types.js" */

/** @param {About} bag */
function bagWidget(bag) {
  const binding = new Binding(bag.name, "");
  const drawn = h("small");
  const refill = button({ class: "quiet", "aria-label": `Refill ${bag.title}` }, () => binding.set([]), "Refill");
  const name = h("span", { class: "name", title: tipOf(bag) }, labelOf(bag), drawn);
  return binding.widget(h("div", { class: "control source", "data-name": bag.name }, name, refill), ({ used, moved }) => {
    const items = used.filter(Boolean).map((item) => item.replace(/\*(\d+)$/, " ×$1"));
    say(drawn, items.length > 0 ? `drawn: ${items.join(", ")}` : "full");
    refill.hidden = !moved;
  });
}

/**
 * Folds the rows of each state that is per a table, such as owned.whip, under its name.
 * @param {Control[]} states
 * @param {(control: Control) => Widget} settingWidget
 * @returns {Widget[]}
 */
function stateWidgets(states, settingWidget) {
  const byName = Map.groupBy(states, (state) => state.name.replace(/[.[].*/s, ""));
  return [...byName].flatMap(([name, rows]) => {
    const widgets = rows.map(settingWidget);
    if (rows[0]?.name === name) return widgets;
    const summary = h("summary", {}, name, h("span", { class: "faint" }, "for each row"));
    const element = h("details", { class: "rows", "data-name": name }, summary, ...widgets.map((widget) => widget.element));
    const sync = () => {
      for (const widget of widgets) widget.sync();
      element.classList.toggle("moved", rows.some((row) => view.scene.set.has(row.name)));
    };
    return [{ element, sync }];
  });
}

export function startSettings() {
  /** @type {Widget[]} */
  let widgets = [];
  const build = whenChanged((/** @type {Pick<Outline, "stats" | "states" | "sources" | "bags" | "lists">} */ { stats, states, sources, bags, lists }) => {
    const settingWidget = (/** @type {Control} */ control) => controlWidget(control, lists);
    const groups = Object.entries({
      Luck: stats.filter((stat) => stat.luck).map(settingWidget),
      Sources: sources.map(sourceWidget),
      Stats: stats.filter((stat) => !stat.luck).map(settingWidget),
      State: stateWidgets(states, settingWidget),
      Bags: bags.map(bagWidget),
    }).filter(([, group]) => group.length > 0);
    widgets = groups.flatMap(([, group]) => group);
    const sections = groups.map(([title, group]) => h("section", {}, h("h3", {}, title), ...group.map((widget) => widget.element)));
    fill(byId("controls"), ...sections, widgets.length === 0 && h("p", { class: "faint" }, "This pack has no stats or sources."));
  });
  const rebuild = whenChanged((/** @type {Outline} */ { stats, states, sources, bags, lists }) => build({ stats, states, sources, bags, lists }));
  follow(({ outline }) => {
    rebuild(outline);
    for (const widget of widgets) widget.sync();
  });

  byId("reset").addEventListener("click", () => change(() => (view.scene = blankScene())));
  const drawer = byId("drawer");
  drawer.addEventListener("click", () => (drawer.ariaExpanded = String(drawer.ariaExpanded !== "true")));
}
