// A SWLOR hunter's Tranquilizer, which a Lucky Shot makes last twice as long.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using LuckEngine;

static class LuckyShot
{
    static void Main()
    {
        var files = new[] { "swlor-2020.luck", "swlor-base.luck" }.ToDictionary(name => name, name => File.ReadAllText(name));
        using (Pack pack = Pack.Load("swlor-2020.luck", files))
        using (Actor hunter = pack.NewActor(0))
        {
            hunter.Equip("lucky_perk", rank: 6);
            Console.WriteLine("chance: {0:P0}", hunter.Odds("lucky_roll").Chance);

            var seconds = new List<int>();
            for (int shot = 1; shot <= 40; shot++)
            {
                Value effect = hunter.Roll("tranquilizer", 12);
                seconds.Add(effect["seconds"].Int);
                if (effect["message"].Text != "") Console.WriteLine("shot {0}: {1}", shot, effect["message"].Text);
            }
            Console.WriteLine("rolls: " + string.Join(" ", seconds));

            hunter.Equip("force_speed_power");
            hunter.Fire("force_speed_used");
            File.WriteAllText("actor.save", hunter.Save());

            Console.Write("later:");
            for (int shot = 1; shot <= 20; shot++)
            {
                hunter.Advance(1);
                Console.Write(" " + hunter.Roll("tranquilizer")["seconds"]);
            }
            Console.WriteLine();
        }
    }
}
