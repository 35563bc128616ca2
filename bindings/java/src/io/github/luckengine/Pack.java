package io.github.luckengine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.ref.Cleaner;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One game's checked rules. Threads may share it. */
public final class Pack implements AutoCloseable {
    /** An actor from a save, and what did not carry over because the pack has changed. */
    public record Restored(Actor actor, List<Note> notes) {}

    private final long handle;
    private final Cleaner.Cleanable cleanable;
    private final Map<String, Long> names = new ConcurrentHashMap<>();

    private Pack(long handle) {
        this.handle = handle;
        cleanable = Library.watch(this, handle);
    }

    /** Loads a pack that needs no other file. Errors call it by that name. */
    public static Pack parse(String name, String text) {
        return load(name, Map.of(name, text));
    }

    /** Loads the pack at a path. The files, as paths and their texts, are that pack, what it includes, and its CSV tables. */
    public static Pack load(String path, Map<String, String> files) {
        if (!files.containsKey(path)) throw new IllegalArgumentException(path + " is not among the files: " + files.keySet());
        Map<String, String> ordered = new LinkedHashMap<>(Map.of(path, ""));
        ordered.putAll(files);
        Value all = Value.of(ordered, 0);
        Call call = Call.current();
        return new Pack(call.handle(Library.luck_load(call.write(all.names, all.parts), all.parts.length, call.made, call.reply), null));
    }

    /** Derives the seed of one chest or monster from its world's seed and a name. */
    public static long seed(long world, String name) {
        return Library.luck_seed(world, Call.current().name(name));
    }

    /** Returns an actor with the pack's defaults. Two with the same seed roll alike; it counts as unsigned. */
    public Actor newActor(long seed) {
        Call call = Call.current();
        return new Actor(call.handle(Library.luck_new_actor(handle, seed, call.made, call.reply), this), names);
    }

    /** Opens a save, which may be from another language, or an earlier version of the pack. */
    public Restored restore(String save) {
        Call call = Call.current();
        byte[] bytes = save.getBytes(UTF_8);
        int status = Library.luck_restore(handle, call.write(bytes), bytes.length, call.made, call.reply);
        return new Restored(new Actor(call.handle(status, this), names), call.answer(status, this).items().stream().map(Note::new).toList());
    }

    /** Frees the pack now, rather than when it is collected. Its actors go on working. */
    @Override
    public void close() {
        cleanable.clean();
    }
}
