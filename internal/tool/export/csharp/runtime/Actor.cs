namespace LuckRuntime
{
    using System;
    using System.Collections.Generic;
    using System.Runtime.CompilerServices;
    using Engine;

    /// <summary>
    /// One player, ship or monster: its stats, state, sources, timers and random streams.
    /// It is for one thread at a time. A call that fails throws LuckException, and changes nothing.
    /// </summary>
    public class Actor : IDisposable
    {
        private Holdings holdings;

        internal Actor(Pack pack, Holdings holdings)
        {
            Pack = pack;
            this.holdings = holdings;
        }

        // Takes the place of an actor that nothing else has.
        private protected Actor(Actor untyped)
            : this(untyped.Pack, untyped.holdings)
        {
        }

        /// <summary>The rules that it goes by.</summary>
        public Pack Pack { get; }

        private Machine Machine => holdings.Machine;

        private Program Program => holdings.Machine.Program;

        /// <summary>Rolls a rule or bag.</summary>
        public Value Roll(string rule) => Calls.Roll(Machine, Calls.FindRule(Program, rule), 0);

        /// <summary>Rolls a rule with one argument.</summary>
        public Value Roll(string rule, Value arg)
        {
            Rollable found = Calls.FindRule(Program, rule);
            Calls.Pass(Machine, found, 0, arg);
            return Calls.Roll(Machine, found, 1);
        }

        /// <summary>Rolls a rule. Arguments left out take their defaults.</summary>
        public Value Roll(string rule, params Value[] args)
        {
            Rollable found = Calls.FindRule(Program, rule);
            return Calls.Roll(Machine, found, Calls.PassAll(Machine, found, args));
        }

        /// <summary>Gives what so many calls of Roll would, up to 1,000,000. If one of them fails, none is made.</summary>
        public Value[] RollMany(string rule, int times, params Value[] args)
        {
            if (times < 0) throw LuckException.Failed($"a rule cannot be rolled {Integers.Digits(times)} times");
            if (times > Limits.Steps) throw LuckException.Limit("one call makes at most 1000000 rolls");
            Rollable found = Calls.FindRule(Program, rule);
            Holdings trial = holdings.Clone();
            var results = new Value[times];
            for (int i = 0; i < times; i++) results[i] = Calls.Roll(trial.Machine, found, Calls.PassAll(trial.Machine, found, args));
            holdings = trial;
            return results;
        }

        /// <summary>Queues the next results of a rule or bag, for tests. With none, it clears the queue.</summary>
        public void Force(string rule, params Value[] results) => Calls.Force(Machine, Calls.FindRule(Program, rule), Value.NotNull(results));

        /// <inheritdoc cref="Force(string, Value[])"/>
        public void Force<T>(RuleName<T> rule, params T[] results) =>
            Calls.Force(Machine, Value.NotNull(rule).In(Program), Array.ConvertAll(Value.NotNull(results), result => rule.Result.Write(result)));

        /// <summary>Returns the exact odds of a rule's next roll, by trying every choice. It refuses a rule that can go more than 100,000 ways.</summary>
        public Odds Odds(string rule, params Value[] args) => new Odds(Ways.Outcomes(Machine, Calls.FindRule(Program, rule), args));

        /// <inheritdoc cref="Odds(string, Value[])"/>
        public Odds<T> Odds<T>(RuleName<T> rule, params Value[] args)
        {
            Rollable found = Value.NotNull(rule).In(Program);
            return new Odds<T>(Ways.Outcomes(Machine, found, args), found.Query.Body.Type, rule.Result);
        }

        /// <summary>Sets a stat's base or a state's value.</summary>
        public void Set(string stat, Value value) => Calls.Set(holdings, Calls.FindVariable(Program, stat), value);

        /// <inheritdoc cref="Set(string, Value)"/>
        public void Set<T>(VariableName<T> stat, T value) => Calls.Set(holdings, Value.NotNull(stat).In(Program), stat.Content.Write(value));

        /// <summary>Sets the state of one row.</summary>
        public void Set<TKey, T>(PerRowName<TKey, T> state, TKey row, T value) => Calls.Set(holdings, Value.NotNull(state).In(Program, row), state.Content.Write(value));

        /// <summary>Returns a stat's total, with its sources and buffs, or a state's value.</summary>
        public Value Get(string stat) => Calls.Get(Machine, Calls.FindVariable(Program, stat));

        /// <inheritdoc cref="Get(string)"/>
        public T Get<T>(VariableName<T> stat) => Value.NotNull(stat).Content.Read(Calls.Get(Machine, stat.In(Program)));

        /// <summary>Returns the state of one row.</summary>
        public T Get<TKey, T>(PerRowName<TKey, T> state, TKey row) => Value.NotNull(state).Content.Read(Calls.Get(Machine, state.In(Program, row)));

        /// <summary>Equips a source, or changes its rank. Rank 0 removes it. Copies count from 1.</summary>
        public void Equip(string source, int rank = 1, int copy = 1) => holdings.Equip(Program.Find<Source>(source, "source"), rank, copy);

        /// <inheritdoc cref="Equip(string, int, int)"/>
        public void Equip(SourceName source, int rank = 1, int copy = 1) => Equip(Value.NotNull(source).Text, rank, copy);

        /// <summary>Returns the rank of a copy of a source, or 0 if it is not held.</summary>
        public int Rank(string source, int copy = 1) => holdings.Find(Program.Find<Source>(source, "source"), copy)?.Rank ?? 0;

        /// <inheritdoc cref="Rank(string, int)"/>
        public int Rank(SourceName source, int copy = 1) => Rank(Value.NotNull(source).Text, copy);

        /// <summary>Makes an event happen.</summary>
        public void Fire(string eventName) => holdings.Fire(Program.Find<PackEvent>(eventName, "event"));

        /// <inheritdoc cref="Fire(string)"/>
        public void Fire(EventName eventName) => Fire(Value.NotNull(eventName).Text);

        /// <summary>Lets time pass, such as Unity's Time.deltaTime.</summary>
        public void Advance(double seconds)
        {
            double nanoseconds = Math.Round(seconds * 1e9, MidpointRounding.AwayFromZero);
            if (!(nanoseconds >= 0 && nanoseconds < long.MaxValue)) throw LuckException.Failed("time advances by 0 seconds to 292 years at once");
            holdings.Advance((long)nanoseconds);
        }

        /// <summary>Returns the live buffs.</summary>
        public IReadOnlyList<Buff> Buffs()
        {
            var buffs = new List<Buff>();
            foreach (Held held in holdings.Held)
            {
                for (int i = 0; i < held.Buffs.Length; i++)
                {
                    if (held.Buffs[i].Stacks.Count > 0) buffs.Add(new Buff(held, i));
                }
            }
            return buffs;
        }

        /// <summary>Returns the whole actor as text, which any language can restore.</summary>
        public string Save() => SaveWriter.Write(holdings);

        /// <summary>Returns an actor that will roll just what this one will.</summary>
        public Actor Clone() => new Actor(Pack, holdings.Clone());

        /// <summary>Does nothing. It is here for code that was written for the native binding.</summary>
        public void Dispose() => GC.SuppressFinalize(this);

        /// <summary>Gives a typed method's next argument. One that is none takes its default.</summary>
        private protected void Pass(RuleName rule, int index, Value arg)
        {
            if (arg.IsNone) Calls.PassDefault(Machine, rule.In(Program), index);
            else Calls.Pass(Machine, rule.In(Program), index, arg);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private protected Value Call(RuleName rule, int passed) => Calls.Roll(Machine, rule.In(Program), passed);
    }
}
