namespace LuckRuntime.Engine
{
    using System.Collections.Generic;

    /// <summary>The notes of one restore.</summary>
    internal sealed class Notes
    {
        public readonly List<Note> All = new List<Note>();
        private readonly HashSet<string> noted = new HashSet<string>();

        public void Add(string kind, string name, string message) => All.Add(new Note(kind, name, message));

        /// <summary>For what may be met again and again in one list or bag.</summary>
        public void AddOnce(string kind, string name, string message)
        {
            if (noted.Add(message)) Add(kind, name, message);
        }
    }
}
