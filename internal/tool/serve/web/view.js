// The one state of the page: what the designer has chosen, and what the pack is.

import { readAddress, writeAddress } from "./address.js";

/** @import { Status } from "./types.js" */
/**
 * @typedef {{set: Map<string, string[]>, after: string[], seed: number, bags: string}} Scene
 * @typedef {object} View
 * @property {Scene} scene
 * @property {{scene: Scene, version: string} | undefined} pin
 * @property {Map<string, string>} args by "rule.parameter"
 * @property {string} ask
 * @property {string} along the setting that curves go along, or "" for luck
 * @property {string} filter
 * @property {string} tab
 */

export const view = readAddress(location.search);

/** @type {Status | undefined} */
let status;
/** @type {((status: Status) => void)[]} */
const followers = [];
let addressDue = false;

/**
 * Calls a function after each change to the view or the pack.
 * @param {(status: Status) => void} follower
 */
export function follow(follower) {
  followers.push(follower);
}

/** @param {Status | undefined} latest */
export function announce(latest = status) {
  status = latest;
  if (latest) followers.forEach((follower) => follower(latest));
}

/** @param {() => void} edit changes the view */
export function change(edit) {
  edit();
  announce();
  if (addressDue) return;
  addressDue = true;
  // Browsers ignore a page that rewrites its address at the pace of a slider.
  setTimeout(() => {
    addressDue = false;
    history.replaceState(null, "", writeAddress(view));
  }, 350);
}

/** @param {Scene} scene */
const sent = (scene) => ({ ...scene, set: Object.fromEntries(scene.set) });

/** The part of every request that describes the actor, and the pinned one. */
export const scenes = () => ({ scene: sent(view.scene), pin: view.pin && { ...view.pin, scene: sent(view.pin.scene) } });

/**
 * Puts a scene into words.
 * @param {Scene} scene
 * @param {string} [except] a setting to leave out
 */
export function describe({ set, after }, except) {
  const settings = [...set].filter(([name]) => name !== except).map(([name, values]) => `${name} = ${values.join(" and ")}`);
  return `${settings.join(", ") || "the defaults"}${after.length > 0 ? `, after ${after.join(", ")}` : ""}`;
}

/**
 * Reads a number as it is usually typed: 50, 12.5%, 1/3 or 8s. Anything else is NaN.
 * @param {string} text
 */
export function numberOf(text) {
  const [, top, unit, bottom] = /^([-+.\d]+)(%|s)?(?:\/(\d+))?$/.exec(text.replace(/[\s_]/g, "")) ?? [];
  return Number(top) / Number(bottom ?? 1) / (unit === "%" ? 100 : 1);
}

/**
 * Returns a setting's value in a scene, as a number.
 * @param {Scene} scene
 * @param {string} name
 */
export function positionOf(scene, name) {
  const controls = status ? [...status.outline.stats, ...status.outline.states] : [];
  return numberOf(scene.set.get(name)?.[0] ?? controls.find((control) => control.name === name)?.default ?? "0");
}
