using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;
using LuckEngine;

static class Tests
{
    static readonly Dictionary<string, string> Files =
        new[] { "parts/ores.csv", "parts/ores.luck", "kit.luck" }.ToDictionary(name => name, name => File.ReadAllText(name));
    static readonly Pack Kit = Pack.Load("kit.luck", Files);
    static int passed, failed;

    static void Same<T>(T got, T want, [CallerLineNumber] int line = 0)
    {
        if (Equals(got, want)) { passed++; return; }
        failed++;
        Console.WriteLine("Tests.cs:{0}: got {1}, want {2}", line, got, want);
    }

    static T Throws<T>(Func<object> call, [CallerLineNumber] int line = 0) where T : Exception
    {
        try { Same(call(), typeof(T), line); }
        catch (T thrown) { passed++; return thrown; }
        return null;
    }

    static void Fails(Func<object> call, ErrorCode code, string words, [CallerLineNumber] int line = 0)
    {
        var thrown = Throws<LuckException>(call, line);
        Same(thrown.Code, code, line);
        Same(thrown.Message.Contains(words) ? words : thrown.Message, words, line);
    }

    static void PinnedRolls()
    {
        Pack pack = Pack.Parse("pinned.luck", File.ReadAllText("pinned.luck"));
        foreach (string[] pin in File.ReadAllLines("pinned.txt").Select(line => line.Split(';')))
        {
            Actor hero = pack.NewActor(ulong.Parse(pin[1])), twin = hero.Clone();
            int count = pin[2].Replace(", ", "").Split(' ').Length;
            Same(string.Join(" ", Enumerable.Range(0, count).Select(_ => hero.Roll(pin[0]))), pin[2]);
            Same(string.Join(" ", twin.RollMany(pin[0], count)), pin[2]);
        }
        Same(Pack.Seed(7, "ore"), 0x0cd6748ea3aba963UL);
    }

    static void Values()
    {
        Actor hero = Kit.NewActor(1);
        string name = string.Concat(Enumerable.Repeat("\ufeffЁж 💎\0", 20000));
        Value thing = Value.Record(new Dictionary<string, Value> { { "sizes", Value.List(1, 2.5) }, { "lucky", true }, { "name", name } });
        Value echo = hero.Roll("echo", thing);
        Same(echo["name"].Text, name);
        Same(echo["lucky"].Bool, true);
        Same(echo["sizes"].Items[1].Number, 2.5);
        Same(hero.Roll("echo").ToString(), "{ name: , lucky: false, sizes: [0] }");
        Same(string.Join(" ", hero.Roll("dig").Fields), "ore gold gems");
        foreach (string who in new[] { "Aa", "BB", "é", "Ã©", "" }) Same(hero.Roll("greet", who, true).Text, "hi " + who + "!");
        Same(hero.Roll("twice", 0.1f).ToString(), "0.2");
        Same(hero.Roll("twice", -9007199254740993).Long, -18014398509481986);
        Same(hero.Roll("twice", long.MaxValue).ToString(), "18446744073709551614");
        Same(hero.Roll("is_third", 1.0 / 3).Bool, false);
        Same(hero.Roll("is_third", Value.Ratio(1, 3)).Bool, true);
        Same(hero.RollMany("twice", 2, 4)[1].Int, 8);
        hero.Set("tool", "💎");
        Same(hero.Get("tool").Text, "💎");

        Throws<InvalidOperationException>(() => hero.Roll("twice", long.MaxValue).Long);
        Throws<InvalidOperationException>(() => hero.Roll("twice", int.MaxValue).Int);
        Throws<InvalidOperationException>(() => hero.Roll("twice", 0.25).Long);
        Throws<InvalidOperationException>(() => hero.Roll("die").Bool);
        Throws<InvalidOperationException>(() => echo["size"]);
    }

    static void SourcesTimeOddsAndSaves()
    {
        Actor hero = Kit.NewActor(1);
        hero.Set("luck", 2);
        hero.Equip("clover", rank: 3, copy: 2);
        hero.Fire("healed");
        hero.Advance(0.5f);
        Same(hero.Get("luck").Int, 2 + 15 + 30 + 1);
        Buff buff = hero.Buffs()[0];
        Same(Tuple.Create(buff.Source, buff.Copy, buff.Event, buff.Trigger, buff.Stacks, buff.Left, buff.Endless), Tuple.Create("clover", 2, "healed", 1, 1, 7.5, false));

        Odds crit = hero.Odds("crit"), wait = hero.Odds("tries(d2 == 1)");
        Same(Tuple.Create(crit.Chance, crit.Mean), Tuple.Create<double?, double?>(0.53, null));
        Same(Tuple.Create(crit.Outcomes[0].Value.Bool, crit.Outcomes[0].P, crit.Outcomes[0].Exact), Tuple.Create(false, 0.47, "47/100"));
        Same(new[] { wait.Mean, wait.SD, wait.Min, wait.Max, wait.Never, wait.Quantiles[99] }.SequenceEqual(new double?[] { 2, Math.Sqrt(2), 1, null, 0, 7 }), true);

        // Two sides of a huge die tie too seldom to see, so each wins half the time.
        Estimate duel = hero.Estimate("between(1, 10 ^ 9) ^ 2 > between(1, 10 ^ 9) ^ 2", runs: 4000, seed: 1);
        Same(duel.Kind + " " + duel.Runs, "sampled 4000");
        Same(0.45 < duel.Low && duel.Low < duel.Odds.Chance && duel.High < 0.55 && duel.Odds.Outcomes[1].High == duel.High, true);
        Same(duel.Odds.Outcomes[0].Exact == null && crit.Outcomes[0].Low == null && hero.Estimate("crit").Kind == "exact", true);

        IReadOnlyList<Note> notes;
        Actor again = Kit.Restore(hero.Save(), out notes);
        Same(notes.Count, 0);
        Same(again.Roll("dig").ToString() + again.Save(), hero.Roll("dig").ToString() + hero.Save());
        Pack.Parse("a.luck", "stat luck = 0 in 0..1").Restore(hero.Save(), out notes);
        Same(notes[0].Kind + " " + notes[0].Name, "clamped luck");
    }

    static void Mistakes()
    {
        Actor hero = Kit.NewActor(1);
        string before = hero.Save();
        IReadOnlyList<Note> notes;
        Fails(() => Pack.Parse("a.luck", "rule a = b"), ErrorCode.Failed, "a.luck:1:10: ");
        Fails(() => hero.Roll("gret"), ErrorCode.Failed, "Did you mean \"greet\"?");
        Fails(() => hero.RollMany("brittle", 3), ErrorCode.Failed, "zero");
        Fails(() => hero.Roll("twice", default(Value)), ErrorCode.Failed, "no value");
        Fails(() => hero.Roll("deep", 1000), ErrorCode.Limit, "200");
        Fails(() => hero.Roll("echo", Enumerable.Range(0, 1000).Aggregate(Value.List(), (inner, _) => Value.List(inner, inner))), ErrorCode.Limit, "larger");
        Fails(() => Kit.Restore("", out notes), ErrorCode.Failed, "save");
        Throws<ArgumentException>(() => Pack.Load("kat.luck", Files));
        Throws<ArgumentException>(() => hero.Roll("die\0"));
        Throws<ArgumentException>(() => hero.Roll("echo", Value.Record(new Dictionary<string, Value> { { "name\0d", "" } })));
        Throws<ArgumentNullException>(() => hero.Roll(null));
        Throws<ArgumentNullException>(() => hero.Odds(null));
        // The runtime learns of this from a signal, which Go must pass on.
        Throws<NullReferenceException>(() => Environment.GetEnvironmentVariable("NO SUCH NAME").Length);
        Same(hero.Save(), before);
    }

    static void Disposing()
    {
        Pack pack = Pack.Parse("a.luck", "rule one = 1");
        Actor hero = pack.NewActor(1);
        pack.Dispose();
        Same(hero.Roll("one").Int, 1);
        hero.Dispose();
        hero.Dispose();
        Fails(() => hero.Roll("one"), ErrorCode.BadHandle, "freed");
        Fails(() => pack.NewActor(1), ErrorCode.BadHandle, "freed");
    }

    // Collections stop the threads, with signals, while they are inside Go.
    static void Threads()
    {
        Actor shared = Kit.NewActor(1);
        var all = Enumerable.Range(0, 4).Select(_ => new Thread(() =>
        {
            for (int i = 0; i < 10000; i++)
            {
                shared.Roll("dig");
                Kit.NewActor(1).Roll("dig");
                if (i % 500 == 0) GC.Collect();
            }
        })).ToList();
        all.ForEach(thread => thread.Start());
        all.ForEach(thread => thread.Join());
        Same(shared.Save().Contains("rolls \"dig\" 40000\n"), true);
    }

    // Half of the actors are left to the finalizer.
    static long Churn(int rolls)
    {
        for (int i = 1; i <= rolls / 10; i++)
        {
            Actor hero = Kit.NewActor(1);
            for (int j = 0; j < 10; j++) hero.Roll("dig");
            if (i % 2 == 0) hero.Dispose();
            if (i % 2000 != 0) continue;
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        return Process.GetCurrentProcess().WorkingSet64;
    }

    static int Main()
    {
        Thread.CurrentThread.CurrentCulture = new CultureInfo("de-DE");
        long before = Churn(200000);
        Same(Math.Max(Churn(1000000) - before, 8000000), 8000000);
        PinnedRolls();
        Values();
        SourcesTimeOddsAndSaves();
        Mistakes();
        Disposing();
        Threads();
        Console.WriteLine("csharp: {0} passed, {1} failed", passed, failed);
        return failed > 0 ? 1 : 0;
    }
}
