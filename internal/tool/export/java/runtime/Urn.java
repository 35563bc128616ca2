package luck;

import java.math.BigInteger;

/**
 * The items and weights of a pick. The weights are kept as doubles in a tree of sums, so that a draw or a removal is
 * quick, and exactly for the rare draw that doubles cannot settle.
 */
final class Urn {
  /** It is null for arms. */
  final Object[] items;
  /** How many weights are above 0. */
  int left;

  private final Num[] weights;
  private final boolean hasFallback;
  private final int leaves;
  private final double[] sums;

  /** With a fallback the weights are probabilities, and the index after the last has the rest. */
  Urn(Object[] items, Num[] weights, boolean hasFallback) {
    this.items = items;
    this.weights = weights;
    this.hasFallback = hasFallback;
    leaves = 2 * Integer.highestOneBit(Math.max(1, weights.length - 1));
    sums = new double[2 * leaves];
    for (int i = 0; i < weights.length; i++) {
      sums[leaves + i] = weights[i].toDouble();
      left += weights[i].sign();
    }
    for (int i = leaves - 1; i > 0; i--) {
      sums[i] = sums[2 * i] + sums[2 * i + 1];
    }
  }

  Urn copy() {
    return new Urn(items, weights.clone(), hasFallback);
  }

  void remove(int index) {
    left -= weights[index].sign();
    weights[index] = Num.ZERO;
    sums[leaves + index] = 0;
    for (int i = (leaves + index) / 2; i > 0; i /= 2) {
      sums[i] = sums[2 * i] + sums[2 * i + 1];
    }
  }

  /** Reports whether probabilities add up to more than 1. */
  boolean isOverfull() {
    return Math.abs(sums[1] - 1) > 1e-9 ? sums[1] > 1 : wholeWeights()[weights.length].signum() < 0;
  }

  /** Returns the item at a share of the total, or -1 if another lies within the margin of that. */
  int findNear(double share, double margin) {
    double total = hasFallback ? 1 : sums[1];
    if (!(total > 1e-200 && total < 1e200)) {
      return -1;
    }
    double slack = margin * total;
    double rest = share * total;
    if (hasFallback && rest > sums[1] + slack) {
      return weights.length;
    }
    int at = 1;
    while (at < leaves) {
      at *= 2;
      if (rest >= sums[at]) {
        rest -= sums[at++];
      }
    }
    return rest > slack && rest + slack < sums[at] ? at - leaves : -1;
  }

  /** Returns whole numbers in the same proportions, with that of any fallback last. */
  BigInteger[] wholeWeights() {
    BigInteger unit = BigInteger.ONE;
    for (Num weight : weights) {
      unit = unit.divide(unit.gcd(weight.bottom())).multiply(weight.bottom());
    }
    BigInteger[] whole = new BigInteger[weights.length + 1];
    for (int i = 0; i < weights.length; i++) {
      whole[i] = weights[i].top().multiply(unit.divide(weights[i].bottom()));
    }
    whole[weights.length] = BigInteger.ZERO;
    if (hasFallback) {
      whole[weights.length] = unit.subtract(sum(whole));
    }
    return whole;
  }

  static BigInteger sum(BigInteger[] weights) {
    BigInteger total = BigInteger.ZERO;
    for (BigInteger weight : weights) {
      total = total.add(weight);
    }
    return total;
  }
}
