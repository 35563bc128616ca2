package luck;

/** What a node does, with its name in the data. */
enum Operator {
  CONSTANT("constant"),
  LOCAL("local"),
  STAT("stat"),
  STATE("state"),
  STATE_OF_ROW("state of a row"),
  RANK("rank"),
  NEGATION("negation"),
  NOT("not"),
  ADD("+"),
  SUB("-"),
  MUL("*"),
  DIV("/"),
  FLOOR_DIV("//"),
  MOD("mod"),
  POW("^"),
  EQUAL("=="),
  UNEQUAL("!="),
  LESS("<"),
  AT_MOST("<="),
  MORE(">"),
  AT_LEAST(">="),
  FLOOR("floor"),
  CEIL("ceil"),
  TRUNC("trunc"),
  ABS("abs"),
  ROUND("round"),
  CLAMP("clamp"),
  SQRT("sqrt"),
  LN("ln"),
  EXP("exp"),
  JOIN_TEXTS("+ of texts"),
  RECORD("record"),
  FIELD("field"),
  CELL("cell"),
  CONVERSION("conversion"),
  LIST("list"),
  RANGE("range"),
  JOIN_LISTS("+ of lists"),
  INDEX("index"),
  IN("in"),
  LEN("len"),
  LAST("last"),
  FIRST("first"),
  SUM("sum"),
  COUNT("count"),
  ANY("any"),
  ALL("all"),
  UNIQUE("unique"),
  FLATTEN("flatten"),
  MIN("min"),
  MAX("max"),
  MIN_BY("min by"),
  MAX_BY("max by"),
  SORT("sort"),
  SORT_BY("sort by"),
  LOWEST("lowest"),
  HIGHEST("highest"),
  LOWEST_BY("lowest by"),
  HIGHEST_BY("highest by"),
  DICE("dice"),
  BETWEEN("between"),
  CHANCE("chance"),
  PICK_ARM("pick of arms"),
  PICK("pick"),
  TAKE("take"),
  TAKE_DISTINCT("take distinct"),
  DRAW("draw from a bag"),
  CACHED("cached"),
  AND("and"),
  OR("or"),
  IF("if"),
  BLOCK("block"),
  LET("let"),
  SET("set"),
  SET_ROW("set of a row"),
  SET_ROWS("set of every row"),
  CALL("call"),
  REPEAT("of"),
  FOR("for"),
  UNTIL("until"),
  WHILE("while"),
  GIVEN("given");

  final String text;

  Operator(String text) {
    this.text = text;
  }

  static Operator named(String text) {
    for (Operator operator : values()) {
      if (operator.text.equals(text)) {
        return operator;
      }
    }
    throw LuckException.failure("this runtime has no operator " + text);
  }
}
