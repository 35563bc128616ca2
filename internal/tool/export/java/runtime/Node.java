package luck;

/** A checked expression. Its operands have the types that its operator wants. */
abstract class Node {
  Operator operator;
  String place;
  Type type;
  int slot;
  int target;
  Node[] operands;
  /** How many nodes it is made of. */
  int size = 1;
  /** Its index among an actor's memos, if it has one. */
  int memo;

  abstract Object run(Machine m);

  final Num number(int operand, Machine m) {
    return (Num) operands[operand].run(m);
  }

  final boolean test(int operand, Machine m) {
    return (Boolean) operands[operand].run(m);
  }

  final Parts parts(int operand, Machine m) {
    return (Parts) operands[operand].run(m);
  }

  final LuckException failure(String message) {
    return LuckException.failure(message, place);
  }

  /** Judges a count that this node gave, and returns it or the most there are. */
  final int atMost(Num count, int most) {
    if (!count.isWhole() || count.sign() < 0) {
      throw failure("a count must be a whole number, 0 or more, but this is " + Spelling.brief(count));
    }
    long small = count.upTo(most);
    return small < 0 ? most : (int) small;
  }
}
