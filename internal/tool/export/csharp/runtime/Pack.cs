namespace LuckRuntime
{
    using System;
    using System.Collections.Generic;
    using Engine;

    /// <summary>One game's checked rules. Threads may share it.</summary>
    public sealed class Pack : IDisposable
    {
        // The program that the typed names were written for.
        private readonly Program exported;

        internal Pack(string data, Program exported = null)
        {
            Program = Compiler.Load(Value.NotNull(data));
            this.exported = exported ?? Program;
            if (exported != null) Patch.Fit(Program, exported);
        }

        /// <summary>The game's title, as its name, with its documentation.</summary>
        public Info Game => new Info(Program.Game);

        internal Program Program { get; }

        /// <summary>Derives the seed of one chest or monster from its world's seed and a name.</summary>
        public static ulong Seed(ulong world, string name) => Draws.DeriveSeed(world, Value.NotNull(name));

        /// <summary>Loads what luck export --data wrote, under the same typed names. Actors move to it by Save and Restore.</summary>
        public Pack Load(string data) => new Pack(data, exported);

        /// <summary>Returns an actor with the pack's defaults, for calls by name. Two with the same seed roll alike.</summary>
        public Actor NewActor(ulong seed) => new Actor(this, new Holdings(new Machine(Program, seed)));

        /// <summary>Opens a save, which may be from another language, or an earlier version of the pack.</summary>
        public Actor Restore(string save, out IReadOnlyList<Note> notes) => new Actor(this, Restorer.Restore(Program, Value.NotNull(save), out notes));

        /// <summary>Returns the documentation and annotations of anything in the pack.</summary>
        public Info Info(string name) => new Info(Program.Find<Declaration>(name, "declaration"));

        /// <summary>Returns the documentation and annotations of anything in the pack.</summary>
        public Info Info(Name name) => Info(Value.NotNull(name).Text);

        /// <summary>Returns each row's cells, as a record with the names of their columns.</summary>
        public IReadOnlyList<Value> Table(string name) => Rows(Program.Find<Table>(name, "table"), Conversion.Any);

        /// <summary>Returns each row's cells.</summary>
        public IReadOnlyList<TRow> Table<TKey, TRow>(TableName<TKey, TRow> table) => Rows(Value.NotNull(table).In(Program), table.Cells);

        /// <summary>Returns one row's cells.</summary>
        public TRow Row<TKey, TRow>(TableName<TKey, TRow> table, TKey key)
        {
            Value wanted = Value.NotNull(table).KeyOf(key), row = table.In(Program).RowFor(wanted);
            if (row.IsNone) throw LuckException.Failed($"table {table.Text} has no row {Spelling.Brief(wanted)}");
            return table.Cells.Read(Cells(row, ShapeOf(row.Table)));
        }

        /// <summary>Does nothing. It is here for code that was written for the native binding.</summary>
        public void Dispose()
        {
        }

        private static Shape ShapeOf(Table table) => Shape.Of(Array.ConvertAll(table.Columns, column => column.Name));

        private static Value Cells(Value row, Shape shape)
        {
            Value[] cells = Array.ConvertAll(row.Table.Columns, column => column.Cells[row.Index]);
            cells[0] = row;
            return shape.FromWritten(cells);
        }

        private static List<T> Rows<T>(Table table, Conversion<T> conversion)
        {
            Shape shape = ShapeOf(table);
            var rows = new List<T>(table.Count);
            foreach (Value row in table.Rows.Parts) rows.Add(conversion.Read(Cells(row, shape)));
            return rows;
        }
    }
}
