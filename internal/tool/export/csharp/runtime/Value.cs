namespace LuckRuntime
{
    using System;
    using System.Collections.Generic;
    using System.Runtime.CompilerServices;
    using System.Text;
    using Engine;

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
    /// An immutable value; a table's row reads as its key. Numbers, bools and strings convert to it.
    /// Reading it as what it is not throws InvalidOperationException.
    /// </summary>
    public readonly struct Value
    {
        // A small number is N/D. Any other value has its tag and its size in a negative D, and:
        //   a bool    1 or 0 in N
        //   a text    its bytes in N, and its string in Content
        //   a row     its index in N, and its table in Content
        //   a list    its start and its count in N, and an array in Content
        //   a record  the same, with its shape just after its fields
        internal readonly long N;
        internal readonly long D;
        internal readonly object Content;

        // Mono inlines little unless it is told to, and copies structs slowly.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal Value(long n, long d, object content)
        {
            N = n;
            D = d;
            Content = content;
        }

        /// <summary>The sort of value.</summary>
        public Kind Kind => (Kind)Key.Tag;

        /// <summary>The double nearest to a number.</summary>
        public double Number
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => D == 1 ? N : Floats.Nearest(As(this, Tag.Number, "a number").Num);
        }

        /// <summary>A number in lowest terms, such as "25/69".</summary>
        public string Exact => Spelling.Exactly(As(this, Tag.Number, "a number").Num);

#pragma warning disable CA1720 // The binding has these names.
        /// <summary>A number that is whole and fits.</summary>
        public long Long =>
            Key.D == 1 ? Key.N : Kind == Kind.Number && Key.Num.IsWhole && Key.Num.Top == long.MinValue ? long.MinValue : throw Not("a whole number that fits a long");

        /// <summary>A number that is whole and fits.</summary>
        public int Int => Key.D == 1 && Key.N >= int.MinValue && Key.N <= int.MaxValue ? (int)Key.N : throw Not("a whole number that fits an int");
#pragma warning restore CA1720

        /// <summary>A bool.</summary>
        public bool Bool
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => D == ~(long)Tag.Bool ? IsTrue : As(this, Tag.Bool, "a bool").IsTrue;
        }

        /// <summary>A text.</summary>
        public string Text => (string)As(this, Tag.Text, "a text").Content;

        /// <summary>A list's items.</summary>
        public IReadOnlyList<Value> Items => As(this, Tag.List, "a list").Parts;

        /// <summary>The names of a record's fields, in the order that they were written.</summary>
        public IReadOnlyList<string> Fields => As(this, Tag.Record, "a record").Shape.WrittenNames();

        internal Tag Tag => D > 0 ? Tag.Number : D == 0 ? Tag.None : (Tag)(~D & 7);

        /// <summary>The parts inside it at any depth, with long texts and numbers counting for several.</summary>
        internal long Size => D < 0 ? ~D >> 3 : 0;

        internal bool IsNone => D == 0;
        internal bool IsTrue => N != 0;
        internal bool HasParts => Tag == Tag.List || Tag == Tag.Record;

        internal Num Num
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => new Num(N, D, Content);
        }

        internal int Index => (int)N;
        internal Table Table => (Table)Content;
        internal Value Key => Tag == Tag.Row ? Table.Columns[0].Cells[Index] : this;
        internal Slice Parts => new Slice((Value[])Content, (int)(N >> 32), (int)(N & int.MaxValue));
        internal Shape Shape => (Shape)Parts[Parts.Count].Content;

        /// <summary>A record's field.</summary>
        public Value this[string field]
        {
            get
            {
                int index = Tag == Tag.Record ? Array.IndexOf(Shape.Names, field) : -1;
                return index >= 0 ? Parts[index] : throw Not("a record with the field " + field);
            }
        }

        /// <summary>Keeps 7 significant digits and all whole ones, so 0.1f is exactly a tenth.</summary>
        public static implicit operator Value(double number) => Of(Floats.ToNum(number));

        /// <summary>A whole number, exactly.</summary>
        public static implicit operator Value(long number) => Of(number == long.MinValue ? Num.Reduced(number, 1) : number);

        /// <summary>True or false.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static implicit operator Value(bool truth) => new Value(truth ? 1 : 0, ~(long)Tag.Bool, null);

        /// <summary>A text, which also serves as the key of a row.</summary>
        public static implicit operator Value(string text)
        {
            for (int i = 0; i < NotNull(text).Length; i++)
            {
                if (char.IsSurrogate(text[i]) && !char.IsSurrogatePair(text, i++)) throw LuckException.Failed("the text is not Unicode");
            }
            Value value = OfText(text);
            return value.N <= Limits.TextBytes ? value : throw TooLarge();
        }

        /// <summary>A fraction, without rounding.</summary>
        public static Value Ratio(long numerator, long denominator) =>
            denominator > 0 ? Of(((Value)numerator).Num / denominator) : throw new ArgumentOutOfRangeException(nameof(denominator), "it must be above 0");

        /// <summary>A list.</summary>
        public static Value List(params Value[] items) => Limited(OfList((Value[])NotNull(items).Clone()));

        /// <summary>A record.</summary>
        public static Value Record(IEnumerable<KeyValuePair<string, Value>> fields)
        {
            var names = new List<string>();
            var values = new List<Value>();
            foreach (KeyValuePair<string, Value> field in NotNull(fields))
            {
                names.Add(NotNull(field.Key));
                values.Add(field.Value);
            }
            Shape shape = Shape.Of(names.ToArray()) ?? throw LuckException.Failed("a record cannot have one field twice");
            return Limited(shape.FromWritten(values.ToArray()));
        }

        /// <summary>Writes the value for people, alike in every culture.</summary>
        public override string ToString() => Kind == Kind.Text ? Text : Spelling.Spell(this);

        internal static long Pack(Tag tag, long size) => ~((size << 3) | (long)tag);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static Value Of(Num x) => new Value(x.N, x.D, x.Big);

        internal static Value OfText(string text) => OfText(text, Encoding.UTF8.GetByteCount(text));

        internal static Value OfText(string text, long bytes) => new Value(bytes, Pack(Tag.Text, bytes >> 6), text);

        internal static Value OfRow(Table table, int index) => new Value(index, Pack(Tag.Row, 0), table);

        internal static Value OfList(Value[] items) => OfParts(Tag.List, items, 0, items.Length);

        internal static Value OfParts(Tag tag, Value[] array, int start, int count)
        {
            long size = count;
            for (int i = start; i < start + count; i++) size += array[i].Size;
            return new Value(((long)start << 32) + count, Pack(tag, size), array);
        }

        /// <summary>Is an assignment, which spares the collector's bookkeeping for a small number or a bool.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static void Assign(ref Value place, Value value)
        {
            if (value.Content == null) place = new Value(value.N, value.D, null);
            else place = new Value(value.N, value.D, value.Content);
        }

        internal static T NotNull<T>(T value)
            where T : class => value ?? throw new ArgumentNullException(nameof(value));

        private static LuckException TooLarge() => LuckException.Limit("the value is larger than a pack can hold");

        private static Value Limited(Value value) => value.Parts.Count <= Limits.Items && value.Size <= Limits.Steps ? value : throw TooLarge();

        // Taking a copy lets callers keep theirs in registers.
        private static Value As(Value value, Tag tag, string wanted)
        {
            Value key = value.Key;
            return key.Tag == tag ? key : throw value.Not(wanted);
        }

        private InvalidOperationException Not(string wanted) => new InvalidOperationException(Spelling.Brief(this) + " is not " + wanted);
    }
}
