namespace LuckRuntime.Engine
{
    using System;
    using System.Collections.Generic;
    using static Spelling;

    /// <summary>Fits a save to a pack that may have been edited since.</summary>
    internal sealed class Restorer
    {
        private readonly Dictionary<string, Declaration> declarations = new Dictionary<string, Declaration>();
        private readonly HashSet<Variable> met = new HashSet<Variable>();
        private readonly Notes notes = new Notes();
        private readonly RowFollower rows;
        private readonly Program program;
        private readonly Machine machine;
        private readonly Holdings holdings;

        private Restorer(Program program, ulong seed)
        {
            this.program = program;
            rows = new RowFollower(notes);
            machine = new Machine(program, seed);
            holdings = new Holdings(machine);
            foreach (Declaration each in program.Declarations) declarations[each.Kind + " " + each.SavedName] = each;
        }

        public static Holdings Restore(Program program, string save, out IReadOnlyList<Note> notes)
        {
            var saved = new SaveFile(save);
            var restorer = new Restorer(program, saved.Seed);
            restorer.Run(saved);
            notes = restorer.notes.All;
            return restorer.holdings;
        }

        // Returns a list without the items, at any depth, that its limits refuse.
        private static Value AllowedItems(Value list, PackType type, Domain each, ref int lost)
        {
            var kept = new List<Value>();
            foreach (Value item in list.Parts)
            {
                Value fitted = type.Item.Fit(each.Each != null && item.Tag == Tag.List ? AllowedItems(item, type.Item, each.Each, ref lost) : item);
                if (!fitted.IsNone && each.Allows(fitted)) kept.Add(fitted);
                else lost++;
            }
            return Value.OfList(kept.ToArray());
        }

        // Moves a number within limits and onto a step.
        private static Value NearestAllowed(Domain domain, Value value)
        {
            if (!domain.IsRange || value.Tag != Tag.Number) return value;
            Num x = value.Num.Clamp(domain.Lo, domain.Hi);
            return Value.Of(domain.Step.IsZero ? x : (x - domain.Lo).RoundTo(domain.Step) + domain.Lo);
        }

        // Returns where each item stands in a bag, first to last.
        private static Dictionary<Value, Queue<int>> PlacesOf(Bag bag)
        {
            Dictionary<Value, Queue<int>> places = Values.NewMap<Queue<int>>();
            for (int i = 0; i < bag.Items.Length; i++)
            {
                if (!places.TryGetValue(bag.Items[i], out Queue<int> alike)) places[bag.Items[i]] = alike = new Queue<int>();
                alike.Enqueue(i);
            }
            return places;
        }

        // Returns how a call fails, or null.
        private static LuckException Attempt(Action call)
        {
            try
            {
                call();
                return null;
            }
            catch (LuckException failure)
            {
                return failure;
            }
        }

        private void Run(SaveFile saved)
        {
            if (saved.Game != program.Game.Name)
            {
                notes.Add("game", saved.Game, $"the save is from the game {Quote(saved.Game)}, and this pack is {Quote(program.Game.Name)}");
            }
            saved.Variables.ForEach(RestorePlain);
            saved.Rows.ForEach(RestoreRow);
            Array.ForEach(program.States, NoteIfNew);
            machine.SavedRolls = saved.Rolls;
            for (int i = 0; i < program.Streams.Length; i++) saved.Rolls.TryGetValue(program.Streams[i], out machine.Rolls[i]);
            RestoreBags(saved.Drawn);
            saved.Sources.ForEach(RestoreSource);
            while (Attempt(() => holdings.Pass(0)) is LuckException failure) DropAmount(holdings.Totals.Latest, failure);
        }

        private T Find<T>(string kind, string name)
            where T : Declaration => declarations.TryGetValue(kind + " " + name, out Declaration found) ? (T)found : null;

        private void RestorePlain(SavedValue old)
        {
            var variable = Find<Variable>(old.Kind, old.Name);
            if (variable != null && variable.Per == null) RestoreValue(variable, old.Value, old.Prints);
            else notes.Add("dropped", old.Name, $"the pack has no {old.Kind} {old.Name} with one value, so its value {Brief(old.Value)} is dropped");
        }

        private void RestoreRow(SavedValue old)
        {
            var state = Find<Variable>("state", old.Name);
            if (state?.Per == null)
            {
                notes.AddOnce("dropped", old.Name, $"the pack has no state {old.Name} for each row, so its values are dropped");
                return;
            }
            met.Add(state);
            Value key = old.Value.Parts[0];
            Value row = state.Per.RowFor(rows.Follow(state, key, new PackType { Tag = Tag.Row, Table = state.Per }, old.Prints));
            if (!row.IsNone && !met.Contains(state.Rows[row.Index])) RestoreValue(state.Rows[row.Index], old.Value.Parts[1], old.Prints);
            else notes.Add("dropped", old.Name, $"table {state.Per.Name} no longer has the row {Brief(key)}, so its {state.Name} is dropped");
        }

        private void RestoreValue(Variable variable, Value old, Queue<string> prints)
        {
            met.Add(variable);
            string subject = variable.Kind + " " + variable.Name;
            Value was = rows.Follow(variable, old, variable.Type, prints);
            int lost = 0;
            if (variable.Domain.Each != null && was.Tag == Tag.List) was = AllowedItems(was, variable.Type, variable.Domain.Each, ref lost);
            if (lost > 0) notes.Add("dropped", variable.SavedName, $"{subject} loses {lost} that it can no longer hold");
            Value value = NearestAllowed(variable.Domain, was), fitted = variable.Type.Fit(value);
            if (fitted.IsNone || !variable.Domain.Allows(fitted) || Attempt(() => Calls.Set(holdings, variable, fitted)) != null)
            {
                notes.Add("dropped", variable.SavedName, $"{subject} cannot be what was {Brief(old)}, so it is back at its default");
            }
            else if (!Values.Equal(value, was))
            {
                notes.Add("clamped", variable.SavedName, $"{subject} was {Brief(was)}, and is now {Brief(value)} to fit its limits");
            }
        }

        private void NoteIfNew(Variable state)
        {
            foreach (Variable fresh in met.Contains(state) && state.Per != null ? state.Rows : new[] { state })
            {
                if (!met.Contains(fresh)) notes.Add("new", state.SavedName, $"state {fresh.Name} is new, and starts at its default");
            }
        }

        private void RestoreBags(List<SavedValue> drawn)
        {
            Dictionary<Value, Queue<int>>[] places = Array.ConvertAll(program.Bags, PlacesOf);
            foreach (SavedValue old in drawn)
            {
                var bag = Find<Bag>("bag", old.Name);
                PackType type = bag?.Query.Body.Type;
                if (bag != null && places[bag.Index].TryGetValue(type.Fit(rows.Follow(bag, old.Value, type, old.Prints)), out Queue<int> alike) && alike.Count > 0)
                {
                    int place = alike.Dequeue();
                    long copies = Math.Min(old.Copies, bag.Copies[place]);
                    if (copies < old.Copies) notes.Add("clamped", old.Name, $"bag {bag.Name} now has {copies} of {Brief(old.Value)}, where {old.Copies} had been drawn");
                    machine.StateOf(bag).Remove(place, copies);
                }
                else if (old.Copies > 0)
                {
                    notes.Add("dropped", old.Name, $"the pack no longer has {Brief(old.Value)} in a bag {old.Name}, so its {old.Copies} drawn are dropped");
                }
            }
            foreach (Bag bag in program.Bags)
            {
                BagState state = machine.StateOf(bag);
                if (state.Left == 0) notes.Add("clamped", bag.SavedName, $"all that bag {bag.Name} now holds had been drawn, so it is full again");
                state.RefillIfEmpty();
            }
        }

        private void RestoreSource(SavedSource old)
        {
            var source = Find<Source>("source", old.Name);
            if (source == null || old.Copy > source.Copies)
            {
                notes.Add("dropped", old.Name, $"the pack has no source {old.Name} with a copy {old.Copy}, so that is dropped, with its buffs");
                return;
            }
            int rank = Math.Min(old.Rank, source.Ranks);
            if (Attempt(() => holdings.SetRank(source, rank, old.Copy)) is LuckException failure)
            {
                holdings.SetRank(source, 0, old.Copy);
                notes.Add("dropped", old.Name, $"copy {old.Copy} of source {source.Name} is dropped: {failure.Message}");
                return;
            }
            if (rank < old.Rank) notes.Add("clamped", old.Name, $"source {source.Name} was at rank {old.Rank}, and is now at its top rank, {rank}");
            new BuffRestorer(holdings, holdings.Find(source, old.Copy), notes).Restore(old.Triggers);
        }

        // Takes away what puts in force a live amount that fails, so that the rest can open.
        private void DropAmount(Term failed, LuckException failure)
        {
            int notesBefore = notes.All.Count;
            foreach (Held held in holdings.Held.FindAll(each => each.Source == failed.Held?.Source && each.Rank == failed.Held.Rank))
            {
                TriggerState buff = Array.Find(held.Buffs, each => each.Trigger == failed.Buff?.Trigger);
                if (buff?.Stacks.Count == 0) continue;
                if (buff != null) buff.Stacks.Clear();
                else holdings.SetRank(held.Source, 0, held.Copy);
                string what = $"{(buff != null ? "a buff of " : "")}copy {held.Copy} of source {held.Source.Name}";
                notes.Add("dropped", held.Source.SavedName, $"{what} is dropped, since an amount fails: {failure.Message}");
            }
            if (notes.All.Count == notesBefore) throw failure;
        }
    }
}
