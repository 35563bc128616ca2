namespace LuckRuntime.Engine
{
    using System;
    using System.Globalization;
    using System.Numerics;
    using System.Runtime.CompilerServices;

    /// <summary>Arithmetic that reports overflow without an exception, since WebGL raises none.</summary>
    internal static class Integers
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static bool TryAdd(long a, long b, out long sum)
        {
            sum = unchecked(a + b);
            return ((a ^ sum) & (b ^ sum)) >= 0 && sum != long.MinValue;
        }

        /// <summary>It also fails for the last few products that would fit.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static bool TryMultiply(long a, long b, out long product)
        {
            product = unchecked(a * b);
            return Math.Abs((double)a * b) < 9.2233720368e18;
        }

        public static bool TryPower(long x, long times, out long power)
        {
            power = 1;
            for (long i = 0; i < times; i++)
            {
                if (!TryMultiply(power, x, out power)) return false;
            }
            return true;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static ulong MultiplyHigh(ulong a, ulong b, out ulong low)
        {
            const ulong Half = uint.MaxValue;
            low = unchecked(a * b);
            ulong middle = ((a >> 32) * (b & Half)) + (((a & Half) * (b & Half)) >> 32);
            ulong cross = ((a & Half) * (b >> 32)) + (middle & Half);
            return ((a >> 32) * (b >> 32)) + (middle >> 32) + (cross >> 32);
        }

        /// <summary>b must be above 0.</summary>
        public static long Gcd(long a, long b)
        {
            a = Math.Abs(a);
            while (b > 1)
            {
                long rest = a % b;
                a = b;
                b = rest;
            }
            return b == 1 ? 1 : a;
        }

        /// <summary>n must not be negative.</summary>
        public static int BitLength(long n)
        {
            int length = 0;
            for (; n > 0; n >>= 1) length++;
            return length;
        }

        public static int BitLength(BigInteger n)
        {
            byte[] bytes = BigInteger.Abs(n).ToByteArray();
            return (8 * (bytes.Length - 1)) + BitLength(bytes[bytes.Length - 1]);
        }

        public static string Digits(BigInteger n) => n.ToString(CultureInfo.InvariantCulture);

        public static BigInteger Parse(string digits) => BigInteger.Parse(digits, NumberStyles.AllowLeadingSign, CultureInfo.InvariantCulture);
    }
}
