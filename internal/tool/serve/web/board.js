// A card for every rule, with those that luck moves first.

import { showActor } from "./actor.js";
import { Asker } from "./asker.js";
import { Card } from "./card.js";
import { controlWidget, tipOf, withDefault } from "./controls.js";
import { button, byId, fill, h, icon, labelOf, prose, say, tint, typed, whenChanged } from "./dom.js";
import { showNotices } from "./notices.js";
import { showChanges } from "./pin.js";
import { counted, problemView } from "./problems.js";
import { askInFull } from "./question.js";
import { change, follow, view } from "./view.js";

/** @import { About, Outline, Problem, Rule } from "./types.js" */
/** @typedef {{card: Card, shape: string, sync: (problems: Problem[]) => void}} Entry */

const mostCards = 120;

/**
 * Shows a mistake whole, and a finding of lint by its message: the rest is on its own tab.
 * @param {Problem} problem
 */
const briefView = (problem) => problemView(problem.code ? { ...problem, file: "", line: 0, column: 0, excerpt: "", hint: "" } : problem);

/**
 * @param {Rule} rule
 * @returns {Entry}
 */
function entryOf(rule) {
  const args = rule.params.map((param) => {
    const key = `${rule.name}.${param.name}`;
    /** @param {string | undefined} text */
    const set = (text) => change(() => (text === undefined ? view.args.delete(key) : view.args.set(key, text)));
    const value = withDefault(param.default, () => view.args.get(key), set);
    return { value, widget: controlWidget(param, value) };
  });
  const expr = () => (args.length > 0 ? `${rule.name}(${args.map((arg) => arg.value.get()).join(", ")})` : rule.name);
  const problems = h("div", { class: "problems" });
  const card = new Card({
    expr,
    title: () => labelOf(rule),
    heading: [h("h3", { title: tipOf(rule) }, labelOf(rule))],
    above: [
      h("p", { class: "doc", title: tipOf(rule) }, rule.title !== rule.name && h("code", { class: "id" }, rule.name), rule.assumed && h("span", { class: "tag" }, "assumed"), ...prose(rule.doc)),
      problems,
      args.length > 0 && h("div", { class: "args" }, ...args.map((arg) => arg.widget.element)),
    ],
    tools: [button({ class: "quiet", "aria-label": `Show ${rule.title} in full`, title: "Show in full" }, () => askInFull(expr()), icon("expand"))],
  });
  tint(card.element, rule.color).dataset.name = rule.name;
  const showProblems = whenChanged((/** @type {Problem[]} */ all) => fill(problems, ...all.map(briefView)));
  /** @param {Problem[]} all */
  const sync = (all) => {
    for (const arg of args) arg.widget.sync();
    showProblems(all.filter((problem) => problem.name === rule.name).slice(0, 2));
  };
  return { card, shape: JSON.stringify(rule), sync };
}

/**
 * Returns what curves can go along.
 * @param {Outline} outline
 * @returns {About[]}
 */
const axesOf = ({ stats, states, sources }) => [...[...stats, ...states].filter((control) => control.slider), ...sources];

/**
 * Puts cards in a grid, unless they are there: moving one would lose the focus.
 * @param {HTMLElement} grid
 * @param {Entry[]} entries
 */
function place(grid, entries) {
  const elements = entries.map((entry) => entry.card.element);
  if (elements.length !== grid.children.length || elements.some((element, i) => element !== grid.children[i])) fill(grid, ...elements);
}

export function startBoard() {
  const along = typed("along", HTMLSelectElement);
  const filter = typed("filter", HTMLInputElement);
  along.addEventListener("change", () => change(() => (view.along = along.value)));
  filter.addEventListener("input", () => change(() => (view.filter = filter.value)));
  const listAxes = whenChanged((/** @type {About[]} */ axes) => {
    fill(along, h("option", { value: "" }, "luck"), ...axes.map((axis) => h("option", { value: axis.name }, axis.title)));
    byId("along-label").hidden = axes.length === 0;
  });

  /** @type {Map<string, Entry>} */
  const entries = new Map();
  /** @type {Card[]} */
  let cards = [];
  const asker = new Asker(byId("rules"), ({ actor, failure }) => {
    if (actor) showActor(actor);
    if (actor || failure) showNotices({ notices: actor?.notices ?? [], failure });
    showChanges(cards.filter((card) => card.odds?.changed).length);
  });

  const entriesOf = (/** @type {Rule[]} */ rules) =>
    rules.map((rule) => {
      const kept = entries.get(rule.name);
      const entry = kept?.shape === JSON.stringify(rule) ? kept : entryOf(rule);
      entries.set(rule.name, entry);
      return entry;
    });

  follow(({ outline, version, mistakes = [], findings }) => {
    const axes = axesOf(outline);
    const axis = axes.find((each) => each.name === view.along);
    listAxes(axes);
    along.value = axis?.name ?? "";
    if (filter.value !== view.filter) filter.value = view.filter;

    const movers = axis ? [axis.name] : outline.stats.filter((stat) => stat.luck).map((stat) => stat.name);
    const changed = Object.entries(outline.changers).filter(([, names]) => names.some((name) => movers.includes(name)));
    const moved = new Set([...movers, ...changed.map(([stat]) => stat)]);
    const moves = (/** @type {Rule} */ rule) => rule.reads.some((name) => moved.has(name));
    const sought = view.filter.trim().toLowerCase();
    const found = outline.rules.filter((rule) => `${rule.name} ${rule.title}`.toLowerCase().includes(sought));
    const listed = found.toSorted((a, b) => Number(moves(b)) - Number(moves(a)) || Number(b.random) - Number(a.random)).slice(0, mostCards);
    const anyMoves = listed.some(moves);
    const lead = entriesOf(listed.filter((rule) => moves(rule) || !anyMoves));
    const rest = entriesOf(listed.filter((rule) => !moves(rule) && anyMoves));
    place(byId("lead"), lead);
    place(byId("rest"), rest);
    say(byId("lead-title"), anyMoves ? `Rules that read ${axis?.title ?? "luck"}` : "Rules");
    byId("rest-title").hidden = rest.length === 0;
    const unlisted = found.length - listed.length;
    const none = sought ? "No rule has that in its name." : "This pack has no rules yet.";
    say(byId("unlisted"), unlisted > 0 ? `${counted(unlisted, "more rule")}: find one by its name.` : found.length === 0 ? none : "");

    const all = [...lead, ...rest];
    for (const entry of all) entry.sync([...mistakes, ...(findings?.problems ?? [])]);
    cards = all.map((entry) => entry.card);
    asker.ask(cards, version);
  });
}
