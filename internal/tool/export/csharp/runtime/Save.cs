namespace LuckRuntime.Engine
{
    using System;
    using System.Collections.Generic;
    using System.Text;
    using static Integers;
    using static Spelling;
    using static TriggerState;

    /// <summary>Writes a save. Each kind of line is sorted by name, so that equal actors have equal saves.</summary>
    internal static class SaveWriter
    {
        public static string Write(Holdings holdings)
        {
            Machine m = holdings.Machine;
            Program program = m.Program;
            List<string> rows = RowLines(m);
            var lines = new List<string> { rows.Count > 0 ? "luck-save 2" : "luck-save 1", "game " + Quote(program.Game.Name), "seed " + Digits(m.Seed) };
            foreach (Variable stat in Sorted(program.Stats, stat => stat.SavedName))
            {
                if (!holdings.Bases[stat.Index].IsNone) lines.Add($"stat {stat.SavedName} {Written(holdings.Bases[stat.Index])}");
            }
            foreach (Variable state in Sorted(program.States, state => state.SavedName))
            {
                if (state.Per == null) lines.Add($"state {state.SavedName} {Written(m.Cells[state.Index])}");
            }
            lines.AddRange(rows);
            AddRolls(lines, m);
            foreach (Bag bag in Sorted(program.Bags, bag => bag.SavedName)) AddBag(lines, bag, m.StateOf(bag).Drawn);
            foreach (Held held in Sorted(holdings.Held, held => held.Source.SavedName, (a, b) => a.Copy - b.Copy)) AddSource(lines, held);
            string text = string.Join("\n", lines) + "\n";
            return $"{text}end {Checksum.Of(text)}\n";
        }

        private static List<T> Sorted<T>(IEnumerable<T> all, Func<T, string> name, Comparison<T> ifAlike = null)
        {
            var sorted = new List<T>(all);
            sorted.Sort((a, b) => ifAlike != null && name(a) == name(b) ? ifAlike(a, b) : Values.CompareTexts(name(a), name(b)));
            return sorted;
        }

        // Rows of numbered tables get their fingerprints, as a comment.
        private static string Written(Value value)
        {
            var prints = new StringBuilder();
            AppendPrints(prints, value);
            return Spell(value) + prints.ToString();
        }

        private static void AppendPrints(StringBuilder prints, Value value)
        {
            if (value.Tag == Tag.Row && value.Table.Prints != null) prints.Append(prints.Length == 0 ? '#' : ',').Append(value.Table.Prints[value.Index]);
            if (!value.HasParts) return;
            foreach (Value part in value.Parts) AppendPrints(prints, part);
        }

        private static List<string> RowLines(Machine m)
        {
            var lines = new List<string>();
            foreach (Variable state in Array.FindAll(m.Program.States, state => state.Per != null))
            {
                foreach (Value row in state.Per.Rows.Parts) lines.Add($"row {state.SavedName} {Written(Value.OfList(new[] { row, m.Cells[state.Index + row.Index] }))}");
            }
            return Sorted(lines, line => line);
        }

        private static void AddRolls(List<string> lines, Machine m)
        {
            var counts = m.SavedRolls == null ? new Dictionary<string, ulong>() : new Dictionary<string, ulong>(m.SavedRolls);
            for (int i = 0; i < m.Rolls.Length; i++) counts[m.Program.Streams[i]] = m.Rolls[i];
            foreach (string name in Sorted(counts.Keys, name => name))
            {
                if (counts[name] > 0) lines.Add($"rolls {Quote(name)} {Digits(counts[name])}");
            }
        }

        // An item that stands twice in a bag is told apart by order, so its earlier places get a line even for 0.
        private static void AddBag(List<string> lines, Bag bag, long[] drawn)
        {
            Dictionary<Value, int> undrawn = Values.NewMap<int>();
            for (int i = 0; i < drawn.Length; i++)
            {
                undrawn.TryGetValue(bag.Items[i], out int earlier);
                undrawn[bag.Items[i]] = drawn[i] > 0 ? 0 : earlier + 1;
                if (drawn[i] == 0) continue;
                for (; earlier >= 0; earlier--) lines.Add($"bag {bag.SavedName} {Written(bag.Items[i])} {Digits(earlier > 0 ? 0 : drawn[i])}");
            }
        }

        private static string TimeLeft(long time) => time == NoTimer ? "-" : Digits(time);

        private static void AddSource(List<string> lines, Held held)
        {
            string copy = $"{held.Source.SavedName} {Digits(held.Copy)}";
            lines.Add($"source {copy} rank {Digits(held.Rank)}");
            List<PackEvent> inDoubt = EventsInDoubt(held);
            foreach (TriggerState buff in Sorted(held.Buffs, buff => buff.Trigger.Key))
            {
                Trigger trigger = buff.Trigger;
                string key = Quote(trigger.Key) + (inDoubt.Contains(trigger.Event) ? "#" + trigger.Print : "");
                string wait = TimeLeft(!trigger.IsAfter && buff.Wait == NoTimer ? 0 : buff.Wait);
                string stacks = string.Concat(buff.Stacks.ConvertAll(left => " " + TimeLeft(left)));
                lines.Add($"trigger {copy} {key} count {Digits(buff.Events)} wait {wait} stacks{stacks}");
            }
        }

        // Returns the events whose triggers need fingerprints, since their lines alone could not show an edit.
        private static List<PackEvent> EventsInDoubt(Held held)
        {
            var inDoubt = new List<PackEvent>();
            var kinds = new HashSet<string>();
            foreach (TriggerState buff in held.Buffs)
            {
                Trigger trigger = buff.Trigger;
                bool isFirstOfKind = kinds.Add(trigger.Event.Name + (trigger.IsAfter ? " after" : trigger.Duration != null ? " timed" : " endless"));
                bool isCoolingDown = !trigger.IsAfter && buff.Wait != NoTimer;
                if (!isFirstOfKind || isCoolingDown || (buff.Stacks.Count > 0 && trigger.Longest == long.MaxValue)) inDoubt.Add(trigger.Event);
            }
            return inDoubt;
        }
    }
}
