using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

namespace LuckEngine
{
    // One thread's native memory, for what goes into a call and what comes out.
    sealed unsafe class Call
    {
        const int KeptBytes = 1 << 12, MaxBytes = 256 << 20, MaxDepth = 200;

        [ThreadStatic] static Call current;
        public static Call Current => current ?? (current = new Call());

        public readonly Reply* Reply;
        byte* start, next;
        long size;
        // Keys and field names come again and again; keeping them spares the garbage collector.
        readonly string[] knownTexts = new string[1024];
        readonly byte[][] knownBytes = new byte[1024][];

        Call()
        {
            // If the library is missing, this throws before there is anything for a finalizer to do.
            GC.SuppressFinalize(this);
            Native.luck_free(0);
            Reply = (Reply*)Marshal.AllocHGlobal(sizeof(Reply));
            *Reply = new Reply();
            GC.ReRegisterForFinalize(this);
        }

        ~Call()
        {
            Native.luck_free_reply(Reply);
            Marshal.FreeHGlobal((IntPtr)Reply);
            Marshal.FreeHGlobal((IntPtr)start);
        }

        // Taking the handle's owner keeps its finalizer from running during the call.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Check(int status, object owner)
        {
            GC.KeepAlive(owner);
            if (status != 0) Throw(status);
        }

        void Throw(int status)
        {
            throw new LuckException((ErrorCode)status, Reply->Error == null ? "out of memory" : Terminated(Reply->Error));
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Value Answer(int status, object owner)
        {
            Check(status, owner);
            Cell* cell = &Reply->Value;
            return cell->Data == null && cell->Kind < Kind.Text ? new Value(cell->Kind, cell->Number, null) : Read(cell);
        }

        Value Read(Cell* cell)
        {
            if (cell->Kind < Kind.List) return new Value(cell->Kind, cell->Number, cell->Data == null ? null : Text(cell->Data, cell->Count));
            var cells = (Cell*)cell->Data;
            var items = new Value[cell->Count];
            for (int i = 0; i < items.Length; i++) items[i] = Read(cells + i);
            if (cell->Kind == Kind.List) return new Value(Kind.List, 0, items);
            var names = new string[items.Length];
            for (int i = 0; i < names.Length; i++) names[i] = Terminated(cells[i].Name);
            return new Value(names, items);
        }

        string Terminated(byte* text)
        {
            int length = 0;
            while (text[length] != 0) length++;
            return Text(text, length);
        }

        string Text(byte* bytes, int length)
        {
            if (length > 64) return Encoding.UTF8.GetString(bytes, length);
            int slot = 0;
            for (int i = 0; i < length; i++) slot = (slot * 31 + bytes[i]) & 1023;
            byte[] kept = knownBytes[slot];
            bool same = kept != null && kept.Length == length;
            for (int i = 0; same && i < length; i++) same = kept[i] == bytes[i];
            if (same) return knownTexts[slot];
            Marshal.Copy((IntPtr)bytes, knownBytes[slot] = new byte[length], 0, length);
            return knownTexts[slot] = Encoding.UTF8.GetString(bytes, length);
        }

        // What is written stays until the next write.
        public Cell* Write(Value value)
        {
            Reserve(value.Parts == null && value.Written == null ? sizeof(Cell) : Extent(value, 0));
            var cell = Cells(1);
            Fill(cell, value);
            return cell;
        }

        public Cell* Items(Value parts) => (Cell*)Write(parts)->Data;

        public byte* Name(string text) => Write(WithoutNul(text))->Data;

        // A name crosses as a C string, which a NUL would cut short.
        static string WithoutNul(string text)
        {
            if (text != null && text.IndexOf('\0') >= 0) throw new ArgumentException("a name or an expression cannot hold a NUL");
            return text;
        }

        static long Extent(string text) => text == null ? 0 : Encoding.UTF8.GetByteCount(text) + 8L;

        static long Extent(Value value, int depth)
        {
            long bytes = sizeof(Cell) + Extent(value.Written);
            for (int i = 0; i < value.Parts?.Length && bytes <= MaxBytes; i++) bytes += Extent(value.Parts[i], depth + 1) + Extent(value.Names?[i]);
            if (bytes > MaxBytes || depth == MaxDepth && value.Parts != null) throw new LuckException(ErrorCode.Limit, "the value is larger than a pack can hold");
            return bytes;
        }

        void Reserve(long needed)
        {
            if (needed > size || size > KeptBytes && needed <= KeptBytes)
            {
                var fresh = (byte*)Marshal.AllocHGlobal((int)Math.Max(needed, KeptBytes));
                Marshal.FreeHGlobal((IntPtr)start);
                start = fresh;
                size = Math.Max(needed, KeptBytes);
            }
            next = start;
        }

        Cell* Cells(int count)
        {
            var first = (Cell*)next;
            next += count * sizeof(Cell);
            return first;
        }

        void Fill(Cell* cell, Value value)
        {
            *cell = new Cell { Kind = value.Kind, Number = value.Nearest };
            if (value.Written != null) cell->Count = Put(value.Written, &cell->Data);
            Value[] parts = value.Parts;
            if (parts == null) return;
            var cells = Cells(parts.Length);
            cell->Data = (byte*)cells;
            cell->Count = parts.Length;
            for (int i = 0; i < parts.Length; i++)
            {
                Fill(cells + i, parts[i]);
                if (value.Names != null) Put(WithoutNul(value.Names[i]), &cells[i].Name);
            }
        }

        // Writes a text and a NUL, keeps the next cell aligned, and returns the text's length.
        int Put(string text, byte** field)
        {
            int length;
            fixed (char* chars = text) length = Encoding.UTF8.GetBytes(chars, text.Length, next, (int)(start + size - next));
            next[length] = 0;
            *field = next;
            next += (length + 8) & ~7;
            return length;
        }
    }
}
