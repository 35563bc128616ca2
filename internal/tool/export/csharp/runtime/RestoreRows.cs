namespace LuckRuntime.Engine
{
    using System;
    using System.Collections.Generic;
    using static Spelling;

    /// <summary>A fingerprint's first half survives an everyday edit. Its second survives only moving.</summary>
    internal static class Fingerprint
    {
        private const int HalfLength = 8;

        public static string Rough(string print) => print.Substring(0, Math.Min(print.Length, HalfLength));

        public static string Exact(string print) => print.Substring(Math.Min(print.Length, HalfLength + 1));
    }

    /// <summary>Follows the rows of numbered tables to their present numbers.</summary>
    internal sealed class RowFollower
    {
        // Stands for a row that is gone. It is the key of none.
        private const int Gone = 0;

        private readonly Dictionary<Table, RowIndex> indexes = new Dictionary<Table, RowIndex>();
        private readonly Notes notes;

        public RowFollower(Notes notes) => this.notes = notes;

        /// <summary>Returns a saved value as it reads in the pack's tables now, taking a fingerprint for each row.</summary>
        public Value Follow(Declaration owner, Value v, PackType type, Queue<string> prints)
        {
            if (type.Table?.Prints != null && v.Tag == Tag.Number) return Renumber(owner, v, type.Table, prints.Count > 0 ? prints.Dequeue() : null);
            if (!v.HasParts || v.Tag != type.Tag || (v.Tag == Tag.Record && !v.Shape.HasNamesOf(type.Shape))) return v;
            Value[] parts = v.Parts.ToArray();
            for (int i = 0; i < parts.Length; i++) parts[i] = Follow(owner, parts[i], type.Item ?? type.Fields[i], prints);
            return v.Tag == Tag.List ? Value.OfList(parts) : v.Shape.Record(parts);
        }

        private Value Renumber(Declaration owner, Value number, Table table, string print)
        {
            void Note(string what) => notes.AddOnce("clamped", owner.SavedName, $"{owner.Kind} {owner.Name} {what}");

            Value was = table.RowFor(number);
            if (print == null)
            {
                if (!was.IsNone) Note($"was saved by row number alone, so it has other rows of table {table.Name} if they have moved since");
                return number;
            }
            if (!indexes.TryGetValue(table, out RowIndex index)) indexes[table] = index = new RowIndex(table.Prints);
            int row = index.Find(print);
            if (row < 0)
            {
                if (was.IsNone || Fingerprint.Rough(table.Prints[was.Index]) != Fingerprint.Rough(print)) return Gone;
                Note($"keeps row {Brief(number)} of table {table.Name}, which has been edited or has changed places with one like it");
                return number;
            }
            if (was.IsNone || was.Index != row) Note($"had row {Brief(number)} of table {table.Name}, and follows it to row {row + 1}");
            return row + 1;
        }

        private sealed class RowIndex
        {
            private readonly Dictionary<string, int> firstByExact = new Dictionary<string, int>();
            private readonly Dictionary<string, int> onlyByRough = new Dictionary<string, int>();

            public RowIndex(string[] prints)
            {
                for (int row = prints.Length - 1; row >= 0; row--)
                {
                    string rough = Fingerprint.Rough(prints[row]);
                    onlyByRough[rough] = onlyByRough.ContainsKey(rough) ? -1 : row;
                    firstByExact[Fingerprint.Exact(prints[row])] = row;
                }
            }

            /// <summary>It is -1 if no row, or more than one, may be meant.</summary>
            public int Find(string print) =>
                firstByExact.TryGetValue(Fingerprint.Exact(print), out int row) || onlyByRough.TryGetValue(Fingerprint.Rough(print), out row) ? row : -1;
        }
    }
}
