/** A call that failed, and so changed nothing. */
export class LuckError extends Error {
  override name = "LuckError";
  readonly code: "failed" | "limit";
  readonly place: string;

  /**
   * @param code "failed" for a mistake in a pack, a save or a call; "limit" for input past a stated limit.
   * @param place Where in the pack, as FILE:LINE:COLUMN, or "".
   */
  constructor(code: "failed" | "limit", message: string, place = "") {
    super(place ? `${place}: ${message}` : message);
    this.code = code;
    this.place = place;
  }
}

export function fail(message: string, place = ""): never {
  throw new LuckError("failed", message, place);
}

export function refuse(message: string, place = ""): never {
  throw new LuckError("limit", message, place);
}

/** Returns what a call gives, or the LuckError that it throws. */
export function attempt<T>(call: () => T): T | LuckError {
  try {
    return call();
  } catch (error) {
    if (error instanceof LuckError) return error;
    throw error;
  }
}
