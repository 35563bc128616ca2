package luck;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import luck.Program.Rollable;
import luck.Program.Variable;

/** A game's calls on an actor, in the language's own values. */
final class Calls {
  private Calls() {}

  /** Returns a value for each parameter. */
  static Object[] fillArguments(Rollable rule, Object[] args) {
    if (args.length > rule.params.length) {
      throw LuckException.failure(
          "too many arguments for " + rule.kind + " " + rule.name + ": " + args.length + ", where it takes " + rule.params.length);
    }
    Object[] all = rule.params.length == 0 ? args : new Object[rule.params.length];
    for (int i = 0; i < all.length; i++) {
      all[i] = i < args.length ? rule.params[i].accept(args[i]) : rule.params[i].start;
      if (all[i] == null) {
        throw LuckException.failure("rule " + rule.name + " needs an argument for " + rule.params[i].name);
      }
    }
    return all;
  }

  static Object roll(Machine m, Rollable rule, Object[] args) {
    m.begin(rule.stream);
    Object result = m.run(rule.query, fillArguments(rule, args), rule);
    m.rolls[rule.stream]++;
    return result;
  }

  static void force(Machine m, Rollable rule, Object[] results) {
    List<Object> queue = new ArrayList<>();
    if (results.length > 0 && m.forced != null) {
      queue.addAll(Groups.get(m.forced, rule));
    }
    for (Object result : results) {
      Object fitted = rule.query.body.type.fit(result);
      if (fitted == null) {
        throw LuckException.failure("cannot force " + rule.name + " to give " + Spelling.brief(result));
      }
      queue.add(fitted);
    }
    m.force(rule, queue);
  }

  static Object get(Machine m, Variable variable) {
    if (variable.per != null) {
      return new Parts(null, Arrays.copyOfRange(m.cells, variable.index, variable.index + variable.rows.length));
    }
    return variable.rows == null ? m.totals[variable.index] : m.cells[variable.index];
  }

  /** A state for each row takes one value for them all, or a list with one for each. */
  static void set(Holder actor, Variable variable, Object value) {
    if (variable.rows == null) {
      actor.setBase(variable, variable.accept(value));
      return;
    }
    Object[] each = variable.per != null && Parts.isList(value) ? ((Parts) value).items : null;
    Object[] accepted = new Object[variable.rows.length];
    if (each != null && each.length != accepted.length) {
      throw LuckException.failure("state " + variable.name + " has " + accepted.length + " values, but this list has " + each.length);
    }
    for (int i = 0; i < accepted.length; i++) {
      accepted[i] = variable.rows[i].accept(each == null ? value : each[i]);
    }
    System.arraycopy(accepted, 0, actor.machine.cells, variable.index, accepted.length);
  }
}
