namespace LuckRuntime
{
    using System;
    using System.Collections.Generic;
    using Engine;

    /// <summary>One possible result.</summary>
    public sealed class Outcome
    {
        internal Outcome(Value value, Num probability)
        {
            Value = value;
            Probability = probability;
        }

        /// <summary>The result.</summary>
        public Value Value { get; }

        /// <summary>The double nearest to its probability.</summary>
        public double P => Floats.Nearest(Probability);

        /// <summary>Its probability in lowest terms, such as "25/69".</summary>
        public string Exact => Spelling.Exactly(Probability);

        internal Num Probability { get; }
    }

    /// <summary>The distribution of a rule. What does not apply is null.</summary>
    public class Odds
    {
        private static readonly int[] Percents = { 50, 90, 95, 99 };

        internal Odds(List<Outcome> outcomes)
        {
            var quantiles = new Dictionary<int, double>();
            Outcomes = outcomes;
            Quantiles = quantiles;
            Outcome last = outcomes[outcomes.Count - 1];
            if (last.Value.Tag == Tag.Bool) Chance = last.Value.IsTrue ? last.P : 0;
            if (last.Value.Tag != Tag.Number) return;

            Num mean = 0, square = 0, below = 0;
            foreach (Outcome outcome in outcomes)
            {
                Num x = outcome.Value.Num, p = outcome.Probability;
                mean += x * p;
                square += x * x * p;
                below += p * 100;
                while (quantiles.Count < Percents.Length && !(below < Percents[quantiles.Count])) quantiles[Percents[quantiles.Count]] = outcome.Value.Number;
            }
            Mean = Floats.Nearest(mean);
            SD = Math.Sqrt(Floats.Nearest(square - (mean * mean)));
            Min = outcomes[0].Value.Number;
            Max = last.Value.Number;
        }

        /// <summary>The possible results, least first.</summary>
        public IReadOnlyList<Outcome> Outcomes { get; }

        /// <summary>For 50, 90, 95 and 99 percent, the least number whose cumulative probability reaches that.</summary>
        public IReadOnlyDictionary<int, double> Quantiles { get; }

        /// <summary>The probability of true, for a bool.</summary>
        public double? Chance { get; }

        /// <summary>A number's mean.</summary>
        public double? Mean { get; }

        /// <summary>A number's standard deviation.</summary>
        public double? SD { get; }

        /// <summary>The least number.</summary>
        public double? Min { get; }

        /// <summary>The greatest number.</summary>
        public double? Max { get; }
    }

    /// <summary>The distribution of a rule whose results are of type T.</summary>
    public sealed class Odds<T> : Odds
    {
        private readonly Dictionary<Value, Outcome> byValue = Values.NewMap<Outcome>();
        private readonly PackType type;
        private readonly Conversion<T> conversion;

        internal Odds(List<Outcome> outcomes, PackType type, Conversion<T> conversion)
            : base(outcomes)
        {
            this.type = type;
            this.conversion = conversion;
            foreach (Outcome outcome in outcomes) byValue[outcome.Value] = outcome;
        }

        /// <summary>Returns the probability of one result.</summary>
        public double Of(T result) => byValue.TryGetValue(type.Fit(conversion.Write(result)), out Outcome outcome) ? outcome.P : 0;
    }
}
