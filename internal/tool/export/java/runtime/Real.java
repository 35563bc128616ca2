package luck;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * Gives the true value of a function, rounded to 9 significant digits. Doubles answer when their error cannot reach a
 * rounding boundary, and otherwise ever longer decimals do.
 */
final class Real {
  private static final MathContext SIGNIFICANT = new MathContext(9, RoundingMode.HALF_UP);
  private static final double FLOAT_ERROR = 1e-14;
  private static final BigDecimal TWO = BigDecimal.valueOf(2);

  private Real() {}

  /** A function's value, to any number of digits. */
  private abstract static class Slow {
    abstract BigDecimal compute(MathContext digits);

    boolean isExactly(Num half) {
      return false;
    }

    /** Computes with more and more digits, until both ends of the error round alike. */
    final Num settle(String place) {
      final int guard = 20;
      for (int digits = 20; digits <= 640; digits *= 2) {
        BigDecimal near = compute(new MathContext(digits + guard));
        BigDecimal low = near.subtract(near.scaleByPowerOfTen(-digits)).round(SIGNIFICANT);
        BigDecimal high = near.add(near.scaleByPowerOfTen(-digits)).round(SIGNIFICANT);
        if (low.compareTo(high) == 0 || isExactly(Num.of(low.add(high).divide(TWO)))) {
          return Num.of(high);
        }
      }
      throw LuckException.refusal("this result is too near a half to round to 9 digits", place);
    }
  }

  /** Returns null if an error of that relative size could matter. */
  private static Num roundFloat(double f, double error) {
    if (!(Math.abs(f) > 1e-280 && Math.abs(f) < 1e280)) {
      return null;
    }
    BigDecimal low = new BigDecimal(f * (1 - error), SIGNIFICANT);
    return low.compareTo(new BigDecimal(f * (1 + error), SIGNIFICANT)) == 0 ? Num.of(low) : null;
  }

  /** Returns NaN if a double would lose precision. */
  private static double normalFloat(Num x) {
    double f = x.toDouble();
    return Math.abs(f) > 1e-290 && Math.abs(f) < 1e290 ? f : Double.NaN;
  }

  private static double floatLn(Num x) {
    double f = normalFloat(x);
    return f > 0.5 && f < 2 ? Math.log1p(normalFloat(x.sub(Num.ONE))) : Math.log(f);
  }

  private static BigDecimal divide(BigInteger n, BigInteger d, MathContext digits) {
    return new BigDecimal(n).divide(new BigDecimal(d), digits);
  }

  private static boolean isNegligible(BigDecimal term, BigDecimal sum, MathContext digits) {
    return term.abs().compareTo(sum.abs().scaleByPowerOfTen(-digits.getPrecision())) <= 0;
  }

  /** Returns ln(n/d), for a fraction near 1. */
  private static BigDecimal lnSeries(BigInteger n, BigInteger d, MathContext digits) {
    BigDecimal z = divide(n.subtract(d), n.add(d), digits);
    BigDecimal square = z.multiply(z, digits);
    BigDecimal sum = BigDecimal.ZERO;
    for (int k = 1; !isNegligible(z, sum, digits); k += 2) {
      sum = sum.add(z.divide(BigDecimal.valueOf(k), digits), digits);
      z = z.multiply(square, digits);
    }
    return sum.multiply(TWO);
  }

  private static BigDecimal ln2(MathContext digits) {
    return lnSeries(BigInteger.valueOf(2), BigInteger.ONE, digits);
  }

  private static BigDecimal longLn(Num x, MathContext digits) {
    double f = x.toDouble();
    int twos = f > 0.5 && f < 2 ? 0 : x.top().bitLength() - x.bottom().bitLength();
    BigDecimal rest = lnSeries(x.top().shiftLeft(Math.max(0, -twos)), x.bottom().shiftLeft(Math.max(0, twos)), digits);
    return twos == 0 ? rest : rest.add(ln2(digits).multiply(BigDecimal.valueOf(twos)), digits);
  }

  private static BigDecimal longExp(BigDecimal x, MathContext digits, String place) {
    double twos = x.doubleValue() / Math.log(2);
    if (Math.abs(twos) >= Num.MAX_BITS) {
      throw Num.tooLarge(place);
    }
    BigDecimal rest = x.subtract(ln2(digits).multiply(BigDecimal.valueOf((int) twos)), digits);
    BigDecimal sum = BigDecimal.ZERO;
    BigDecimal term = BigDecimal.ONE;
    for (int k = 1; !isNegligible(term, sum, digits); k++) {
      sum = sum.add(term, digits);
      term = term.multiply(rest).divide(BigDecimal.valueOf(k), digits);
    }
    return sum.multiply(TWO.pow((int) twos, digits), digits);
  }

  /** It must not be negative. */
  static Num sqrt(Num x) {
    Num quick = roundFloat(Math.sqrt(normalFloat(x)), FLOAT_ERROR);
    if (quick != null || x.sign() == 0) {
      return x.sign() == 0 ? x : quick;
    }
    // A root cut short after its tenth digit rounds as the true one does.
    int shift = 12 - (int) ((x.top().bitLength() - x.bottom().bitLength()) * Math.log10(2) / 2);
    BigInteger scaled = x.mul(Num.of(BigDecimal.ONE.scaleByPowerOfTen(2 * shift))).floor().top();
    BigInteger root = BigInteger.valueOf((long) Math.sqrt(scaled.doubleValue()) + 2);
    while (root.multiply(root).compareTo(scaled) > 0) {
      root = root.subtract(BigInteger.ONE);
    }
    return Num.of(new BigDecimal(root, shift, SIGNIFICANT));
  }

  /** It must be above 0. */
  static Num ln(final Num x, String place) {
    Num quick = x.equals(Num.ONE) ? Num.ZERO : roundFloat(floatLn(x), FLOAT_ERROR);
    if (quick != null) {
      return quick;
    }
    // ln(1 + y) is a shade below a tiny y, which no number of digits would show if y is a half.
    Num y = x.sub(Num.ONE);
    BigDecimal ten = divide(y.top(), y.bottom(), new MathContext(10));
    if (Math.abs(ten.doubleValue()) < 1e-18 && Num.of(ten).equals(y)) {
      return Num.of(ten.subtract(ten.abs().scaleByPowerOfTen(-18)).round(SIGNIFICANT));
    }
    return new Slow() {
      @Override
      BigDecimal compute(MathContext digits) {
        return longLn(x, digits);
      }
    }.settle(place);
  }

  static Num exp(final Num x, final String place) {
    double f = x.toDouble();
    Num quick = roundFloat(Math.exp(f), FLOAT_ERROR * (1 + Math.abs(f)));
    if (quick != null) {
      return quick;
    }
    return new Slow() {
      @Override
      BigDecimal compute(MathContext digits) {
        return longExp(divide(x.top(), x.bottom(), digits), digits, place);
      }
    }.settle(place);
  }

  /** Takes a power that is not whole, of a number that is not negative. */
  static Num pow(final Num x, final Num y, final String place) {
    double log = floatLn(x) * normalFloat(y);
    Num quick = x.bits() == 1 ? x : roundFloat(Math.exp(log), FLOAT_ERROR * (1 + Math.abs(log)));
    if (quick != null) {
      return quick;
    }
    return new Slow() {
      @Override
      BigDecimal compute(MathContext digits) {
        return longExp(longLn(x, digits).multiply(divide(y.top(), y.bottom(), digits), digits), digits, place);
      }

      @Override
      boolean isExactly(Num half) {
        return isPower(half, y.sign() < 0 ? x.invert() : x, y.abs());
      }
    }.settle(place);
  }

  /** Reports whether x ^ y is exactly a number, if that can be found out quickly. */
  private static boolean isPower(Num result, Num x, Num y) {
    if (Math.max(y.top().doubleValue() * x.bits(), y.bottom().doubleValue() * result.bits()) > 16 * Num.MAX_BITS) {
      return false;
    }
    int times = y.top().intValue();
    int degree = y.bottom().intValue();
    return result.top().pow(degree).equals(x.top().pow(times)) && result.bottom().pow(degree).equals(x.bottom().pow(times));
  }
}
