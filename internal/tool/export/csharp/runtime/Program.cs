namespace LuckRuntime.Engine
{
    using System;
    using System.Collections.Generic;

    /// <summary>The checked program. No roll changes it.</summary>
    internal sealed class Program
    {
        public readonly Dictionary<string, Declaration> ByName = new Dictionary<string, Declaration>();
        public readonly List<Declaration> Declarations = new List<Declaration>();

        /// <summary>The states by cell, so one for each row of those that are per a table.</summary>
        public readonly List<Variable> Cells = new List<Variable>();

        /// <summary>Every expression, for compiling.</summary>
        public readonly List<Query> Queries = new List<Query>();

        public Declaration Game;
        public string[] Streams;
        public ulong[] StreamHashes;
        public Variable[] Stats;

        /// <summary>Those with live amounts, each after those that it follows.</summary>
        public Variable[] LiveStats;
        public Variable[] States;
        public Bag[] Bags;
        public Rollable[] Rules;
        public Source[] Sources;
        public int Memos;
        public int SteadyPicks;

        public T Find<T>(string name, string wanted)
            where T : Declaration
        {
            ByName.TryGetValue(Value.NotNull(name), out Declaration found);
            return found as T ?? throw LuckException.Failed($"the pack has no {wanted} called {name}");
        }
    }

    internal class Declaration
    {
        public Program Program;

        /// <summary>Its keyword, or "parameter".</summary>
        public string Kind;
        public string Name;

        /// <summary>The name that saves use.</summary>
        public string SavedName;
        public string Doc;
        public Dictionary<string, Value> Annotations;

        /// <summary>A patch has changed its type, so its typed name no longer serves.</summary>
        public bool IsRetyped;
    }

    internal sealed class PackEvent : Declaration
    {
    }

    internal sealed class Table : Declaration
    {
        public readonly Dictionary<Value, int> ByKey = Values.NewMap<int>();

        /// <summary>The list of its rows.</summary>
        public Value Rows;
        public Column[] Columns;

        /// <summary>The fingerprint of each row, if the table is numbered.</summary>
        public string[] Prints;

        /// <summary>In a patch, each row's number in the exported enum.</summary>
        public int[] Ordinals;

        /// <summary>In the exported pack, the keys that patches have added. It is replaced, and never changed.</summary>
        public volatile Value[] AddedKeys = Array.Empty<Value>();

        public int Count => Rows.Parts.Count;

        /// <summary>It is none if there is no such row.</summary>
        public Value RowFor(Value key) => key.Tag == Columns[0].Type.Tag && ByKey.TryGetValue(key, out int index) ? Value.OfRow(this, index) : default;
    }

    internal sealed class Column
    {
        public string Name;
        public PackType Type;
        public Value[] Cells;
    }

    internal sealed class Variable : Declaration
    {
        /// <summary>Its place among the stats, or its first cell.</summary>
        public int Index;
        public PackType Type;
        public Value Start;
        public Domain Domain;
        public bool IsStat;

        /// <summary>It is a stat that has live amounts.</summary>
        public bool IsLive;

        /// <summary>For a state with a value for each row: the table, and the state of each row.</summary>
        public Table Per;
        public Variable[] Rows;

        public Variable OfRow(Value row, Value start)
        {
            return new Variable
            {
                Kind = Kind, Name = $"{Name}[{Spelling.Spell(row)}]", SavedName = SavedName, Index = Index + row.Index, Type = Type, Start = start, Domain = Domain,
            };
        }

        /// <summary>Takes a value of the right type.</summary>
        public Value Check(Value v, string place) => Domain.Allows(v) ? v : throw Refusal(v, place);

        /// <summary>Returns a value from outside the pack as this would hold it.</summary>
        public Value Accept(Value v)
        {
            Value fitted = Type.Fit(v);
            return fitted.IsNone ? throw Refusal(v, "") : Check(fitted, "");
        }

        public LuckException Refusal(Value v, string place) => LuckException.Failed($"{Kind} {Name} cannot be {Spelling.Brief(v)}", place);
    }

    internal sealed class Node
    {
        public string Operator;
        public string Place;
        public PackType Type;
        public int Slot;
        public int Target;
        public Node[] Operands;

        /// <summary>That of a constant.</summary>
        public Value Value;

        /// <summary>How many nodes it is made of.</summary>
        public long Size;

        /// <summary>Reports whether it is a constant that fits an int, and is no less than the least.</summary>
        public bool IsInt(int least = int.MinValue) => Value.D == 1 && Value.N >= least && Value.N <= int.MaxValue;
    }

    internal sealed class Query
    {
        public int Slots;
        public bool ReadsStats;
        public Node Body;
        public Code Run;
    }

    /// <summary>A rule or a bag.</summary>
    internal class Rollable : Declaration
    {
        public Variable[] Parameters = Array.Empty<Variable>();
        public int Stream;
        public Query Query;
    }

    internal sealed class Bag : Rollable
    {
        public int Index;
        public Value[] Items;
        public long[] Copies;
        public long Total;
    }

    internal sealed class Change
    {
        public string Place;

        /// <summary>Where it stands in its file, which decides the error if several amounts fail.</summary>
        public long Position;
        public int Stat;
        public bool Multiplies;
        public Num[] Amounts;
        public Query Live;
    }

    /// <summary>Times are nanoseconds. A list by rank is empty if the clause is not there.</summary>
    internal sealed class Trigger
    {
        public string Key;
        public int Stream;
        public PackEvent Event;
        public PackEvent Until;
        public long[] Wait;
        public long[] Cooldown;
        public long[] Lasts;
        public long[] Every;
        public long[] Stacks;
        public Query Condition;
        public Query Duration;

        /// <summary>No stack with a duration can outlast this.</summary>
        public long Longest;
        public string Print;
        public Change[] Changes;

        public bool IsAfter => Wait.Length > 0;
    }

    internal sealed class Source : Declaration
    {
        public int Index;
        public int Ranks;
        public int Copies;
        public Change[] Changes;
        public Trigger[] Triggers;
    }

    internal static class ByRank
    {
        public static T AtRank<T>(this T[] byRank, int rank) => byRank[Math.Min(rank, byRank.Length) - 1];
    }
}
