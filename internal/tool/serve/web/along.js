// The choice of what curves go along, and which rules that moves.

import { post } from "./api.js";
import { byId, fill, h, typed, whenChanged } from "./dom.js";
import { announce, change, follow, view } from "./view.js";

/** @import { Axis } from "./types.js" */

const groups = { luck: "Luck", source: "A source’s rank", stat: "Stats", state: "State" };

/**
 * The title of the choice, and the rules that it moves, once the server has said.
 * @type {{title: string, moved: Set<string> | undefined}}
 */
export const along = { title: "luck", moved: undefined };

/** @param {Axis[]} axes */
const lucksIn = (axes) => axes.filter((axis) => axis.kind === "luck");

/** @param {Axis[]} axes */
function optionsOf(axes) {
  const lucks = lucksIn(axes);
  const byTitle = Map.groupBy(axes, (axis) => axis.title.toLowerCase());
  /** @param {Axis} axis */
  const option = (axis) => {
    const isAmbiguous = byTitle.get(axis.title.toLowerCase())?.length !== 1;
    return h("option", { value: lucks.length === 1 && axis === lucks[0] ? "" : axis.name }, isAmbiguous ? `${axis.title} (${axis.name})` : axis.title);
  };
  const lists = Object.entries(groups).map(([kind, label]) => h("optgroup", { label }, ...axes.filter((axis) => axis.kind === kind).map(option)));
  return [lucks.length !== 1 && h("option", { value: "" }, lucks.length > 0 ? "any luck" : "nothing"), ...lists.filter((list) => list.hasChildNodes())];
}

export function startAlong() {
  const select = typed("along", HTMLSelectElement);
  select.addEventListener("change", () => change(() => (view.along = select.value)));
  const list = whenChanged((/** @type {Axis[]} */ axes) => {
    fill(select, ...optionsOf(axes));
    byId("along-label").hidden = axes.length === 0;
  });
  let running = new AbortController();
  const ask = whenChanged(async (/** @type {{version: string, name: string, title: string}} */ { name, title }) => {
    running.abort();
    running = new AbortController();
    const { signal } = running;
    select.ariaBusy = "true";
    // The cards' own request tells of any failure.
    const names = await post("moved", { along: name }, signal).then((reply) => reply.json()).catch(() => []);
    if (signal.aborted) return;
    Object.assign(along, { title, moved: new Set(names) });
    announce();
    select.ariaBusy = "false";
  });
  follow(({ outline: { axes }, version }) => {
    const chosen = axes.find((axis) => axis.name === view.along);
    list(axes);
    select.value = chosen && (chosen.kind !== "luck" || lucksIn(axes).length > 1) ? chosen.name : "";
    ask({ version, name: chosen?.name ?? "", title: chosen?.title ?? "luck" });
  });
}
