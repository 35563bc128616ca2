namespace LuckRuntime.Engine
{
    using System;
    using System.Collections.Generic;
    using System.Globalization;

    /// <summary>A stat, state, row or bag line. It has rows as their keys, and a fingerprint for each that is of a numbered table.</summary>
    internal sealed class SavedValue
    {
        public string Kind;
        public string Name;
        public Value Value;

        /// <summary>They are taken as their rows are followed.</summary>
        public Queue<string> Prints;

        /// <summary>For a bag, how many are out.</summary>
        public long Copies;
    }

    internal sealed class SavedTrigger
    {
        public string Key;
        public string Print;
        public ulong Events;
        public long Wait;
        public List<long> Stacks;
    }

    internal sealed class SavedSource
    {
        public readonly List<SavedTrigger> Triggers = new List<SavedTrigger>();
        public string Name;
        public int Copy;
        public int Rank;
    }

    /// <summary>A save as it was written, before any pack gives it meaning.</summary>
    internal sealed class SaveFile
    {
        public readonly List<SavedValue> Variables = new List<SavedValue>();

        /// <summary>The value of each is a list of its key and its value.</summary>
        public readonly List<SavedValue> Rows = new List<SavedValue>();
        public readonly List<SavedValue> Drawn = new List<SavedValue>();
        public readonly List<SavedSource> Sources = new List<SavedSource>();
        public readonly Dictionary<string, ulong> Rolls = new Dictionary<string, ulong>();
        public string Game;
        public ulong Seed;

        private const string Header = "luck-save ";
        private const int NewestFormat = 2;
        private const int MostLength = 64 << 20;
        private const int MostStacks = 1000;

        private readonly Dictionary<string, SavedSource> sourcesByCopy = new Dictionary<string, SavedSource>();
        private readonly int format;

        public SaveFile(string save)
        {
            if (save.Length > MostLength) throw LuckException.Limit("this is larger than 64 MB, so it is not read as a save");
            // Git and editors may change line ends, or add a byte-order mark.
            string[] lines = save.TrimStart('\uFEFF').Trim().Replace("\r\n", "\n").Split('\n');
            if (!lines[0].StartsWith(Header, StringComparison.Ordinal)
                || !int.TryParse(lines[0].Substring(Header.Length), NumberStyles.None, CultureInfo.InvariantCulture, out format) || format < 1)
            {
                throw LuckException.Failed("this is damaged, or is not a save: it does not start with luck-save and a version");
            }
            if (format > NewestFormat) throw LuckException.Failed($"this save has format {format}, and this release reads up to {NewestFormat}");
            string end = lines[lines.Length - 1];
            if (!end.StartsWith("end ", StringComparison.Ordinal)) throw LuckException.Failed("this save is truncated: its end line is missing");
            if (end != "end " + Checksum.Of(string.Join("\n", lines, 0, lines.Length - 1) + "\n"))
            {
                throw LuckException.Failed("this save is damaged: its checksum does not match");
            }

            var seen = new HashSet<string>();
            for (int i = 1; i < lines.Length - 1; i++)
            {
                string subject = ReadLine(CutFirst(lines[i], out string rest), rest);
                Require(subject == null || seen.Add(subject));
            }
            if (!seen.Contains("game") || !seen.Contains("seed")) throw LuckException.Failed("this save is damaged: it lacks its game or its seed");
        }

        private static LuckException Malformed() => LuckException.Failed("this save is damaged: a line is malformed or repeated");

        private static void Require(bool isSound)
        {
            if (!isSound) throw Malformed();
        }

        private static string CutFirst(string text, out string rest) => Cut(text, text.IndexOf(' '), out rest);

        private static string CutLast(string text, out string last) => Cut(text, text.LastIndexOf(' '), out last);

        private static string Cut(string text, int space, out string after)
        {
            Require(space > 0);
            after = text.Substring(space + 1);
            return text.Substring(0, space);
        }

        private static ulong Whole(string word, ulong least = 0, ulong most = ulong.MaxValue) =>
            ulong.TryParse(word, NumberStyles.None, CultureInfo.InvariantCulture, out ulong n) && n >= least && n <= most ? n : throw Malformed();

        private static int Positive(string word) => (int)Whole(word, 1, int.MaxValue);

        private static long Time(string word, ulong least) => word == "-" ? TriggerState.NoTimer : (long)Whole(word, least, long.MaxValue);

        private static SavedValue ReadValue(string text, string kind = null, string name = null)
        {
            Value value = SpellingReader.Read(text);
            Require(!value.IsNone);
            int mark = text.LastIndexOf('#');
            string comment = mark < 0 ? "" : text.Substring(mark + 1);
            bool hasPrints = comment.Length > 0 && Array.TrueForAll(comment.ToCharArray(), c => c is (>= '0' and <= '9') or (>= 'a' and <= 'f') or '.' or ',');
            return new SavedValue { Kind = kind, Name = name, Value = value, Prints = new Queue<string>(hasPrints ? comment.Split(',') : Array.Empty<string>()) };
        }

        private static string TextOf(SavedValue saved) => saved.Value.Tag == Tag.Text ? saved.Value.Text : throw Malformed();

        // Takes one fact, and returns what no other line may be about, or null.
        private string ReadLine(string kind, string rest)
        {
            switch (kind)
            {
                case "game":
                    Game = TextOf(ReadValue(rest));
                    return kind;
                case "seed":
                    Seed = Whole(rest);
                    return kind;
                case "stat" or "state" or "row":
                    return ReadVariable(kind, CutFirst(rest, out string value), value);
                case "rolls":
                    string stream = TextOf(ReadValue(CutLast(rest, out string count)));
                    Rolls[stream] = Whole(count);
                    return "rolls " + stream;
                case "bag":
                    string bag = CutFirst(CutLast(rest, out string copies), out string item);
                    SavedValue drawn = ReadValue(item, kind, bag);
                    drawn.Copies = (long)Whole(copies, 0, long.MaxValue);
                    Drawn.Add(drawn);
                    return null;
                case "source":
                    return ReadSource(rest.Split(' '));
                case "trigger":
                    return ReadTrigger(rest.Split(' '));
                default:
                    throw Malformed();
            }
        }

        private string ReadVariable(string kind, string name, string text)
        {
            SavedValue saved = ReadValue(text, kind, name);
            if (kind != "row")
            {
                Variables.Add(saved);
                return "var " + name;
            }
            Require(format >= 2 && saved.Value.Tag == Tag.List && saved.Value.Parts.Count == 2);
            Rows.Add(saved);
            return $"row {name} {Spelling.Spell(saved.Value.Parts[0])}";
        }

        // NAME COPY rank RANK
        private string ReadSource(string[] words)
        {
            Require(words.Length == 4 && words[2] == "rank");
            var source = new SavedSource { Name = words[0], Copy = Positive(words[1]), Rank = Positive(words[3]) };
            string copy = $"{source.Name} {source.Copy}";
            sourcesByCopy[copy] = source;
            Sources.Add(source);
            return "source " + copy;
        }

        // NAME COPY KEY count EVENTS wait WAIT stacks LEFT...
        private string ReadTrigger(string[] words)
        {
            const int Head = 8;
            Require(words.Length is >= Head and <= Head + MostStacks && words[3] == "count" && words[5] == "wait" && words[7] == "stacks");
            string copy = $"{words[0]} {Positive(words[1])}";
            Require(sourcesByCopy.TryGetValue(copy, out SavedSource source));
            SavedValue key = ReadValue(words[2]);
            var trigger = new SavedTrigger
            {
                Key = TextOf(key),
                Print = key.Prints.Count > 0 ? key.Prints.Peek() : null,
                Events = Whole(words[4]),
                Wait = Time(words[6], 0),
                Stacks = new List<long>(),
            };
            for (int i = Head; i < words.Length; i++) trigger.Stacks.Add(Time(words[i], 1));
            source.Triggers.Add(trigger);
            return $"trigger {copy} {trigger.Key}";
        }
    }
}
