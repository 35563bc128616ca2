namespace LuckRuntime.Engine
{
    using System;
    using System.Collections.Generic;
    using System.Runtime.CompilerServices;

    /// <summary>
    /// Where a roll makes its lists and records, so that they are not garbage. Parts are pushed, and
    /// then popped into a block that the next roll writes over. What outlives a roll must go through Keep.
    /// </summary>
    internal sealed class Scratch
    {
        private const int MostReused = 1 << 16;

        private Value[] pending = Array.Empty<Value>();

        // A block that fills up is left to the collector. So only the latest is ever
        // written over, and nothing in an earlier one refers to it.
        private Value[] block = Array.Empty<Value>();
        private int used;
        private Dictionary<Value, int> map;

        /// <summary>How many values are pending. Lowering it drops some.</summary>
        public int Count { get; set; }

        public bool IsUsed { get; private set; }

        public ref Value this[int index] => ref pending[index];

        public void Clear()
        {
            Count = used = 0;
            IsUsed = false;
            if (block.Length > MostReused) block = Array.Empty<Value>();
            if (pending.Length > MostReused) pending = Array.Empty<Value>();
        }

        public void Push(Value value)
        {
            if (Count == pending.Length) Array.Resize(ref pending, (2 * Count) + 4);
            Value.Assign(ref pending[Count++], value);
            IsUsed = true;
        }

        public void PushAll(Slice values)
        {
            foreach (Value value in values) Push(value);
        }

        /// <summary>Returns what is pending from a place on. It is good until the next push.</summary>
        public Slice Pop(int start)
        {
            var popped = new Slice(pending, start, Count - start);
            Count = start;
            return popped;
        }

        public Value PopList(int start) => PopParts(Tag.List, start, Count - start);

        public Value PopRecord(int start, Shape shape)
        {
            Push(shape.Mark);
            return PopParts(Tag.Record, start, shape.Names.Length);
        }

        /// <summary>Returns the value in a form that no later roll will change.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Value Keep(Value value) => value.Content == block ? Copy(value) : new Value(value.N, value.D, value.Content);

        /// <summary>Returns a map that is good until the next call.</summary>
        public Dictionary<Value, int> EmptyMap()
        {
            if (map == null || map.Count > MostReused / 16) map = Values.NewMap<int>();
            map.Clear();
            return map;
        }

        private Value PopParts(Tag tag, int start, int count)
        {
            int length = Count - start;
            if (used + length > block.Length)
            {
                block = new Value[Math.Max(length, Math.Min(2 * block.Length, MostReused))];
                used = 0;
            }
            for (int i = 0; i < length; i++) block[used + i] = pending[start + i];
            Count = start;
            used += length;
            return Value.OfParts(tag, block, used - length, count);
        }

        private Value Copy(Value value)
        {
            Slice parts = value.Parts;
            var copy = new Value[parts.Count + (value.Tag == Tag.Record ? 1 : 0)];
            for (int i = 0; i < copy.Length; i++) copy[i] = Keep(parts[i]);
            return Value.OfParts(value.Tag, copy, 0, parts.Count);
        }
    }
}
