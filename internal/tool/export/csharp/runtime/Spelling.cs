namespace LuckRuntime.Engine
{
    using System.Globalization;
    using System.Numerics;
    using System.Text;

    /// <summary>Writes values as a save spells them, with rows as their keys.</summary>
    internal static class Spelling
    {
        private const int MostPlaces = 20;
        private const int BriefLength = 80;

        /// <summary>In lowest terms: "25/69", "7".</summary>
        public static string Exactly(Num x) => x.IsWhole ? Integers.Digits(x.Top) : Integers.Digits(x.Top) + "/" + Integers.Digits(x.Bottom);

        public static string Spell(Value value) => Append(new StringBuilder(), value, int.MaxValue).ToString();

        public static string Quote(string text) => AppendText(new StringBuilder(), text).ToString();

        /// <summary>For a message.</summary>
        public static string Brief(Value value)
        {
            StringBuilder text = Append(new StringBuilder(), value, BriefLength);
            return text.Length > BriefLength ? text.ToString(0, BriefLength) + "..." : text.ToString();
        }

        public static string Brief(Num x) => Brief(Value.Of(x));

        // It stops soon after the text is longer than the most.
        private static StringBuilder Append(StringBuilder text, Value value, int most)
        {
            Value v = value.Key;
            switch (v.Tag)
            {
                case Tag.None: return text.Append("none");
                case Tag.Number: return text.Append(SpellNumber(v.Num));
                case Tag.Bool: return text.Append(v.IsTrue ? "true" : "false");
                case Tag.Text: return AppendText(text, v.Text);
            }
            Shape shape = v.Tag == Tag.Record ? v.Shape : null;
            text.Append(shape == null ? "[" : "{ ");
            for (int i = 0; i < v.Parts.Count && text.Length <= most; i++)
            {
                int part = shape == null ? i : shape.Written[i];
                if (i > 0) text.Append(", ");
                if (shape != null) text.Append(shape.Names[part]).Append(": ");
                Append(text, v.Parts[part], most);
            }
            return text.Append(shape == null ? "]" : " }");
        }

        // As a decimal, if it has a short one.
        private static string SpellNumber(Num x)
        {
            if (x.IsWhole) return Exactly(x);
            BigInteger scale = BigInteger.DivRem(BigInteger.Pow(10, MostPlaces), x.Bottom, out BigInteger rest);
            if (!rest.IsZero) return Exactly(x);
            string digits = Integers.Digits(x.Abs().Top * scale).PadLeft(MostPlaces + 1, '0');
            return (x.Sign < 0 ? "-" : "") + digits.Insert(digits.Length - MostPlaces, ".").TrimEnd('0');
        }

        private static StringBuilder AppendText(StringBuilder text, string content)
        {
            text.Append('"');
            foreach (char c in content)
            {
                if (c == '\n') text.Append("\\n");
                else if (c is '"' or '\\') text.Append('\\').Append(c);
                else if (char.IsControl(c) || c is '\u2028' or '\u2029') text.Append("\\u").Append(((int)c).ToString("x4", CultureInfo.InvariantCulture));
                else text.Append(c);
            }
            return text.Append('"');
        }
    }
}
