// Answers the calls that internal/tool/export/agree makes.
namespace Tests
{
    using System;
    using System.Collections.Generic;
    using System.Globalization;
    using System.IO;
    using System.Text;
    using LuckRuntime;
    using LuckRuntime.Engine;

    internal static class Driver
    {
        private static Pack pack;
        private static Actor actor;

        private static void Main()
        {
            // Swedish writes a minus sign and a decimal point in its own way.
            var swedish = (CultureInfo)CultureInfo.InvariantCulture.Clone();
            swedish.NumberFormat.NegativeSign = "\u2212";
            swedish.NumberFormat.NumberDecimalSeparator = ",";
            CultureInfo.CurrentCulture = swedish;

            using var calls = new StreamReader(Console.OpenStandardInput());
            using var answers = new StreamWriter(Console.OpenStandardOutput());
            while (calls.ReadLine() is string line)
            {
                try
                {
                    string result = line.StartsWith("load ", StringComparison.Ordinal) ? Load(line.Substring(5)) : Answer(line.Split(' '));
                    answers.WriteLine(result == null ? "ok" : "ok " + Token(result));
                }
                catch (LuckException failure)
                {
                    answers.WriteLine(failure.Code == ErrorCode.Limit ? "limit" : ("error " + failure.Place).Trim());
                }
            }
        }

        private static string Load(string data)
        {
            pack = new Pack(data);
            return null;
        }

        private static string Answer(string[] words)
        {
            string name = words.Length > 1 ? DataReader.DecodeText(words[1]) : "";
            switch (words[0])
            {
                case "new": actor = pack.NewActor((ulong)Integers.Parse(words[1])); break;
                case "clone": actor = actor.Clone(); break;
                case "set": actor.Set(name, Arguments(words)[0]); break;
                case "equip": actor.Equip(name, (int)Integers.Parse(words[2]), (int)Integers.Parse(words[3])); break;
                case "fire": actor.Fire(name); break;
                case "advance": actor.Advance((long)Integers.Parse(words[1]) / 1e9); break;
                case "force": actor.Force(name, Arguments(words)); break;
                case "save": return actor.Save();
                case "get": return Spelling.Spell(actor.Get(name));
                case "roll": return Spelling.Spell(actor.Roll(name, Arguments(words)));
                case "odds": return Join(actor.Odds(name).Outcomes, outcome => Spelling.Spell(outcome.Value) + "=" + outcome.Exact);
                case "buffs": return Join(actor.Buffs(), buff => $"{buff.Source} {buff.Copy} {buff.Trigger} {buff.Stacks} {Integers.Digits(buff.Endless ? -1 : buff.Nanoseconds)}");
                case "restore":
                    actor = pack.Restore(name, out IReadOnlyList<Note> notes);
                    return Join(notes, note => note.Kind + " " + note.Name);
                default: throw new ArgumentException("there is no call " + words[0]);
            }
            return null;
        }

        private static Value[] Arguments(string[] words)
        {
            var values = new Value[words.Length - 2];
            for (int i = 0; i < values.Length; i++) values[i] = SpellingReader.Read(DataReader.DecodeText(words[i + 2]));
            return values;
        }

        private static string Join<T>(IEnumerable<T> items, Converter<T, string> write) => string.Join(", ", new List<T>(items).ConvertAll(write));

        private static string Token(string text)
        {
            var token = new StringBuilder("'");
            foreach (char c in text)
            {
                if (c == ' ') token.Append('~');
                else if (c < 128 && (char.IsLetterOrDigit(c) || "_.,:!()[]+-=".Contains(c.ToString()))) token.Append(c);
                else token.Append('%').Append(((int)c).ToString("x4", CultureInfo.InvariantCulture));
            }
            return token.ToString();
        }
    }
}
