namespace LuckRuntime.Engine
{
    using System;

    /// <summary>The names of a record's fields.</summary>
    internal sealed class Shape
    {
        /// <summary>Sorted.</summary>
        public string[] Names;

        /// <summary>Indexes into the names, in the order that they were written.</summary>
        public int[] Written;

        /// <summary>What stands after the fields of a record.</summary>
        public Value Mark => new Value(0, 0, this);

        /// <summary>Takes names in the order that they are written. It is null if one comes twice.</summary>
        public static Shape Of(string[] written)
        {
            var names = (string[])written.Clone();
            var places = new int[names.Length];
            var order = new int[names.Length];
            for (int i = 0; i < order.Length; i++) order[i] = i;
            Array.Sort(order, (a, b) => Values.CompareTexts(written[a], written[b]));
            for (int i = 0; i < order.Length; i++)
            {
                names[i] = written[order[i]];
                places[order[i]] = i;
                if (i > 0 && names[i] == names[i - 1]) return null;
            }
            return new Shape { Names = names, Written = places };
        }

        public string[] WrittenNames() => Array.ConvertAll(Written, i => Names[i]);

        public bool HasNamesOf(Shape other)
        {
            if (Names.Length != other.Names.Length) return false;
            for (int i = 0; i < Names.Length; i++)
            {
                if (Names[i] != other.Names[i]) return false;
            }
            return true;
        }

        /// <summary>Takes fields in the order of the names.</summary>
        public Value Record(Value[] fields)
        {
            Array.Resize(ref fields, Names.Length + 1);
            fields[Names.Length] = Mark;
            return Value.OfParts(Tag.Record, fields, 0, Names.Length);
        }

        public Value FromWritten(Value[] written)
        {
            var fields = new Value[written.Length];
            for (int i = 0; i < written.Length; i++) fields[Written[i]] = written[i];
            return Record(fields);
        }
    }

    /// <summary>A type of the language.</summary>
    internal sealed class PackType
    {
        public Tag Tag;
        public Table Table;
        public PackType Item;
        public Shape Shape;
        public PackType[] Fields;

        /// <summary>
        /// Makes rows keys and keys rows, at any depth, to fit this. It is none if that
        /// cannot be done. Lists and records are made in the scratch, if there is one.
        /// </summary>
        public Value Fit(Value value, Scratch scratch = null)
        {
            if (value.Tag == Tag.Row && value.Content == Table) return value;
            Value v = value.Key;
            if (Tag == Tag.Row) return Table.RowFor(v);
            if (v.Tag != Tag || (Tag == Tag.Record && !v.Shape.HasNamesOf(Shape))) return default;
            return v.HasParts ? FitParts(v.Parts, scratch ?? new Scratch()) : v;
        }

        private Value FitParts(Slice parts, Scratch scratch)
        {
            int start = scratch.Count;
            for (int i = 0; i < parts.Count; i++)
            {
                Value fitted = (Item ?? Fields[i]).Fit(parts[i], scratch);
                if (fitted.IsNone) return fitted;
                scratch.Push(fitted);
            }
            return Tag == Tag.List ? scratch.PopList(start) : scratch.PopRecord(start, Shape);
        }
    }

    /// <summary>The values that a stat, state or parameter may have.</summary>
    internal sealed class Domain
    {
        public bool IsLimited;
        public Num Lo;
        public Num Hi;

        /// <summary>0 is none.</summary>
        public Num Step;

        /// <summary>A list, or none.</summary>
        public Value Items;
        public Domain Each;

        public bool IsRange => IsLimited && Items.IsNone;

        /// <summary>Takes a value of the right type.</summary>
        public bool Allows(Value v)
        {
            if (Each != null)
            {
                foreach (Value item in v.Parts)
                {
                    if (!Each.Allows(item)) return false;
                }
                return true;
            }
            if (!Items.IsNone) return Values.Contains(Items.Parts, v);
            return !IsLimited || (!(v.Num < Lo) && !(v.Num > Hi) && IsOnStep(v.Num));
        }

        public bool IsOnStep(Num x) => Step.IsZero || (Step.IsOne && Lo.IsLong && x.IsLong) || ((x - Lo) / Step).IsWhole;
    }
}
