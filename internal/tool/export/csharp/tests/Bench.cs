// Times four rules against hand-written floats with a seeded System.Random: the best of 200 alternating turns each.
namespace Tests
{
    using System;
    using System.Diagnostics;
    using BenchRules;

    internal static class Bench
    {
        private const int Rolls = 5000;

        private static void Main()
        {
            var actor = new BenchActor(7);
            var byHand = new ByHand();
            string[] names = { "crit", "3d6 + 2", "rarity", "soft pity" };
            Func<int>[] ours = { () => actor.Crit() ? 1 : 0, () => (int)actor.Damage(), () => (int)actor.Rarity(), () => actor.Wish() ? 1 : 0 };
            Func<int>[] theirs = { byHand.Crit, byHand.Damage, byHand.Rarity, byHand.Wish };

            // Other rules come first, or inlining would flatter these. The compiler gets time to finish with both.
            var other = new GameRules.GameActor(1);
            for (var clock = Stopwatch.StartNew(); clock.Elapsed.TotalSeconds < 2;)
            {
                foreach (string rule in "dig best hand arms explode total".Split(' ')) other.RollMany(rule, 200);
                foreach (string rule in "crit damage rarity wish".Split(' ')) actor.Roll(rule);
            }

            double product = 1;
            for (int i = 0; i < names.Length; i++)
            {
                double ourBest = double.MaxValue, theirBest = double.MaxValue;
                var clock = Stopwatch.StartNew();
                for (int turn = 0; turn < 200 || clock.Elapsed.TotalSeconds < 1; turn++)
                {
                    ourBest = Math.Min(ourBest, Nanoseconds(ours[i]));
                    theirBest = Math.Min(theirBest, Nanoseconds(theirs[i]));
                }
                product *= ourBest / theirBest;
                Console.WriteLine($"{names[i]}: {ourBest:F0} ns, {ourBest / theirBest:F1} times hand-written");
            }
            Console.WriteLine($"geometric mean: {Math.Pow(product, 1.0 / names.Length):F1} times");
        }

        // A turn is far shorter than a time slice, so the best is CPU time.
        private static double Nanoseconds(Func<int> roll)
        {
            long start = Stopwatch.GetTimestamp();
            for (int i = 0; i < Rolls; i++) roll();
            return 1e9 * (Stopwatch.GetTimestamp() - start) / Stopwatch.Frequency / Rolls;
        }

        private sealed class ByHand
        {
            private readonly Random random = new Random(7);
            private readonly double[] weights = { 50, 30, 15, 4, 1 };
            private readonly double[] biases = { 0, 0.01, 0.02, 0.03, 0.04 };
            private readonly double luck = 50;
            private int dry;

            public int Crit() => random.NextDouble() < 0.05 + (luck * 0.001) ? 1 : 0;

            public int Damage() => random.Next(1, 7) + random.Next(1, 7) + random.Next(1, 7) + 2;

            public int Rarity()
            {
                double rest = 0;
                for (int i = 0; i < weights.Length; i++) rest += weights[i] * (1 + (luck * biases[i]));
                rest *= random.NextDouble();
                for (int i = 0; i < weights.Length; i++)
                {
                    rest -= weights[i] * (1 + (luck * biases[i]));
                    if (rest < 0) return i;
                }
                return 0;
            }

            public int Wish()
            {
                bool won = random.NextDouble() < 0.006 + (Math.Max(0, dry - 72) * 0.06);
                dry = won ? 0 : dry + 1;
                return won ? 1 : 0;
            }
        }
    }
}
