package luck;

/** A row or a record that an export declares, and so can be passed to a call. */
public interface Input {
  /** Returns a row's key, or a map of a record's fields. */
  Object asInput();
}
