namespace LuckRuntime
{
    using System;

    /// <summary>Why a call failed.</summary>
    public enum ErrorCode
    {
        /// <summary>A mistake in a pack, a save or a call, or a roll that failed.</summary>
        Failed = 1,

        /// <summary>The input may be sound, but is past a stated limit.</summary>
        Limit,
    }

    /// <summary>A call that failed, and so changed nothing.</summary>
    public sealed class LuckException : Exception
    {
        private LuckException(ErrorCode code, string message, string place)
            : base(place.Length > 0 ? place + ": " + message : message)
        {
            Code = code;
            Place = place;
        }

        /// <summary>Why it failed.</summary>
        public ErrorCode Code { get; }

        /// <summary>Where in the pack, as FILE:LINE:COLUMN, or "".</summary>
        public string Place { get; }

        internal static LuckException Failed(string message, string place = "") => new LuckException(ErrorCode.Failed, message, place);

        internal static LuckException Limit(string message, string place = "") => new LuckException(ErrorCode.Limit, message, place);
    }
}
