namespace LuckRuntime.Engine
{
    using System;
    using System.Collections.Generic;

    /// <summary>Between one of a game's types and the language's values.</summary>
    internal sealed class Conversion<T>
    {
        public readonly Func<Value, T> Read;
        public readonly Func<T, Value> Write;

        public Conversion(Func<Value, T> read, Func<T, Value> write)
        {
            Read = read;
            Write = write;
        }
    }

    /// <summary>What the typed names build their conversions from.</summary>
    internal static class Conversion
    {
        public static readonly Conversion<double> Number = new Conversion<double>(value => value.Number, number => number);
        public static readonly Conversion<bool> Bool = new Conversion<bool>(value => value.Bool, truth => truth);
        public static readonly Conversion<string> Text = new Conversion<string>(value => value.Text, text => text);
        public static readonly Conversion<Value> Any = new Conversion<Value>(value => value, value => value);

        public static Conversion<IReadOnlyList<T>> ListOf<T>(Conversion<T> item)
        {
            IReadOnlyList<T> Read(Value list)
            {
                var items = new List<T>(list.Parts.Count);
                foreach (Value part in list.Parts) items.Add(item.Read(part));
                return items;
            }

            Value Write(IReadOnlyList<T> items)
            {
                var parts = new Value[Value.NotNull(items).Count];
                for (int i = 0; i < parts.Length; i++) parts[i] = item.Write(items[i]);
                return Value.List(parts);
            }

            return new Conversion<IReadOnlyList<T>>(Read, Write);
        }

        /// <summary>Takes names and fields in one order.</summary>
        public static Value Record(string[] names, Value[] fields) => Shape.Of(names).FromWritten(fields);

        /// <summary>Returns a row's number in its enum.</summary>
        public static int Ordinal(Value row)
        {
            int[] ordinals = row.Table.Ordinals;
            return ordinals == null ? row.Index : ordinals[row.Index];
        }

        /// <summary>Returns the row of the exported pack, or the key from a patch, that has a number in its enum.</summary>
        public static Value Row(Pack exported, string name, int ordinal)
        {
            var table = exported.Program.Find<Table>(name, "table");
            if (ordinal >= 0 && ordinal < table.Count) return Value.OfRow(table, ordinal);
            Value[] added = table.AddedKeys;
            return ordinal >= 0 && ordinal - table.Count < added.Length
                ? added[ordinal - table.Count]
                : throw LuckException.Failed($"table {name} has no row with the enum value {Integers.Digits(ordinal)}");
        }
    }
}
