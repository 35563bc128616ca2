// A save names a trigger by its position among those on its event. An edit can give that
// name to another, so this pairs the saved triggers with the pack's, and gives up where it cannot be sure.

import type { Note, Notes } from "./notes.js";
import { atRank, type Trigger } from "./program.js";
import { groupBy, rough } from "./restore-rows.js";
import type { SavedTrigger } from "./savefile.js";
import { type Held, isAfter, longestTime, maxWeight, noTimer, type Sources, weigh } from "./sources.js";
import { compareTexts } from "./value.js";

type Pairs = [Trigger, SavedTrigger][];
type Noter = (kind: Note["kind"], what: string) => void;

const eventOf = ({ key }: { key: string }): string => key.split("/")[0];
const longestOf = (times: readonly bigint[]): bigint => times.reduce((a, b) => (a > b ? a : b));

export function restoreBuffs(sources: Sources, { source, rank, buffs }: Held, saved: SavedTrigger[], notes: Notes): void {
  const noter =
    (key: string): Noter =>
    (kind, what) =>
      notes.add(kind, source.savedName, `the trigger ${key} of source ${source.name} ${what}`);
  // The save has them by name, where e/10 comes before e/2.
  saved.sort((a, b) => a.key.length - b.key.length || compareTexts(a.key, b.key));
  const now = groupBy(source.triggers, eventOf);
  const pairs = new Map(
    [...groupBy(saved, eventOf)].flatMap(([event, old]) =>
      (old.every((t) => t.print) ? pairByPrint : pairByPosition)(old, now.get(event) ?? []),
    ),
  );
  for (const buff of buffs) {
    const { trigger } = buff;
    const [old, note] = [pairs.get(trigger), noter(trigger.key)];
    if (!old) continue;
    buff.events = isAfter(trigger) ? 0n : old.events;
    buff.wait = fitWait(trigger, rank, old, note);
    const stacks = trigger.duration ? fitTimers(trigger, rank, old, note) : old.stacks;
    const weight = isAfter(trigger) ? 0 : weigh(trigger.changes, rank);
    const room = Math.min(
      atRank(trigger.stacks, rank),
      weight > 0 ? Math.floor((maxWeight - sources.weight()) / weight) : stacks.length,
    );
    if (stacks.length > room) note("clamped", `had ${stacks.length} stacks, and now keeps the newest ${room}`);
    buff.stacks = stacks.slice(Math.max(0, stacks.length - room));
  }
  const paired = new Set(pairs.values());
  for (const old of saved)
    if (!paired.has(old))
      noter(old.key)("dropped", "is gone, or cannot be told from another, so its count, timer and buff are dropped");
  for (const trigger of source.triggers) if (!pairs.has(trigger)) noter(trigger.key)("new", "starts fresh");
}

/** Pairs those that are unchanged, and then those that alone change the same stats. */
function pairByPrint(saved: SavedTrigger[], triggers: Trigger[]): Pairs {
  const unclaimed = groupBy(triggers, (trigger): string | undefined => trigger.print);
  const [pairs, edited] = [[] as Pairs, [] as SavedTrigger[]];
  for (const old of saved) {
    const same = unclaimed.get(old.print)?.shift();
    if (same) pairs.push([same, old]);
    else edited.push(old);
  }
  const alike = groupBy([...unclaimed.values()].flat(), (trigger) => rough(trigger.print));
  for (const [print, old] of groupBy(edited, (trigger) => rough(trigger.print ?? ""))) {
    const candidates = alike.get(print);
    if (old.length === 1 && candidates?.length === 1) pairs.push([candidates[0], old[0]]);
  }
  return pairs;
}

/** Goes by all that a save without fingerprints tells: how many there were, which were after triggers, and their stacks. */
function pairByPosition(saved: SavedTrigger[], triggers: Trigger[]): Pairs {
  const [were, are] = [groupBy(saved, (old) => old.wait !== 0n), groupBy(triggers, isAfter)];
  const kindChanged = saved.length === triggers.length && were.get(true)?.length !== are.get(true)?.length;
  return kindChanged ? pairInOrder(saved, triggers) : [...were].flatMap(([after, old]) => pairInOrder(old, are.get(after) ?? []));
}

/** Pairs nothing if there is any sign that the order has changed. */
function pairInOrder(saved: SavedTrigger[], triggers: Trigger[]): Pairs {
  const agree =
    saved.length === triggers.length && (saved.length === 1 || triggers.every((trigger, i) => couldLeave(trigger, saved[i])));
  return agree ? triggers.map((trigger, i) => [trigger, saved[i]]) : [];
}

function couldLeave(trigger: Trigger, { stacks, wait }: SavedTrigger): boolean {
  const timersFit = stacks.every((left) => (trigger.duration ? left !== noTimer && left <= trigger.longest : left === noTimer));
  return timersFit && stacks.length <= Math.max(...trigger.stacks) && (!isAfter(trigger) || wait <= longestOf(trigger.wait));
}

/** A wait of 0 marks an on trigger. One that was cooling down has a fingerprint, which tells its kind. */
function fitWait(trigger: Trigger, rank: number, old: SavedTrigger, note: Noter): bigint {
  const waits = isAfter(trigger) ? trigger.wait : trigger.cooldown;
  if (!isAfter(trigger) && old.wait <= 0n) return noTimer;
  if (!isAfter(trigger) && (waits.length === 0 || !old.print)) {
    note("dropped", "no longer waits, so its wait is dropped");
    return noTimer;
  }
  if (old.wait === 0n) note("new", "now waits, and starts waiting afresh");
  else if (old.wait > longestOf(waits)) note("clamped", "now has less time to wait");
  else return old.wait;
  return atRank(waits, rank);
}

/** Keeps stacks from outlasting their trigger's duration. */
function fitTimers(trigger: Trigger, rank: number, old: SavedTrigger, note: Noter): bigint[] {
  const stacks = old.stacks.filter((left) => left !== noTimer);
  if (stacks.length < old.stacks.length) note("dropped", "now has a duration, so its endless buff is dropped");
  if (stacks.length === 0) return stacks;
  if (trigger.longest === longestTime && old.print && old.print !== trigger.print) {
    note("dropped", "has been edited, and its duration has no limit to hold its buff to, so that is dropped");
    return [];
  }
  if (longestOf(stacks) <= trigger.longest) return stacks;
  const longest = trigger.lasts.length > 0 ? atRank(trigger.lasts, rank) : trigger.longest;
  note("clamped", "now has a shorter duration, to which its buff is cut");
  return stacks.map((left) => (left < longest ? left : longest)).filter((left) => left > 0n);
}
