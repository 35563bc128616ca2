package io.github.luckengine;

import java.lang.ref.Cleaner;
import java.util.List;
import java.util.Map;

/**
 * One player, ship or monster: its stats, state, sources, timers and random streams. Calls from
 * several threads take turns. One that fails throws {@link LuckException}, and changes nothing.
 *
 * <p>An argument or a stat's value is a Number, a Boolean, a String, a Collection, a Map by String
 * or a {@link Value}. A float or double keeps 7 significant digits and all whole ones, so 0.1f is
 * exactly a tenth; other numbers are not rounded.
 */
public final class Actor implements AutoCloseable {
    private final long handle;
    private final Cleaner.Cleanable cleanable;
    private final Map<String, Long> names;

    Actor(long handle, Map<String, Long> names) {
        this.handle = handle;
        this.names = names;
        cleanable = Library.watch(this, handle);
    }

    /** Rolls a rule or bag. Arguments left out take their defaults. */
    public Value roll(String rule, Object... args) {
        Call call = Call.current();
        return call.answer(Library.luck_roll(handle, find(rule), call.write(null, Value.all(args, 0)), args.length, call.reply), this);
    }

    /** Gives what so many calls of roll would, up to 1,000,000. If one of them fails, none is made. */
    public List<Value> rollMany(String rule, int times, Object... args) {
        Call call = Call.current();
        return call.answer(Library.luck_roll_many(handle, find(rule), times, call.write(null, Value.all(args, 0)), args.length, call.reply), this).items();
    }

    /** Sets a stat's base or a state's value. */
    public void set(String stat, Object value) {
        Call call = Call.current();
        call.check(Library.luck_set(handle, find(stat), call.write(null, Value.of(value, 0)), call.reply), this);
    }

    /** Returns a stat's total, with its sources and buffs, or a state's value. */
    public Value get(String stat) {
        Call call = Call.current();
        return call.answer(Library.luck_get(handle, find(stat), call.reply), this);
    }

    /** Equips the first copy of a source, or changes its rank. Rank 0 removes it. */
    public void equip(String source, int rank) {
        equip(source, rank, 1);
    }

    /** Equips a source, or changes its rank. Rank 0 removes it. Copies count from 1. */
    public void equip(String source, int rank, int copy) {
        Call call = Call.current();
        call.check(Library.luck_equip(handle, find(source), rank, copy, call.reply), this);
    }

    /** Makes an event happen. */
    public void fire(String event) {
        Call call = Call.current();
        call.check(Library.luck_fire(handle, find(event), call.reply), this);
    }

    /** Lets time pass, in seconds and not milliseconds. */
    public void advance(double seconds) {
        Call call = Call.current();
        call.check(Library.luck_advance(handle, seconds, call.reply), this);
    }

    /** Returns the live buffs. */
    public List<Buff> buffs() {
        Call call = Call.current();
        return call.answer(Library.luck_buffs(handle, call.reply), this).items().stream().map(Buff::new).toList();
    }

    /** Returns the exact odds of an expression. A large question can take seconds, while other threads go on with the actor. */
    public Odds odds(String expression) {
        Call call = Call.current();
        return new Odds(call.answer(Library.luck_odds(handle, call.name(expression), call.reply), this));
    }

    /** Is odds, but estimates what is too large to solve exactly, in about a second more. */
    public Estimate estimate(String expression) {
        return estimate(expression, 0, 0);
    }

    /** Is estimate with the size of any sample, or 0 for the default, and the seed that chooses it. */
    public Estimate estimate(String expression, int runs, long seed) {
        Call call = Call.current();
        return new Estimate(call.answer(Library.luck_estimate(handle, call.name(expression), runs, seed, call.reply), this));
    }

    /** Returns the whole actor as text, which any language can restore. */
    public String save() {
        Call call = Call.current();
        return call.answer(Library.luck_save(handle, call.reply), this).asText();
    }

    /** Returns an actor that will roll just what this one will. */
    @Override
    public Actor clone() {
        Call call = Call.current();
        return new Actor(call.handle(Library.luck_clone(handle, call.made, call.reply), this), names);
    }

    /** Frees the actor now, rather than when it is collected. */
    @Override
    public void close() {
        cleanable.clean();
    }

    private long find(String text) {
        Long name = names.get(text);
        if (name == null) {
            Call call = Call.current();
            name = call.handle(Library.luck_find(handle, call.name(text), call.made, call.reply), this);
            names.put(text, name);
        }
        return name;
    }
}
