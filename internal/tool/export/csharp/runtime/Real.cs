namespace LuckRuntime.Engine
{
    using System;
    using System.Numerics;

    /// <summary>
    /// These give the true value, rounded to 9 significant digits. Floats answer when their
    /// error cannot reach a rounding boundary, and otherwise ever longer fixed point does.
    /// </summary>
    internal static class Real
    {
        private const int Significant = 9;
        private const double FloatError = 1e-14;

        /// <summary>x must not be negative.</summary>
        public static Num Sqrt(Num x)
        {
            if (x.IsZero) return x;
            if (TryRound(Math.Sqrt(NormalFloat(x)), FloatError, out Num quick)) return quick;
            // A root cut short after its tenth digit rounds as the true one does.
            var exact = new Fraction(x.Top, x.Bottom);
            int shift = Significant + 2 - (exact.Magnitude() / 2);
            BigInteger square = exact.Scaled(10, 2 * shift).Whole, root = (long)Math.Sqrt((double)square) + 2;
            while (root * root > square) root--;
            return new Fraction(root, 1).Scaled(10, -shift).Rounded();
        }

        /// <summary>x must be above 0.</summary>
        public static Num Ln(Num x, string place) => x.IsOne ? 0 : TryRound(FloatLn(x), FloatError, out Num quick) ? quick : SlowLn(x, place);

        public static Num Exp(Num x, string place)
        {
            double f = x.Roughly;
            return TryRound(Math.Exp(f), FloatError * (1 + Math.Abs(f)), out Num quick) ? quick : SlowExp(x, place);
        }

        /// <summary>y is a fraction. x must not be negative, nor 0 if y is negative.</summary>
        public static Num Power(Num x, Num y, string place)
        {
            if (x.IsZero || x.IsOne) return x;
            double log = FloatLn(x) * NormalFloat(y);
            return TryRound(Math.Exp(log), FloatError * (1 + Math.Abs(log)), out Num quick) ? quick : SlowPower(x, y, place);
        }

        private static bool TryRound(double f, double error, out Num rounded)
        {
            rounded = 0;
            double size = Math.Abs(f);
            if (!(size > 1e-280 && size < 1e280)) return false;
            int exponent = (int)Math.Floor(Math.Log10(size)) - Significant + 1;
            double digits = size / Math.Pow(10, exponent);
            rounded = Math.Sign(f) * (long)Math.Round(digits) * Num.PowerOfTen(exponent);
            return Math.Abs((digits % 1) - 0.5) > digits * error;
        }

        // It is NaN if a float would lose precision.
        private static double NormalFloat(Num x)
        {
            double f = x.Roughly;
            return Math.Abs(f) > 1e-290 && Math.Abs(f) < 1e290 ? f : double.NaN;
        }

        private static double FloatLn(Num x)
        {
            double f = NormalFloat(x);
            if (!(f > 0.5 && f < 2)) return Math.Log(f);
            // Near 1, the logarithm is corrected for what rounding x lost.
            double excess = NormalFloat(x - 1);
            return f == 1 ? excess : Math.Log(f) * excess / (f - 1);
        }

        private static Num SlowLn(Num x, string place)
        {
            // ln(1 + y) is a shade below a tiny y, which no number of bits would show if y is a half.
            var y = new Fraction(x.Top - x.Bottom, x.Bottom);
            int magnitude = y.Magnitude();
            Fraction digits = y.Scaled(10, Significant - magnitude);
            if (magnitude < -18 && (digits.N % digits.D).IsZero)
            {
                return new Fraction((digits.Whole * 10) - 1, 1).Scaled(10, magnitude - Significant - 1).Rounded();
            }
            return Settle(bits => LongLn(x, bits), place);
        }

        private static Num SlowExp(Num x, string place) => Settle(bits => LongExp(new Fraction(x.Top, x.Bottom), bits, place), place);

        private static Num SlowPower(Num x, Num y, string place)
        {
            Fraction Compute(int bits)
            {
                Fraction log = LongLn(x, bits);
                return LongExp(new Fraction(log.N * y.Top, log.D * y.Bottom), bits, place);
            }
            return Settle(Compute, place, half => IsPower(half, x, y));
        }

        // Returns ln x in units of 2^-precision, for x near 1.
        private static BigInteger LnSeries(Fraction x, int precision)
        {
            BigInteger z = ((x.N - x.D) << precision) / (x.N + x.D), square = (z * z) >> precision, sum = 0;
            BigInteger term = BigInteger.Abs(z);
            for (int k = 1; !term.IsZero; k += 2)
            {
                sum += term / k;
                term = (term * square) >> precision;
            }
            return 2 * z.Sign * sum;
        }

        // Returns ln x, good to about so many bits.
        private static Fraction LongLn(Num x, int bits)
        {
            BigInteger n = x.Top, d = x.Bottom;
            int precision = bits + Math.Max(0, Integers.BitLength(d) - Integers.BitLength(n - d));
            int twos = n < 2 * d && d < 2 * n ? 0 : Integers.BitLength(n) - Integers.BitLength(d);
            BigInteger log = LnSeries(new Fraction(n, d).Scaled(2, -twos), precision);
            if (twos != 0) log += twos * LnSeries(new Fraction(2, 1), precision);
            return new Fraction(log, BigInteger.One << precision);
        }

        private static Fraction LongExp(Fraction x, int precision, string place)
        {
            BigInteger one = BigInteger.One << precision, sum = 0, term = one;
            BigInteger twos = BigInteger.DivRem(x.Scaled(2, precision).Whole, LnSeries(new Fraction(2, 1), precision), out BigInteger rest);
            if (BigInteger.Abs(twos) >= Num.MaxBits) throw Num.TooLarge(place);
            for (int k = 1; !term.IsZero; k++)
            {
                sum += term;
                term = term * rest / (one * k);
            }
            return new Fraction(sum, one).Scaled(2, (int)twos);
        }

        // Computes with more and more bits, until both ends of the error round alike.
        private static Num Settle(Func<int, Fraction> compute, string place, Func<Num, bool> isExactly = null)
        {
            const int Guard = 64;
            for (int bits = 67; bits < 2200; bits *= 2)
            {
                Fraction x = compute(bits + Guard);
                BigInteger unit = BigInteger.One << bits;
                Num low = new Fraction(x.N * (unit - 1), x.D * unit).Rounded(), high = new Fraction(x.N * (unit + 1), x.D * unit).Rounded();
                if (Num.Compare(low, high) == 0 || (isExactly != null && isExactly((low + high) / 2))) return high;
            }
            throw LuckException.Limit("this result is too near a half to round to 9 digits", place);
        }

        // Reports whether x ^ y is exactly a number, if that can be found out quickly.
        private static bool IsPower(Num result, Num x, Num y)
        {
            BigInteger times = y.Abs().Top, degree = y.Bottom;
            if (BigInteger.Max(times * x.Bits, degree * result.Bits) > 16 * Num.MaxBits) return false;
            Num raised = y.Sign < 0 ? x.Inverse() : x;
            return BigInteger.Pow(result.Top, (int)degree) == BigInteger.Pow(raised.Top, (int)times)
                && BigInteger.Pow(result.Bottom, (int)degree) == BigInteger.Pow(raised.Bottom, (int)times);
        }

        /// <summary>It need not be in lowest terms. D is above 0.</summary>
        private sealed class Fraction
        {
            public readonly BigInteger N;
            public readonly BigInteger D;

            public Fraction(BigInteger n, BigInteger d)
            {
                N = n;
                D = d;
            }

            public BigInteger Whole => N / D;

            public Fraction Scaled(int radix, int power) =>
                power < 0 ? new Fraction(N, D * BigInteger.Pow(radix, -power)) : new Fraction(N * BigInteger.Pow(radix, power), D);

            /// <summary>Returns floor(log10 |x|).</summary>
            public int Magnitude()
            {
                int exponent = (int)Math.Ceiling((Integers.BitLength(N) - Integers.BitLength(D) + 1) * Math.Log10(2));
                while (Scaled(10, -exponent).Whole.IsZero) exponent--;
                return exponent;
            }

            public Num Rounded()
            {
                int exponent = Magnitude() - Significant + 1;
                Fraction x = Scaled(10, -exponent);
                Fraction rounded = new Fraction(((2 * x.N) + (x.N.Sign * x.D)) / (2 * x.D), 1).Scaled(10, exponent);
                return Num.Ratio(rounded.N, rounded.D);
            }
        }
    }
}
