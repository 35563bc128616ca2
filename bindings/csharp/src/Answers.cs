using System;
using System.Collections.Generic;
using System.Linq;

namespace LuckEngine
{
    /// <summary>What one trigger of one copy of a source has started.</summary>
    public sealed class Buff
    {
        readonly Value fields;
        internal Buff(Value fields) { this.fields = fields; }

        /// <summary>The source's name.</summary>
        public string Source => fields["source"].Text;
        /// <summary>The source's copy, from 1.</summary>
        public int Copy => fields["copy"].Int;
        /// <summary>The event after on or without.</summary>
        public string Event => fields["event"].Text;
        /// <summary>The trigger's place among those of its source, from 1.</summary>
        public int Trigger => fields["trigger"].Int;
        /// <summary>The stacks that are live.</summary>
        public int Stacks => fields["stacks"].Int;
        /// <summary>Seconds until the last stack runs out; 0 if it is endless.</summary>
        public double Left => fields["left"].Number;
        /// <summary>Whether it lasts until an event, or as long as its source.</summary>
        public bool Endless => fields["endless"].Bool;
    }

    /// <summary>Something in a save that did not carry over, because the pack has changed.</summary>
    public sealed class Note
    {
        readonly Value fields;
        internal Note(Value fields) { this.fields = fields; }

        /// <summary>"new", "clamped", "dropped", or "game" for another title.</summary>
        public string Kind => fields["kind"].Text;
        /// <summary>The name, as the save has it.</summary>
        public string Name => fields["name"].Text;
        /// <summary>What happened, for people.</summary>
        public string Message => fields["message"].Text;
        /// <summary>Returns the message.</summary>
        public override string ToString() => Message;
    }

    /// <summary>One possible result.</summary>
    public sealed class Outcome
    {
        readonly Value fields;
        internal Outcome(Value fields) { this.fields = fields; }

        /// <summary>The result.</summary>
        public Value Value => fields["value"];
        /// <summary>The double nearest to its probability.</summary>
        public double P => fields["p"].Number;
        /// <summary>Its probability in lowest terms, such as "25/69"; null if it is estimated.</summary>
        public string Exact => fields["exact"].Kind == Kind.None ? null : fields["exact"].Text;
        /// <summary>The low end of the 95% interval of a sampled P.</summary>
        public double? Low => Optional("low");
        /// <summary>Its high end.</summary>
        public double? High => Optional("high");

        double? Optional(string name) => !fields.Names.Contains(name) || fields[name].Kind == Kind.None ? (double?)null : fields[name].Number;
    }

    /// <summary>The distribution of an expression. What does not apply is null.</summary>
    public sealed class Odds
    {
        readonly Value fields;

        internal Odds(Value fields)
        {
            this.fields = fields;
            Outcomes = Array.ConvertAll(fields["outcomes"].Parts, outcome => new Outcome(outcome));
            Quantiles = fields["quantiles"].Names.ToDictionary(int.Parse, percent => fields["quantiles"][percent].Number);
        }

        /// <summary>The possible results, least first. Empty for a wait with no upper bound.</summary>
        public IReadOnlyList<Outcome> Outcomes { get; }
        /// <summary>For 50, 90, 95 and 99 percent, the least number whose cumulative probability reaches that.</summary>
        public IReadOnlyDictionary<int, double> Quantiles { get; }
        /// <summary>The probability of true, for a bool.</summary>
        public double? Chance => Optional("chance");
        /// <summary>A number's mean.</summary>
        public double? Mean => Optional("mean");
        /// <summary>A number's standard deviation.</summary>
        public double? SD => Optional("sd");
        /// <summary>The least number.</summary>
        public double? Min => Optional("min");
        /// <summary>The greatest number.</summary>
        public double? Max => Optional("max");
        /// <summary>The probability that a wait does not end.</summary>
        public double? Never => Optional("never");

        internal double? Optional(string name) => fields[name].Kind == Kind.None ? (double?)null : fields[name].Number;
    }

    /// <summary>Odds that may be estimated, and how far they can be trusted.</summary>
    public sealed class Estimate
    {
        readonly Value fields;

        internal Estimate(Value fields)
        {
            this.fields = fields;
            Odds = new Odds(fields);
        }

        /// <summary>The best figures. A sample has only the outcomes that it saw.</summary>
        public Odds Odds { get; }
        /// <summary>"exact", "near" (worked out under a proven bound) or "sampled".</summary>
        public string Kind => fields["kind"].Text;
        /// <summary>The size of a sample, or else 0.</summary>
        public long Runs => (long)fields["runs"].Number;
        /// <summary>The runs that were still in a loop when their work was spent.</summary>
        public long Unended => (long)fields["unended"].Number;
        /// <summary>The low end of the 95% interval of a sampled Chance or Mean.</summary>
        public double? Low => Odds.Optional("low");
        /// <summary>Its high end.</summary>
        public double? High => Odds.Optional("high");
        /// <summary>A rare, large outcome that was not seen, and that this interval leaves out.</summary>
        public double? Missed => Odds.Optional("missed");
        /// <summary>One of a few extreme outcomes on which the spread rests, so that the mean may be far off.</summary>
        public double? Outlier => Odds.Optional("outlier");
    }
}
