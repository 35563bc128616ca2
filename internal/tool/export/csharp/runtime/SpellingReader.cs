namespace LuckRuntime.Engine
{
    using System;
    using System.Collections.Generic;
    using System.Globalization;
    using System.Text;

    /// <summary>Reads back what Spelling writes.</summary>
    internal sealed class SpellingReader
    {
        private const string Punctuation = "\"#[]{},: ";
        private const int MostDigits = Num.MaxBits * 4 / 3;

        private readonly string text;
        private int at;

        private SpellingReader(string text) => this.text = text;

        /// <summary>Passes over a comment after the value. It is none if the text is malformed.</summary>
        public static Value Read(string text)
        {
            var reader = new SpellingReader(text);
            Value value = reader.ReadValue(0);
            return reader.Skip('#') || reader.at == text.Length ? value : default;
        }

        private static Value ReadNumber(string word)
        {
            bool isNegative = word.StartsWith("-", StringComparison.Ordinal);
            string[] parts = word.Substring(isNegative ? 1 : 0).Split('/');
            Num divisor = 1;
            if (parts.Length > 2 || !TryDecimal(parts[0], out Num x) || (parts.Length == 2 && !TryDecimal(parts[1], out divisor)) || divisor.IsZero) return default;
            x = (isNegative ? -x : x) / divisor;
            return x.Bits <= Num.MaxBits ? Value.Of(x) : default;
        }

        private static bool TryDecimal(string word, out Num x)
        {
            string[] parts = word.Split('.');
            bool isSound = word.Length < MostDigits && parts.Length <= 2 && Array.TrueForAll(parts, IsDigits);
            x = isSound ? Num.Ratio(Integers.Parse(string.Concat(parts)), Integers.Parse("1".PadRight(parts.Length == 2 ? parts[1].Length + 1 : 1, '0'))) : 0;
            return isSound;
        }

        private static bool IsDigits(string word) => word.Length > 0 && Array.TrueForAll(word.ToCharArray(), c => c is >= '0' and <= '9');

        private bool Skip(char wanted)
        {
            while (at < text.Length && text[at] == ' ') at++;
            if (at == text.Length || text[at] != wanted) return false;
            at++;
            return true;
        }

        private string ReadWord()
        {
            int start = at;
            while (at < text.Length && Punctuation.IndexOf(text[at]) < 0) at++;
            return text.Substring(start, at - start);
        }

        private Value ReadValue(int depth)
        {
            if (depth > Limits.Depth) return default;
            if (Skip('"')) return ReadText();
            if (Skip('[')) return ReadParts(']', null, depth);
            if (Skip('{')) return ReadParts('}', new List<string>(), depth);
            string word = ReadWord();
            return word is "true" or "false" ? word == "true" : ReadNumber(word);
        }

        private Value ReadParts(char end, List<string> names, int depth)
        {
            var parts = new List<Value>();
            while (!Skip(end))
            {
                if (names != null)
                {
                    names.Add(ReadWord());
                    if (!Skip(':')) return default;
                }
                Value part = ReadValue(depth + 1);
                if (part.IsNone) return part;
                parts.Add(part);
                if (Skip(end)) break;
                if (!Skip(',')) return default;
            }
            return names == null ? Value.OfList(parts.ToArray()) : Shape.Of(names.ToArray())?.FromWritten(parts.ToArray()) ?? default;
        }

        private Value ReadText()
        {
            var content = new StringBuilder();
            while (at < text.Length)
            {
                char c = text[at++];
                if (c == '"') return Value.OfText(content.ToString());
                if (c == '\\' && !TryEscape(out c)) break;
                content.Append(c);
            }
            return default;
        }

        private bool TryEscape(out char c)
        {
            c = at < text.Length ? text[at++] : ' ';
            if (c == 'u' && at + 4 <= text.Length
                && ushort.TryParse(text.Substring(at, 4), NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture, out ushort unit))
            {
                at += 4;
                c = (char)unit;
                return true;
            }
            int escape = "\"\\nt".IndexOf(c);
            if (escape >= 0) c = "\"\\\n\t"[escape];
            return escape >= 0;
        }
    }
}
