// The side panel: every stat, state, source and bag.

import { blankScene } from "./address.js";
import { Binding } from "./binding.js";
import { controlWidget, tipOf } from "./controls.js";
import { button, byId, fill, h, labelOf, say, typed, whenChanged } from "./dom.js";
import { find } from "./find.js";
import { sourceWidget } from "./ranks.js";
import { change, follow, view } from "./view.js";

/** @import { Widget } from "./binding.js" */
/** @import { About, Control, Outline } from "./types.js" */

/** More than these do not fit a screen, so they can be searched. */
const fewSettings = 20;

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

/**
 * Hides the controls that lack some words. A source is also found by the stats that it changes.
 * @param {Outline} outline
 * @param {string} sought
 */
function narrow({ stats, states, sources, bags }, sought) {
  const all = [...stats, ...states, ...bags, ...sources.map((source) => ({ ...source, doc: [source.doc, ...source.changes].join(" ") }))];
  const found = new Set(find(all, sought).map(({ name }) => name));
  for (const control of byId("controls").querySelectorAll(".control")) control.toggleAttribute("hidden", !found.has(control.getAttribute("data-name") ?? ""));
  byId("no-setting").hidden = found.size > 0;
}

export function startSettings() {
  const search = typed("find-setting", HTMLInputElement);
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
    const none = widgets.length > 0 ? "No setting has those words." : "This pack has no stats or sources.";
    fill(byId("controls"), ...sections, h("p", { id: "no-setting", class: "faint" }, none));
    search.hidden = widgets.length <= fewSettings;
    if (search.hidden) search.value = "";
  });
  const rebuild = whenChanged((/** @type {Outline} */ outline) => {
    const { stats, states, sources, bags, lists } = outline;
    build({ stats, states, sources, bags, lists });
    search.oninput = () => narrow(outline, search.value);
    narrow(outline, search.value);
  });
  follow(({ outline }) => {
    rebuild(outline);
    for (const widget of widgets) widget.sync();
  });

  byId("reset").addEventListener("click", () => change(() => (view.scene = blankScene())));
  const drawer = byId("drawer");
  drawer.addEventListener("click", () => (drawer.ariaExpanded = String(drawer.ariaExpanded !== "true")));
}
