package io.github.luckengine;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.lang.ref.Cleaner;

/** The calls of luck.h, mapped directly, which is many times faster than through an interface. */
final class Library {
    private static final Cleaner CLEANER = Cleaner.create();

    static {
        Native.register(Library.class, "luck");
    }

    private Library() {}

    /** Frees a handle once its owner is collected, if it has not been closed. */
    static Cleaner.Cleanable watch(Object owner, long handle) {
        return CLEANER.register(owner, () -> luck_free(handle));
    }

    static void watch(Call owner, Pointer reply) {
        CLEANER.register(owner, () -> luck_free_reply(reply));
    }

    static native void luck_free_reply(Pointer reply);
    static native int luck_free(long handle);
    static native int luck_load(Pointer files, int count, Pointer pack, Pointer reply);
    static native int luck_find(long owner, Pointer text, Pointer name, Pointer reply);
    static native int luck_new_actor(long pack, long seed, Pointer actor, Pointer reply);
    static native long luck_seed(long world, Pointer name);
    static native int luck_clone(long actor, Pointer twin, Pointer reply);
    static native int luck_set(long actor, long stat, Pointer value, Pointer reply);
    static native int luck_get(long actor, long stat, Pointer reply);
    static native int luck_equip(long actor, long source, int rank, int copy, Pointer reply);
    static native int luck_fire(long actor, long event, Pointer reply);
    static native int luck_advance(long actor, double seconds, Pointer reply);
    static native int luck_roll(long actor, long rule, Pointer args, int count, Pointer reply);
    static native int luck_roll_many(long actor, long rule, int times, Pointer args, int count, Pointer reply);
    static native int luck_buffs(long actor, Pointer reply);
    static native int luck_odds(long actor, Pointer expression, Pointer reply);
    static native int luck_estimate(long actor, Pointer expression, int runs, long seed, Pointer reply);
    static native int luck_save(long actor, Pointer reply);
    static native int luck_restore(long pack, Pointer save, int length, Pointer actor, Pointer reply);
}
