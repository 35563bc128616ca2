namespace LuckRuntime.Engine
{
    using System;
    using System.Collections;
    using System.Collections.Generic;

    /// <summary>A Kind, or a row.</summary>
    internal enum Tag { None, Number, Bool, Text, List, Record, Row }

    internal static class Limits
    {
        public const int Items = 100_000;
        public const int Steps = 1_000_000;
        public const int TextBytes = 1 << 20;
        public const int Work = 50_000_000;
        public const int Depth = 200;
    }

    /// <summary>The items of a list, or the fields of a record.</summary>
    internal readonly struct Slice : IReadOnlyList<Value>
    {
        private readonly Value[] array;
        private readonly int start;

        public Slice(Value[] array, int start, int count)
        {
            this.array = array;
            this.start = start;
            Count = count;
        }

        public int Count { get; }

        public ref readonly Value this[int index] => ref array[start + index];

        Value IReadOnlyList<Value>.this[int index] => index >= 0 && index < Count ? this[index] : throw new ArgumentOutOfRangeException(nameof(index));

        public Slice Range(int from, int count) => new Slice(array, start + from, count);

        /// <summary>It shares the items, and does not copy them.</summary>
        public Value AsList() => Value.OfParts(Tag.List, array, start, Count);

        public Value[] ToArray()
        {
            var copy = new Value[Count];
            Array.Copy(array, start, copy, 0, Count);
            return copy;
        }

        public Cursor GetEnumerator() => new Cursor(this);

        IEnumerator<Value> IEnumerable<Value>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <summary>Lets foreach make no garbage.</summary>
        internal struct Cursor : IEnumerator<Value>
        {
            private readonly Slice slice;
            private int index;

            public Cursor(Slice slice)
            {
                this.slice = slice;
                index = -1;
            }

            public Value Current => slice[index];

            object IEnumerator.Current => Current;

            public bool MoveNext() => ++index < slice.Count;

            public void Reset() => index = -1;

            public void Dispose()
            {
            }
        }
    }

    /// <summary>Compares values of one type.</summary>
    internal sealed class Values : IEqualityComparer<Value>
    {
        private static readonly Values Comparer = new Values();

        public static Dictionary<Value, T> NewMap<T>() => new Dictionary<Value, T>(Comparer);

        /// <summary>Where the language has no order, this gives a steady one.</summary>
        public static int Compare(Value a, Value b) => a.D > 0 ? Num.Compare(a.Num, b.Num) : CompareByTag(a, b);

        public static bool Equal(Value a, Value b) => a.D == b.D && (a.Content == null ? a.N == b.N : CompareByTag(a, b) == 0);

        /// <summary>Orders texts by their UTF-8 bytes, where .NET would go by UTF-16.</summary>
        public static int CompareTexts(string a, string b)
        {
            static int Rank(char unit) => char.IsSurrogate(unit) ? unit + 0x10000 : unit;
            for (int i = 0; i < a.Length && i < b.Length; i++)
            {
                if (a[i] != b[i]) return Rank(a[i]) - Rank(b[i]);
            }
            return a.Length - b.Length;
        }

        public static bool Contains(Slice list, Value wanted)
        {
            foreach (Value item in list)
            {
                if (Equal(item, wanted)) return true;
            }
            return false;
        }

        public bool Equals(Value x, Value y) => Equal(x, y);

        public int GetHashCode(Value value)
        {
            if (value.Tag == Tag.Text) return value.Content.GetHashCode();
            if (value.Tag == Tag.Number && !value.Num.IsSmall) return value.Num.Top.GetHashCode() ^ value.Num.Bottom.GetHashCode();
            if (!value.HasParts) return unchecked((value.N * 1000003) + value.D).GetHashCode();
            int hash = 1;
            foreach (Value part in value.Parts) hash = unchecked((hash * 1000003) + GetHashCode(part));
            return hash;
        }

        private static int CompareByTag(Value a, Value b)
        {
            if (a.Tag == Tag.Number) return Num.Compare(a.Num, b.Num);
            if (a.Tag == Tag.Text) return ReferenceEquals(a.Content, b.Content) ? 0 : CompareTexts((string)a.Content, (string)b.Content);
            if (!a.HasParts) return a.N.CompareTo(b.N);
            Slice left = a.Parts, right = b.Parts;
            for (int i = 0; i < left.Count && i < right.Count; i++)
            {
                int order = Compare(left[i], right[i]);
                if (order != 0) return order;
            }
            return left.Count - right.Count;
        }
    }
}
