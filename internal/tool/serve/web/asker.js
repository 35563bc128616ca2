// Keeps some cards answered. A new question cancels the one before it.

import { problemOf, stream } from "./api.js";
import { scenes, view } from "./view.js";

/** @import { Card } from "./card.js" */
/** @import { Actor, Problem, Update } from "./types.js" */

// A question has this long to give its quick answers before the next may cancel
// it. Otherwise a slider that is being dragged would never show any.
const graceMs = 120;

export class Asker {
  #element;
  #hear;
  /** @type {Card[]} */
  #cards = [];
  #running = new AbortController();
  #inGrace = false;
  #waiting = false;
  #asked = "";

  /**
   * @param {HTMLElement} element is marked busy while answers are coming
   * @param {(news: {actor?: Actor, failure?: Problem}) => void} hear is told of each update, after the cards
   */
  constructor(element, hear) {
    this.#element = element;
    this.#hear = hear;
  }

  /**
   * Asks, unless nothing has changed.
   * @param {Card[]} cards
   * @param {string} version
   */
  ask(cards, version) {
    this.#cards = cards;
    const asked = JSON.stringify([version, scenes(), view.along, cards.map((card) => [card.serial, card.question()])]);
    if (asked === this.#asked) return;
    this.#asked = asked;
    this.#waiting = true;
    this.#element.ariaBusy = "true";
    if (!this.#inGrace) this.#send();
  }

  /** Cancels what was asked, and asks nothing more. */
  stop() {
    this.#running.abort();
    [this.#asked, this.#waiting, this.#inGrace, this.#element.ariaBusy] = ["", false, false, "false"];
  }

  async #send() {
    this.#running.abort();
    const { signal } = (this.#running = new AbortController());
    const cards = this.#cards;
    const endGrace = () => {
      if (signal.aborted || !this.#inGrace) return;
      this.#inGrace = false;
      if (this.#waiting) this.#send();
    };
    this.#waiting = false;
    this.#inGrace = true;
    setTimeout(endGrace, graceMs);
    const request = { ...scenes(), along: view.along, questions: cards.map((card) => card.request()) };
    try {
      await stream("odds", request, signal, (/** @type {Update} */ update) => {
        if (signal.aborted) return;
        for (const card of update.actor ? cards : cards.slice(update.index, update.index + 1)) card.take(update);
        this.#hear(update);
        if (update.settled) endGrace();
      });
    } catch (error) {
      if (signal.aborted) return;
      this.#asked = "";
      this.#hear({ failure: problemOf(error) });
    }
    if (!signal.aborted) this.#element.ariaBusy = String(this.#waiting);
    endGrace();
  }
}
