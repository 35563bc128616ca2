package io.github.luckengine;

import java.util.OptionalDouble;

/** Odds that may be estimated, and how far they can be trusted. */
public final class Estimate {
    private final Value fields;
    private final Odds odds;

    Estimate(Value fields) {
        this.fields = fields;
        odds = new Odds(fields);
    }

    /** Returns the best figures. A sample has only the outcomes that it saw. */
    public Odds odds() {
        return odds;
    }

    /** Returns "exact", "near" (worked out under a proven bound) or "sampled". */
    public String kind() {
        return fields.get("kind").asText();
    }

    /** Returns the size of a sample, or else 0. */
    public long runs() {
        return (long) fields.get("runs").asDouble();
    }

    /** Returns how many runs were still in a loop when their work was spent. */
    public long unended() {
        return (long) fields.get("unended").asDouble();
    }

    /** Returns the low end of the 95% interval of a sampled chance or mean. */
    public OptionalDouble low() {
        return Odds.optional(fields, "low");
    }

    /** Returns its high end. */
    public OptionalDouble high() {
        return Odds.optional(fields, "high");
    }

    /** Returns a rare, large outcome that was not seen, and that this interval leaves out. */
    public OptionalDouble missed() {
        return Odds.optional(fields, "missed");
    }

    /** Returns an extreme outcome on which the spread rests, so that the mean may be far off. */
    public OptionalDouble outlier() {
        return Odds.optional(fields, "outlier");
    }
}
