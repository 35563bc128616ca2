// A card for every rule, with those that luck moves first.

import { showActor } from "./actor.js";
import { along } from "./along.js";
import { Asker } from "./asker.js";
import { Card } from "./card.js";
import { controlWidget, tipOf } from "./controls.js";
import { button, byId, fill, h, icon, labelOf, place, prose, say, tint, typed, whenChanged } from "./dom.js";
import { find } from "./find.js";
import { showNotices } from "./notices.js";
import { showChanges, showPin } from "./pin.js";
import { counted, problemView } from "./problems.js";
import { askInFull } from "./question.js";
import { announce, change, follow, outlineOf, view } from "./view.js";

/** @import { About, Option, Problem, Rule } from "./types.js" */
/**
 * @typedef {Rule & {removed?: boolean}} Listed
 * @typedef {{card: Card, rule: Listed, shape: string, sync: (problems: Problem[]) => void}} Entry
 */

const mostCards = 120;

/**
 * Shows a mistake whole, and a finding of lint by its message: the rest is on its own tab.
 * @param {Problem} problem
 */
const briefView = (problem) => problemView(problem.code ? { ...problem, file: "", line: 0, column: 0, excerpt: "", hint: "" } : problem);

/**
 * @param {Listed} rule
 * @param {Option[][]} lists
 */
function cardOf(rule, lists) {
  const args = rule.params.map((param) => controlWidget(param, lists, `${rule.name}.${param.name}`));
  const problems = h("div", { class: "problems" });
  const expand = () => askInFull(card.odds?.expr || rule.name);
  /** @type {Card} */
  const card = new Card({
    question: () => ({ expr: rule.name, card: true }),
    heading: [h("h3", { title: tipOf(rule) }, labelOf(rule)), rule.removed && h("span", { class: "tag pinned" }, "removed")],
    above: [
      h("p", { class: "doc", title: tipOf(rule) }, rule.title !== rule.name && h("code", { class: "id" }, rule.name), rule.assumed && h("span", { class: "tag" }, "assumed"), ...prose(rule.doc)),
      problems,
      rule.removed && h("p", { class: "change" }, "When it was pinned:"),
      args.length > 0 && h("div", { class: "args" }, ...args.map((arg) => arg.element)),
    ],
    tools: [!rule.removed && button({ class: "quiet", "aria-label": `Show ${rule.title} in full`, title: "Show in full" }, expand, icon("expand"))],
  });
  tint(card.element, rule.color).dataset.name = rule.name;
  const showProblems = whenChanged((/** @type {Problem[]} */ all) => fill(problems, ...all.map(briefView)));
  /** @param {Problem[]} all */
  const sync = (all) => {
    for (const arg of args) arg.sync();
    showProblems(all.filter((problem) => problem.name === rule.name).slice(0, 2));
  };
  return { card, sync };
}

export function startBoard() {
  const filter = typed("filter", HTMLInputElement);
  filter.addEventListener("input", () => change(() => (view.filter = filter.value)));

  /** @type {Map<string, Entry>} */
  let entries = new Map();
  /** @type {Listed[]} */
  let removed = [];
  const listRemoved = whenChanged((/** @type {About[]} */ all) => {
    removed = all.map((about) => ({ ...about, params: [], random: false, removed: true }));
    announce();
  });
  const asker = new Asker(byId("rules"), ({ actor, failure }) => {
    if (actor || failure) showNotices(actor, failure);
    if (actor) {
      showActor(actor);
      showPin(actor.pin);
      listRemoved(actor.removed ?? []);
    }
    const shown = [...entries.values()].filter(({ rule }) => !rule.removed);
    showChanges({ changed: shown.filter(({ card }) => card.odds?.changed).length, removed: removed.length, shown: shown.length, all: outlineOf()?.rules.length ?? 0 });
  });

  follow(({ outline, version, mistakes, findings }) => {
    const { moved } = along;
    if (filter.value !== view.filter) filter.value = view.filter;
    if (!moved) return;
    const gone = view.pin ? removed.filter(({ name }) => !outline.rules.some((rule) => rule.name === name)) : [];
    const leads = (/** @type {Listed} */ rule) => rule.removed === true || moved.has(rule.name);
    const rank = (/** @type {Listed} */ rule) => 2 * Number(leads(rule)) + Number(rule.random);
    const found = find([...gone, ...outline.rules.toSorted((a, b) => rank(b) - rank(a))], view.filter);
    /** @param {Listed} rule */
    const entryOf = (rule) => {
      const kept = entries.get(rule.name);
      if (kept?.rule === rule) return kept;
      const shape = JSON.stringify([rule, rule.params.map((param) => param.kind === "choice" && outline.lists[param.list ?? 0])]);
      return { ...(kept?.shape === shape ? kept : cardOf(rule, outline.lists)), rule, shape };
    };
    const listed = found.slice(0, mostCards).map(entryOf);
    entries = new Map(listed.map((entry) => [entry.rule.name, entry]));

    const anyMoves = listed.some(({ rule }) => moved.has(rule.name));
    const { lead = [], rest = [] } = Object.groupBy(listed, ({ rule }) => (leads(rule) || !anyMoves ? "lead" : "rest"));
    place(byId("lead"), lead.map(({ card }) => card.element));
    place(byId("rest"), rest.map(({ card }) => card.element));
    say(byId("lead-title"), anyMoves ? `Rules that read ${along.title}` : "Rules");
    byId("rest-title").hidden = rest.length === 0;
    const unlisted = found.length - listed.length;
    const none = view.filter.trim() ? "No rule has those words in its name or its documentation." : "This pack has no rules yet.";
    say(byId("unlisted"), unlisted > 0 ? `${counted(unlisted, "more rule")}: find one by its name.` : found.length === 0 ? none : "");

    for (const entry of listed) entry.sync(mistakes ?? findings?.problems ?? []);
    asker.ask([...lead, ...rest].map(({ card }) => card), version);
  });
}
