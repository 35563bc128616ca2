namespace LuckRuntime.Engine
{
    using System.Collections.Generic;
    using static TriggerState;

    /// <summary>What an actor holds: its bases, sources, buffs and timers.</summary>
    internal sealed class Holdings
    {
        /// <summary>Bounds the digits that changes can put into an actor's totals.</summary>
        public const int MostWeight = 2 * Num.MaxBits;

        public readonly Machine Machine;
        public readonly Totals Totals;

        /// <summary>By stat. It is none where the game has set nothing.</summary>
        public readonly Value[] Bases;

        /// <summary>In file order, and the copies of one source lowest first.</summary>
        public readonly List<Held> Held = new List<Held>();

        // How things stood before the call that is under way.
        private readonly List<Held> heldBefore = new List<Held>();
        private readonly List<long> memory = new List<long>();
        private readonly List<int> rolledStreams = new List<int>();
        private Dictionary<Rollable, Slice> forcedBefore;

        public Holdings(Machine machine)
        {
            Machine = machine;
            Totals = new Totals(machine);
            Bases = new Value[machine.Program.Stats.Length];
        }

        public Holdings Clone()
        {
            var twin = new Holdings(Machine.Clone());
            Bases.CopyTo(twin.Bases, 0);
            foreach (Held held in Held) twin.Held.Add(held.Clone());
            return twin;
        }

        public void SetBase(Variable stat, Value value)
        {
            Value was = Bases[stat.Index];
            if (Values.Equal(was, value)) return;
            Bases[stat.Index] = value;
            try
            {
                UpdateTotals();
            }
            catch (LuckException)
            {
                Bases[stat.Index] = was;
                UpdateTotals();
                throw;
            }
        }

        /// <summary>It is null if the copy is not held.</summary>
        public Held Find(Source source, int copy)
        {
            int at = PlaceOf(source, copy);
            return at < Held.Count && Held[at].Source == source && Held[at].Copy == copy ? Held[at] : null;
        }

        public void Equip(Source source, int rank, int copy)
        {
            Begin();
            try
            {
                SetRank(source, rank, copy);
                Pass(0);
            }
            catch (LuckException)
            {
                Undo();
                throw;
            }
        }

        /// <summary>Leaves the totals to its caller.</summary>
        public void SetRank(Source source, int rank, int copy)
        {
            Held held = Find(source, copy);
            if (rank < 0 || rank > source.Ranks) throw LuckException.Failed($"source {source.Name} has no rank {Integers.Digits(rank)}");
            if (rank == 0)
            {
                Held.Remove(held);
                return;
            }
            if (held == null)
            {
                held = new Held(source, copy, rank);
                Held.Insert(PlaceOf(source, copy), held);
            }
            held.Rank = rank;
            foreach (TriggerState buff in held.Buffs) buff.KeepNewest(buff.Trigger.Stacks.AtRank(rank));
            CheckWeight();
        }

        public long Weight()
        {
            long weight = 0;
            foreach (Held held in Held) weight += held.Weight();
            return weight;
        }

        public void Fire(PackEvent fired)
        {
            if (!Heeds(fired)) return;
            Begin();
            try
            {
                EndBuffs(fired);
                for (int first = 0; first < Held.Count;) first = NotifyCopies(first, fired);
                Pass(0); // a wait of 0 is over at once
            }
            catch (LuckException)
            {
                Undo();
                throw;
            }
        }

        public void Advance(long time)
        {
            if (Soonest(long.MaxValue) > time)
            {
                CountDown(time);
                return;
            }
            Begin();
            try
            {
                Pass(time);
            }
            catch (LuckException)
            {
                Undo();
                throw;
            }
        }

        /// <summary>Stops at each moment when a timer runs out.</summary>
        public void Pass(long time)
        {
            do
            {
                long step = Soonest(time);
                CountDown(step);
                foreach (Held held in Held)
                {
                    foreach (TriggerState buff in held.Buffs) buff.MeetTimers(held.Rank);
                }
                UpdateTotals();
                time -= step;
            }
            while (time > 0);
        }

        private static long Nanoseconds(Num seconds) => (seconds * 1_000_000_000).Ceil().Clamp(0, long.MaxValue).N;

        private int PlaceOf(Source source, int copy)
        {
            if (copy < 1 || copy > source.Copies) throw LuckException.Failed($"source {source.Name} has no copy {Integers.Digits(copy)}");
            int at = 0;
            while (at < Held.Count && (Held[at].Source == source ? Held[at].Copy < copy : Held[at].Source.Index < source.Index)) at++;
            return at;
        }

        private void UpdateTotals() => Totals.Update(Bases, Held);

        private void CheckWeight()
        {
            if (Weight() > MostWeight) throw Totals.TooLarge();
        }

        private bool Heeds(PackEvent fired)
        {
            foreach (Held held in Held)
            {
                foreach (Trigger trigger in held.Source.Triggers)
                {
                    if (trigger.Event == fired || trigger.Until == fired) return true;
                }
            }
            return false;
        }

        private void EndBuffs(PackEvent fired)
        {
            foreach (Held held in Held)
            {
                foreach (TriggerState buff in held.Buffs)
                {
                    if (buff.Trigger.Until == fired) buff.Stacks.Clear();
                }
            }
        }

        // Goes through the copies of one source, trigger by trigger, and returns the place after them.
        private int NotifyCopies(int first, PackEvent fired)
        {
            Source source = Held[first].Source;
            int end = first;
            while (end < Held.Count && Held[end].Source == source) end++;
            for (int trigger = 0; trigger < source.Triggers.Length; trigger++)
            {
                if (source.Triggers[trigger].Event != fired) continue;
                for (int i = first; i < end; i++) Notify(Held[i].Buffs[trigger], Held[i].Rank);
            }
            return end;
        }

        // Gives a trigger its event. Its if and for are one roll.
        private void Notify(TriggerState buff, int rank)
        {
            Trigger trigger = buff.Trigger;
            if (trigger.IsAfter)
            {
                buff.Wait = trigger.Wait.AtRank(rank);
                return;
            }
            if (buff.Wait != NoTimer || unchecked(++buff.Events) % (ulong)trigger.Every.AtRank(rank) != 0) return;
            Machine.BeginRoll(trigger.Stream);
            Machine.CountRoll(trigger.Stream);
            rolledStreams.Add(trigger.Stream);
            if (trigger.Condition != null && !Clause(trigger.Condition, rank).IsTrue) return;
            if (trigger.Cooldown.Length > 0) buff.Wait = trigger.Cooldown.AtRank(rank);
            buff.StartStack(rank, trigger.Duration != null ? Nanoseconds(Clause(trigger.Duration, rank).Num) : NoTimer);
            if (Engine.Held.Weigh(trigger.Changes, rank) > 0) CheckWeight();
        }

        private Value Clause(Query query, int rank)
        {
            if (query.ReadsStats) UpdateTotals();
            return Machine.RunAtRank(query, rank);
        }

        private long Soonest(long most)
        {
            foreach (Held held in Held)
            {
                foreach (TriggerState buff in held.Buffs) most = buff.Soonest(most);
            }
            return most;
        }

        private void CountDown(long time)
        {
            foreach (Held held in Held)
            {
                foreach (TriggerState buff in held.Buffs) buff.CountDown(time);
            }
        }

        // Starts one of the game's calls, so that it can be undone if it fails.
        private void Begin()
        {
            forcedBefore = Machine.Forced;
            rolledStreams.Clear();
            heldBefore.Clear();
            memory.Clear();
            foreach (Held held in Held)
            {
                heldBefore.Add(held);
                held.Remember(memory);
            }
        }

        private void Undo()
        {
            Machine.Forced = forcedBefore;
            foreach (int stream in rolledStreams) Machine.Rolls[stream] = unchecked(Machine.Rolls[stream] - 1);
            Held.Clear();
            Held.AddRange(heldBefore);
            int at = 0;
            foreach (Held held in Held) at = held.Recall(memory, at);
            UpdateTotals();
        }
    }
}
