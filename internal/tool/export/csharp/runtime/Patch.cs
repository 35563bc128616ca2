namespace LuckRuntime.Engine
{
    using System;
    using System.Collections.Generic;

    /// <summary>Fits a program that is loaded later to the typed names of the exported one.</summary>
    internal static class Patch
    {
        public static void Fit(Program patch, Program exported)
        {
            foreach (Declaration now in patch.Declarations)
            {
                if (!exported.ByName.TryGetValue(now.Name, out Declaration was)) continue;
                now.IsRetyped = !KeepsTypes(was, now);
                if (was is Table oldTable && now is Table table && KeepsKeys(oldTable, table)) NumberRows(table, oldTable);
            }
        }

        // A row keeps its number in the enum wherever it moves, and a new one gets the next that is free.
        private static void NumberRows(Table table, Table exported)
        {
            lock (exported)
            {
                var added = new List<Value>(exported.AddedKeys);
                Dictionary<Value, int> ordinals = Values.NewMap<int>();
                for (int i = 0; i < added.Count; i++) ordinals[added[i]] = exported.Count + i;
                table.Ordinals = new int[table.Count];
                for (int row = 0; row < table.Count; row++)
                {
                    Value key = table.Columns[0].Cells[row];
                    if (!exported.ByKey.TryGetValue(key, out int ordinal) && !ordinals.TryGetValue(key, out ordinal))
                    {
                        ordinal = exported.Count + added.Count;
                        added.Add(key);
                    }
                    table.Ordinals[row] = ordinal;
                }
                exported.AddedKeys = added.ToArray();
            }
        }

        private static bool KeepsTypes(Declaration was, Declaration now)
        {
            switch (was)
            {
                case Variable a when now is Variable b:
                    return Alike(a.Type, b.Type) && a.Per?.Name == b.Per?.Name;
                case Rollable a when now is Rollable b:
                    for (int i = 0; i < a.Parameters.Length; i++)
                    {
                        if (i == b.Parameters.Length || !Alike(a.Parameters[i].Type, b.Parameters[i].Type)) return false;
                    }
                    return Alike(a.Query.Body.Type, b.Query.Body.Type);
                case Table a when now is Table b:
                    foreach (Column old in a.Columns)
                    {
                        if (!Array.Exists(b.Columns, column => column.Name == old.Name && Alike(old.Type, column.Type))) return false;
                    }
                    return KeepsKeys(a, b) && a.Columns[0].Name == b.Columns[0].Name;
                default:
                    return was.Kind == now.Kind;
            }
        }

        private static bool KeepsKeys(Table was, Table now) => was.Columns[0].Type.Tag == now.Columns[0].Type.Tag;

        private static bool Alike(PackType was, PackType now)
        {
            if (was.Tag != now.Tag) return was.Tag == Tag.None || now.Tag == Tag.None;
            if (was.Tag == Tag.Row) return was.Table.Name == now.Table.Name && KeepsKeys(was.Table, now.Table);
            if (was.Tag == Tag.List) return Alike(was.Item, now.Item);
            if (was.Tag != Tag.Record) return true;
            // A record may gain fields.
            for (int i = 0; i < was.Fields.Length; i++)
            {
                int field = Array.IndexOf(now.Shape.Names, was.Shape.Names[i]);
                if (field < 0 || !Alike(was.Fields[i], now.Fields[field])) return false;
            }
            return true;
        }
    }
}
