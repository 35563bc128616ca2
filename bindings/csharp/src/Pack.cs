using System;
using System.Collections.Generic;
using System.Linq;

namespace LuckEngine
{
    /// <summary>One game's checked rules. Threads may share it.</summary>
    public sealed unsafe class Pack : IDisposable
    {
        readonly ulong handle;
        readonly Names names = new Names();

        Pack(ulong handle) { this.handle = handle; }

        /// <summary>Loads a pack that needs no other file. Errors call it by that name.</summary>
        public static Pack Parse(string name, string text) => Load(name, new Dictionary<string, string> { { name, text } });

        /// <summary>Loads the pack at a path. The files, as paths and their texts, are that pack, what it includes, and its CSV tables.</summary>
        public static Pack Load(string path, IEnumerable<KeyValuePair<string, string>> files)
        {
            Value all = Value.Record(files.OrderBy(file => file.Key != path).Select(file => new KeyValuePair<string, Value>(file.Key, file.Value)));
            if (all.Names.Length == 0 || all.Names[0] != path) throw new ArgumentException(path + " is not among the files: " + string.Join(", ", all.Names));
            var call = Call.Current;
            ulong made;
            call.Check(Native.luck_load(call.Items(all), all.Names.Length, &made, call.Reply), null);
            return new Pack(made);
        }

        /// <summary>Derives the seed of one chest or monster from its world's seed and a name.</summary>
        public static ulong Seed(ulong world, string name) => Native.luck_seed(world, Call.Current.Name(name));

        /// <summary>Returns an actor with the pack's defaults. Two with the same seed roll alike.</summary>
        public Actor NewActor(ulong seed)
        {
            var call = Call.Current;
            ulong made;
            call.Check(Native.luck_new_actor(handle, seed, &made, call.Reply), this);
            return new Actor(made, names);
        }

        /// <summary>Opens a save, which may be from another language, or an earlier version of the pack.</summary>
        public Actor Restore(string save, out IReadOnlyList<Note> notes)
        {
            var call = Call.Current;
            Cell* text = call.Write(save);
            ulong made;
            notes = Array.ConvertAll(call.Answer(Native.luck_restore(handle, text->Data, text->Count, &made, call.Reply), this).Parts, note => new Note(note));
            return new Actor(made, names);
        }

        /// <summary>Frees the pack now, rather than when it is collected. Its actors go on working.</summary>
        public void Dispose()
        {
            Native.luck_free(handle);
            GC.SuppressFinalize(this);
        }

        /// <summary>Frees a pack that was never disposed.</summary>
        ~Pack() { Native.luck_free(handle); }
    }
}
