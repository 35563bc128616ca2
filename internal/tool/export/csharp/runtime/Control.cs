namespace LuckRuntime.Engine
{
    using System;
    using System.Runtime.CompilerServices;

    /// <summary>The forms that choose what to evaluate, or change state.</summary>
    internal static class Control
    {
        // How many values of a state a memo has room for, from 0.
        private const int Counters = 1024;

        // Calls no deeper than this take too little of the stack to check.
        private const int ShallowCalls = 4;

        /// <summary>It is null if the operator is not one of these.</summary>
        public static Code Compile(Form form)
        {
            Node node = form.Node;
            Code x = form.Operand(0), y = form.Operand(1), z = form.Operand(2);
            string place = node.Place;
            return node.Operator switch
            {
                "cached" => Cached(form),
                "and" => m => x(m).IsTrue ? y(m) : false,
                "or" => m => x(m).IsTrue ? true : y(m),
                "if" when node.Operands[0].Operator == "local" => IfLocal(node.Operands[0].Slot, y, z),
                "if" => m => x(m).IsTrue ? y(m) : z(m),
                "block" => Block(form.Operands),
                "let" => Let(node.Slot, x),
                "set" => Set(form.Program.Cells[node.Target], x, place),
                "set of a row" => m => Store(m.Program.Cells[node.Target + x(m).Index], y(m), m, place),
                "set of every row" => SetEveryRow(Array.Find(form.Program.States, state => state.Index == node.Target), x, place),
                "call" => Call(form.Program.Rules[node.Target], form.Operands, node),
                "of" => m => Repeat(x(m).Num, y, m, node),
                "for" => m => For(x(m).Parts, y, z, m, node),
                "until" => m => Until(x, y, m, node),
                "while" => m => While(x, y, m, node),
                "given" => m => Given(x, y, m, node),
                _ => null,
            };
        }

        // Lets each actor remember what depends only on its stats, and perhaps on the state in one cell.
        private static Code Cached(Form form)
        {
            Code code = form.Operands[0];
            string place = form.Node.Place;
            int slot = form.Program.Memos++, cell = form.Node.Target;
            Domain domain = cell < 0 ? null : form.Program.Cells[cell].Domain;
            int room = domain != null && domain.IsLimited ? (int)domain.Hi.Floor().Clamp(0, Counters - 1).N + 1 : 1;
            return m =>
            {
                long key = cell < 0 ? 0 : m.Cells[cell].D == 1 ? m.Cells[cell].N : -1;
                if (m.Forced != null || key < 0 || key >= Counters) return code(m);
                Memo[] memos = m.Memos[slot];
                if (memos == null || key >= memos.Length || memos[key].Epoch != m.Epoch) return Remember(code, m, slot, (int)key, room);
                m.Step(memos[key].Steps, place);
                return memos[key].Value;
            };
        }

        private static Value Remember(Code code, Machine m, int slot, int key, int room)
        {
            long before = m.Steps;
            Value value = m.Scratch.Keep(code(m));
            ref Memo[] memos = ref m.Memos[slot];
            if (memos == null || key >= memos.Length) Array.Resize(ref memos, key < room ? room : Math.Min(2 * key, Counters));
            memos[key] = new Memo { Epoch = m.Epoch, Steps = m.Steps - before, Value = value };
            return value;
        }

        private static Code IfLocal(int slot, Code then, Code otherwise) => m => m.Stack[m.Frame + slot].IsTrue ? then(m) : otherwise(m);

        private static Code Block(Code[] parts) => m =>
        {
            for (int i = 0; i < parts.Length - 1; i++) parts[i](m);
            return parts[parts.Length - 1](m);
        };

        private static Code Let(int slot, Code value) => m =>
        {
            m.SetLocal(slot, value(m));
            return default;
        };

        // A counter is the usual state, and needs no fractions.
        private static Code Set(Variable state, Code value, string place)
        {
            Domain domain = state.Domain;
            bool isCounter = domain.IsRange && domain.Lo.IsLong && domain.Hi.IsLong && (domain.Step.IsZero || domain.Step.IsOne);
            if (!isCounter) return m => Store(state, value(m), m, place);
            long lo = domain.Lo.N, hi = domain.Hi.N;
            int cell = state.Index;
            return m =>
            {
                Value x = value(m);
                if (x.D != 1) return Store(state, x, m, place);
                m.Write(cell, Value.Of(Math.Min(Math.Max(x.N, lo), hi)));
                return default;
            };
        }

        private static Value Store(Variable state, Value value, Machine m, string place)
        {
            Domain domain = state.Domain;
            if (domain.IsRange) value = Value.Of(value.Num.Clamp(domain.Lo, domain.Hi));
            if (!(domain.IsRange ? domain.IsOnStep(value.Num) : domain.Allows(value))) throw state.Refusal(value, place);
            m.Write(state.Index, m.Scratch.Keep(value));
            return default;
        }

        private static Code SetEveryRow(Variable state, Code value, string place) => m =>
        {
            Slice values = Calls.OneForEachRow(state, value(m), place);
            for (int i = 0; i < values.Count; i++) Store(state.Rows[i], values[i], m, place);
            return default;
        };

        private static Code Call(Rollable rule, Code[] arguments, Node node) => m =>
        {
            Query query = rule.Query;
            int frame = m.Top;
            m.Top += query.Slots;
            m.Reserve(m.Top);
            for (int i = 0; i < arguments.Length; i++)
            {
                Value argument = rule.Parameters[i].Check(arguments[i](m), node.Operands[i].Place);
                Value.Assign(ref m.Stack[frame + i], argument);
            }
            if (m.Depth > ShallowCalls) CheckDepth(rule, m, node.Place);
            m.Step(1, node.Place);
            m.Spend((2 * query.Slots) + arguments.Length, node.Place);
            int caller = m.Frame;
            m.Frame = frame;
            m.Depth++;
            Value result = m.RunRule(rule);
            m.Depth--;
            m.Frame = caller;
            m.Top = frame;
            return result;
        };

        private static void CheckDepth(Rollable rule, Machine m, string place)
        {
            if (m.Depth > Limits.Depth) throw LuckException.Limit("calls go more than 200 deep at rule " + rule.Name, place);
            RuntimeHelpers.EnsureSufficientExecutionStack();
        }

        private static Value Repeat(Num count, Code item, Machine m, Node node)
        {
            int length = Form.CheckLength(Form.CountOf(count, node.Operands[0]), node.Place), start = m.Scratch.Count;
            m.Step(length, node.Place);
            m.Spend(length * node.Operands[1].Size, node.Place);
            for (int i = 0; i < length; i++) m.Scratch.Push(item(m));
            return Form.CheckSize(m.Scratch.PopList(start), node.Place);
        }

        private static Value For(Slice list, Code item, Code filter, Machine m, Node node)
        {
            int start = m.Scratch.Count;
            foreach (Value each in list)
            {
                m.Spend(node.Size - node.Operands[0].Size, node.Place);
                m.SetLocal(node.Slot, each);
                if (filter != null && !filter(m).IsTrue) continue;
                m.Scratch.Push(item(m));
                m.Step(1, node.Place);
            }
            return Form.CheckSize(m.Scratch.PopList(start), node.Place);
        }

        private static Value Until(Code item, Code condition, Machine m, Node node)
        {
            int start = m.Scratch.Count;
            do m.SetLocal(node.Slot, Collect(item, start, m, node));
            while (!condition(m).IsTrue);
            return Form.CheckSize(m.Scratch.PopList(start), node.Place);
        }

        private static Value While(Code item, Code condition, Machine m, Node node)
        {
            int start = m.Scratch.Count;
            while (condition(m).IsTrue) Collect(item, start, m, node);
            return Form.CheckSize(m.Scratch.PopList(start), node.Place);
        }

        private static Value Given(Code item, Code condition, Machine m, Node node)
        {
            for (int before = m.Changes; ; m.Undo(before))
            {
                Value value = Pass(item, m, node);
                m.SetLocal(node.Slot, value);
                if (condition(m).IsTrue) return value;
            }
        }

        private static Value Collect(Code item, int start, Machine m, Node node)
        {
            Value value = Pass(item, m, node);
            if (m.Scratch.Count - start == Limits.Items) throw LuckException.Limit($"this {node.Operator} has not ended after 100000 passes", node.Place);
            m.Scratch.Push(value);
            return value;
        }

        // Makes one pass of a loop, and counts it.
        private static Value Pass(Code item, Machine m, Node node)
        {
            m.Step(1, node.Place);
            m.Spend(node.Size, node.Place);
            return item(m);
        }
    }
}
