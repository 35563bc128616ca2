namespace LuckRuntime.Engine
{
    using System;
    using System.Collections.Generic;
    using System.Globalization;
    using System.Text;

    /// <summary>Reads what luck export writes. The order of the fields below is that of the format.</summary>
    internal sealed class DataReader
    {
        private const string Version = "1";
        private const int HeaderLength = 3;

        private readonly string[] tokens;
        private readonly Program program = new Program();
        private readonly List<PackType> types = new List<PackType>();
        private int at = HeaderLength;
        private string[] files;
        private string[] operators;
        private Table[] tables;
        private Shape[] shapes;
        private PackEvent[] events;

        private DataReader(string[] tokens) => this.tokens = tokens;

        public static Program Read(string data)
        {
            string[] tokens = data.TrimStart('\uFEFF').Split((char[])null, StringSplitOptions.RemoveEmptyEntries);
            if (tokens.Length < HeaderLength || tokens[0] != "luck-program") throw LuckException.Failed("this is not what luck export --data writes");
            if (tokens[1] != Version)
            {
                throw LuckException.Failed($"this data has version {tokens[1]}, and this runtime reads only {Version}: export both with one release");
            }
            if (tokens[2] != Checksum.Of(string.Join(" ", tokens, HeaderLength, tokens.Length - HeaderLength)))
            {
                throw LuckException.Failed("this data is damaged: its checksum does not match");
            }
            return new DataReader(tokens).ReadProgram();
        }

        /// <summary>Joins data that is too long for strings, so has 8 characters in each number.</summary>
        public static string Unpack(long[] data)
        {
            var text = new char[8 * data.Length];
            for (int i = 0; i < text.Length; i++) text[i] = (char)((data[i / 8] >> (56 - (8 * (i % 8)))) & 0x7f);
            return new string(text);
        }

        public static string DecodeText(string token)
        {
            var text = new StringBuilder();
            for (int i = 1; i < token.Length; i++)
            {
                if (token[i] == '%')
                {
                    text.Append((char)Convert.ToUInt16(token.Substring(i + 1, 4), 16));
                    i += 4;
                }
                else
                {
                    text.Append(token[i] == '~' ? ' ' : token[i]);
                }
            }
            return text.ToString();
        }

        private static long ParseLong(string word) => long.Parse(word, NumberStyles.AllowLeadingSign, CultureInfo.InvariantCulture);

        private static Num ParseNumber(string word)
        {
            string[] parts = word.Split('/');
            return Num.Reduced(Integers.Parse(parts[0]), parts.Length > 1 ? Integers.Parse(parts[1]) : 1);
        }

        private static T[] Times<T>(int count, Func<int, T> item)
        {
            var items = new T[count];
            for (int i = 0; i < count; i++) items[i] = item(i);
            return items;
        }

        private Program ReadProgram()
        {
            files = List(_ => Text());
            program.Streams = List(_ => Text());
            program.StreamHashes = Array.ConvertAll(program.Streams, Draws.Hash);
            tables = List(_ => EmptyTable());
            operators = List(_ => Text());
            shapes = List(_ => ReadShape());
            for (int count = Int(); count > 0; count--) types.Add(NewType());
            program.Game = Info("game", new Declaration());
            foreach (Table table in tables) FillTable(table);
            program.Stats = List(i => ReadVariable("stat", i));
            program.LiveStats = List(_ => program.Stats[Int()]);
            foreach (Variable stat in program.LiveStats) stat.IsLive = true;
            program.States = List(_ => ReadState());
            program.Bags = List(ReadBag);
            program.Rules = List(_ => ReadRule());
            events = List(_ => Info("event", new PackEvent()));
            program.Sources = List(ReadSource);
            return program;
        }

        private string Word() => at < tokens.Length ? tokens[at++] : throw LuckException.Failed("this data is damaged: it ends too soon");

        private long Long() => ParseLong(Word());

        private int Int() => (int)Long();

        private bool Flag() => Int() == 1;

        private string Text() => DecodeText(Word());

        private Num Number() => ParseNumber(Word());

        private PackType Type() => types[Int()];

        private T[] List<T>(Func<int, T> item) => Times(Int(), item);

        private Value[] ReadValues(int count) => Times(count, _ => ReadValue());

        private string Place()
        {
            string word = Word();
            int colon = word.IndexOf(':');
            return files[ParseLong(word.Substring(0, colon))] + word.Substring(colon);
        }

        private Shape ReadShape()
        {
            string[] names = List(_ => Text());
            return new Shape { Names = names, Written = Times(names.Length, _ => Int()) };
        }

        private PackType NewType()
        {
            switch (Word())
            {
                case "number": return new PackType { Tag = Tag.Number };
                case "bool": return new PackType { Tag = Tag.Bool };
                case "text": return new PackType { Tag = Tag.Text };
                case "row": return new PackType { Tag = Tag.Row, Table = tables[Int()] };
                case "list": return new PackType { Tag = Tag.List, Item = Type() };
                case "record":
                    Shape shape = shapes[Int()];
                    return new PackType { Tag = Tag.Record, Shape = shape, Fields = Times(shape.Names.Length, _ => Type()) };
                default: return new PackType { Tag = Tag.None };
            }
        }

        private Value ReadValue()
        {
            string word = Word();
            switch (word)
            {
                case "none": return default;
                case "true": return true;
                case "false": return false;
                case "row": return Value.OfRow(tables[Int()], Int());
                case "table": return tables[Int()].Rows;
                case "list": return Value.OfList(ReadValues(Int()));
                case "record":
                    Shape shape = shapes[Int()];
                    return shape.Record(ReadValues(shape.Names.Length));
                default: return word[0] == '\'' ? Value.OfText(DecodeText(word)) : Value.Of(ParseNumber(word));
            }
        }

        private T Info<T>(string kind, T declaration)
            where T : Declaration
        {
            declaration.Program = program;
            declaration.Kind = kind;
            declaration.Name = Text();
            declaration.Doc = Text();
            declaration.Annotations = new Dictionary<string, Value>();
            for (int count = Int(); count > 0; count--)
            {
                string key = Text();
                Value value = ReadValue();
                if (!declaration.Annotations.ContainsKey(key)) declaration.Annotations[key] = value;
            }
            declaration.Annotations.TryGetValue("was", out Value was);
            declaration.SavedName = was.Tag == Tag.Text && was.Text.Length > 0 ? was.Text : declaration.Name;
            if (kind is not ("game" or "parameter"))
            {
                program.ByName[declaration.Name] = declaration;
                program.Declarations.Add(declaration);
            }
            return declaration;
        }

        // Rows come before cells, since tables can refer to each other.
        private Table EmptyTable()
        {
            var table = new Table();
            table.Rows = Value.OfList(List(i => Value.OfRow(table, i)));
            return table;
        }

        private void FillTable(Table table)
        {
            Info("table", table);
            table.Columns = List(_ => new Column { Name = Text(), Type = Type(), Cells = ReadValues(table.Count) });
            if (Flag()) table.Prints = Times(table.Count, _ => Word());
            for (int row = 0; row < table.Count; row++) table.ByKey[table.Columns[0].Cells[row]] = row;
        }

        private Domain ReadDomain()
        {
            Domain domain = Flag() ? new Domain { IsLimited = true, Lo = Number(), Hi = Number(), Step = Number() } : new Domain();
            if (Flag()) domain.Items = Value.OfList(ReadValues(Int()));
            if (Flag()) domain.Each = ReadDomain();
            return domain;
        }

        private Variable ReadVariable(string kind, int index)
        {
            Variable variable = Info(kind, new Variable { Index = index, IsStat = kind == "stat" });
            variable.Type = Type();
            variable.Start = ReadValue();
            variable.Domain = ReadDomain();
            return variable;
        }

        private Variable ReadState()
        {
            Variable state = ReadVariable("state", program.Cells.Count);
            if (Flag())
            {
                state.Per = tables[Int()];
                state.Rows = Times(state.Per.Count, row => state.OfRow(state.Per.Rows.Parts[row], ReadValue()));
            }
            program.Cells.AddRange(state.Rows ?? new[] { state });
            return state;
        }

        private Bag ReadBag(int index)
        {
            Bag bag = Info("bag", new Bag { Index = index });
            bag.Items = ReadValues(Int());
            bag.Copies = Times(bag.Items.Length, _ => Long());
            foreach (long copies in bag.Copies) bag.Total += copies;
            bag.Stream = Int();
            bag.Query = ReadQuery();
            return bag;
        }

        private Rollable ReadRule()
        {
            Rollable rule = Info("rule", new Rollable());
            rule.Parameters = List(i => ReadVariable("parameter", i));
            rule.Stream = Int();
            rule.Query = ReadQuery();
            return rule;
        }

        private Source ReadSource(int index)
        {
            Source source = Info("source", new Source { Index = index });
            source.Ranks = Int();
            source.Copies = Int();
            source.Changes = List(_ => ReadChange());
            source.Triggers = List(_ => ReadTrigger());
            return source;
        }

        private Change ReadChange()
        {
            string[] position = tokens[at].Split(':');
            return new Change
            {
                Position = (ParseLong(position[1]) << 32) + ParseLong(position[2]),
                Place = Place(),
                Stat = Int(),
                Multiplies = Flag(),
                Amounts = List(_ => Number()),
                Live = OptionalQuery(),
            };
        }

        private Trigger ReadTrigger()
        {
            Place();
            var trigger = new Trigger
            {
                Key = Text(),
                Stream = Int(),
                Event = OptionalEvent(),
                Until = OptionalEvent(),
                Wait = List(_ => Long()),
                Cooldown = List(_ => Long()),
                Lasts = List(_ => Long()),
                Every = List(_ => Long()),
                Stacks = List(_ => Long()),
                Condition = OptionalQuery(),
                Duration = OptionalQuery(),
            };
            if (trigger.Duration != null) trigger.Longest = Long();
            trigger.Print = Word();
            trigger.Changes = List(_ => ReadChange());
            return trigger;
        }

        private PackEvent OptionalEvent()
        {
            int index = Int();
            return index < 0 ? null : events[index];
        }

        private Query OptionalQuery() => Flag() ? ReadQuery() : null;

        private Query ReadQuery()
        {
            var query = new Query { Slots = Int(), ReadsStats = Flag(), Body = ReadNode() };
            program.Queries.Add(query);
            return query;
        }

        private Node ReadNode()
        {
            var node = new Node { Operator = operators[Int()], Place = Place(), Type = Type(), Slot = Int(), Target = Int(), Operands = new Node[Int()], Size = 1 };
            for (int i = 0; i < node.Operands.Length; i++)
            {
                node.Operands[i] = ReadNode();
                node.Size += node.Operands[i].Size;
            }
            if (node.Operator == "constant") node.Value = ReadValue();
            return node;
        }
    }
}
