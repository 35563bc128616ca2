namespace LuckRuntime.Engine
{
    using System;

    /// <summary>What an actor has drawn from a bag.</summary>
    internal sealed class BagState
    {
        private readonly Bag bag;

        public BagState(Bag bag)
        {
            this.bag = bag;
            Drawn = new long[bag.Items.Length];
            Left = bag.Total;
        }

        /// <summary>The copies that are out, of each item.</summary>
        public long[] Drawn { get; }

        public long Left { get; private set; }

        public BagState Clone()
        {
            var twin = new BagState(bag) { Left = Left };
            Drawn.CopyTo(twin.Drawn, 0);
            return twin;
        }

        /// <summary>Takes the copy at a position among those left, and returns its item.</summary>
        public int Take(long position)
        {
            int item = 0;
            for (; position >= bag.Copies[item] - Drawn[item]; item++) position -= bag.Copies[item] - Drawn[item];
            Remove(item, 1);
            RefillIfEmpty();
            return item;
        }

        /// <summary>Undoes the latest Take.</summary>
        public void PutBack(int item)
        {
            if (Left == bag.Total)
            {
                bag.Copies.CopyTo(Drawn, 0);
                Left = 0;
            }
            Remove(item, -1);
        }

        public void Remove(int item, long copies)
        {
            Drawn[item] += copies;
            Left -= copies;
        }

        public void RefillIfEmpty()
        {
            if (Left > 0) return;
            Array.Clear(Drawn, 0, Drawn.Length);
            Left = bag.Total;
        }
    }
}
