namespace LuckRuntime.Engine
{
    using System;
    using System.Collections.Generic;
    using static TriggerState;

    /// <summary>
    /// A save names a trigger by its position among those on its event. An edit can give that name to
    /// another, so this pairs the saved triggers with the pack's, and gives up where it cannot be sure.
    /// </summary>
    internal sealed class BuffRestorer
    {
        private readonly Dictionary<Trigger, SavedTrigger> pairs = new Dictionary<Trigger, SavedTrigger>();
        private readonly Holdings holdings;
        private readonly Held held;
        private readonly Notes notes;

        public BuffRestorer(Holdings holdings, Held held, Notes notes)
        {
            this.holdings = holdings;
            this.held = held;
            this.notes = notes;
        }

        public void Restore(List<SavedTrigger> saved)
        {
            // The save has them by name, where e/10 comes before e/2.
            saved.Sort((a, b) => a.Key.Length != b.Key.Length ? a.Key.Length - b.Key.Length : Values.CompareTexts(a.Key, b.Key));
            Dictionary<string, List<Trigger>> now = GroupBy(held.Source.Triggers, trigger => EventOf(trigger.Key));
            foreach (KeyValuePair<string, List<SavedTrigger>> group in GroupBy(saved, old => EventOf(old.Key)))
            {
                if (!now.TryGetValue(group.Key, out List<Trigger> triggers)) continue;
                if (group.Value.TrueForAll(old => old.Print != null)) PairByPrint(group.Value, triggers);
                else PairByPosition(group.Value, triggers);
            }
            foreach (TriggerState buff in held.Buffs)
            {
                if (pairs.TryGetValue(buff.Trigger, out SavedTrigger old)) RestoreBuff(buff, old);
            }
            var paired = new HashSet<SavedTrigger>(pairs.Values);
            foreach (SavedTrigger old in saved)
            {
                if (!paired.Contains(old)) Note(old.Key, "dropped", "is gone, or cannot be told from another, so its count, timer and buff are dropped");
            }
            foreach (Trigger trigger in held.Source.Triggers)
            {
                if (!pairs.ContainsKey(trigger)) Note(trigger.Key, "new", "starts fresh");
            }
        }

        private static string EventOf(string key) => key.Split('/')[0];

        private static Dictionary<string, List<T>> GroupBy<T>(IEnumerable<T> all, Func<T, string> key)
        {
            var groups = new Dictionary<string, List<T>>();
            foreach (T item in all)
            {
                if (!groups.TryGetValue(key(item), out List<T> group)) groups[key(item)] = group = new List<T>();
                group.Add(item);
            }
            return groups;
        }

        private static bool IsWithin(long amount, long[] byRank) => Array.Exists(byRank, most => amount <= most);

        private static bool CouldLeave(Trigger trigger, SavedTrigger old) =>
            old.Stacks.TrueForAll(left => trigger.Duration != null ? left != NoTimer && left <= trigger.Longest : left == NoTimer)
            && IsWithin(old.Stacks.Count, trigger.Stacks)
            && (!trigger.IsAfter || IsWithin(old.Wait, trigger.Wait));

        private void Note(string key, string kind, string what) => notes.Add(kind, held.Source.SavedName, $"the trigger {key} of source {held.Source.Name} {what}");

        // Pairs those that are unchanged, and then those that alone change the same stats.
        private void PairByPrint(List<SavedTrigger> saved, List<Trigger> triggers)
        {
            Dictionary<string, List<Trigger>> unclaimed = GroupBy(triggers, trigger => trigger.Print);
            var edited = new List<SavedTrigger>();
            foreach (SavedTrigger old in saved)
            {
                if (unclaimed.TryGetValue(old.Print, out List<Trigger> same) && same.Count > 0)
                {
                    pairs[same[0]] = old;
                    same.RemoveAt(0);
                }
                else
                {
                    edited.Add(old);
                }
            }
            Dictionary<string, List<Trigger>> alike = GroupBy(triggers.FindAll(trigger => !pairs.ContainsKey(trigger)), trigger => Fingerprint.Rough(trigger.Print));
            foreach (KeyValuePair<string, List<SavedTrigger>> group in GroupBy(edited, old => Fingerprint.Rough(old.Print)))
            {
                if (group.Value.Count == 1 && alike.TryGetValue(group.Key, out List<Trigger> candidates)) PairInOrder(group.Value, candidates);
            }
        }

        // Goes by all that a save without fingerprints tells: how many there were, which were after triggers, and their stacks.
        private void PairByPosition(List<SavedTrigger> saved, List<Trigger> triggers)
        {
            List<SavedTrigger> wereAfter = saved.FindAll(old => old.Wait != 0);
            List<Trigger> areAfter = triggers.FindAll(trigger => trigger.IsAfter);
            if (saved.Count == triggers.Count && wereAfter.Count != areAfter.Count)
            {
                PairInOrder(saved, triggers);
                return;
            }
            PairInOrder(wereAfter, areAfter);
            PairInOrder(saved.FindAll(old => old.Wait == 0), triggers.FindAll(trigger => !trigger.IsAfter));
        }

        // Pairs nothing if there is any sign that the order has changed.
        private void PairInOrder(List<SavedTrigger> saved, List<Trigger> triggers)
        {
            if (saved.Count != triggers.Count) return;
            for (int i = 0; i < saved.Count; i++)
            {
                if (saved.Count > 1 && !CouldLeave(triggers[i], saved[i])) return;
            }
            for (int i = 0; i < saved.Count; i++) pairs[triggers[i]] = saved[i];
        }

        private void RestoreBuff(TriggerState buff, SavedTrigger old)
        {
            Trigger trigger = buff.Trigger;
            buff.Events = trigger.IsAfter ? 0 : old.Events;
            buff.Wait = FitWait(trigger, old);
            List<long> stacks = trigger.Duration != null ? FitTimers(trigger, old) : old.Stacks;
            long room = trigger.Stacks.AtRank(held.Rank), weight = trigger.IsAfter ? 0 : Held.Weigh(trigger.Changes, held.Rank);
            if (weight > 0) room = Math.Min(room, (Holdings.MostWeight - holdings.Weight()) / weight);
            if (stacks.Count > room) Note(trigger.Key, "clamped", $"had {stacks.Count} stacks, and now keeps the newest {room}");
            buff.Stacks.AddRange(stacks);
            buff.KeepNewest(room);
        }

        // A wait of 0 marks an on trigger. One that was cooling down has a fingerprint, which tells its kind.
        private long FitWait(Trigger trigger, SavedTrigger old)
        {
            long[] waits = trigger.IsAfter ? trigger.Wait : trigger.Cooldown;
            if (!trigger.IsAfter && old.Wait <= 0) return NoTimer;
            if (!trigger.IsAfter && (waits.Length == 0 || old.Print == null))
            {
                Note(trigger.Key, "dropped", "no longer waits, so its wait is dropped");
                return NoTimer;
            }
            if (old.Wait == 0) Note(trigger.Key, "new", "now waits, and starts waiting afresh");
            else if (!IsWithin(old.Wait, waits)) Note(trigger.Key, "clamped", "now has less time to wait");
            else return old.Wait;
            return waits.AtRank(held.Rank);
        }

        // Keeps stacks from outlasting their trigger's duration.
        private List<long> FitTimers(Trigger trigger, SavedTrigger old)
        {
            List<long> stacks = old.Stacks.FindAll(left => left != NoTimer);
            if (stacks.Count < old.Stacks.Count) Note(trigger.Key, "dropped", "now has a duration, so its endless buff is dropped");
            if (stacks.Count > 0 && trigger.Longest == long.MaxValue && old.Print != null && old.Print != trigger.Print)
            {
                Note(trigger.Key, "dropped", "has been edited, and its duration has no limit to hold its buff to, so that is dropped");
                stacks.Clear();
            }
            if (stacks.TrueForAll(left => left <= trigger.Longest)) return stacks;
            long longest = trigger.Lasts.Length > 0 ? trigger.Lasts.AtRank(held.Rank) : trigger.Longest;
            Note(trigger.Key, "clamped", "now has a shorter duration, to which its buff is cut");
            return stacks.ConvertAll(left => Math.Min(left, longest)).FindAll(left => left > 0);
        }
    }
}
