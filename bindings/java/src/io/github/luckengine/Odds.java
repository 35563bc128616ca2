package io.github.luckengine;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;

/** The distribution of an expression. What does not apply is empty. */
public final class Odds {
    private final Value fields;
    private final List<Outcome> outcomes;

    Odds(Value fields) {
        this.fields = fields;
        outcomes = fields.get("outcomes").items().stream().map(Outcome::new).toList();
    }

    /** Returns the possible results, least first; none for a wait with no upper bound. */
    public List<Outcome> outcomes() {
        return outcomes;
    }

    /** Returns, for 50, 90, 95 and 99 percent, the least number whose cumulative probability reaches that. */
    public Map<Integer, Double> quantiles() {
        Map<Integer, Double> reached = new TreeMap<>();
        Value quantiles = fields.get("quantiles");
        for (String percent : quantiles.fields()) reached.put(Integer.valueOf(percent), quantiles.get(percent).asDouble());
        return Collections.unmodifiableMap(reached);
    }

    /** Returns the probability of true, for a bool. */
    public OptionalDouble chance() {
        return optional("chance");
    }

    /** Returns a number's mean. */
    public OptionalDouble mean() {
        return optional("mean");
    }

    /** Returns a number's standard deviation. */
    public OptionalDouble sd() {
        return optional("sd");
    }

    /** Returns the least number. */
    public OptionalDouble min() {
        return optional("min");
    }

    /** Returns the greatest number. */
    public OptionalDouble max() {
        return optional("max");
    }

    /** Returns the probability that a wait does not end. */
    public OptionalDouble never() {
        return optional("never");
    }

    private OptionalDouble optional(String name) {
        return optional(fields, name);
    }

    static OptionalDouble optional(Value fields, String name) {
        boolean absent = !fields.fields().contains(name) || fields.get(name).kind() == Value.Kind.NONE;
        return absent ? OptionalDouble.empty() : OptionalDouble.of(fields.get(name).asDouble());
    }
}
