namespace LuckRuntime.Engine
{
    using System.Collections.Generic;
    using static Spelling;

    /// <summary>What an actor remembers of a pick whose items and weights depend only on its stats.</summary>
    internal sealed class SteadyPick
    {
        public readonly Urn Urn = new Urn();
        public Memo Items;
    }

    /// <summary>The forms that draw.</summary>
    internal static class RandomForms
    {
        /// <summary>Fills an urn, and returns the items that it stands for. Nothing is evaluated once the urn is filled.</summary>
        private delegate Value Weigh(Machine m, Urn urn);

        /// <summary>It is null if the operator is not one of these.</summary>
        public static Code Compile(Form form)
        {
            Node node = form.Node;
            Code x = form.Operand(0), y = form.Operand(1);
            string place = node.Place;
            return node.Operator switch
            {
                "dice" when node.Operands[0].IsInt(0) && node.Operands[1].IsInt(1) => PlainDice(node.Operands[0].Value.N, node.Operands[1].Value.N, place),
                "dice" => m => Dice(x(m).Num, y(m).Num, m, node),
                "between" => m => Between(x(m).Num, y(m).Num, m, place),
                "chance" => m => Chance(x(m).Num, m, place),
                "pick of arms" => PickOfArms(form),
                "pick" => Pick(form),
                "take" or "take distinct" => Take(form),
                "draw from a bag" => DrawFrom(form.Program.Bags[node.Target], place),
                _ => null,
            };
        }

        private static Code PlainDice(long count, long sides, string place) => m =>
        {
            m.Step(count, place);
            long total = count;
            for (int i = 0; i < count; i++) total += m.Chooser.Below(sides);
            return Value.Of(total);
        };

        private static Value Dice(Num wanted, Num sides, Machine m, Node node)
        {
            int count = Form.AtMost(wanted, node.Operands[0], Limits.Steps + 1);
            if (!sides.IsWhole || sides.N <= 0) throw LuckException.Failed($"a die cannot have {Brief(sides)} sides", node.Operands[1].Place);
            m.Step(count, node.Place);
            Value total = count;
            for (int i = 0; i < count; i++) total = m.Number(total.Num + m.Chooser.Below(sides), node.Place);
            return total;
        }

        private static Value Between(Num lo, Num hi, Machine m, string place)
        {
            if (!lo.IsWhole || !hi.IsWhole || hi < lo)
            {
                throw LuckException.Failed($"between needs whole ends, the lower first, but has {Brief(lo)} and {Brief(hi)}", place);
            }
            m.Step(1, place);
            return m.Number(lo + m.Chooser.Below(hi - lo + 1), place);
        }

        private static bool Chance(Num p, Machine m, string place)
        {
            m.Step(1, place);
            return m.Chooser.Chance(p);
        }

        private static Code DrawFrom(Bag bag, string place) => m =>
        {
            if (m.Forced != null && m.TryForced(bag, out Value forced)) return forced;
            m.Spend(16 + (bag.Items.Length / 16), place);
            m.Step(1, place);
            return bag.Items[m.DrawFrom(bag)];
        };

        private static Code PickOfArms(Form form)
        {
            Node node = form.Node;
            Code[] operands = form.Operands;
            int arms = node.Slot;
            var weigher = new Weigher(form, (m, urn) =>
            {
                int start = m.Scratch.Count;
                for (int i = 0; i < arms; i++) m.Scratch.Push(JudgeWeight(operands[i](m), node.Operands[i]));
                FillToPick(urn, m.Scratch.Pop(start), operands.Length > 2 * arms, node.Place);
                return default;
            });
            return m =>
            {
                int chosen = m.Chooser.Pick(weigher.Weigh(m, out _));
                m.Step(1, node.Place);
                return operands[arms + chosen](m);
            };
        }

        private static Code Pick(Form form)
        {
            Node node = form.Node;
            Code fallback = form.Operand(2);
            var weigher = new Weigher(form, (m, urn) =>
            {
                Value items = form.Operands[0](m);
                FillToPick(urn, ForEach(items.Parts, form, 1, m), fallback != null, node.Place);
                return items;
            });
            // Beside an otherwise of another type, an item's rows become keys.
            bool converts = node.Operands[0].Type.Item != node.Type;
            return m =>
            {
                int chosen = m.Chooser.Pick(weigher.Weigh(m, out Value list));
                m.Step(1, node.Place);
                Slice items = list.Parts;
                return chosen == items.Count ? fallback(m) : converts ? node.Type.Fit(items[chosen], m.Scratch) : items[chosen];
            };
        }

        private static Code Take(Form form)
        {
            Node node = form.Node;
            var weigher = new Weigher(form, (m, urn) =>
            {
                Value items = form.Operands[0](m);
                urn.Fill(ForEach(items.Parts, form, 1, m), false);
                return items;
            });
            return m =>
            {
                Scratch scratch = m.Scratch;
                Urn urn = m.Urn;
                // The count and the keys may pick too, so the weights wait in the scratch.
                int start = scratch.Count;
                scratch.PushAll(weigher.Weigh(m, out Value list).Weights);
                Slice items = list.Parts;
                int count = Form.AtMost(form.Operands[2](m).Num, node.Operands[2], items.Count);
                bool isDistinct = form.Operands.Length > 3;
                Slice nextAlike = isDistinct ? LinkAlike(ForEach(items, form, 3, m), scratch) : default;
                urn.Fill(scratch.Pop(start), false);
                m.Spend(items.Count, node.Place);
                while (scratch.Count < start + count && urn.Left > 0)
                {
                    int chosen = m.Chooser.Pick(urn), gone = chosen;
                    do
                    {
                        urn.Remove(gone);
                        if (isDistinct) gone = nextAlike[gone].Index;
                    }
                    while (gone != chosen);
                    scratch.Push(items[chosen]);
                    m.Step(1, node.Place);
                }
                return scratch.PopList(start);
            };
        }

        // Joins the positions that share a key in a ring, and returns the next after each. The keys may have just been popped.
        private static Slice LinkAlike(Slice keys, Scratch scratch)
        {
            Dictionary<Value, int> firsts = scratch.EmptyMap();
            int start = scratch.Count;
            for (int i = 0; i < keys.Count; i++)
            {
                if (firsts.TryGetValue(keys[i], out int first))
                {
                    scratch.Push(scratch[start + first]);
                    scratch[start + first] = i;
                }
                else
                {
                    firsts[keys[i]] = i;
                    scratch.Push(i);
                }
            }
            return scratch.PopList(start).Parts;
        }

        // Evaluates the weight, which is operand 1, or the key of each item. The result is good until the next push.
        private static Slice ForEach(Slice items, Form form, int operand, Machine m)
        {
            Node node = form.Node, from = node.Operands[operand];
            m.Spend(items.Count * from.Size, node.Place);
            int start = m.Scratch.Count;
            foreach (Value item in items)
            {
                m.SetLocal(node.Slot, item);
                Value result = form.Operands[operand](m);
                m.Scratch.Push(operand == 1 ? JudgeWeight(result, from) : result);
            }
            return m.Scratch.Pop(start);
        }

        private static Value JudgeWeight(Value weight, Node from) =>
            weight.Num.Sign >= 0 ? weight : throw LuckException.Failed($"this weight is {Brief(weight)}, and cannot be negative", from.Place);

        private static void FillToPick(Urn urn, Slice weights, bool hasFallback, string place)
        {
            urn.Fill(weights, hasFallback);
            if (hasFallback && urn.IsOverfull()) throw LuckException.Failed("the probabilities add up to more than 100%", place);
            if (!hasFallback && urn.Left == 0) throw LuckException.Failed("there is nothing to pick: the list is empty, or all its weights are 0", place);
        }

        /// <summary>Lets actors remember a pick's weights, if the exporter has marked them as steady.</summary>
        private sealed class Weigher
        {
            private readonly Weigh weigh;
            private readonly string place;
            private readonly int slot;

            public Weigher(Form form, Weigh weigh)
            {
                this.weigh = weigh;
                place = form.Node.Place;
                slot = form.Node.Target == 1 ? form.Program.SteadyPicks++ : -1;
            }

            public Urn Weigh(Machine m, out Value items)
            {
                if (slot < 0 || m.Forced != null)
                {
                    items = weigh(m, m.Urn);
                    return m.Urn;
                }
                SteadyPick pick = m.SteadyPicks[slot] ??= new SteadyPick();
                if (pick.Items.Epoch == m.Epoch)
                {
                    m.Step(pick.Items.Steps, place);
                }
                else
                {
                    long before = m.Steps;
                    pick.Items = new Memo { Value = m.Scratch.Keep(weigh(m, pick.Urn)), Epoch = m.Epoch, Steps = m.Steps - before };
                }
                items = pick.Items.Value;
                return pick.Urn;
            }
        }
    }
}
