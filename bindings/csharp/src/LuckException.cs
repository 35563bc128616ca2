using System;

namespace LuckEngine
{
    /// <summary>Why a call failed.</summary>
    public enum ErrorCode
    {
        /// <summary>A mistake in a pack, a save or a call, or a roll that failed.</summary>
        Failed = 1,
        /// <summary>The input may be sound, but is past a stated limit.</summary>
        Limit,
        /// <summary>The pack or actor was disposed.</summary>
        BadHandle,
        /// <summary>A fault in luck itself.</summary>
        Internal,
    }

    /// <summary>A call that failed, and so changed nothing.</summary>
    public sealed class LuckException : Exception
    {
        internal LuckException(ErrorCode code, string message) : base(message) { Code = code; }

        /// <summary>Why it failed.</summary>
        public ErrorCode Code { get; }
    }
}
