package luck;

import static luck.Spelling.brief;

/** Reading, arithmetic, comparisons, texts and records. */
final class Operators {
  private Operators() {}

  static final class Constant extends Node {
    Object value;

    @Override
    Object run(Machine m) {
      return value;
    }
  }

  static final class Local extends Node {
    @Override
    Object run(Machine m) {
      return m.stack[m.frame + slot];
    }
  }

  static final class Variable extends Node {
    @Override
    Object run(Machine m) {
      return operator == Operator.STAT ? m.totals[target] : m.cells[target];
    }
  }

  static final class Arithmetic extends Node {
    @Override
    Object run(Machine m) {
      Num x = number(0, m);
      Num y = number(1, m);
      return m.number(operator == Operator.ADD ? x.add(y) : apply(x, y, m), this);
    }

    private Num apply(Num x, Num y, Machine m) {
      if (operator == Operator.SUB || operator == Operator.MUL) {
        return operator == Operator.SUB ? x.sub(y) : x.mul(y);
      }
      if (operator == Operator.POW) {
        return power(x, y, m);
      }
      if (y.sign() == 0) {
        throw failure("division by zero: " + brief(x) + " is divided by 0");
      }
      Num quotient = operator == Operator.DIV ? x.div(y) : x.div(y).floor();
      return operator == Operator.MOD ? x.sub(quotient.mul(y)) : quotient;
    }

    private Num power(Num x, Num y, Machine m) {
      if (x.sign() == 0 && y.sign() < 0) {
        throw failure("0 to the negative power " + brief(y) + " is a division by zero");
      }
      if (y.isWhole()) {
        return x.powWhole(y, place);
      }
      if (x.sign() < 0) {
        throw failure("the negative number " + brief(x) + " to the fractional power " + brief(y));
      }
      m.spend(100, this);
      return Real.pow(x, y, place);
    }
  }

  static final class Function extends Node {
    @Override
    Object run(Machine m) {
      Num x = number(0, m);
      switch (operator) {
        case NEGATION:
          return x.neg();
        case FLOOR:
          return x.floor();
        case CEIL:
          return x.ceil();
        case TRUNC:
          return x.trunc();
        case ABS:
          return x.abs();
        case ROUND:
          return operands.length == 1 ? x.round() : m.number(x.roundTo(unit(number(1, m), m)), this);
        case CLAMP:
          return clamp(x, number(1, m), number(2, m));
        default:
          m.spend(100, this);
          return m.number(irrational(x), this);
      }
    }

    private Num unit(Num digits, Machine m) {
      if (!digits.isWhole()) {
        throw operands[1].failure("round needs a whole number of digits, but this is " + brief(digits));
      }
      return m.number(Num.TEN.powWhole(digits.neg(), place), this);
    }

    private Num clamp(Num x, Num lo, Num hi) {
      if (hi.less(lo)) {
        throw failure("clamp has its low end " + brief(lo) + " above its high end " + brief(hi));
      }
      return x.clamp(lo, hi);
    }

    private Num irrational(Num x) {
      if (operator == Operator.EXP) {
        return Real.exp(x, place);
      }
      if (x.sign() < 0 || x.sign() == 0 && operator == Operator.LN) {
        throw failure("there is no " + operator.text + " of " + brief(x));
      }
      return operator == Operator.LN ? Real.ln(x, place) : Real.sqrt(x);
    }
  }

  static final class Comparison extends Node {
    @Override
    Object run(Machine m) {
      Object x = operands[0].run(m);
      Object y = operands[1].run(m);
      switch (operator) {
        case LESS:
          return Values.order(x, y) < 0;
        case AT_MOST:
          return Values.order(x, y) <= 0;
        case MORE:
          return Values.order(x, y) > 0;
        case AT_LEAST:
          return Values.order(x, y) >= 0;
        default:
          m.spend(x instanceof Parts ? ((Parts) x).size : 0, this);
          return x.equals(y) == (operator == Operator.EQUAL);
      }
    }
  }

  /** The operators on what is neither a number nor a list. */
  static final class Access extends Node {
    @Override
    Object run(Machine m) {
      Object x = operands[0].run(m);
      switch (operator) {
        case NOT:
          return !(Boolean) x;
        case FIELD:
          return ((Parts) x).items[slot];
        case CELL:
          return ((Row) x).cell(slot);
        case STATE_OF_ROW:
          return m.cells[target + ((Row) x).index];
        case RANK:
          return rank(x, m);
        case JOIN_TEXTS:
          return checked((String) x + operands[1].run(m), m);
        default:
          return convert(x, m);
      }
    }

    private Object rank(Object key, Machine m) {
      Program.Declaration source = m.program.byName.get(Values.key(key));
      if (!(source instanceof Program.Source)) {
        throw failure("there is no source called " + brief(key));
      }
      return m.totals[m.program.stats.size() + ((Program.Source) source).index];
    }

    private String checked(String text, Machine m) {
      m.spend(text.length() / 8, this);
      if (3 * text.length() > Values.MAX_TEXT_BYTES && Values.byteLength(text) > Values.MAX_TEXT_BYTES) {
        throw LuckException.refusal("this text would be longer than " + Values.MAX_TEXT_BYTES + " bytes", place);
      }
      return text;
    }

    private Object convert(Object x, Machine m) {
      m.spend(2L * Values.size(x), this);
      Object fitted = type.fit(x);
      if (fitted == null) {
        throw failure("the table has no row for " + brief(x));
      }
      return fitted;
    }
  }
}
