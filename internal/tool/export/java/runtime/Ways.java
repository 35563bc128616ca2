package luck;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Exact odds, by rolling a rule once for every way that its draws can go, depth first. */
final class Ways implements Chooser {
  private static final int MAX_WAYS = 100_000;
  private static final int MAX_DRAWS = 1000;

  /** One draw of the way that is being tried. */
  private static final class Fork {
    BigInteger[] weights;
    BigInteger total;
    int chosen = -1;
    /** The probability of the draws before it. */
    Num before;

    boolean next() {
      do {
        chosen++;
      } while (chosen < weights.length && weights[chosen].signum() == 0);
      return chosen < weights.length;
    }
  }

  private final List<Fork> forks = new ArrayList<>();
  private int at;
  private int branches;

  /** Returns the probability of each result. The actor stays as it is. */
  static SortedMap<Object, Num> outcomes(Machine original, Program.Rollable rule, Object[] args) {
    Machine m = original.copy();
    Ways ways = new Ways();
    m.forced = null;
    m.chooser = ways;
    SortedMap<Object, Num> outcomes = new TreeMap<>(Values.ORDER);
    long work = 0;
    do {
      Object value = m.run(rule.query, args, rule);
      m.undo(0);
      Num earlier = outcomes.get(value);
      outcomes.put(value, m.number(ways.probability().add(earlier == null ? Num.ZERO : earlier), rule.query.body));
      work += m.work + m.steps;
      if (work > Machine.MAX_WORK) {
        throw LuckException.refusal("trying every way that this rule can go is too much work", "");
      }
    } while (ways.next());
    return outcomes;
  }

  private static LuckException tooMany() {
    return LuckException.refusal(
        "this rule can go more than " + MAX_WAYS + " ways, or take more than " + MAX_DRAWS + " draws, which is too many to try", "");
  }

  private Num probability() {
    if (forks.isEmpty()) {
      return Num.ONE;
    }
    Fork last = forks.get(forks.size() - 1);
    return last.before.mul(Num.ratio(last.weights[last.chosen], last.total));
  }

  /** Returns false once every way has been tried. */
  private boolean next() {
    at = 0;
    while (!forks.isEmpty() && !forks.get(forks.size() - 1).next()) {
      forks.remove(forks.size() - 1);
    }
    return !forks.isEmpty();
  }

  @Override
  public Num below(Num n) {
    if (n.upTo(MAX_WAYS) < 0) {
      throw tooMany();
    }
    if (at == forks.size()) {
      BigInteger[] weights = new BigInteger[(int) n.upTo(MAX_WAYS)];
      Arrays.fill(weights, BigInteger.ONE);
      fork(weights);
    }
    return Num.of(forks.get(at++).chosen);
  }

  @Override
  public boolean chance(Num p) {
    if (at == forks.size()) {
      Num share = p.clamp(Num.ZERO, Num.ONE);
      fork(share.top(), share.bottom().subtract(share.top()));
    }
    return forks.get(at++).chosen == 0;
  }

  @Override
  public int pick(Urn urn) {
    if (at == forks.size()) {
      fork(urn.wholeWeights());
    }
    return forks.get(at++).chosen;
  }

  private void fork(BigInteger... weights) {
    for (BigInteger weight : weights) {
      branches += weight.signum();
    }
    branches--;
    if (branches >= MAX_WAYS || at == MAX_DRAWS) {
      throw tooMany();
    }
    Fork fork = new Fork();
    fork.weights = weights;
    fork.total = Urn.sum(weights);
    fork.before = probability();
    fork.next();
    forks.add(fork);
  }
}
