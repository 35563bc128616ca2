namespace LuckRuntime
{
    using System;
    using System.Collections.Generic;
    using Engine;

    /// <summary>What one trigger of one copy of a source has started.</summary>
    public sealed class Buff
    {
        internal Buff(Held held, int trigger)
        {
            TriggerState state = held.Buffs[trigger];
            Source = held.Source.Name;
            Copy = held.Copy;
            Event = state.Trigger.Event.Name;
            Trigger = trigger + 1;
            Stacks = state.Stacks.Count;
            Endless = state.Stacks.Contains(TriggerState.NoTimer);
            foreach (long left in state.Stacks) Nanoseconds = Math.Max(Nanoseconds, left);
        }

        /// <summary>The source's name.</summary>
        public string Source { get; }

        /// <summary>The source's copy, from 1.</summary>
        public int Copy { get; }

        /// <summary>The event after on or without.</summary>
        public string Event { get; }

        /// <summary>The trigger's place among those of its source, from 1.</summary>
        public int Trigger { get; }

        /// <summary>The stacks that are live.</summary>
        public int Stacks { get; }

        /// <summary>Seconds until the last stack runs out; 0 if it is endless.</summary>
        public double Left => Endless ? 0 : Nanoseconds / 1e9;

        /// <summary>Whether it lasts until an event, or as long as its source.</summary>
        public bool Endless { get; }

        internal long Nanoseconds { get; }
    }

    /// <summary>Something in a save that did not carry over, because the pack has changed.</summary>
    public sealed class Note
    {
        internal Note(string kind, string name, string message)
        {
            Kind = kind;
            Name = name;
            Message = message;
        }

        /// <summary>"new", "clamped", "dropped", or "game" for another title.</summary>
        public string Kind { get; }

        /// <summary>The name, as the save has it.</summary>
        public string Name { get; }

        /// <summary>What happened, for people.</summary>
        public string Message { get; }

        /// <summary>Returns the message.</summary>
        public override string ToString() => Message;
    }

    /// <summary>What a pack says of a declaration, for tooltips.</summary>
    public sealed class Info
    {
        private readonly Declaration declaration;

        internal Info(Declaration declaration) => this.declaration = declaration;

        /// <summary>Its keyword, such as "rule".</summary>
        public string Kind => declaration.Kind;

        /// <summary>Its name, or the game's title.</summary>
        public string Name => declaration.Name;

        /// <summary>Its documentation.</summary>
        public string Doc => declaration.Doc;

        /// <summary>By key, such as "name", "name.ru" or "icon".</summary>
        public IReadOnlyDictionary<string, Value> Annotations => declaration.Annotations;
    }
}
