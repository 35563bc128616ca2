package luck;

/** A call that failed, and so changed nothing. */
public final class LuckException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Why it failed. */
  public enum Code {
    /** A mistake in a pack, a save or a call. */
    FAILED,
    /** Input past a stated limit. */
    LIMIT
  }

  private final Code code;
  private final String place;

  private LuckException(Code code, String message, String place) {
    super(place.isEmpty() ? message : place + ": " + message);
    this.code = code;
    this.place = place;
  }

  public Code code() {
    return code;
  }

  /** Returns where in the pack, as FILE:LINE:COLUMN, or "". */
  public String place() {
    return place;
  }

  static LuckException failure(String message) {
    return failure(message, "");
  }

  static LuckException failure(String message, String place) {
    return new LuckException(Code.FAILED, message, place);
  }

  static LuckException refusal(String message, String place) {
    return new LuckException(Code.LIMIT, message, place);
  }
}
