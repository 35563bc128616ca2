namespace LuckRuntime.Engine
{
    using System;
    using System.Collections.Generic;

    /// <summary>A change that is in force.</summary>
    internal struct Term
    {
        public Change Change;
        public Held Held;

        /// <summary>It is null for a change of the source itself.</summary>
        public TriggerState Buff;
    }

    /// <summary>Works out an actor's ranks and totals.</summary>
    internal sealed class Totals
    {
        private static readonly Comparison<Term> InFileOrder = (a, b) =>
            a.Change.Position != b.Change.Position ? a.Change.Position.CompareTo(b.Change.Position) : a.Held.Rank - b.Held.Rank;

        private readonly Machine machine;
        private readonly List<Term>[] termsByStat;
        private readonly int[] ranks;

        public Totals(Machine machine)
        {
            this.machine = machine;
            termsByStat = new List<Term>[machine.Program.Stats.Length];
            ranks = new int[machine.Program.Sources.Length];
        }

        /// <summary>The latest live amount to be evaluated, and so the one that failed.</summary>
        public Term Latest { get; private set; }

        public static LuckException TooLarge() => LuckException.Limit("this would make a stat's total need more than 65536 bits");

        /// <summary>Each total comes after those that its amounts read.</summary>
        public void Update(Value[] bases, List<Held> all)
        {
            Program program = machine.Program;
            Array.Clear(ranks, 0, ranks.Length);
            foreach (List<Term> terms in termsByStat) terms?.Clear();
            foreach (Held held in all)
            {
                ranks[held.Source.Index] = Math.Max(ranks[held.Source.Index], held.Rank);
                Include(held.Source.Changes, held, null);
                foreach (TriggerState buff in held.Buffs)
                {
                    if (buff.Stacks.Count > 0) Include(buff.Trigger.Changes, held, buff);
                }
            }
            for (int i = 0; i < ranks.Length; i++) Set(program.Stats.Length + i, ranks[i]);
            foreach (Variable stat in program.Stats)
            {
                if (!stat.IsLive) Set(stat.Index, Total(stat, bases[stat.Index]));
            }
            foreach (Variable stat in program.LiveStats)
            {
                termsByStat[stat.Index]?.Sort(InFileOrder);
                Set(stat.Index, Total(stat, bases[stat.Index]));
            }
        }

        private void Include(Change[] changes, Held held, TriggerState buff)
        {
            foreach (Change change in changes) (termsByStat[change.Stat] ??= new List<Term>()).Add(new Term { Change = change, Held = held, Buff = buff });
        }

        private void Set(int index, Value total)
        {
            if (Values.Equal(machine.Totals[index], total)) return;
            machine.Totals[index] = total;
            machine.Epoch++;
        }

        // Returns (base + additions) × factors, within the stat's limits.
        private Value Total(Variable stat, Value givenBase)
        {
            Value start = givenBase.IsNone ? stat.Start : givenBase;
            List<Term> terms = termsByStat[stat.Index];
            if (terms == null || terms.Count == 0) return start;
            Num sum = start.Num, product = 1;
            foreach (Term term in terms)
            {
                Num amount = Amount(term), times = term.Buff?.Stacks.Count ?? 1;
                if (term.Change.Multiplies) product *= times.IsOne ? amount : amount.Power(times, term.Change.Place);
                else sum += amount * times;
            }
            Num total = sum * product;
            if (stat.IsLive && total.Bits > Num.MaxBits) throw TooLarge();
            return Value.Of(stat.Domain.IsLimited ? total.Clamp(stat.Domain.Lo, stat.Domain.Hi) : total);
        }

        private Num Amount(Term term)
        {
            if (term.Change.Live == null) return term.Change.Amounts.AtRank(term.Held.Rank);
            Latest = term;
            Dictionary<Rollable, Slice> forced = machine.Forced;
            machine.Forced = null; // forcing is for rolls
            try
            {
                return machine.RunAtRank(term.Change.Live, term.Held.Rank).Num;
            }
            finally
            {
                machine.Forced = forced;
            }
        }
    }
}
