package luck;

/** One possible result. */
public final class Outcome {
  private final Value value;
  private final Num probability;

  Outcome(Object value, Num probability) {
    this.value = new Value(value);
    this.probability = probability;
  }

  public Value value() {
    return value;
  }

  public double p() {
    return probability.toDouble();
  }

  /** Returns the probability in lowest terms, such as "25/69". */
  public String exact() {
    return probability.toString();
  }
}
