package luck;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The distribution of a rule. What does not apply is null. */
public final class Odds {
  private final SortedMap<Object, Num> exact;

  Odds(SortedMap<Object, Num> exact) {
    this.exact = exact;
  }

  /** Returns them least first. */
  public List<Outcome> outcomes() {
    List<Outcome> outcomes = new ArrayList<>();
    for (Map.Entry<Object, Num> each : exact.entrySet()) {
      outcomes.add(new Outcome(each.getKey(), each.getValue()));
    }
    return outcomes;
  }

  /** Returns the probability of true, for a bool. */
  public Double chance() {
    if (!(exact.firstKey() instanceof Boolean)) {
      return null;
    }
    return exact.containsKey(true) ? exact.get(true).toDouble() : 0;
  }

  private boolean isNumeric() {
    return exact.firstKey() instanceof Num;
  }

  private Num moment(int power) {
    Num sum = Num.ZERO;
    for (Map.Entry<Object, Num> each : exact.entrySet()) {
      Num x = (Num) each.getKey();
      sum = sum.add(each.getValue().mul(power == 1 ? x : x.mul(x)));
    }
    return sum;
  }

  public Double mean() {
    return isNumeric() ? Double.valueOf(moment(1).toDouble()) : null;
  }

  public Double sd() {
    return isNumeric() ? Double.valueOf(Math.sqrt(moment(2).sub(moment(1).mul(moment(1))).toDouble())) : null;
  }

  public Double min() {
    return isNumeric() ? Double.valueOf(((Num) exact.firstKey()).toDouble()) : null;
  }

  public Double max() {
    return isNumeric() ? Double.valueOf(((Num) exact.lastKey()).toDouble()) : null;
  }

  /** Returns, for 50, 90, 95 and 99, the least number whose cumulative probability reaches that percentage. */
  public Map<Integer, Double> quantiles() {
    Map<Integer, Double> quantiles = new TreeMap<>();
    Num below = Num.ZERO;
    for (Map.Entry<Object, Num> each : exact.entrySet()) {
      below = below.add(each.getValue().mul(Num.of(100)));
      for (int percent : new int[] {50, 90, 95, 99}) {
        if (isNumeric() && !below.less(Num.of(percent)) && !quantiles.containsKey(percent)) {
          quantiles.put(percent, ((Num) each.getKey()).toDouble());
        }
      }
    }
    return quantiles;
  }
}
