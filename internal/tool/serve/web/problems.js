// Mistakes in the files, and the findings of lint.

import { blankScene } from "./address.js";
import { button, byId, fill, h, whenChanged } from "./dom.js";
import { change, follow, view } from "./view.js";

/** @import { Problem, Status } from "./types.js" */

/** @param {Problem} problem */
export function problemView({ severity, code, file, line, column, message, excerpt, hint }) {
  const place = file === "expression" ? "" : [file, line, column].filter(Boolean).join(":");
  return h(
    "div",
    { class: `problem ${severity}` },
    h("p", {}, place && h("code", { class: "place" }, place), " ", h("strong", {}, message), " ", code && h("span", { class: "tag" }, code)),
    excerpt && h("pre", { tabindex: 0 }, excerpt),
    hint && h("p", {}, hint),
  );
}

/**
 * @param {number} n
 * @param {string} noun
 */
export const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

/** @param {Problem} finding */
function findingView(finding) {
  const scene = { ...blankScene(), set: new Map(Object.entries(finding.at ?? {})), after: finding.after ?? [] };
  const show = () => {
    change(() => Object.assign(view, { tab: "", filter: "", scene: structuredClone(scene) }));
    byId("tab-rules").focus();
  };
  return h("div", { class: "panel" }, problemView(finding), scene.set.size + scene.after.length > 0 && button({}, show, "Use these settings"));
}

/** @param {Pick<Status, "findings" | "mistakes">} status */
function drawFindings({ findings, mistakes }) {
  const problems = mistakes ?? findings?.problems ?? [];
  const promises = findings ? findings.kept + findings.broken : 0;
  const estimated = findings?.estimated ? `, ${findings.estimated} of them on an estimate` : "";
  const kept = promises > 0 ? ` ${findings?.kept} of ${counted(promises, "promise")} kept${estimated}.` : "";
  const found = findings ? `${problems.length > 0 ? counted(problems.length, "finding") : "Nothing found"}.${kept}` : "Checking…";
  const summary = mistakes ? "The pack does not load, so nothing else can be checked." : found;
  fill(byId("findings"), h("p", { class: "summary" }, summary), ...problems.map(findingView));
  const count = byId("finding-count");
  count.hidden = !findings && !mistakes;
  count.textContent = problems.length > 0 ? String(problems.length) : "✓";
  count.className = `tag ${problems.length === 0 ? "fine" : problems.some((p) => p.severity === "error") ? "error" : "warning"}`;
}

/** @param {Problem[]} mistakes */
function drawMistakes(mistakes) {
  const heading = h("h2", {}, "The pack does not load. The results below are stale: they are from the last save that did.");
  fill(byId("mistakes"), ...(mistakes.length > 0 ? [heading, ...mistakes.map(problemView)] : []));
  byId("mistakes").hidden = mistakes.length === 0;
  document.body.classList.toggle("broken", mistakes.length > 0);
}

export function startProblems() {
  const mistakes = whenChanged(drawMistakes);
  const findings = whenChanged(drawFindings);
  follow((status) => {
    mistakes(status.mistakes ?? []);
    findings({ findings: status.findings, mistakes: status.mistakes });
  });
}
