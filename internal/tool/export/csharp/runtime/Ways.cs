namespace LuckRuntime.Engine
{
    using System;
    using System.Collections.Generic;
    using System.Numerics;

    /// <summary>Finds exact odds, by rolling a rule once for every way that its draws can go, depth first.</summary>
    internal sealed class Ways : Chooser
    {
        private const int MostWays = 100_000;
        private const int MostDraws = 1000;

        private readonly List<Fork> forks = new List<Fork>();
        private int at;
        private int branches;

        private bool IsNewDraw => at == forks.Count;

        private Num Probability => forks.Count == 0 ? 1 : forks[forks.Count - 1].Probability;

        /// <summary>Returns each result with its probability, least first. The actor stays as it is.</summary>
        public static List<Outcome> Outcomes(Machine original, Rollable rule, Value[] arguments)
        {
            var ways = new Ways();
            Machine m = original.Clone();
            m.Forced = null;
            m.Chooser = ways;
            Dictionary<Value, Outcome> byValue = Values.NewMap<Outcome>();
            long work = 0;
            do
            {
                Value value = Calls.Run(m, rule, Calls.PassAll(m, rule, arguments));
                m.Undo(0);
                Num before = byValue.TryGetValue(value, out Outcome known) ? known.Probability : 0;
                byValue[value] = new Outcome(value, m.Number(before + ways.Probability, "").Num);
                work += m.Work + m.Steps;
                foreach (Value argument in arguments) work += argument.Size;
                if (work > Limits.Work) throw LuckException.Limit("trying every way that this rule can go is too much work");
            }
            while (ways.Next());
            var outcomes = new List<Outcome>(byValue.Values);
            outcomes.Sort((a, b) => Values.Compare(a.Value, b.Value));
            return outcomes;
        }

        public override long Below(long n)
        {
            if (IsNewDraw)
            {
                var weights = new BigInteger[n > MostWays ? throw TooMany() : n];
                for (int i = 0; i < weights.Length; i++) weights[i] = 1;
                Branch(weights);
            }
            return forks[at++].Chosen;
        }

        public override BigInteger BelowLong(BigInteger n) => throw TooMany();

        public override bool Chance(Num p)
        {
            Num share = p.Clamp(0, 1);
            if (IsNewDraw) Branch(new[] { share.Top, share.Bottom - share.Top });
            return forks[at++].Chosen == 0;
        }

        public override int Pick(Urn urn)
        {
            if (IsNewDraw) Branch(urn.WholeWeights());
            return forks[at++].Chosen;
        }

        private static LuckException TooMany() =>
            LuckException.Limit("this rule can go more than 100000 ways, or take more than 1000 draws, which is too many to try");

        private void Branch(BigInteger[] weights)
        {
            branches += Array.FindAll(weights, weight => !weight.IsZero).Length - 1;
            if (branches >= MostWays || at == MostDraws) throw TooMany();
            forks.Add(new Fork(weights, Probability));
        }

        // Returns false once every way has been tried.
        private bool Next()
        {
            at = 0;
            while (forks.Count > 0 && !forks[forks.Count - 1].Next()) forks.RemoveAt(forks.Count - 1);
            return forks.Count > 0;
        }

        /// <summary>One draw of the way that is being tried.</summary>
        private sealed class Fork
        {
            private readonly BigInteger[] weights;
            private readonly BigInteger total;
            private readonly Num before;

            public Fork(BigInteger[] weights, Num before)
            {
                this.weights = weights;
                this.before = before;
                foreach (BigInteger weight in weights) total += weight;
                Next();
            }

            public int Chosen { get; private set; } = -1;

            /// <summary>That of this draw and those before it.</summary>
            public Num Probability => before * Num.Ratio(weights[Chosen], total);

            public bool Next()
            {
                do Chosen++;
                while (Chosen < weights.Length && weights[Chosen].IsZero);
                return Chosen < weights.Length;
            }
        }
    }
}
