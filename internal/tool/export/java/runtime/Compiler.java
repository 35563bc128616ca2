package luck;

/** Gives each operator its class of node. Those that most rolls meet have one of their own, for speed. */
final class Compiler {
  private Compiler() {}

  static Node nodeFor(Operator operator) {
    switch (operator) {
      case CONSTANT:
        return new Operators.Constant();
      case LOCAL:
        return new Operators.Local();
      case STAT:
      case STATE:
        return new Operators.Variable();
      case ADD:
      case SUB:
      case MUL:
      case DIV:
      case FLOOR_DIV:
      case MOD:
      case POW:
        return new Operators.Arithmetic();
      case NEGATION:
      case FLOOR:
      case CEIL:
      case TRUNC:
      case ABS:
      case ROUND:
      case CLAMP:
      case SQRT:
      case LN:
      case EXP:
        return new Operators.Function();
      case EQUAL:
      case UNEQUAL:
      case LESS:
      case AT_MOST:
      case MORE:
      case AT_LEAST:
        return new Operators.Comparison();
      case NOT:
      case STATE_OF_ROW:
      case RANK:
      case JOIN_TEXTS:
      case FIELD:
      case CELL:
      case CONVERSION:
        return new Operators.Access();
      case RECORD:
      case LIST:
        return new Lists.Literal();
      case RANGE:
        return new Lists.Range();
      case JOIN_LISTS:
      case INDEX:
      case IN:
      case FIRST:
        return new Lists.Binary();
      case LEN:
      case LAST:
      case SUM:
      case COUNT:
      case ANY:
      case ALL:
      case UNIQUE:
      case FLATTEN:
        return new Lists.Summary();
      case MIN:
      case SORT:
      case LOWEST:
        return new Lists.Ordering(false, false);
      case MAX:
      case HIGHEST:
        return new Lists.Ordering(false, true);
      case MIN_BY:
      case SORT_BY:
      case LOWEST_BY:
        return new Lists.Ordering(true, false);
      case MAX_BY:
      case HIGHEST_BY:
        return new Lists.Ordering(true, true);
      case DICE:
        return new RandomForms.Dice();
      case BETWEEN:
        return new RandomForms.Between();
      case CHANCE:
        return new RandomForms.Chance();
      case PICK_ARM:
      case PICK:
        return new RandomForms.Pick();
      case TAKE:
      case TAKE_DISTINCT:
        return new RandomForms.Take();
      case DRAW:
        return new RandomForms.Draw();
      case CACHED:
        return new Control.Cached();
      case AND:
      case OR:
      case IF:
        return new Control.Branch();
      case BLOCK:
        return new Control.Block();
      case LET:
        return new Control.Let();
      case SET:
      case SET_ROW:
      case SET_ROWS:
        return new Control.Assignment();
      case CALL:
        return new Control.Call();
      case REPEAT:
        return new Control.Repeat();
      case FOR:
        return new Control.Comprehension();
      case UNTIL:
      case WHILE:
        return new Control.Loop();
      case GIVEN:
        return new Control.Given();
      default:
        throw LuckException.failure("this runtime has no operator " + operator.text);
    }
  }
}
