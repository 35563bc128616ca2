package io.github.luckengine;

/** One possible result. */
public final class Outcome {
    private final Value fields;

    Outcome(Value fields) {
        this.fields = fields;
    }

    /** Returns the result. */
    public Value value() {
        return fields.get("value");
    }

    /** Returns the double nearest to its probability. */
    public double p() {
        return fields.get("p").asDouble();
    }

    /** Returns its probability in lowest terms, such as "25/69". */
    public String exact() {
        return fields.get("exact").asText();
    }

    @Override
    public String toString() {
        return fields.toString();
    }
}
