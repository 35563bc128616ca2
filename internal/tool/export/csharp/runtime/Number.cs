namespace LuckRuntime.Engine
{
    using System;
    using System.Numerics;
    using System.Runtime.CompilerServices;

    /// <summary>An exact fraction in lowest terms. It makes no garbage while both its parts fit in 63 bits.</summary>
    internal readonly struct Num
    {
        public const int MaxBits = 65536;

        // The fields are those of a Value. A long number has its sign in N, a tag in D, and its parts in Big.
        public readonly long N;
        public readonly long D;
        public readonly object Big;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Num(long n, long d, object big = null)
        {
            N = n;
            D = d;
            Big = big;
        }

        public bool IsSmall => D > 0;
        public bool IsLong => D == 1;
        public bool IsZero => N == 0;
        public bool IsOne => N == 1 && D == 1;
        public bool IsWhole => IsSmall ? D == 1 : Parts.Bottom.IsOne;
        public int Sign => Math.Sign(N);
        public BigInteger Top => IsSmall ? N : Parts.Top;
        public BigInteger Bottom => IsSmall ? D : Parts.Bottom;

        /// <summary>The length of the longer part.</summary>
        public int Bits => IsSmall ? Integers.BitLength(Math.Abs(N) | D) : Parts.Bits;

        /// <summary>A float within a few of its last places.</summary>
        public double Roughly
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => IsSmall ? (double)N / D : Floats.Nearest(this);
        }

        private BigFraction Parts => (BigFraction)Big;

        /// <summary>Takes any long but the least.</summary>
        public static implicit operator Num(long n) => new Num(n, 1);

        /// <summary>Takes a fraction in lowest terms.</summary>
        public static Num Reduced(BigInteger n, BigInteger d)
        {
            if (n <= long.MaxValue && n >= -long.MaxValue && d <= long.MaxValue) return new Num((long)n, (long)d);
            var big = new BigFraction(n, d);
            return new Num(n.Sign, Value.Pack(Tag.Number, big.Bits >> 8), big);
        }

        /// <summary>Takes any fraction with d above 0.</summary>
        public static Num Ratio(BigInteger n, BigInteger d)
        {
            BigInteger common = BigInteger.GreatestCommonDivisor(n, d);
            return Reduced(n / common, d / common);
        }

        public static LuckException TooLarge(string place) => LuckException.Limit("this number needs more than 65536 bits", place);

        public static Num operator -(Num x) => x.IsSmall ? new Num(-x.N, x.D) : Reduced(-x.Top, x.Bottom);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static Num operator +(Num x, Num y) => x.IsLong && y.IsLong && Integers.TryAdd(x.N, y.N, out long sum) ? sum : Sum(x, y);

        public static Num operator -(Num x, Num y) => x + -y;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static Num operator *(Num x, Num y) => x.IsLong && y.IsLong && Integers.TryMultiply(x.N, y.N, out long product) ? product : Product(x, y);

        /// <summary>y must not be 0.</summary>
        public static Num operator /(Num x, Num y) => Product(x, y.Inverse());

        public static bool operator <(Num x, Num y) => Compare(x, y) < 0;

        public static bool operator >(Num x, Num y) => Compare(x, y) > 0;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static int Compare(Num x, Num y) => x.IsSmall && x.D == y.D ? x.N.CompareTo(y.N) : CompareFractions(x, y);

        /// <summary>This must not be 0.</summary>
        public Num Inverse() => IsSmall ? new Num(Sign * D, Math.Abs(N)) : Reduced(Sign * Bottom, BigInteger.Abs(Top));

        public Num Abs() => N < 0 ? -this : this;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Num Clamp(Num lo, Num hi) => this < lo ? lo : this > hi ? hi : this;

        public Num Floor()
        {
            if (IsWhole) return this;
            int below = N < 0 ? 1 : 0;
            return IsSmall ? (N / D) - below : Reduced((Top / Bottom) - below, 1);
        }

        public Num Ceil() => -(-this).Floor();

        public Num Trunc() => N < 0 ? Ceil() : Floor();

        /// <summary>Halves go away from zero.</summary>
        public Num Round() => IsWhole ? this : (this + new Num(Sign, 2)).Trunc();

        public Num RoundTo(Num unit) => (this / unit).Round() * unit;

        /// <summary>This to a whole power. It must not be 0 if that is negative.</summary>
        public Num Power(Num times, string place = "")
        {
            if (times.IsZero) return 1;
            if (times.Sign < 0) return Inverse().Power(-times, place);
            if (Bits == 1) return (times / 2).IsWhole ? Abs() : this;
            if (times > MaxBits || (Bits - 1) * times.N > MaxBits) throw TooLarge(place);
            if (IsSmall && Integers.TryPower(N, times.N, out long n) && Integers.TryPower(D, times.N, out long d)) return new Num(n, d);
            return Reduced(BigInteger.Pow(Top, (int)times.N), BigInteger.Pow(Bottom, (int)times.N));
        }

        public static Num PowerOfTen(int exponent) => new Num(10, 1).Power(exponent);

        // Only a factor that the denominators share can cancel.
        private static Num Sum(Num x, Num y)
        {
            if (x.IsSmall && y.IsSmall)
            {
                long shared = Integers.Gcd(x.D, y.D);
                if (Integers.TryMultiply(x.N, y.D / shared, out long left) && Integers.TryMultiply(y.N, x.D / shared, out long right)
                    && Integers.TryAdd(left, right, out long n))
                {
                    long common = Integers.Gcd(n, shared);
                    if (Integers.TryMultiply(x.D / shared, y.D / common, out long d)) return new Num(n / common, d);
                }
            }
            return LongSum(x, y);
        }

        private static Num LongSum(Num x, Num y)
        {
            BigInteger shared = BigInteger.GreatestCommonDivisor(x.Bottom, y.Bottom);
            BigInteger n = (x.Top * (y.Bottom / shared)) + (y.Top * (x.Bottom / shared));
            BigInteger common = BigInteger.GreatestCommonDivisor(n, shared);
            return Reduced(n / common, x.Bottom / shared * (y.Bottom / common));
        }

        private static Num Product(Num x, Num y)
        {
            if (x.IsSmall && y.IsSmall)
            {
                long a = Integers.Gcd(x.N, y.D), b = Integers.Gcd(y.N, x.D);
                if (Integers.TryMultiply(x.N / a, y.N / b, out long n) && Integers.TryMultiply(x.D / b, y.D / a, out long d)) return new Num(n, d);
            }
            return LongProduct(x, y);
        }

        private static Num LongProduct(Num x, Num y)
        {
            BigInteger a = BigInteger.GreatestCommonDivisor(x.Top, y.Bottom), b = BigInteger.GreatestCommonDivisor(y.Top, x.Bottom);
            return Reduced(x.Top / a * (y.Top / b), x.Bottom / b * (y.Bottom / a));
        }

        private static int CompareFractions(Num x, Num y)
        {
            if (x.Sign != y.Sign) return x.Sign.CompareTo(y.Sign);
            if (!x.IsSmall || !y.IsSmall) return (x.Top * y.Bottom).CompareTo(y.Top * x.Bottom);
            ulong left = Integers.MultiplyHigh((ulong)Math.Abs(x.N), (ulong)y.D, out ulong leftLow);
            ulong right = Integers.MultiplyHigh((ulong)Math.Abs(y.N), (ulong)x.D, out ulong rightLow);
            return x.Sign * (left == right ? leftLow.CompareTo(rightLow) : left.CompareTo(right));
        }

        private sealed class BigFraction
        {
            public readonly BigInteger Top;
            public readonly BigInteger Bottom;
            public readonly int Bits;

            public BigFraction(BigInteger top, BigInteger bottom)
            {
                Top = top;
                Bottom = bottom;
                Bits = Math.Max(Integers.BitLength(top), Integers.BitLength(bottom));
            }
        }
    }
}
