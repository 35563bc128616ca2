namespace LuckRuntime.Engine
{
    using System;
    using System.Collections.Generic;
    using System.Runtime.CompilerServices;

    /// <summary>What an actor remembers of something that depends only on its stats.</summary>
    internal struct Memo
    {
        public long Epoch;
        public long Steps;
        public Value Value;
    }

    /// <summary>What rules see of an actor, and the roll that is under way.</summary>
    internal sealed class Machine
    {
        public readonly Program Program;
        public readonly ulong Seed;

        /// <summary>The stats' totals, and then the ranks of sources.</summary>
        public readonly Value[] Totals;
        public readonly Value[] Cells;

        /// <summary>How many rolls each stream has made.</summary>
        public readonly ulong[] Rolls;

        /// <summary>The same as a save had them, which keeps those of streams that are gone. It is never changed.</summary>
        public Dictionary<string, ulong> SavedRolls;

        /// <summary>The results that rules and bags are to give next, or null. It is replaced, and never changed.</summary>
        public Dictionary<Rollable, Slice> Forced;

        /// <summary>Goes up whenever a total changes.</summary>
        public long Epoch = 1;
        public readonly Memo[][] Memos;
        public readonly SteadyPick[] SteadyPicks;

        public readonly Scratch Scratch = new Scratch();
        public readonly Urn Urn = new Urn();
        public Chooser Chooser;

        /// <summary>The locals of each call under way. Those of the latest are from Frame up to Top.</summary>
        public Value[] Stack = Array.Empty<Value>();
        public int Frame;
        public int Top;
        public int Depth;
        public long Steps;
        public long Work;

        /// <summary>How many changes to cells and bags the roll has made.</summary>
        public int Changes;

        private readonly Draws draws;
        private readonly BagState[] bags;
        private Undoing[] journal = Array.Empty<Undoing>();

        public Machine(Program program, ulong seed)
        {
            Program = program;
            Seed = seed;
            Chooser = draws = new Draws(seed);
            Totals = new Value[program.Stats.Length + program.Sources.Length];
            for (int i = 0; i < Totals.Length; i++) Totals[i] = i < program.Stats.Length ? program.Stats[i].Start : 0;
            Cells = new Value[program.Cells.Count];
            for (int i = 0; i < Cells.Length; i++) Cells[i] = program.Cells[i].Start;
            Rolls = new ulong[program.Streams.Length];
            Memos = new Memo[program.Memos][];
            SteadyPicks = new SteadyPick[program.SteadyPicks];
            bags = new BagState[program.Bags.Length];
        }

        public Machine Clone()
        {
            var twin = new Machine(Program, Seed) { Forced = Forced, SavedRolls = SavedRolls };
            Totals.CopyTo(twin.Totals, 0);
            Cells.CopyTo(twin.Cells, 0);
            Rolls.CopyTo(twin.Rolls, 0);
            for (int i = 0; i < bags.Length; i++) twin.bags[i] = bags[i]?.Clone();
            return twin;
        }

        public BagState StateOf(Bag bag) => bags[bag.Index] ??= new BagState(bag);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void BeginRoll(int stream) => draws.Begin(Program.StreamHashes[stream], Rolls[stream]);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void CountRoll(int stream) => Rolls[stream] = unchecked(Rolls[stream] + 1);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Reserve(int slots)
        {
            if (slots > Stack.Length) Array.Resize(ref Stack, 2 * slots);
        }

        /// <summary>Takes a value that is already worked out, since that may replace the stack.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void SetLocal(int slot, Value value) => Value.Assign(ref Stack[Frame + slot], value);

        /// <summary>Evaluates an amount or a clause of a source.</summary>
        public Value RunAtRank(Query query, int rank)
        {
            Reserve(1);
            Stack[0] = rank;
            return Run(query, null);
        }

        /// <summary>Evaluates a query whose arguments are on the stack, or takes a forced result for its rule. If it fails, nothing has changed.</summary>
        public Value Run(Query query, Rollable rule)
        {
            Dictionary<Rollable, Slice> forced = Forced;
            Steps = Work = Frame = Changes = 0;
            Depth = rule == null ? 0 : 1;
            Top = query.Slots;
            Reserve(Top);
            if (Scratch.IsUsed) Scratch.Clear();
            try
            {
                Value result = forced != null && rule != null ? RunRule(rule) : query.Run(this);
                return Scratch.Keep(result);
            }
            catch (Exception failure)
            {
                Undo(0);
                Forced = forced;
                // .NET gives warning of a full stack, and Mono recovers from one.
                if (failure is not (InsufficientExecutionStackException or StackOverflowException)) throw;
            }
            throw LuckException.Limit("this roll goes too deep for its thread's stack", query.Body.Place);
        }

        /// <summary>Evaluates a rule in the present frame, unless a result is forced.</summary>
        public Value RunRule(Rollable rule) => Forced != null && TryForced(rule, out Value result) ? result : rule.Query.Run(this);

        /// <summary>Takes the next forced result. Forced must not be null.</summary>
        public bool TryForced(Rollable rule, out Value result)
        {
            result = default;
            if (!Forced.TryGetValue(rule, out Slice queue)) return false;
            result = queue[0];
            Force(rule, queue.Range(1, queue.Count - 1));
            return true;
        }

        public void Force(Rollable rule, Slice queue)
        {
            var forced = Forced == null ? new Dictionary<Rollable, Slice>() : new Dictionary<Rollable, Slice>(Forced);
            if (queue.Count > 0) forced[rule] = queue;
            else forced.Remove(rule);
            Forced = forced.Count > 0 ? forced : null;
        }

        /// <summary>Takes a value that is not in the scratch.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Write(int cell, Value value)
        {
            Record(cell, Cells[cell]);
            Value.Assign(ref Cells[cell], value);
        }

        public int DrawFrom(Bag bag)
        {
            BagState state = StateOf(bag);
            int item = state.Take(Chooser.Below(state.Left));
            Record(~bag.Index, item);
            return item;
        }

        /// <summary>Takes back all but the first so many changes.</summary>
        public void Undo(int keep)
        {
            while (Changes > keep)
            {
                Undoing change = journal[--Changes];
                if (change.Cell >= 0) Cells[change.Cell] = change.Old;
                else bags[~change.Cell].PutBack(change.Old.Index);
            }
        }

        /// <summary>Counts draws, calls and list items.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Step(long steps, string place)
        {
            Steps += steps;
            if (Steps > Limits.Steps) Refuse("this roll takes more than 1000000 steps (draws, calls and list items)", place);
        }

        /// <summary>Counts other work, in operators on small numbers.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Spend(long units, string place)
        {
            Work += units;
            if (Work > Limits.Work) Refuse("this is too much work for one roll", place);
        }

        /// <summary>Charges for a result, and refuses it if it is too large.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Value Number(Num x, string place)
        {
            if (!x.IsSmall) Charge(x, place);
            return Value.Of(x);
        }

        // Throwing from here keeps its callers small enough to inline.
        private static void Refuse(string message, string place) => throw LuckException.Limit(message, place);

        private void Charge(Num x, string place)
        {
            if (x.Bits > Num.MaxBits) throw Num.TooLarge(place);
            int words = x.Bits >> 6;
            Spend(x.IsWhole ? 16 + (2 * words) + (words * words / 256) : 32 + (16 * words) + (words * words / 8), place);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private void Record(int cell, Value old)
        {
            Work += 16;
            if (Changes == journal.Length) Array.Resize(ref journal, (2 * Changes) + 2);
            ref Undoing change = ref journal[Changes++];
            change.Cell = cell;
            Value.Assign(ref change.Old, old);
        }

        /// <summary>A cell and its old value, or the complement of a bag's index and the item drawn.</summary>
        private struct Undoing
        {
            public int Cell;
            public Value Old;
        }
    }
}
