using System;
using System.Runtime.InteropServices;
using System.Security;

namespace LuckEngine
{
    // The types and calls of luck.h. All are blittable, so nothing is marshalled.
    [StructLayout(LayoutKind.Explicit, Size = 32)]
    unsafe struct Cell
    {
        [FieldOffset(0)] public Kind Kind;
        [FieldOffset(4)] public int Count;
        [FieldOffset(8)] public double Number;
        [FieldOffset(16)] public byte* Data;
        [FieldOffset(24)] public byte* Name;
    }

    [StructLayout(LayoutKind.Explicit, Size = 56)]
    unsafe struct Reply
    {
        [FieldOffset(0)] public Cell Value;
        [FieldOffset(32)] public byte* Error;
    }

    [SuppressUnmanagedCodeSecurity]
    static unsafe class Native
    {
        const string Library = "luck";
        const CallingConvention C = CallingConvention.Cdecl;

        [DllImport(Library, CallingConvention = C)] public static extern void luck_free_reply(Reply* reply);
        [DllImport(Library, CallingConvention = C)] public static extern int luck_free(ulong handle);
        [DllImport(Library, CallingConvention = C)] public static extern int luck_load(Cell* files, int count, ulong* pack, Reply* reply);
        [DllImport(Library, CallingConvention = C)] public static extern int luck_find(ulong owner, byte* text, ulong* name, Reply* reply);
        [DllImport(Library, CallingConvention = C)] public static extern int luck_new_actor(ulong pack, ulong seed, ulong* actor, Reply* reply);
        [DllImport(Library, CallingConvention = C)] public static extern ulong luck_seed(ulong world, byte* name);
        [DllImport(Library, CallingConvention = C)] public static extern int luck_clone(ulong actor, ulong* twin, Reply* reply);
        [DllImport(Library, CallingConvention = C)] public static extern int luck_set(ulong actor, ulong stat, Cell* value, Reply* reply);
        [DllImport(Library, CallingConvention = C)] public static extern int luck_get(ulong actor, ulong stat, Reply* reply);
        [DllImport(Library, CallingConvention = C)] public static extern int luck_equip(ulong actor, ulong source, int rank, int copy, Reply* reply);
        [DllImport(Library, CallingConvention = C)] public static extern int luck_fire(ulong actor, ulong happening, Reply* reply);
        [DllImport(Library, CallingConvention = C)] public static extern int luck_advance(ulong actor, double seconds, Reply* reply);
        [DllImport(Library, CallingConvention = C)] public static extern int luck_roll(ulong actor, ulong rule, Cell* args, int count, Reply* reply);
        [DllImport(Library, CallingConvention = C)] public static extern int luck_roll_many(ulong actor, ulong rule, int times, Cell* args, int count, Reply* reply);
        [DllImport(Library, CallingConvention = C)] public static extern int luck_buffs(ulong actor, Reply* reply);
        [DllImport(Library, CallingConvention = C)] public static extern int luck_odds(ulong actor, byte* expression, Reply* reply);
        [DllImport(Library, CallingConvention = C)] public static extern int luck_estimate(ulong actor, byte* expression, int runs, ulong seed, Reply* reply);
        [DllImport(Library, CallingConvention = C)] public static extern int luck_save(ulong actor, Reply* reply);
        [DllImport(Library, CallingConvention = C)] public static extern int luck_restore(ulong pack, byte* save, int length, ulong* actor, Reply* reply);
    }
}
