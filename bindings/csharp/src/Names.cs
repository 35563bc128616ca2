using System.Threading;

namespace LuckEngine
{
    // The names of one pack that have been looked up. On Mono a ConcurrentDictionary costs
    // more than the roll. If two threads add at once, one name is only looked up again.
    sealed unsafe class Names
    {
        sealed class Entry
        {
            public string Text;
            public ulong Name;
            public Entry Next;
        }

        readonly Entry[] buckets = new Entry[256];

        public ulong Find(ulong actor, string text)
        {
            int length = Value.NotNull(text).Length;
            int bucket = length == 0 ? 0 : (length * 59 + text[0] * 29 + text[length / 2] * 11 + text[length - 1]) & 255;
            for (Entry entry = buckets[bucket]; entry != null; entry = entry.Next)
            {
                if (ReferenceEquals(entry.Text, text) || entry.Text == text) return entry.Name;
            }
            var call = Call.Current;
            ulong name;
            call.Check(Native.luck_find(actor, call.Name(text), &name, call.Reply), null);
            Volatile.Write(ref buckets[bucket], new Entry { Text = text, Name = name, Next = buckets[bucket] });
            return name;
        }
    }
}
