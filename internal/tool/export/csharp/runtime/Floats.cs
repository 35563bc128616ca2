namespace LuckRuntime.Engine
{
    using System;
    using System.Globalization;
    using System.Numerics;

    /// <summary>Between a game's floats and exact numbers.</summary>
    internal static class Floats
    {
        private const long LargestExact = 1L << 53;

        /// <summary>Returns the nearest float, or an infinity.</summary>
        public static double Nearest(Num x) =>
            x.IsLong ? x.N
            : !x.IsSmall ? x.Sign * LongQuotient(BigInteger.Abs(x.Top), x.Bottom)
            : Math.Abs(x.N) <= LargestExact && x.D <= LargestExact ? (double)x.N / x.D
            : x.Sign * Quotient((ulong)Math.Abs(x.N), (ulong)x.D);

        /// <summary>Keeps 7 significant digits, which is all that a float32 holds, and every whole one.</summary>
        public static Num ToNum(double f)
        {
            if (double.IsNaN(f) || double.IsInfinity(f)) throw LuckException.Failed(f.ToString(CultureInfo.InvariantCulture) + " is not a value");
            double size = Math.Abs(f);
            if (size >= 1L << 62) return Exactly(f);
            if (f == Math.Floor(f)) return (long)f;
            if (size >= 1e6) return Math.Sign(f) * (long)(size + 0.5);
            int places = 6 - (int)Math.Floor(Math.Log10(size));
            return Math.Sign(f) * Digits(size, places) / Num.PowerOfTen(places);
        }

        // A half goes to the even digit.
        private static Num Digits(double size, int places)
        {
            if (Integers.TryPower(10, places, out long scale))
            {
                double digits = size * scale;
                bool isExact = places <= 12 && (float)size == size;
                if (isExact || Math.Abs((digits % 1) - 0.5) > 1e-6) return (long)Math.Round(digits, MidpointRounding.ToEven);
            }
            Num exact = Exactly(size) * Num.PowerOfTen(places), rounded = exact.Round();
            return exact.D == 2 && rounded.N % 2 == 1 ? rounded - 1 : rounded;
        }

        private static Num Exactly(double f)
        {
            long bits = BitConverter.DoubleToInt64Bits(f);
            long exponent = (bits >> 52) & 0x7ff, fraction = bits & ((1L << 52) - 1);
            Num digits = Math.Sign(f) * (exponent == 0 ? 2 * fraction : fraction | (1L << 52));
            return digits * new Num(2, 1).Power(exponent - 1075);
        }

        private static double Quotient(ulong n, ulong d)
        {
            ulong digits = n / d, rest = n % d;
            int shift = 0;
            for (; digits < 1UL << 56; shift++)
            {
                rest *= 2;
                digits = (2 * digits) + (rest / d);
                rest %= d;
            }
            return Scaled((long)digits, rest != 0, shift);
        }

        private static double LongQuotient(BigInteger n, BigInteger d)
        {
            int shift = 60 - Integers.BitLength(n) + Integers.BitLength(d);
            BigInteger digits = BigInteger.DivRem(n << Math.Max(shift, 0), d << Math.Max(-shift, 0), out BigInteger rest);
            return Scaled((long)digits, !rest.IsZero, shift);
        }

        // A last bit for the remainder keeps this from being rounded twice.
        private static double Scaled(long digits, bool hasRest, int shift) =>
            (digits | (hasRest ? 1L : 0L)) * Math.Pow(2, -(shift / 2)) * Math.Pow(2, (shift / 2) - shift);
    }
}
