package luck;

/** What one trigger of one copy of a source has started. */
public final class Buff {
  private final String source;
  private final int copy;
  private final String event;
  private final int trigger;
  private final int stacks;
  private final long left;

  Buff(Held held, int index) {
    source = held.source.name;
    copy = held.copy;
    event = held.memories[index].trigger.event.name;
    trigger = index + 1;
    stacks = held.memories[index].stacks.length;
    left = held.memories[index].left();
  }

  public String source() {
    return source;
  }

  public int copy() {
    return copy;
  }

  public String event() {
    return event;
  }

  /** Returns the trigger's place among those of its source, from 1. */
  public int trigger() {
    return trigger;
  }

  public int stacks() {
    return stacks;
  }

  /** Returns the seconds until the last stack runs out, or 0 if it is endless. */
  public double left() {
    return endless() ? 0 : left / 1e9;
  }

  /** Reports whether it lasts until an event, or as long as its source. */
  public boolean endless() {
    return left == Held.NO_TIMER;
  }
}
