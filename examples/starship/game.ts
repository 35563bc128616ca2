// Starship Survivors' level-ups. To play, run these here and open index.html:
//
//   luck export starship --to typescript --out rules
//   npx esbuild game.ts --bundle --outfile=game.js

import { type Card, Events, pack, Rules, Sources, Stats, Tables } from "./rules/index.js";

const seed = new URLSearchParams(location.search).get("seed");
const ship = pack.newActor(seed ? BigInt(seed) : Date.now());
const colors = new Map(pack.table(Tables.rarities).map((row) => [row.rarity, row.color]));
const topLuck = 20;
let level = 1;
let damage = 100;

const element = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;

function make(tag: string, ...children: (string | HTMLElement)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** The first card of an offer is the Luck modifier, until that is at its top. */
function cardButton(card: Card, position: number): HTMLElement {
  const rank = ship.rank(Sources.luckModifier);
  const isLuck = position === 0 && rank < topLuck;
  const button = make(
    "button",
    make("b", card.rarity),
    make("br"),
    isLuck ? `Luck modifier ${rank + 1}` : `+${card.bonus} damage`,
  );
  button.style.borderColor = colors.get(card.rarity) ?? "";
  button.onclick = () => {
    if (isLuck) ship.equip(Sources.luckModifier, rank + 1);
    else damage += card.bonus;
    level++;
    offer();
    element("offer").querySelector("button")?.focus();
  };
  return button;
}

function offer(): void {
  const cards = Array.from({ length: ship.get(Stats.cardsOffered) }, () => ship.card(8));
  element("offer").replaceChildren(...cards.map(cardButton));
  show();
}

function show(): void {
  const bursts = ship.buffs().map((buff) => `, burst for ${Math.ceil(buff.left)} s`);
  const status = `Damage ${damage}, luck ${ship.effectiveLuck()}${bursts.join("")}`;
  element("level").textContent = `${level}`;
  if (element("status").textContent !== status) element("status").textContent = status;
  const { outcomes } = ship.odds(Rules.rarity);
  element("odds").replaceChildren(
    ...outcomes.map(({ value, p }) => make("tr", make("td", value), make("td", `${(100 * p).toFixed(1)}%`))),
  );
}

ship.equip(Sources.caretaker, 4);
element("heal").onclick = () => {
  ship.fire(Events.healed);
  show();
};
setInterval(() => {
  ship.advance(1);
  show();
}, 1000);
offer();
