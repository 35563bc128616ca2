using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace LuckEngine
{
    /// <summary>A sort of value.</summary>
    public enum Kind
    {
        /// <summary>The default Value, which is an error wherever it is used.</summary>
        None,
        /// <summary>A number.</summary>
        Number,
        /// <summary>True or false.</summary>
        Bool,
        /// <summary>A text.</summary>
        Text,
        /// <summary>Items in order.</summary>
        List,
        /// <summary>Fields with names.</summary>
        Record,
    }

    /// <summary>
    /// An immutable value; a table's row is its key. Numbers, bools and strings convert to it.
    /// Reading it as what it is not throws InvalidOperationException.
    /// </summary>
    public struct Value
    {
        const long LargestExact = 1L << 53;

        // A text, a number's exact digits, a list's items, or a record's Content.
        readonly object content;
        internal readonly double Nearest;

        sealed class Content
        {
            public string[] Names;
            public Value[] Values;
        }

        internal Value(Kind kind, double nearest, object content)
        {
            Kind = kind;
            Nearest = nearest;
            this.content = content;
        }

        internal Value(string[] names, Value[] values) : this(Kind.Record, 0, new Content { Names = names, Values = values }) { }

        internal string Written => content as string;
        internal Value[] Parts => Kind == Kind.List ? (Value[])content : (content as Content)?.Values;
        internal string[] Names => (content as Content)?.Names;

        /// <summary>Keeps 7 significant digits and all whole ones, so 0.1f is exactly a tenth.</summary>
        public static implicit operator Value(double number) => new Value(Kind.Number, number, null);

        /// <summary>A whole number, exactly.</summary>
        public static implicit operator Value(long number) =>
            new Value(Kind.Number, number, -LargestExact <= number && number <= LargestExact ? null : number.ToString(CultureInfo.InvariantCulture));

        /// <summary>True or false.</summary>
        public static implicit operator Value(bool truth) => new Value(Kind.Bool, truth ? 1 : 0, null);

        /// <summary>A text, which also serves as the key of a row.</summary>
        public static implicit operator Value(string text) => new Value(Kind.Text, 0, NotNull(text));

        /// <summary>A fraction, without rounding.</summary>
        public static Value Ratio(long numerator, long denominator)
        {
            if (denominator <= 0) throw new ArgumentOutOfRangeException(nameof(denominator), "it must be above 0");
            return new Value(Kind.Number, (double)numerator / denominator, string.Format(CultureInfo.InvariantCulture, "{0}/{1}", numerator, denominator));
        }

        /// <summary>A list.</summary>
        public static Value List(params Value[] items) => new Value(Kind.List, 0, NotNull(items).Clone());

        /// <summary>A record.</summary>
        public static Value Record(IEnumerable<KeyValuePair<string, Value>> fields)
        {
            var all = fields.ToArray();
            return new Value(Array.ConvertAll(all, field => NotNull(field.Key)), Array.ConvertAll(all, field => field.Value));
        }

        internal static T NotNull<T>(T value) where T : class
        {
            if (value == null) throw new ArgumentNullException(nameof(value));
            return value;
        }

        /// <summary>The sort of value.</summary>
        public Kind Kind { get; }

        /// <summary>The double nearest to a number.</summary>
        public double Number => Kind == Kind.Number ? Nearest : Not<double>("a number");

        /// <summary>A number that is whole and fits.</summary>
        public long Long
        {
            get
            {
                long whole = (long)Number;
                bool fits = content == null || Written.Contains("/")
                    ? whole == Nearest && Math.Abs(Nearest) <= LargestExact
                    : long.TryParse(Written, NumberStyles.Integer, CultureInfo.InvariantCulture, out whole);
                return fits ? whole : Not<long>("a whole number that fits a long");
            }
        }

        /// <summary>A number that is whole and fits.</summary>
        public int Int => Number == (int)Nearest ? (int)Nearest : Not<int>("a whole number that fits an int");

        /// <summary>A bool.</summary>
        public bool Bool => Kind == Kind.Bool ? Nearest != 0 : Not<bool>("a bool");

        /// <summary>A text.</summary>
        public string Text => Kind == Kind.Text ? Written : Not<string>("a text");

        /// <summary>A list's items.</summary>
        public IReadOnlyList<Value> Items => Kind == Kind.List ? Parts : Not<Value[]>("a list");

        /// <summary>The names of a record's fields, in order.</summary>
        public IReadOnlyList<string> Fields => Names ?? Not<string[]>("a record");

        /// <summary>A record's field.</summary>
        public Value this[string field]
        {
            get
            {
                string[] names = Names;
                for (int i = 0; i < names?.Length; i++)
                {
                    if (names[i] == field) return Parts[i];
                }
                return Not<Value>("a record with the field " + field);
            }
        }

        T Not<T>(string wanted) { throw new InvalidOperationException(this + " is not " + wanted); }

        /// <summary>Writes the value for people, alike in every culture.</summary>
        public override string ToString()
        {
            switch (Kind)
            {
                case Kind.None: return "none";
                case Kind.Bool: return Bool ? "true" : "false";
                case Kind.List: return "[" + string.Join(", ", Parts) + "]";
                case Kind.Record: return "{ " + string.Join(", ", Names.Zip(Parts, (name, value) => name + ": " + value)) + " }";
                default: return Written ?? Nearest.ToString("R", CultureInfo.InvariantCulture);
            }
        }
    }
}
