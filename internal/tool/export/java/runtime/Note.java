package luck;

/** Something in a save that did not carry over, because the pack has changed. */
public final class Note {
  private final String kind;
  private final String name;
  private final String message;

  Note(String kind, String name, String message) {
    this.kind = kind;
    this.name = name;
    this.message = message;
  }

  /** Returns "new", "clamped", "dropped" or "game". */
  public String kind() {
    return kind;
  }

  /** Returns the name as the save has it. */
  public String name() {
    return name;
  }

  public String message() {
    return message;
  }

  @Override
  public String toString() {
    return message;
  }
}
