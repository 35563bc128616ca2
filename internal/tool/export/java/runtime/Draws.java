package luck;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;

/**
 * Which results a seed gives. A draw is a real number U from 0 up to 1. Its first 32 bits nearly always settle the
 * result, and the rest make it exact.
 */
final class Draws implements Chooser {
  private static final long ROLL_STEP = 0x9e3779b97f4a7c15L;
  private static final long DRAW_STEP = 0xd1b54a32d192ed03L;
  private static final long DIGIT_STEP = 0x8cb92ba72f3d8dd7L;
  private static final double RANGE = 0x1p32;

  private long latest;

  static long mix(long start) {
    long z = (start ^ start >>> 30) * 0xbf58476d1ce4e5b9L;
    z = (z ^ z >>> 27) * 0x94d049bb133111ebL;
    return z ^ z >>> 31;
  }

  /** Returns a seed's part of where its streams start. */
  static long key(long seed) {
    return mix(seed + ROLL_STEP);
  }

  /** Returns a stream's part of where it starts. */
  static long hash(String stream) {
    long hash = 0;
    for (byte each : stream.getBytes(StandardCharsets.UTF_8)) {
      hash = mix(hash + ROLL_STEP + (each & 0xff));
    }
    return hash;
  }

  static BigInteger unsigned(long word) {
    BigInteger low = BigInteger.valueOf(word & Long.MAX_VALUE);
    return word < 0 ? low.setBit(63) : low;
  }

  void begin(long streamStart, long rollsMade) {
    latest = streamStart + rollsMade * ROLL_STEP - DRAW_STEP;
  }

  @Override
  public Num below(Num n) {
    long word = next();
    long size = n.upTo(Integer.MAX_VALUE);
    if (size > 0 && word * size >>> 32 == word * size + size - 1 >>> 32) {
      return Num.of(word * size >>> 32);
    }
    return Num.of(scale(n.top()));
  }

  @Override
  public boolean chance(Num p) {
    double excess = p.toDouble() * RANGE - next();
    return excess > 2 || excess > -1 && scale(p.bottom()).compareTo(p.top()) < 0;
  }

  @Override
  public int pick(Urn urn) {
    int chosen = urn.findNear(next() / RANGE, 2 / RANGE);
    if (chosen >= 0) {
      return chosen;
    }
    BigInteger[] weights = urn.wholeWeights();
    BigInteger position = scale(Urn.sum(weights));
    for (chosen = 0; position.compareTo(weights[chosen]) >= 0; chosen++) {
      position = position.subtract(weights[chosen]);
    }
    return chosen;
  }

  /** Takes a draw, and returns its first 32 bits. */
  private long next() {
    latest += DRAW_STEP;
    return mix(latest) >>> 32;
  }

  /** Returns floor(U * n) for the latest draw, reading digits until the rest cannot change it. */
  private BigInteger scale(BigInteger n) {
    BigInteger digits = BigInteger.ZERO;
    for (int count = 1; ; count++) {
      digits = digits.shiftLeft(64).or(unsigned(mix(latest + (count - 1) * DIGIT_STEP)));
      if (64 * count >= n.bitLength()) {
        BigInteger low = digits.multiply(n);
        if (low.shiftRight(64 * count).equals(low.add(n).subtract(BigInteger.ONE).shiftRight(64 * count))) {
          return low.shiftRight(64 * count);
        }
      }
    }
  }
}
