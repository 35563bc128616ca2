namespace LuckRuntime.Engine
{
    using System;
    using System.Numerics;
    using System.Runtime.CompilerServices;
    using System.Text;

    /// <summary>Makes a roll's draws.</summary>
    internal abstract class Chooser
    {
        /// <summary>Returns one of the whole numbers from 0 up to, not including, n.</summary>
        public abstract long Below(long n);

        /// <summary>Is Below, for an n past 63 bits.</summary>
        public abstract BigInteger BelowLong(BigInteger n);

        public Num Below(Num n) => n.IsLong ? Below(n.N) : Num.Reduced(BelowLong(n.Top), 1);

        /// <summary>Is true with probability p, which may be outside 0 to 1.</summary>
        public abstract bool Chance(Num p);

        public abstract int Pick(Urn urn);
    }

    /// <summary>
    /// Which results a seed gives. A draw is a real number U from 0 up to 1. Its first 64
    /// bits nearly always settle the result, and need no BigInteger; the rest make it exact.
    /// </summary>
    internal sealed class Draws : Chooser
    {
        private const ulong RollStep = 0x9e3779b97f4a7c15;
        private const ulong DrawStep = 0xd1b54a32d192ed03;
        private const ulong DigitStep = 0x8cb92ba72f3d8dd7;

        // Far more than floats can be out by.
        private const double Margin = 1e-12;

        private readonly ulong start;
        private ulong latest;

        public Draws(ulong seed) => start = Mix(unchecked(seed + RollStep));

        public static ulong Hash(string stream)
        {
            ulong hash = 0;
            foreach (byte b in Encoding.UTF8.GetBytes(stream)) hash = Mix(unchecked(hash + RollStep + b));
            return hash;
        }

        public static ulong DeriveSeed(ulong world, string name) => Mix(unchecked(Mix(world + RollStep) + Hash(name)));

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Begin(ulong hash, ulong rolls) => latest = unchecked(start + hash + (rolls * RollStep) - DrawStep);

        public override long Below(long n)
        {
            long whole = (long)Integers.MultiplyHigh(Next(), (ulong)n, out ulong rest);
            return (ulong)n <= ~rest ? whole : Carry(whole, rest, n);
        }

        public override BigInteger BelowLong(BigInteger n)
        {
            Next();
            return Scale(n);
        }

        public override bool Chance(Num p)
        {
            double excess = p.Roughly - NextShare();
            return Math.Abs(excess) > Margin ? excess > 0 : IsBelow(p);
        }

        public override int Pick(Urn urn)
        {
            int chosen = urn.FindNear(NextShare(), Margin);
            return chosen >= 0 ? chosen : urn.Find(Scale);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static ulong Mix(ulong z)
        {
            z = unchecked((z ^ (z >> 30)) * 0xbf58476d1ce4e5b9);
            z = unchecked((z ^ (z >> 27)) * 0x94d049bb133111eb);
            return z ^ (z >> 31);
        }

        // Takes a draw, and returns its first 64 bits.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private ulong Next()
        {
            latest = unchecked(latest + DrawStep);
            return Mix(latest);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private double NextShare() => (long)(Next() >> 11) * (1.0 / (1L << 53));

        // Settles a draw whose later digits may carry into its whole part.
        private long Carry(long whole, ulong rest, long n)
        {
            ulong carried = Integers.MultiplyHigh(Mix(unchecked(latest + DigitStep)), (ulong)n, out _);
            return carried == ~rest ? (long)Scale(n) : whole + (carried > ~rest ? 1 : 0);
        }

        private bool IsBelow(Num p) => Scale(p.Bottom) < p.Top;

        // Returns floor(U × n) for the latest draw, reading digits until the rest cannot change it.
        private BigInteger Scale(BigInteger n)
        {
            BigInteger digits = 0;
            int length = Integers.BitLength(n), shift = 0;
            for (ulong at = latest; ; at = unchecked(at + DigitStep))
            {
                digits = (digits << 64) + Mix(at);
                shift += 64;
                if (shift < length) continue;
                BigInteger product = digits * n, least = product >> shift;
                if (least == (product + n - 1) >> shift) return least;
            }
        }
    }
}
