namespace LuckRuntime.Engine
{
    using System;
    using System.Collections.Generic;
    using static Spelling;

    /// <summary>The functions of lists.</summary>
    internal static class Lists
    {
        /// <summary>It is null if the operator is not one of these.</summary>
        public static Code Compile(Form form)
        {
            Node node = form.Node;
            Code x = form.Operand(0), y = form.Operand(1), z = form.Operand(2);
            string place = node.Place;
            var order = new Order(node.Operator);
            return node.Operator switch
            {
                "list" => m => List(form.Operands, m, place),
                "range" => m => Range(x(m).Num, y(m).Num, z(m).Num, m, place),
                "+ of lists" => m => Join(x(m).Parts, y(m).Parts, m, place),
                "index" => m => Item(x(m).Parts, y(m).Num, place),
                "in" => m => IsIn(x(m), y(m), m, place),
                "len" => m => x(m).Parts.Count,
                "last" => m => Last(x(m).Parts, place),
                "first" => m => First(x(m).Num, y(m), m, node),
                "sum" => m => Sum(Searched(x(m), m, place), m, place),
                "count" => m => CountTrue(Searched(x(m), m, place)),
                "any" => m => Values.Contains(Searched(x(m), m, place), true),
                "all" => m => !Values.Contains(Searched(x(m), m, place), false),
                "unique" => m => Unique(x(m), m, place),
                "flatten" => m => Flatten(Searched(x(m), m, place), m, place),
                "min" or "max" or "min by" or "max by" => m => Extreme(Searched(x(m), m, place), order, node),
                "sort" or "sort by" => m => Made(Sorted(x(m), order, m, place), m, place),
                "lowest" or "highest" or "lowest by" or "highest by" => m => First(x(m).Num, Sorted(y(m), order, m, place), m, node),
                _ => null,
            };
        }

        // Counts the items of a new list as steps.
        private static Value Made(Value list, Machine m, string place)
        {
            m.Step(list.Parts.Count, place);
            return list;
        }

        // Charges for going through a list.
        private static Slice Searched(Value list, Machine m, string place)
        {
            m.Spend(list.Size / 2, place);
            return list.Parts;
        }

        private static Value List(Code[] items, Machine m, string place)
        {
            int start = m.Scratch.Count;
            foreach (Code item in items) m.Scratch.Push(item(m));
            return Made(Form.CheckSize(m.Scratch.PopList(start), place), m, place);
        }

        private static Value Range(Num from, Num to, Num step, Machine m, string place)
        {
            if (step.Sign <= 0) throw LuckException.Failed("a range's step must be above 0, but this is " + Brief(step), place);
            int length = to < from ? 0 : Form.CheckLength(((to - from) / step).Floor() + 1, place), start = m.Scratch.Count;
            for (Num x = from; m.Scratch.Count < start + length; x += step) m.Scratch.Push(m.Number(x, place));
            return Made(m.Scratch.PopList(start), m, place);
        }

        private static Value Join(Slice front, Slice back, Machine m, string place)
        {
            Form.CheckLength(front.Count + back.Count, place);
            int start = m.Scratch.Count;
            m.Scratch.PushAll(front);
            m.Scratch.PushAll(back);
            return Made(Form.CheckSize(m.Scratch.PopList(start), place), m, place);
        }

        private static Value Item(Slice list, Num position, string place) =>
            position.IsLong && position.N >= 1 && position.N <= list.Count
                ? list[(int)position.N - 1]
                : throw LuckException.Failed($"there is no item {Brief(position)} in a list of {Brief((Num)list.Count)}", place);

        private static bool IsIn(Value item, Value list, Machine m, string place) => Values.Contains(Searched(list, m, place), item);

        private static Value Last(Slice list, string place) => list.Count > 0 ? list[list.Count - 1] : throw LuckException.Failed("last of an empty list", place);

        private static Value First(Num count, Value list, Machine m, Node node) =>
            Made(list.Parts.Range(0, Form.AtMost(count, node.Operands[0], list.Parts.Count)).AsList(), m, node.Place);

        private static Value Sum(Slice list, Machine m, string place)
        {
            Value total = 0;
            foreach (Value x in list) total = m.Number(total.Num + x.Num, place);
            return total;
        }

        private static long CountTrue(Slice list)
        {
            long count = 0;
            foreach (Value x in list) count += x.N;
            return count;
        }

        private static Value Unique(Value list, Machine m, string place)
        {
            m.Spend(4 * list.Size, place);
            Dictionary<Value, int> seen = m.Scratch.EmptyMap();
            int start = m.Scratch.Count;
            foreach (Value item in list.Parts)
            {
                int before = seen.Count;
                seen[item] = 0;
                if (seen.Count > before) m.Scratch.Push(item);
            }
            return Made(m.Scratch.PopList(start), m, place);
        }

        private static Value Flatten(Slice lists, Machine m, string place)
        {
            int start = m.Scratch.Count;
            foreach (Value list in lists) m.Scratch.PushAll(list.Parts);
            Form.CheckLength(m.Scratch.Count - start, place);
            return Made(m.Scratch.PopList(start), m, place);
        }

        private static Value Extreme(Slice list, Order order, Node node)
        {
            if (list.Count == 0) throw LuckException.Failed(node.Operator + " has nothing to choose from: the list is empty", node.Place);
            Value best = list[0];
            for (int i = 1; i < list.Count; i++)
            {
                if (order.Precedes(list[i], best)) best = list[i];
            }
            return order.Give(best);
        }

        private static Value Sorted(Value list, Order order, Machine m, string place)
        {
            m.Spend(list.Size * (Integers.BitLength(list.Parts.Count + 1) - 1), place);
            Scratch scratch = m.Scratch;
            int start = scratch.Count;
            scratch.PushAll(list.Parts);
            MergeSort(scratch, start, scratch.Count, order);
            for (int i = start; i < scratch.Count; i++) scratch[i] = order.Give(scratch[i]);
            return scratch.PopList(start);
        }

        // Equal items must keep their order, which Array.Sort would not see to.
        private static void MergeSort(Scratch scratch, int from, int to, Order order)
        {
            if (to - from < 2) return;
            int middle = (from + to) / 2, spare = scratch.Count;
            MergeSort(scratch, from, middle, order);
            MergeSort(scratch, middle, to, order);
            for (int i = from; i < middle; i++) scratch.Push(scratch[i]);
            Slice front = scratch.Pop(spare);
            for (int left = 0, right = middle; left < front.Count; from++)
            {
                scratch[from] = right < to && order.Precedes(scratch[right], front[left]) ? scratch[right++] : front[left++];
            }
        }

        /// <summary>How a function orders a list, and what it gives of each item. Those with by go through pairs of an item and its key.</summary>
        private readonly struct Order
        {
            private readonly bool isFalling;
            private readonly bool isByKey;

            public Order(string function)
            {
                isFalling = function is "max" or "max by" or "highest" or "highest by";
                isByKey = function.EndsWith(" by", StringComparison.Ordinal);
            }

            public bool Precedes(Value a, Value b)
            {
                int order = isByKey ? Values.Compare(a.Parts[1], b.Parts[1]) : Values.Compare(a, b);
                return isFalling ? order > 0 : order < 0;
            }

            public Value Give(Value item) => isByKey ? item.Parts[0] : item;
        }
    }
}
