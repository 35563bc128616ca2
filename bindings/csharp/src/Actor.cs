using System;
using System.Collections.Generic;

namespace LuckEngine
{
    /// <summary>
    /// One player, ship or monster: its stats, state, sources, timers and random streams.
    /// Calls from several threads take turns. One that fails throws LuckException, and changes nothing.
    /// </summary>
    public sealed unsafe class Actor : IDisposable
    {
        readonly ulong handle;
        readonly Names names;

        internal Actor(ulong handle, Names names)
        {
            this.handle = handle;
            this.names = names;
        }

        /// <summary>Rolls a rule or bag.</summary>
        public Value Roll(string rule)
        {
            var call = Call.Current;
            return call.Answer(Native.luck_roll(handle, names.Find(handle, rule), null, 0, call.Reply), this);
        }

        /// <summary>Rolls a rule with one argument.</summary>
        public Value Roll(string rule, Value arg)
        {
            var call = Call.Current;
            return call.Answer(Native.luck_roll(handle, names.Find(handle, rule), call.Write(arg), 1, call.Reply), this);
        }

        /// <summary>Rolls a rule. Arguments left out take their defaults.</summary>
        public Value Roll(string rule, params Value[] args)
        {
            var call = Call.Current;
            return call.Answer(Native.luck_roll(handle, names.Find(handle, rule), call.Items(Value.List(args)), args.Length, call.Reply), this);
        }

        /// <summary>Gives what so many calls of Roll would, up to 1,000,000. If one of them fails, none is made.</summary>
        public Value[] RollMany(string rule, int times, params Value[] args)
        {
            var call = Call.Current;
            return call.Answer(Native.luck_roll_many(handle, names.Find(handle, rule), times, call.Items(Value.List(args)), args.Length, call.Reply), this).Parts;
        }

        /// <summary>Sets a stat's base or a state's value.</summary>
        public void Set(string stat, Value value)
        {
            var call = Call.Current;
            call.Check(Native.luck_set(handle, names.Find(handle, stat), call.Write(value), call.Reply), this);
        }

        /// <summary>Returns a stat's total, with its sources and buffs, or a state's value.</summary>
        public Value Get(string stat)
        {
            var call = Call.Current;
            return call.Answer(Native.luck_get(handle, names.Find(handle, stat), call.Reply), this);
        }

        /// <summary>Equips a source, or changes its rank. Rank 0 removes it. Copies count from 1.</summary>
        public void Equip(string source, int rank = 1, int copy = 1)
        {
            var call = Call.Current;
            call.Check(Native.luck_equip(handle, names.Find(handle, source), rank, copy, call.Reply), this);
        }

        /// <summary>Makes an event happen.</summary>
        public void Fire(string eventName)
        {
            var call = Call.Current;
            call.Check(Native.luck_fire(handle, names.Find(handle, eventName), call.Reply), this);
        }

        /// <summary>Lets time pass, such as Unity's Time.deltaTime.</summary>
        public void Advance(double seconds)
        {
            var call = Call.Current;
            call.Check(Native.luck_advance(handle, seconds, call.Reply), this);
        }

        /// <summary>Returns the live buffs.</summary>
        public IReadOnlyList<Buff> Buffs()
        {
            var call = Call.Current;
            return Array.ConvertAll(call.Answer(Native.luck_buffs(handle, call.Reply), this).Parts, buff => new Buff(buff));
        }

        /// <summary>Returns the exact odds of an expression. A large question can take seconds, while other threads go on with the actor.</summary>
        public Odds Odds(string expression)
        {
            var call = Call.Current;
            return new Odds(call.Answer(Native.luck_odds(handle, call.Name(expression), call.Reply), this));
        }

        /// <summary>Is Odds, but estimates what is too large to solve exactly. A sample has so many runs, or about a second's worth for 0, and the seed chooses it.</summary>
        public Estimate Estimate(string expression, int runs = 0, ulong seed = 0)
        {
            var call = Call.Current;
            return new Estimate(call.Answer(Native.luck_estimate(handle, call.Name(expression), runs, seed, call.Reply), this));
        }

        /// <summary>Returns the whole actor as text, which any language can restore.</summary>
        public string Save()
        {
            var call = Call.Current;
            return call.Answer(Native.luck_save(handle, call.Reply), this).Text;
        }

        /// <summary>Returns an actor that will roll just what this one will.</summary>
        public Actor Clone()
        {
            var call = Call.Current;
            ulong made;
            call.Check(Native.luck_clone(handle, &made, call.Reply), this);
            return new Actor(made, names);
        }

        /// <summary>Frees the actor now, rather than when it is collected.</summary>
        public void Dispose()
        {
            Native.luck_free(handle);
            GC.SuppressFinalize(this);
        }

        /// <summary>Frees an actor that was never disposed.</summary>
        ~Actor() { Native.luck_free(handle); }
    }
}
