package luck;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/** An exact fraction in lowest terms. It is kept in longs while both its parts fit in 62 bits. */
final class Num implements Comparable<Num> {
  static final int MAX_BITS = 65536;
  private static final Num[] COMMON = new Num[1024];

  static {
    for (int i = 0; i < COMMON.length; i++) {
      COMMON[i] = new Num(i, 1, null, null);
    }
  }

  static final Num ZERO = of(0);
  static final Num ONE = of(1);
  static final Num TEN = of(10);

  private final long n;
  /** It is 0 if the number is long. */
  private final long d;

  private final BigInteger longN;
  private final BigInteger longD;

  private Num(long n, long d, BigInteger longN, BigInteger longD) {
    this.n = n;
    this.d = d;
    this.longN = longN;
    this.longD = longD;
  }

  static Num of(long n) {
    if (n >= 0 && n < COMMON.length) {
      return COMMON[(int) n];
    }
    return n > -(1L << 62) && n < 1L << 62 ? new Num(n, 1, null, null) : of(BigInteger.valueOf(n));
  }

  static Num of(BigInteger n) {
    return reduced(n, BigInteger.ONE);
  }

  /** Takes a fraction in lowest terms. */
  static Num reduced(BigInteger n, BigInteger d) {
    boolean fits = n.abs().bitLength() <= 62 && d.bitLength() <= 62;
    return fits ? new Num(n.longValue(), d.longValue(), null, null) : new Num(0, 0, n, d);
  }

  /** Takes any fraction with d above 0. */
  static Num ratio(BigInteger n, BigInteger d) {
    BigInteger common = n.gcd(d);
    return reduced(n.divide(common), d.divide(common));
  }

  private static Num ratio(long n, long d) {
    long a = Math.abs(n);
    for (long b = d; b != 0; ) {
      long rest = a % b;
      a = b;
      b = rest;
    }
    return a == d ? of(n / a) : new Num(n / a, d / a, null, null);
  }

  static Num of(BigDecimal x) {
    BigInteger unit = BigInteger.TEN.pow(Math.abs(x.scale()));
    return x.scale() > 0 ? ratio(x.unscaledValue(), unit) : of(x.unscaledValue().multiply(unit));
  }

  /** Keeps 7 significant digits, which is all that a float holds, and every whole one. */
  static Num fromFloat(double f) {
    if (Double.isNaN(f) || Double.isInfinite(f)) {
      throw LuckException.failure(f + " is not a value");
    }
    if (f == (int) f) {
      return of((long) f);
    }
    BigDecimal exact = new BigDecimal(f);
    return of(Math.abs(f) >= 1e6 ? exact.setScale(0, RoundingMode.HALF_UP) : exact.round(MathContext.DECIMAL32));
  }

  static LuckException tooLarge(String place) {
    return LuckException.refusal("this number needs more than " + MAX_BITS + " bits", place);
  }

  BigInteger top() {
    return isLong() ? longN : BigInteger.valueOf(n);
  }

  BigInteger bottom() {
    return isLong() ? longD : BigInteger.valueOf(d);
  }

  boolean isLong() {
    return d == 0;
  }

  boolean isWhole() {
    return d == 1 || isLong() && longD.equals(BigInteger.ONE);
  }

  /** Returns a whole number from 0 to most, or -1 for any other. */
  long upTo(long most) {
    return d == 1 && n >= 0 && n <= most ? n : -1;
  }

  int sign() {
    return isLong() ? longN.signum() : Long.signum(n);
  }

  /** Returns the length of the longer part. */
  int bits() {
    return isLong() ? Math.max(longN.abs().bitLength(), longD.bitLength()) : 64 - Long.numberOfLeadingZeros(Math.abs(n) | d);
  }

  /** Reports whether a sum of two products of the parts of this and y is sure to fit. */
  private boolean isShortWith(Num y) {
    return !isLong() && !y.isLong() && bits() + y.bits() <= 61;
  }

  Num neg() {
    return isLong() ? new Num(0, 0, longN.negate(), longD) : new Num(-n, d, null, null);
  }

  Num abs() {
    return sign() < 0 ? neg() : this;
  }

  Num add(Num y) {
    if (d == 1 && y.d == 1) {
      return of(n + y.n);
    }
    if (isShortWith(y)) {
      return ratio(n * y.d + y.n * d, d * y.d);
    }
    // Only a factor that the denominators share can cancel.
    BigInteger shared = bottom().gcd(y.bottom());
    BigInteger sum = top().multiply(y.bottom().divide(shared)).add(y.top().multiply(bottom().divide(shared)));
    BigInteger common = sum.gcd(shared);
    return sum.signum() == 0 ? ZERO : reduced(sum.divide(common), bottom().divide(shared).multiply(y.bottom().divide(common)));
  }

  Num sub(Num y) {
    return d == 1 && y.d == 1 ? of(n - y.n) : add(y.neg());
  }

  Num mul(Num y) {
    if (isShortWith(y)) {
      return d == 1 && y.d == 1 ? of(n * y.n) : ratio(n * y.n, d * y.d);
    }
    BigInteger a = top().gcd(y.bottom());
    BigInteger b = y.top().gcd(bottom());
    return reduced(top().divide(a).multiply(y.top().divide(b)), bottom().divide(b).multiply(y.bottom().divide(a)));
  }

  /** It must not be 0. */
  Num invert() {
    return isLong() ? reduced(sign() < 0 ? longD.negate() : longD, longN.abs()) : new Num(sign() * d, Math.abs(n), null, null);
  }

  Num div(Num y) {
    return mul(y.invert());
  }

  @Override
  public int compareTo(Num y) {
    if (d == y.d && !isLong()) {
      return Long.compare(n, y.n);
    }
    return isShortWith(y) ? Long.compare(n * y.d, y.n * d) : top().multiply(y.bottom()).compareTo(y.top().multiply(bottom()));
  }

  boolean less(Num y) {
    return compareTo(y) < 0;
  }

  Num clamp(Num lo, Num hi) {
    if (less(lo)) {
      return lo;
    }
    return hi.less(this) ? hi : this;
  }

  Num floor() {
    if (isWhole()) {
      return this;
    }
    Num towardsZero = isLong() ? of(longN.divide(longD)) : of(n / d);
    return sign() < 0 ? towardsZero.sub(ONE) : towardsZero;
  }

  Num ceil() {
    return neg().floor().neg();
  }

  Num trunc() {
    return sign() < 0 ? ceil() : floor();
  }

  /** Halves go away from zero. */
  Num round() {
    return add(ratio(sign(), 2)).trunc();
  }

  Num roundTo(Num unit) {
    return div(unit).round().mul(unit);
  }

  /** Returns this to a whole power. It must not be 0 if that is negative. */
  Num powWhole(Num times, String place) {
    if (times.sign() <= 0) {
      return times.sign() == 0 ? ONE : invert().powWhole(times.neg(), place);
    }
    if (bits() == 1) {
      return times.top().testBit(0) ? this : abs();
    }
    long count = times.upTo(MAX_BITS);
    if (count < 0 || (bits() - 1) * count > MAX_BITS) {
      throw tooLarge(place);
    }
    return reduced(top().pow((int) count), bottom().pow((int) count));
  }

  /** Returns the nearest double, or an infinity. */
  double toDouble() {
    if (!isLong() && (Math.abs(n) | d) < 1L << 53) {
      return (double) n / d;
    }
    int shift = 66 - top().abs().bitLength() + bottom().bitLength();
    BigInteger[] parts = top().abs().shiftLeft(Math.max(0, shift)).divideAndRemainder(bottom().shiftLeft(Math.max(0, -shift)));
    // A last bit for the remainder keeps this from being rounded twice.
    return sign() * Math.scalb((parts[1].signum() == 0 ? parts[0] : parts[0].setBit(0)).doubleValue(), -shift);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Num && compareTo((Num) other) == 0;
  }

  @Override
  public int hashCode() {
    return isLong() ? longN.hashCode() ^ longD.hashCode() : (int) (n ^ n >>> 32) * 31 + (int) d;
  }

  /** Writes it in lowest terms: "25/69", "7". */
  @Override
  public String toString() {
    return isWhole() ? top().toString() : top() + "/" + bottom();
  }
}
