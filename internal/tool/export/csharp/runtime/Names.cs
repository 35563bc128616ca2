namespace LuckRuntime
{
    using Engine;

    /// <summary>A typed name for something in a pack. It serves for the exported pack, and for its patches.</summary>
    public abstract class Name
    {
        private protected Name(string text) => Text = text;

        /// <summary>The name as the pack spells it.</summary>
        public string Text { get; }

        /// <summary>Returns the text.</summary>
        public override string ToString() => Text;

        private protected T Find<T>(Program program, string wanted)
            where T : Declaration
        {
            T found = program.Find<T>(Text, wanted);
            return found.IsRetyped ? throw LuckException.Failed($"the patch has changed the type of {Text}, so the game needs a new export") : found;
        }
    }

    /// <summary>The name of a rule or bag.</summary>
    public abstract class RuleName : Name
    {
        private Rollable latest;

        private protected RuleName(string text)
            : base(text)
        {
        }

        internal Rollable In(Program program)
        {
            Rollable rule = latest; // read once, as another thread may be on another patch
            return rule?.Program == program ? rule : latest = Find<Rollable>(program, "rule or bag");
        }
    }

    /// <summary>The name of a rule or bag that gives a T.</summary>
    public sealed class RuleName<T> : RuleName
    {
        internal RuleName(string text, Conversion<T> result)
            : base(text) => Result = result;

        internal Conversion<T> Result { get; }
    }

    /// <summary>The name of a stat or state that holds a T.</summary>
    public sealed class VariableName<T> : Name
    {
        internal VariableName(string text, Conversion<T> content)
            : base(text) => Content = content;

        internal Conversion<T> Content { get; }

        internal Variable In(Program program) => Find<Variable>(program, "stat or state");
    }

    /// <summary>The name of a state that holds a T for each row of a table.</summary>
    public sealed class PerRowName<TKey, T> : Name
    {
        private readonly Conversion<TKey> key;

        internal PerRowName(string text, Conversion<TKey> key, Conversion<T> content)
            : base(text)
        {
            this.key = key;
            Content = content;
        }

        internal Conversion<T> Content { get; }

        internal Variable In(Program program, TKey row) => Calls.OfRow(Find<Variable>(program, "state"), key.Write(row));
    }

    /// <summary>The name of a source.</summary>
    public sealed class SourceName : Name
    {
        internal SourceName(string text)
            : base(text)
        {
        }
    }

    /// <summary>The name of an event.</summary>
    public sealed class EventName : Name
    {
        internal EventName(string text)
            : base(text)
        {
        }
    }

    /// <summary>The name of a table, whose rows are named by a TKey and have their cells in a TRow.</summary>
    public sealed class TableName<TKey, TRow> : Name
    {
        private readonly Conversion<TKey> key;

        internal TableName(string text, Conversion<TKey> key, Conversion<TRow> cells)
            : base(text)
        {
            this.key = key;
            Cells = cells;
        }

        internal Conversion<TRow> Cells { get; }

        /// <summary>Returns a row's key as the pack spells it, for showing, storing, or a call by name.</summary>
        public Value KeyOf(TKey row) => key.Write(row).Key;

        internal Table In(Program program) => Find<Table>(program, "table");
    }
}
