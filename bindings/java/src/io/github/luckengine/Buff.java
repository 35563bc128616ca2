package io.github.luckengine;

/** What one trigger of one copy of a source has started. */
public final class Buff {
    private final Value fields;

    Buff(Value fields) {
        this.fields = fields;
    }

    /** Returns the source's name. */
    public String source() {
        return fields.get("source").asText();
    }

    /** Returns the source's copy, from 1. */
    public int copy() {
        return fields.get("copy").asInt();
    }

    /** Returns the event after on or without. */
    public String event() {
        return fields.get("event").asText();
    }

    /** Returns the trigger's place among those of its source, from 1. */
    public int trigger() {
        return fields.get("trigger").asInt();
    }

    /** Returns the stacks that are live. */
    public int stacks() {
        return fields.get("stacks").asInt();
    }

    /** Returns the seconds until the last stack runs out; 0 if it is endless. */
    public double left() {
        return fields.get("left").asDouble();
    }

    /** Returns whether it lasts until an event, or as long as its source. */
    public boolean endless() {
        return fields.get("endless").asBoolean();
    }

    @Override
    public String toString() {
        return fields.toString();
    }
}
