namespace LuckRuntime.Engine
{
    using System;
    using System.Collections.Generic;

    /// <summary>One copy of a source.</summary>
    internal sealed class Held
    {
        public readonly Source Source;
        public readonly int Copy;

        /// <summary>One for each of its triggers.</summary>
        public readonly TriggerState[] Buffs;
        public int Rank;

        public Held(Source source, int copy, int rank)
        {
            Source = source;
            Copy = copy;
            Rank = rank;
            Buffs = Array.ConvertAll(source.Triggers, trigger => new TriggerState(trigger, rank));
        }

        /// <summary>How many digits changes can put into a total.</summary>
        public static long Weigh(Change[] changes, int rank)
        {
            long weight = 0;
            foreach (Change change in changes)
            {
                Num amount = change.Live == null ? change.Amounts.AtRank(rank) : 0;
                if ((change.Multiplies && amount.Bits > 1) || (!amount.IsWhole && amount.Bits > 32)) weight += amount.Bits;
            }
            return weight;
        }

        /// <summary>It counts an after trigger whether or not that has fired, so that time passing can never go over the limit.</summary>
        public long Weight()
        {
            long weight = Weigh(Source.Changes, Rank);
            foreach (TriggerState buff in Buffs) weight += (buff.Trigger.IsAfter ? 1 : buff.Stacks.Count) * Weigh(buff.Trigger.Changes, Rank);
            return weight;
        }

        public Held Clone()
        {
            var twin = new Held(Source, Copy, Rank);
            var memory = new List<long>();
            Remember(memory);
            twin.Recall(memory, 0);
            return twin;
        }

        /// <summary>Appends all that can change.</summary>
        public void Remember(List<long> memory)
        {
            memory.Add(Rank);
            foreach (TriggerState buff in Buffs)
            {
                memory.Add(unchecked((long)buff.Events));
                memory.Add(buff.Wait);
                memory.Add(buff.Stacks.Count);
                foreach (long left in buff.Stacks) memory.Add(left);
            }
        }

        /// <summary>Goes back to what Remember wrote at a place, and returns the place after it.</summary>
        public int Recall(List<long> memory, int at)
        {
            Rank = (int)memory[at++];
            foreach (TriggerState buff in Buffs)
            {
                buff.Events = unchecked((ulong)memory[at++]);
                buff.Wait = memory[at++];
                buff.Stacks.Clear();
                for (long count = memory[at++]; count > 0; count--) buff.Stacks.Add(memory[at++]);
            }
            return at;
        }
    }

    /// <summary>What one trigger of one copy remembers. Times are nanoseconds.</summary>
    internal sealed class TriggerState
    {
        /// <summary>The time left of a stack without a duration, or of a wait that is over.</summary>
        public const long NoTimer = -1;

        public readonly Trigger Trigger;

        /// <summary>The time left of each, oldest first.</summary>
        public readonly List<long> Stacks = new List<long>();
        public ulong Events;

        /// <summary>Until an after trigger fires, or a cooldown is over.</summary>
        public long Wait;

        public TriggerState(Trigger trigger, int rank)
        {
            Trigger = trigger;
            Wait = trigger.IsAfter ? trigger.Wait.AtRank(rank) : NoTimer;
        }

        public void KeepNewest(long most)
        {
            if (Stacks.Count > most) Stacks.RemoveRange(0, Stacks.Count - (int)most);
        }

        /// <summary>At the limit, a new stack replaces the oldest.</summary>
        public void StartStack(int rank, long lasts)
        {
            if (lasts == 0) return;
            Stacks.Add(lasts);
            KeepNewest(Trigger.Stacks.AtRank(rank));
        }

        /// <summary>Returns the time until one of its timers runs out, if that is sooner than the most.</summary>
        public long Soonest(long most)
        {
            long least = Wait == NoTimer ? most : Math.Min(most, Wait);
            foreach (long left in Stacks)
            {
                if (left != NoTimer) least = Math.Min(least, left);
            }
            return least;
        }

        public void CountDown(long time)
        {
            if (Wait != NoTimer) Wait -= time;
            for (int i = 0; i < Stacks.Count; i++)
            {
                if (Stacks[i] != NoTimer) Stacks[i] -= time;
            }
        }

        /// <summary>Ends the stacks and the cooldown, or fires the after trigger, whose time is up.</summary>
        public void MeetTimers(int rank)
        {
            Stacks.RemoveAll(left => left == 0);
            if (Wait != 0) return;
            Wait = NoTimer;
            if (Trigger.IsAfter) StartStack(rank, Trigger.Duration != null ? Trigger.Lasts.AtRank(rank) : NoTimer);
        }
    }
}
