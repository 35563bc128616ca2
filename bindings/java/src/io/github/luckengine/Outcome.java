package io.github.luckengine;

import java.util.OptionalDouble;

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

    /** Returns its probability in lowest terms, such as "25/69"; null if it is estimated. */
    public String exact() {
        Value exact = fields.get("exact");
        return exact.kind() == Value.Kind.NONE ? null : exact.asText();
    }

    /** Returns the low end of the 95% interval of a sampled probability. */
    public OptionalDouble low() {
        return Odds.optional(fields, "low");
    }

    /** Returns its high end. */
    public OptionalDouble high() {
        return Odds.optional(fields, "high");
    }

    @Override
    public String toString() {
        return fields.toString();
    }
}
