// Tests the calls that a game makes, on exports that share one program.
namespace Tests
{
    using System;
    using System.Collections.Generic;
    using System.Globalization;
    using System.IO;
    using System.Threading;
    using GameRules;
    using GameRules.Runtime;
    using Awkward = Studio.Value.Math;

    internal static class Program
    {
        private static int failures;

        private static int Main()
        {
            CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
            TypedAndNamedCallsAgree();
            FloatsKeepSevenDigits();
            OddsAreExact();
            AFailedCallChangesNothing();
            ResultsOutliveLaterRolls();
            PatchesKeepTheTypedNames();
            BadDataIsRefused();
            AwkwardNamesWork();
            ALongTableIsKeyedByText();
            ADeepRollIsRefusedOnASmallStack();
            EverydayCallsMakeNoGarbage();
            if (failures == 0) Console.WriteLine("the calls of a game passed");
            return failures;
        }

        private static void Equal<T>(T got, T want, string what)
        {
            if (Equals(got, want)) return;
            Console.WriteLine($"FAIL: {what} is {got}, and should be {want}");
            failures++;
        }

        private static void Fails(Action call, string words)
        {
            string message = "no failure";
            try
            {
                call();
            }
            catch (LuckException failure)
            {
                message = failure.Message;
            }
            if (!message.Contains(words)) Equal(message, words, "the error");
        }

        private static void TypedAndNamedCallsAgree()
        {
            var typed = new GameActor(7);
            Actor named = GameActor.DefaultPack.NewActor(7);
            foreach (Value gem in named.RollMany("dig", 50)) Equal(Tables.Gems.KeyOf(typed.Dig()).Text, gem.Text, "a dig");
            Equal(typed.Save(), named.Save(), "the save");
            Equal(typed.Get(States.Found, Gems.FireOpal), named.Get("found[\"Fire Opal\"]").Number, "a row's state");
            Equal(typed.Worth(Gems.Diamond), 200, "a default argument");
            Equal(named.Roll("worth", "diamond", 3).Int, 300, "a key as an argument");
            Equal(typed.Total(new TotalH(1, new List<double> { 2, 3.5 })), 6.5, "a record as an argument");
            Equal(typed.Pack.Row(Tables.Gems, Gems.FireOpal).Value, 10, "a cell");
            Equal(typed.Pack.Table(Tables.Gems)[2].Gem, Gems.Diamond, "a key");
            Equal(typed.Pack.Table("gems")[1].ToString(), "{ gem: \"Fire Opal\", weight: 3, value: 10 }", "a row");
            Equal(typed.Pack.Info(Stats.Luck).Doc + typed.Pack.Info("luck").Annotations["icon"] + typed.Pack.Game.Name, "Better & rarer.cloverTest <game>", "tooltips");
            Equal(Pack.Seed(7, "ore"), 0x0cd6748ea3aba963UL, "the manual's word");

            typed.Force(Rules.Gem, Gems.Diamond, Gems.FireOpal);
            Equal(string.Join(" ", typed.Clone().Haul().Gems), "Diamond FireOpal", "forced results");

            typed.Equip(Sources.Charm, rank: 2);
            typed.Fire(Events.Hit);
            typed.Advance(0.5f);
            Equal($"{typed.Rank(Sources.Charm)} {typed.Get(Stats.Luck)} {typed.Buffs()[0].Left}", "2 2 1.5", "a buff");
            Fails(() => typed.Roll("gme"), "no rule or bag called gme");
            Fails(() => typed.Worth((Gems)77), "no row");
            Fails(() => typed.Set(Stats.Luck, -1), "stat luck cannot be -1");
            Fails(() => typed.Set("luck", default), "cannot be none");
            Fails(() => typed.Advance(double.NaN), "time advances");
        }

        private static void FloatsKeepSevenDigits()
        {
            var actor = new GameActor(1);
            void Check(Value given, string want) => Equal(actor.Roll("same", given).Exact, want, "a number");
            Check(0.1f, "1/10");
            Check(-1 / 3.0, "-3333333/10000000");
            Check(1234.5625, "617281/500"); // a half goes to the even digit
            Check(1234.6875, "154336/125");
            Check(0.12345675, "154321/1250000"); // the float is just above the half
            Check(2500000.5, "2500001");
            Check(1e-20, "1/100000000000000000000");
            Check(1e19, "10000000000000000000");
            Check(long.MinValue, "-9223372036854775808");
            Check(Value.Ratio(2, 6), "1/3");
            Equal(Value.Ratio(9007199254740993, 3 * 9007199254740992 + 4).Number, 1 / 3.0, "a long fraction");
            Equal(((Value)1e300).Number, 1e300, "a long number");
            Fails(() => actor.Same(double.PositiveInfinity), "is not a value");
            Fails(() => actor.Set("luck", "\ud800"), "not Unicode");
        }

        private static void OddsAreExact()
        {
            var actor = new GameActor(1);
            Odds<double> damage = actor.Odds(Rules.Damage);
            Equal($"{damage.Min} {damage.Max} {damage.Mean} {damage.Quantiles[50]} {damage.Quantiles[99]} {damage.Outcomes[0].Exact}", "5 20 12.5 12 19 1/216", "3d6 + 2");
            Equal(damage.SD, Math.Sqrt(8.75), "its deviation");
            Equal(actor.Odds(Rules.Gem).Of(Gems.FireOpal), 0.3, "a row's odds");
            Equal(actor.Odds("wish").Chance, 0.006, "a chance");
            Fails(() => actor.Odds(Rules.Vast), "too many to try");
        }

        private static void AFailedCallChangesNothing()
        {
            var actor = new GameActor(1);
            actor.Equip(Sources.Charm);
            actor.Equip(Sources.Curse);
            string before = actor.Save();
            Fails(() => actor.RollMany("risky", 3), "division by zero");
            Equal(actor.Save(), before, "the save after many rolls");
            actor.Set(Stats.Divisor, 0);
            before = actor.Save();
            Fails(() => actor.Risky(), "game.luck:");
            Fails(() => actor.Fire(Events.Hit), "division by zero");
            Equal(actor.Save() + actor.Get(Stats.Luck), before + "0", "the save after a roll and an event");
        }

        private static void ResultsOutliveLaterRolls()
        {
            var actor = new GameActor(1);
            actor.Haul(50);
            Value haul = actor.Roll("haul", 3);
            string before = haul.ToString();
            for (int i = 0; i < 20; i++) actor.Best();
            Equal(haul.ToString(), before, "an earlier result");
        }

        private static void PatchesKeepTheTypedNames()
        {
            Pack patch = GameActor.DefaultPack.Load("\uFEFF" + File.ReadAllText("patch.luckdata").Replace("\n", "\r\n"));
            var old = new GameActor(1);
            old.Set(Stats.Luck, 9);
            GameActor actor = GameActor.Restore(old.Save(), out IReadOnlyList<Note> notes, patch);
            Equal(notes[0].Kind + " " + notes[0].Name, "clamped luck", "the note");
            actor.Set(Stats.Luck, 0);
            Equal(actor.Gem(), Gems.Diamond, "a row that moved");
            actor.Set(Stats.Luck, 1);
            Gems added = actor.Gem();
            Equal($"{(int)added} {Tables.Gems.KeyOf(added)} {actor.Worth(added)}", "3 ruby 151", "a new row");
            Equal(patch.Load(File.ReadAllText("patch.luckdata")).Row(Tables.Gems, added).Gem, added, "that row in a later patch");
            Equal(old.Worth(Gems.Diamond), 200, "the old pack's rule");
            Fails(() => actor.Worth(Gems.Quartz), "quartz");
            Fails(() => actor.Damage(), "changed the type of damage");
            Fails(() => actor.Wish(), "no rule or bag called wish");
            Equal(actor.Roll("damage").Text, "none", "a changed rule, by name");
        }

        private static void BadDataIsRefused()
        {
            string data = File.ReadAllText("patch.luckdata");
            Pack pack = GameActor.DefaultPack;
            Fails(() => pack.Load(data.Replace("ruby", "rubx")), "damaged");
            Fails(() => pack.Load(data.Substring(0, data.Length / 2)), "damaged");
            Fails(() => pack.Load(data.Replace("luck-program ", "luck-program 9")), "has version 9");
            Fails(() => pack.Load("rule crit = chance(5%)"), "not what luck export --data writes");
            Fails(() => pack.Load(""), "not what luck export --data writes");
        }

        private static void AwkwardNamesWork()
        {
            var actor = new Awkward.AwkwardActor(7);
            Equal(actor.Save2(2, true, "y", Awkward.Pack2.IronOre, new List<double> { 1, 2, 3 }, new Awkward.SaveX(10)), 15, "rule save");
            Equal(actor.List(new List<Awkward.Pack2> { Awkward.Pack2.钻石, Awkward.Pack2.N1st }), 2, "rule List");
            Equal(actor.Get(Awkward.States.String)[0], Awkward.Pack2.钻石, "state string");
            Equal(actor.Clone().Clone2().Class, actor.Roll("clone")["class"].Number, "rule clone");
            Equal(actor.Pack.Game.Name, "A \"title\" */ \\u0041 </script> 💎", "the title");
        }

        private static void ALongTableIsKeyedByText()
        {
            var actor = new LargeRules.LargeActor(1);
            Equal(actor.Pack.Row(LargeRules.Tables.Items, "item100000").Weight, 100_000, "the last row");
            Equal(actor.Drop(), File.ReadAllText("drop.txt").Trim('"', '\n'), "Go's drop");
        }

        private static void ADeepRollIsRefusedOnASmallStack()
        {
            var actor = new LargeRules.LargeActor(1);
            string result = "";
            var thread = new Thread(
                () =>
                {
                    try
                    {
                        actor.Deep(199);
                    }
                    catch (LargeRules.Runtime.LuckException failure)
                    {
                        result = failure.Code.ToString();
                    }
                    result += $", and then {actor.Deep(1)}";
                },
                1 << 20);
            thread.Start();
            thread.Join();
            Equal(result, "Limit, and then 500", "a deep roll");
        }

        private static void EverydayCallsMakeNoGarbage()
        {
            var actor = new GameActor(1);
            actor.Equip(Sources.Charm);
            int turn = 0;
            void Check(Action call, string what)
            {
                for (int i = 0; i < 20_000; i++) call();
                long before = Garbage.Bytes();
                for (int i = 0; i < 2000; i++) call();
                Equal(Garbage.Bytes() - before, 0, "the garbage of " + what);
            }
            Check(() => actor.Damage(), "dice");
            Check(() => actor.Wish(), "pity");
            Check(() => actor.Dig(), "a row");
            Check(() => actor.Roll("gem"), "a row by name");
            Check(() => actor.Worth(Gems.Diamond, 1.1f), "arguments");
            Check(() => actor.Best(), "lists and bags");
            Check(() => actor.Hand(), "take");
            Check(() => actor.Arms(), "changing weights, roots and logarithms");
            Check(() => actor.Explode(), "loops");
            Check(() => { actor.Set(Stats.Luck, turn++ * 0.37); actor.Gem(); actor.Get(Stats.Luck); }, "a changing stat");
            Check(() => { actor.Fire(Events.Hit); actor.Advance(0.9); }, "buffs");
        }
    }
}
