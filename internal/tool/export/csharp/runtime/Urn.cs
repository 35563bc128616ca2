namespace LuckRuntime.Engine
{
    using System;
    using System.Numerics;

    /// <summary>
    /// The weights of a pick. They are kept as floats in a tree of sums, so that a draw
    /// or a removal is quick, and exactly for the rare draw that floats cannot settle.
    /// </summary>
    internal sealed class Urn
    {
        private Value[] weights = Array.Empty<Value>();
        private double[] sums = Array.Empty<double>();
        private int count;
        private int leaves;
        private bool hasFallback;

        /// <summary>How many weights are above 0.</summary>
        public int Left { get; private set; }

        public Slice Weights => new Slice(weights, 0, count);

        /// <summary>With a fallback the weights are probabilities, and the index after the last has the rest.</summary>
        public void Fill(Slice newWeights, bool withFallback)
        {
            count = newWeights.Count;
            hasFallback = withFallback;
            leaves = 1 << Integers.BitLength(Math.Max(1, count - 1));
            if (leaves > weights.Length)
            {
                weights = new Value[leaves];
                sums = new double[2 * leaves];
            }
            Left = 0;
            for (int i = 0; i < count; i++)
            {
                weights[i] = newWeights[i];
                sums[leaves + i] = weights[i].Num.Roughly;
                if (!weights[i].Num.IsZero) Left++;
            }
            Array.Clear(sums, leaves + count, leaves - count);
            for (int i = leaves - 1; i > 0; i--) sums[i] = sums[2 * i] + sums[(2 * i) + 1];
        }

        public void Remove(int index)
        {
            if (!weights[index].Num.IsZero) Left--;
            weights[index] = 0;
            sums[leaves + index] = 0;
            for (int i = (leaves + index) / 2; i > 0; i /= 2) sums[i] = sums[2 * i] + sums[(2 * i) + 1];
        }

        /// <summary>Reports whether probabilities add up to more than 1.</summary>
        public bool IsOverfull()
        {
            if (Math.Abs(sums[1] - 1) > 1e-9) return sums[1] > 1;
            Num total = 0;
            foreach (Value weight in Weights) total += weight.Num;
            return total > 1;
        }

        /// <summary>Returns the item at a share of the total, or -1 if another lies within the margin of that.</summary>
        public int FindNear(double share, double margin)
        {
            double[] tree = sums;
            double total = hasFallback ? 1 : tree[1];
            if (!(total > 1e-200 && total < 1e200)) return -1;
            double slack = margin * total, rest = share * total;
            if (hasFallback && rest > tree[1] + slack) return count;
            int at = 1;
            while (at < leaves)
            {
                at *= 2;
                if (rest >= tree[at]) rest -= tree[at++];
            }
            return rest > slack && rest + slack < tree[at] ? at - leaves : -1;
        }

        /// <summary>Returns the item at a position that is drawn from 0 up to the total of the whole weights.</summary>
        public int Find(Func<BigInteger, BigInteger> draw)
        {
            BigInteger[] whole = WholeWeights();
            BigInteger total = 0;
            foreach (BigInteger weight in whole) total += weight;
            BigInteger position = draw(total);
            int index = 0;
            while (position >= whole[index]) position -= whole[index++];
            return index;
        }

        /// <summary>Returns whole numbers in the same proportions, and last that of the fallback or 0.</summary>
        public BigInteger[] WholeWeights()
        {
            BigInteger unit = 1;
            foreach (Value weight in Weights) unit = unit / BigInteger.GreatestCommonDivisor(unit, weight.Num.Bottom) * weight.Num.Bottom;
            var whole = new BigInteger[count + 1];
            BigInteger rest = unit;
            for (int i = 0; i < count; i++)
            {
                whole[i] = weights[i].Num.Top * (unit / weights[i].Num.Bottom);
                rest -= whole[i];
            }
            if (hasFallback) whole[count] = rest;
            return whole;
        }
    }
}
