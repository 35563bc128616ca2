namespace LuckRuntime.Engine
{
    using System.Runtime.CompilerServices;
    using static Spelling;

    /// <summary>Reading, arithmetic, comparisons, texts and records.</summary>
    internal static class Operators
    {
        /// <summary>It is null if the operator is not one of these.</summary>
        public static Code Compile(Form form)
        {
            Node node = form.Node;
            Code x = form.Operand(0), y = form.Operand(1), z = form.Operand(2);
            string place = node.Place;
            int slot = node.Slot, target = node.Target;
            Value constant = node.Value;
            return node.Operator switch
            {
                "constant" => m => constant,
                "local" => m => m.Stack[m.Frame + slot],
                "stat" => m => m.Totals[target],
                "state" => m => m.Cells[target],
                "state of a row" => m => m.Cells[target + x(m).Index],
                "rank" => m => Rank(x(m), m, place),

                "negation" => m => Value.Of(-x(m).Num),
                "not" => m => !x(m).IsTrue,
                "+" when node.Operands[1].IsInt() => AddInt(x, node.Operands[1].Value.N, place),
                "+" => m => m.Number(x(m).Num + y(m).Num, place),
                "-" => m => m.Number(x(m).Num - y(m).Num, place),
                "*" => m => m.Number(x(m).Num * y(m).Num, place),
                "/" => m => m.Number(Divide(x(m).Num, y(m).Num, place), place),
                "//" => m => m.Number(Divide(x(m).Num, y(m).Num, place).Floor(), place),
                "mod" => m => m.Number(Mod(x(m).Num, y(m).Num, place), place),
                "^" => m => Power(x(m).Num, y(m).Num, m, place),
                "==" => m => Equal(x(m), y(m), m, place),
                "!=" => m => !Equal(x(m), y(m), m, place),
                "<" => m => Values.Compare(x(m), y(m)) < 0,
                "<=" => m => Values.Compare(x(m), y(m)) <= 0,
                ">" => m => Values.Compare(x(m), y(m)) > 0,
                ">=" => m => Values.Compare(x(m), y(m)) >= 0,

                "floor" => m => Value.Of(x(m).Num.Floor()),
                "ceil" => m => Value.Of(x(m).Num.Ceil()),
                "trunc" => m => Value.Of(x(m).Num.Trunc()),
                "abs" => m => Value.Of(x(m).Num.Abs()),
                "round" when y == null => m => Value.Of(x(m).Num.Round()),
                "round" => m => RoundToDigits(x(m).Num, y(m).Num, m, node),
                "clamp" => m => Clamp(x(m).Num, y(m).Num, z(m).Num, place),
                "sqrt" => m => Irrational(Sqrt(x(m).Num, place), m, place),
                "ln" => m => Irrational(Ln(x(m).Num, place), m, place),
                "exp" => m => Irrational(Real.Exp(x(m).Num, place), m, place),

                "+ of texts" => m => Join(x(m), y(m), m, place),
                "record" => m => Record(form, m),
                "field" => m => x(m).Parts[slot],
                "cell" => m => Cell(x(m), slot),
                "conversion" => m => Convert(x(m), m, node),
                _ => null,
            };
        }

        private static Code AddInt(Code operand, long addend, string place) => m =>
        {
            Value x = operand(m);
            if (x.D == 1 && Integers.TryAdd(x.N, addend, out long sum)) return Value.Of(sum);
            return Add(x.Num, addend, m, place);
        };

        // Inlining this would slow the usual case above.
        [MethodImpl(MethodImplOptions.NoInlining)]
        private static Value Add(Num x, long addend, Machine m, string place) => m.Number(x + addend, place);

        private static Value Rank(Value key, Machine m, string place)
        {
            m.Program.ByName.TryGetValue(key.Text, out Declaration found);
            return found is Source source ? m.Totals[m.Program.Stats.Length + source.Index] : throw LuckException.Failed("there is no source called " + Brief(key), place);
        }

        private static Num Divide(Num x, Num y, string place) => y.IsZero ? throw LuckException.Failed($"division by zero: {Brief(x)} is divided by 0", place) : x / y;

        private static Num Mod(Num x, Num y, string place) => x - (Divide(x, y, place).Floor() * y);

        private static Value Power(Num x, Num y, Machine m, string place)
        {
            if (x.IsZero && y.Sign < 0) throw LuckException.Failed($"0 to the negative power {Brief(y)} is a division by zero", place);
            if (x.Sign < 0 && !y.IsWhole) throw LuckException.Failed($"the negative number {Brief(x)} to the fractional power {Brief(y)}", place);
            return y.IsWhole ? m.Number(x.Power(y, place), place) : Irrational(Real.Power(x, y, place), m, place);
        }

        private static bool Equal(Value x, Value y, Machine m, string place)
        {
            m.Spend(x.Size, place);
            return Values.Equal(x, y);
        }

        private static Value RoundToDigits(Num x, Num digits, Machine m, Node node)
        {
            if (!digits.IsWhole) throw LuckException.Failed("round needs a whole number of digits, but this is " + Brief(digits), node.Operands[1].Place);
            Num unit = m.Number(new Num(10, 1).Power(-digits, node.Place), node.Place).Num;
            return m.Number(x.RoundTo(unit), node.Place);
        }

        private static Value Clamp(Num x, Num lo, Num hi, string place) =>
            hi < lo ? throw LuckException.Failed($"clamp has its low end {Brief(lo)} above its high end {Brief(hi)}", place) : Value.Of(x.Clamp(lo, hi));

        private static Num Sqrt(Num x, string place) => x.Sign < 0 ? throw LuckException.Failed("sqrt of the negative number " + Brief(x), place) : Real.Sqrt(x);

        private static Num Ln(Num x, string place) => x.Sign <= 0 ? throw LuckException.Failed("ln needs a number above 0, but has " + Brief(x), place) : Real.Ln(x, place);

        private static Value Irrational(Num result, Machine m, string place)
        {
            m.Spend(100, place);
            return m.Number(result, place);
        }

        private static Value Join(Value x, Value y, Machine m, string place)
        {
            long bytes = x.N + y.N;
            m.Spend(bytes >> 3, place);
            return bytes <= Limits.TextBytes ? Value.OfText(x.Text + y.Text, bytes) : throw LuckException.Limit("this text would be longer than 1048576 bytes", place);
        }

        private static Value Record(Form form, Machine m)
        {
            Shape shape = form.Node.Type.Shape;
            int start = m.Scratch.Count;
            for (int i = 0; i < form.Operands.Length; i++) m.Scratch.Push(default);
            for (int i = 0; i < form.Operands.Length; i++)
            {
                Value field = form.Operands[i](m);
                m.Scratch[start + shape.Written[i]] = field;
            }
            return Form.CheckSize(m.Scratch.PopRecord(start, shape), form.Node.Place);
        }

        private static Value Cell(Value row, int column) => row.Table.Columns[column].Cells[row.Index];

        private static Value Convert(Value x, Machine m, Node node)
        {
            m.Spend(2 * x.Size, node.Place);
            Value fitted = node.Type.Fit(x, m.Scratch);
            return fitted.IsNone ? throw LuckException.Failed("the table has no row for " + Brief(x), node.Place) : fitted;
        }
    }
}
