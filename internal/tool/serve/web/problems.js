// Mistakes in the files, and the findings of lint.

import { blankScene } from "./address.js";
import { button, byId, fill, h, whenChanged } from "./dom.js";
import { change, follow, view } from "./view.js";

/** @import { Findings, Problem } from "./types.js" */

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
  const settings = Object.entries(finding.at ?? {});
  const show = () =>
    change(() => {
      Object.assign(view, { tab: "", filter: "", scene: blankScene() });
      for (const [name, values] of settings) {
        if (name.includes(".")) view.args.set(name, values.join(""));
        else view.scene.set.set(name, values);
      }
    });
  return h("div", { class: "panel" }, problemView(finding), settings.length > 0 && button({}, show, "Use these settings"));
}

/** @param {Findings | undefined} findings */
function drawFindings(findings) {
  const problems = findings?.problems ?? [];
  const promises = findings ? findings.kept + findings.broken : 0;
  const estimated = findings?.estimated ? `, ${findings.estimated} of them on an estimate` : "";
  const kept = promises > 0 ? ` ${findings?.kept} of ${counted(promises, "promise")} kept${estimated}.` : "";
  const summary = findings ? `${problems.length > 0 ? counted(problems.length, "finding") : "Nothing found"}.${kept}` : "Checking…";
  fill(byId("findings"), h("p", { class: "summary" }, summary), ...problems.map(findingView));
  const count = byId("finding-count");
  count.hidden = !findings;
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
    findings(status.findings);
  });
}
