using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;
using LuckEngine;

// Makes the calls that bindings/internal/replay writes, and prints their answers in its notation.
static class Replay
{
    static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;
    static readonly Pack[] Packs = new Pack[8];
    static readonly Actor[] Actors = new Actor[8];
    static Queue<string> words;

    static void Main()
    {
        for (string line = Console.ReadLine(); line != null; line = Console.ReadLine())
        {
            words = new Queue<string>(line.Split(' '));
            try
            {
                Console.WriteLine(Call(words.Dequeue(), Integer()));
            }
            catch (LuckException e)
            {
                Console.WriteLine("error " + (int)e.Code + " " + Encode(e.Message));
            }
        }
    }

    static string Call(string verb, int slot)
    {
        Actor actor = Actors[slot];
        switch (verb)
        {
            case "seed": return "seed " + Pack.Seed(Seed(), Text());
            case "save": return Show(actor.Save());
            case "buffs": return Show(Value.List(actor.Buffs().Select(Describe).ToArray()));
            case "get": return Show(actor.Get(Text()));
            case "roll": return Show(Roll(actor, Text(), Several(ReadValue)));
            case "many": return Show(Value.List(actor.RollMany(Text(), Integer(), Several(ReadValue))));
            case "odds": return Show(Describe(actor.Odds(Text())));
            case "restore":
                Actors[slot] = Packs[Integer()].Restore(Text(), out var notes);
                return Show(Value.List(notes.Select(Describe).ToArray()));
            case "load":
                var files = Named(Text);
                Packs[slot] = Pack.Load(files[0].Key, files);
                break;
            case "new": Actors[slot] = Packs[Integer()].NewActor(Seed()); break;
            case "clone": Actors[slot] = Actors[Integer()].Clone(); break;
            case "unload": Packs[slot].Dispose(); break;
            case "free": actor.Dispose(); break;
            case "set": actor.Set(Text(), ReadValue()); break;
            case "equip": actor.Equip(Text(), Integer(), Integer()); break;
            case "fire": actor.Fire(Text()); break;
            case "advance": actor.Advance(Number()); break;
            default: throw new ArgumentException("there is no call " + verb, nameof(verb));
        }
        return "none";
    }

    // Each overload of Roll writes its arguments in its own way.
    static Value Roll(Actor actor, string rule, Value[] args)
    {
        if (args.Length == 0) return actor.Roll(rule);
        return args.Length == 1 ? actor.Roll(rule, args[0]) : actor.Roll(rule, args);
    }

    static int Integer() => int.Parse(words.Dequeue(), Invariant);
    static long Whole() => long.Parse(words.Dequeue(), Invariant);
    static ulong Seed() => ulong.Parse(words.Dequeue(), Invariant);
    static double Number() => BitConverter.Int64BitsToDouble(Convert.ToInt64(words.Dequeue(), 16));
    static T[] Several<T>(Func<T> read) => Enumerable.Range(0, Integer()).Select(_ => read()).ToArray();
    static KeyValuePair<string, T>[] Named<T>(Func<T> read) => Several(() => new KeyValuePair<string, T>(Text(), read()));

    static string Text()
    {
        string hex = words.Dequeue();
        var bytes = new byte[hex.Length / 2];
        for (int i = 0; i < bytes.Length; i++) bytes[i] = Convert.ToByte(hex.Substring(1 + 2 * i, 2), 16);
        return Encoding.UTF8.GetString(bytes);
    }

    static Value ReadValue()
    {
        switch (words.Dequeue())
        {
            case "number": return Number();
            case "whole": return Whole();
            case "ratio": return Value.Ratio(Whole(), Whole());
            case "bool": return Integer() == 1;
            case "text": return Text();
            case "list": return Value.List(Several(ReadValue));
            default: return Value.Record(Named(ReadValue));
        }
    }

    static string Encode(string text) => "x" + string.Concat(Encoding.UTF8.GetBytes(text).Select(b => b.ToString("x2", Invariant)));

    static string Show(Value value)
    {
        switch (value.Kind)
        {
            case Kind.Number: return "number " + BitConverter.DoubleToInt64Bits(value.Number).ToString("x16", Invariant);
            case Kind.Bool: return value.Bool ? "bool 1" : "bool 0";
            case Kind.Text: return "text " + Encode(value.Text);
            case Kind.List: return "list " + value.Items.Count + string.Concat(value.Items.Select(item => " " + Show(item)));
            case Kind.Record: return "record " + value.Fields.Count + string.Concat(value.Fields.Select(name => " " + Encode(name) + " " + Show(value[name])));
            default: return "none";
        }
    }

    static Value Optional(double? number) => number.HasValue ? (Value)number.Value : default(Value);

    static Value Describe(Buff buff) => Value.Record(new SortedDictionary<string, Value>
    {
        ["source"] = buff.Source, ["copy"] = buff.Copy, ["event"] = buff.Event, ["trigger"] = buff.Trigger,
        ["stacks"] = buff.Stacks, ["left"] = buff.Left, ["endless"] = buff.Endless,
    });

    static Value Describe(Note note) =>
        Value.Record(new SortedDictionary<string, Value> { ["kind"] = note.Kind, ["name"] = note.Name, ["message"] = note.Message });

    static Value Describe(Outcome outcome) =>
        Value.Record(new SortedDictionary<string, Value> { ["value"] = outcome.Value, ["p"] = outcome.P, ["exact"] = outcome.Exact });

    static Value Describe(Odds odds) => Value.Record(new SortedDictionary<string, Value>
    {
        ["outcomes"] = Value.List(odds.Outcomes.Select(Describe).ToArray()),
        ["quantiles"] = Value.Record(odds.Quantiles.OrderBy(q => q.Key).Select(q => new KeyValuePair<string, Value>(q.Key.ToString(Invariant), q.Value))),
        ["chance"] = Optional(odds.Chance), ["never"] = Optional(odds.Never), ["mean"] = Optional(odds.Mean),
        ["sd"] = Optional(odds.SD), ["min"] = Optional(odds.Min), ["max"] = Optional(odds.Max),
    });
}
