namespace LuckRuntime.Engine
{
    using System.Globalization;
    using System.Text;

    internal static class Checksum
    {
        private static readonly uint[] Remainders = MakeRemainders();

        /// <summary>Returns the CRC-32 of a text, in hexadecimal.</summary>
        public static string Of(string text)
        {
            uint crc = uint.MaxValue;
            foreach (byte b in Encoding.UTF8.GetBytes(text)) crc = (crc >> 8) ^ Remainders[(crc ^ b) & 0xff];
            return (~crc).ToString("x8", CultureInfo.InvariantCulture);
        }

        private static uint[] MakeRemainders()
        {
            var remainders = new uint[256];
            for (uint b = 0; b < remainders.Length; b++)
            {
                uint crc = b;
                for (int bit = 0; bit < 8; bit++) crc = (crc >> 1) ^ ((crc & 1) * 0xedb88320);
                remainders[b] = crc;
            }
            return remainders;
        }
    }
}
