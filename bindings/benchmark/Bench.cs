using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using LuckEngine;

static class Bench
{
    const int Calls = 2000;

    [DllImport("luck")] static extern int luck_free(ulong handle);

    static double Measure(Action call, int times = Calls)
    {
        double best = double.MaxValue;
        for (int round = 0; round < 200; round++)
        {
            var watch = Stopwatch.StartNew();
            for (int i = 0; i < times; i++) call();
            best = Math.Min(best, watch.Elapsed.TotalMilliseconds);
        }
        return Math.Round(best * 1e6 / Calls);
    }

    static void Main()
    {
        var files = new[] { "kit.luck", "parts/ores.luck", "parts/ores.csv" }.ToDictionary(name => name, name => File.ReadAllText(name));
        Actor hero = Pack.Load("kit.luck", files).NewActor(1);
        Console.WriteLine(string.Join(" ",
            Measure(() => luck_free(0)), Measure(() => hero.Roll("crit")), Measure(() => hero.Roll("ore")),
            Measure(() => hero.Roll("twice", 4)), Measure(() => hero.Roll("dig")), Measure(() => hero.RollMany("crit", Calls), 1)));
    }
}
