// .NET and Mono both have this call, and .NET Standard 2.0 does not, so this file is built for each.
namespace Tests
{
    /// <summary>Measures garbage.</summary>
    public static class Garbage
    {
        /// <summary>Returns how much this thread has allocated.</summary>
        public static long Bytes() => System.GC.GetAllocatedBytesForCurrentThread();
    }
}
