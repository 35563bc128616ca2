// The box that takes any expression.

import { Asker } from "./asker.js";
import { Card } from "./card.js";
import { byId, h, say, typed } from "./dom.js";
import { change, follow, view } from "./view.js";

/** @import { Outline } from "./types.js" */

const typingMs = 250;
const box = typed("ask", HTMLInputElement);

/** @param {string} expr */
export function askInFull(expr) {
  box.value = expr;
  change(() => (view.ask = expr));
  box.focus();
  box.scrollIntoView({ block: "center" });
}

/** @param {Outline} outline */
function examples({ rules }) {
  const rule = rules.find((each) => each.random && each.params.length === 0)?.name;
  return `Any expression, such as ${rule ? `3 of ${rule}, or ` : ""}tries(d20 == 20)`;
}

export function startQuestion() {
  const heading = h("code");
  const card = new Card({ question: () => ({ expr: view.ask, card: false }), heading: [h("h3", {}, heading)] });
  const answer = byId("answer");
  const asker = new Asker(answer, ({ failure }) => {
    if (failure) card.take({ index: 0, odds: { problem: failure, wait: false, changed: false } });
  });
  answer.append(card.element);

  let timer = 0;
  const submit = () => {
    clearTimeout(timer);
    change(() => (view.ask = box.value.trim()));
  };
  box.value = view.ask;
  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(submit, typingMs);
  });
  byId("ask-form").addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  document.addEventListener("keydown", (event) => {
    const typing = event.target instanceof Element && event.target.matches("input[type=text], input[type=search], select");
    if (event.key !== "/" || typing || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    change(() => (view.tab = ""));
    box.focus();
    box.select();
  });

  follow(({ outline, version }) => {
    box.placeholder = examples(outline);
    answer.hidden = view.ask === "";
    if (heading.textContent !== view.ask) {
      asker.stop(); // or what is on its way would come under the new heading
      card.forget();
    }
    say(heading, view.ask);
    if (view.ask) asker.ask([card], version);
  });
}
