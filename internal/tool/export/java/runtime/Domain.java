package luck;

import java.util.Set;

/** The limits of a stat, a state or a parameter. What it lacks is null, and a step of 0 is none. */
final class Domain {
  Num lo;
  Num hi;
  Num step;
  Set<Object> items;
  Domain each;

  /** Takes a value of the right type. */
  boolean allows(Object value) {
    if (each != null) {
      for (Object item : ((Parts) value).items) {
        if (!each.allows(item)) {
          return false;
        }
      }
      return true;
    }
    if (items != null || lo == null) {
      return items == null || items.contains(value);
    }
    Num x = (Num) value;
    return !x.less(lo) && !hi.less(x) && isOnStep(x);
  }

  boolean isRange() {
    return lo != null && items == null;
  }

  boolean isOnStep(Num x) {
    return step.sign() == 0 || (step.upTo(1) == 1 ? x.sub(lo) : x.sub(lo).div(step)).isWhole();
  }
}
