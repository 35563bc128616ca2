// A SWLOR hunter's Tranquilizer, which a Lucky Shot makes last twice as long. In this folder:
//
//     luck export swlor-2020 --to csharp --name swlor --out Rules
//     dotnet run
namespace Hunt
{
    using System;
    using System.Collections.Generic;
    using SwlorRules;
    using SwlorRules.Runtime;

    internal static class Program
    {
        private static void Main()
        {
            var hunter = new SwlorActor(seed: 0);
            hunter.Equip(Sources.LuckyPerk, rank: 6);
            string perk = hunter.Pack.Info(Rules.LuckyRoll).Annotations["name"].Text;
            Console.WriteLine($"{perk}: {hunter.Odds(Rules.LuckyRoll).Of(true):P0}");

            var durations = new List<double>();
            for (int shot = 1; shot <= 40; shot++)
            {
                var effect = hunter.Tranquilizer(seconds: 12);
                durations.Add(effect.Seconds);
                if (effect.Message.Length > 0) Console.WriteLine($"Shot {shot}: {effect.Message}");
            }
            Console.WriteLine("Seconds asleep: " + string.Join(" ", durations));

            // A buff goes on after the player logs out and in again.
            hunter.Equip(Sources.ForceSpeedPower);
            hunter.Fire(Events.ForceSpeedUsed);
            hunter.Advance(5);
            hunter = SwlorActor.Restore(hunter.Save(), out _);
            foreach (Buff buff in hunter.Buffs()) Console.WriteLine($"{buff.Source} has {buff.Left} s left");
        }
    }
}
