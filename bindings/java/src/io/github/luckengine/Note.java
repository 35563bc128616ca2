package io.github.luckengine;

/** Something in a save that did not carry over, because the pack has changed. */
public final class Note {
    private final Value fields;

    Note(Value fields) {
        this.fields = fields;
    }

    /** Returns "new", "clamped", "dropped", or "game" for another title. */
    public String kind() {
        return fields.get("kind").asText();
    }

    /** Returns the name, as the save has it. */
    public String name() {
        return fields.get("name").asText();
    }

    /** Returns what happened, for people. */
    public String message() {
        return fields.get("message").asText();
    }

    @Override
    public String toString() {
        return message();
    }
}
