// The calculator as a whole: its choices, their address, and when to ask for what.

import { readProgram } from "../../export/typescript/runtime/data.js";
import { type Choices, countIn, effectKey, effectOf, mostTries, triesKey, triesOf, usualTries } from "./choices.js";
import { type Form, fieldsets, labelled, textBox } from "./controls.js";
import { element, fill } from "./dom.js";
import { looked, results } from "./results.js";
import type { Spec } from "./spec.js";
import { Words } from "./words.js";
import { Helper } from "./worker.js";

/** A rough answer follows a slider as it moves, and a better one comes when it rests. */
const roughWork = 600_000;
const fullWork = 30_000_000;

/** How long a stale answer may keep the worker, in milliseconds, before that is replaced. */
const patience = 150;

const mostRollsShown = 4;
const longestChoice = 200;

export class Calculator {
  private readonly form: Form;
  private readonly solver: Helper;
  private readonly roller: Helper;
  private readonly about = element("p", { className: "about" });
  private readonly controls = element("div", { className: "controls" });
  private readonly answer = element("div", { className: "answer" });
  private readonly rolls = element("ol", { className: "rolls", ariaLive: "polite" });
  private readonly root: HTMLElement;
  private rollsMade = 0;
  /** Counts the changes, so that a reply can be seen to be stale. */
  private edition = 0;
  private isSolving = false;
  private stopTimer?: number;
  private addressTimer?: number;

  constructor(root: HTMLElement, spec: Spec, workerAddress: string) {
    const choices: Choices = new Map(
      [...new URLSearchParams(location.search)].filter(([, text]) => text.length <= longestChoice),
    );
    const choose = (key: string, text: string, usual: string): void => {
      if (text === usual) choices.delete(key);
      else choices.set(key, text);
      this.changed();
    };
    this.root = root;
    this.form = { spec, program: readProgram(spec.data), words: new Words(spec), choices, choose };
    this.solver = new Helper(spec, workerAddress);
    this.roller = new Helper(spec, workerAddress);
  }

  show(): void {
    const { words, choices, choose } = this.form;
    const tries = textBox(triesKey, `${triesOf(choices)}`, words.say("allowed", "1", words.figure(mostTries)), (text) => {
      const count = countIn(words.plain(text), mostTries);
      if (count > 0) choose(triesKey, `${count}`, `${usualTries}`);
      return count > 0;
    });
    tries.box.inputMode = "numeric";
    const actions = element(
      "div",
      { className: "actions" },
      labelled(words.say("tries"), tries.box),
      element("button", { name: "roll", onclick: () => this.roll() }, words.say("roll")),
      element("button", { name: "reset", onclick: () => this.reset() }, words.say("reset")),
    );
    fill(this.root, [
      labelled(words.say("effect"), this.effectList()),
      this.about,
      element("div", { className: "panes" }, this.controls, element("div", {}, actions, tries.problem, this.rolls, this.answer)),
    ]);
    this.showEffect();
    this.solve();
  }

  private effectList(): HTMLElement {
    const { spec, choices, choose } = this.form;
    const list = element("select", { name: effectKey });
    const groups = new Map<string, HTMLElement>([["", list]]);
    for (const { name, label, group } of spec.effects) {
      if (!groups.has(group)) groups.set(group, list.appendChild(element("optgroup", { label: group })));
      groups.get(group)?.append(new Option(label, name));
    }
    list.value = effectOf(spec, choices).name;
    list.onchange = () => {
      this.answer.replaceChildren();
      // It is named even if it is the first, so that the address outlives a new order.
      choose(effectKey, list.value, "");
      this.showEffect();
    };
    return list;
  }

  private showEffect(): void {
    const effect = effectOf(this.form.spec, this.form.choices);
    this.about.textContent = effect.doc;
    fill(this.controls, fieldsets(this.form, effect));
  }

  private reset(): void {
    const { choices } = this.form;
    for (const key of choices.keys()) if (key !== effectKey) choices.delete(key);
    this.changed();
    this.show();
    this.root.querySelector<HTMLElement>("button[name=reset]")?.focus();
  }

  private changed(): void {
    this.edition++;
    this.rollsMade = 0;
    this.rolls.replaceChildren();
    this.roller.stop();
    // Browsers refuse an address that changes as fast as a slider moves.
    clearTimeout(this.addressTimer);
    this.addressTimer = setTimeout(() => {
      const address = new URL(location.href);
      address.search = `${new URLSearchParams([...this.form.choices])}`;
      address.hash = this.form.spec.anchor;
      history.replaceState(null, "", address);
    }, 300);
    if (this.isSolving) this.stopTimer ??= setTimeout(() => this.solver.stop(), patience);
    this.solve();
  }

  /** Asks until the answer shown is the best there is for the latest choices. */
  private async solve(): Promise<void> {
    if (this.isSolving) return;
    const { spec, words, choices } = this.form;
    this.isSolving = true;
    this.answer.ariaBusy = "true";
    this.answer.classList.add("stale");
    if (!this.answer.firstChild) fill(this.answer, [element("p", {}, words.say("working"))]);
    const edition = this.edition;
    for (const work of [roughWork, fullWork]) {
      const reply = await this.solver.ask("solve", { choices, work });
      if (edition !== this.edition) break;
      if ("result" in reply) {
        fill(this.answer, results(words, effectOf(spec, choices), reply.result, triesOf(choices)));
        this.answer.classList.remove("stale");
        if (reply.result.hasWaits && reply.result.sampledRolls + reply.result.sampledRuns === 0) break;
      } else if (work === fullWork) {
        fill(this.answer, [element("p", { className: "problem", role: "alert" }, words.say("failed", reply.error))]);
        this.answer.classList.remove("stale");
      }
    }
    clearTimeout(this.stopTimer);
    this.stopTimer = undefined;
    this.isSolving = false;
    if (edition === this.edition) this.answer.ariaBusy = "false";
    else this.solve();
  }

  private async roll(): Promise<void> {
    const { words, choices } = this.form;
    const [edition, number] = [this.edition, ++this.rollsMade];
    const seed = number === 1 ? crypto.getRandomValues(new BigUint64Array(1))[0] : undefined;
    const reply = await this.roller.ask("roll", { choices, seed });
    if (edition !== this.edition) return;
    const look = "result" in reply ? reply.result : { label: words.say("failed", reply.error) };
    this.rolls.prepend(element("li", {}, element("small", {}, words.say("rolled", words.figure(number))), " ", ...looked(look)));
    this.rolls.children[mostRollsShown]?.remove();
  }
}
