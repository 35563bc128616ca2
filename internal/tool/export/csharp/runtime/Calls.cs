namespace LuckRuntime.Engine
{
    using System.Collections.Generic;
    using System.Runtime.CompilerServices;

    /// <summary>A game's calls on an actor, once their names are found.</summary>
    internal static class Calls
    {
        private static readonly char[] RowMarks = { '.', '[' };

        public static Rollable FindRule(Program program, string name) => program.Find<Rollable>(name, "rule or bag");

        /// <summary>Finds a stat, a state, or one row's state, written as owned.whip or owned["Iron Ore"].</summary>
        public static Variable FindVariable(Program program, string name)
        {
            int at = Value.NotNull(name).IndexOfAny(RowMarks);
            var variable = program.Find<Variable>(at < 0 ? name : name.Substring(0, at), "stat or state");
            if (at < 0) return variable;
            if (name[at] == '.') return OfRow(variable, Value.OfText(name.Substring(at + 1)));
            Value keys = SpellingReader.Read(name.Substring(at));
            return keys.Tag == Tag.List && keys.Parts.Count == 1 ? OfRow(variable, keys.Parts[0]) : throw LuckException.Failed("the pack has no state called " + name);
        }

        public static Variable OfRow(Variable state, Value key)
        {
            Value row = state.Per?.RowFor(key.Key) ?? default;
            return row.IsNone ? throw LuckException.Failed($"{state.Kind} {state.Name} has no row {Spelling.Brief(key)}") : state.Rows[row.Index];
        }

        /// <summary>Puts an argument on the stack. Those before it must be there.</summary>
        public static void Pass(Machine m, Rollable rule, int index, Value argument)
        {
            if (index >= rule.Parameters.Length) throw LuckException.Failed($"too many arguments for {rule.Kind} {rule.Name}, which takes {index}");
            m.Reserve(index + 1);
            m.Stack[index] = rule.Parameters[index].Accept(argument);
        }

        public static int PassAll(Machine m, Rollable rule, Value[] arguments)
        {
            for (int i = 0; i < Value.NotNull(arguments).Length; i++) Pass(m, rule, i, arguments[i]);
            return arguments.Length;
        }

        public static void PassDefault(Machine m, Rollable rule, int index)
        {
            Variable parameter = rule.Parameters[index];
            if (parameter.Start.IsNone) throw LuckException.Failed($"rule {rule.Name} needs an argument for {parameter.Name}");
            m.Reserve(index + 1);
            m.Stack[index] = parameter.Start;
        }

        /// <summary>Evaluates a rule, of whose arguments so many have been passed.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static Value Run(Machine m, Rollable rule, int passed)
        {
            for (int i = passed; i < rule.Parameters.Length; i++) PassDefault(m, rule, i);
            return m.Run(rule.Query, rule);
        }

        /// <summary>Is Run, on the rule's own stream.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static Value Roll(Machine m, Rollable rule, int passed)
        {
            m.BeginRoll(rule.Stream);
            Value result = Run(m, rule, passed);
            m.CountRoll(rule.Stream);
            return result;
        }

        public static void Force(Machine m, Rollable rule, Value[] results)
        {
            var queue = new List<Value>();
            if (results.Length > 0 && m.Forced != null && m.Forced.TryGetValue(rule, out Slice earlier)) queue.AddRange(earlier.ToArray());
            foreach (Value result in results)
            {
                Value fitted = rule.Query.Body.Type.Fit(result);
                queue.Add(fitted.IsNone ? throw LuckException.Failed($"cannot force {rule.Name} to give {Spelling.Brief(result)}") : fitted);
            }
            m.Force(rule, new Slice(queue.ToArray(), 0, queue.Count));
        }

        public static Value Get(Machine m, Variable variable) =>
            variable.IsStat ? m.Totals[variable.Index]
            : variable.Per == null ? m.Cells[variable.Index]
            : Value.OfList(new Slice(m.Cells, variable.Index, variable.Rows.Length).ToArray());

        /// <summary>A state for each row takes one value for them all, or a list with one for each.</summary>
        public static void Set(Holdings holdings, Variable variable, Value value)
        {
            if (variable.IsStat)
            {
                holdings.SetBase(variable, variable.Accept(value));
            }
            else if (variable.Per == null)
            {
                holdings.Machine.Cells[variable.Index] = variable.Accept(value);
            }
            else
            {
                var accepted = new Value[variable.Rows.Length];
                for (int i = 0; i < accepted.Length; i++) accepted[i] = variable.Rows[i].Accept(value.Tag == Tag.List ? OneForEachRow(variable, value, "")[i] : value);
                accepted.CopyTo(holdings.Machine.Cells, variable.Index);
            }
        }

        public static Slice OneForEachRow(Variable state, Value list, string place) =>
            list.Parts.Count == state.Rows.Length
                ? list.Parts
                : throw LuckException.Failed($"state {state.Name} has {state.Rows.Length} values, but this list has {list.Parts.Count}", place);
    }
}
