/** What a rule gives. A number is the nearest there is, and a table's row is its key. */
export type Value = number | boolean | string | Value[] | { [field: string]: Value };

/**
 * What a game passes. A number keeps 7 significant digits and all whole ones;
 * a bigint and an {@link Exact} are not rounded.
 */
export type Input = number | bigint | boolean | string | Exact | readonly Input[] | { readonly [field: string]: Input };

/** A number without rounding, written as "1/3" or "12.5%". */
export class Exact {
  constructor(readonly text: string) {}
}

/** A whole number from 0 to 2^64 - 1; a negative one counts back from 2^64. Beyond 2^53 it must be a bigint. */
export type Seed = number | bigint;

/** What one trigger of one copy of a source has started. */
export interface Buff {
  source: string;
  copy: number;
  event: string;
  /** The trigger's place among those of its source, from 1. */
  trigger: number;
  stacks: number;
  /** Seconds until the last stack runs out; 0 if it is endless. */
  left: number;
  /** It lasts until an event, or as long as its source. */
  endless: boolean;
}

/** Something in a save that did not carry over, because the pack has changed. */
export interface Note {
  kind: "new" | "clamped" | "dropped" | "game";
  name: string;
  message: string;
}

/** One possible result. */
export interface Outcome<T = Value> {
  value: T;
  p: number;
  /** The probability in lowest terms, such as "25/69". */
  exact: string;
}

/** The distribution of an expression. What does not apply is null. */
export interface Odds<T = Value> {
  /** Least first. Empty for a wait with no upper bound. */
  outcomes: Outcome<T>[];
  /** The probability of true, for a bool. */
  chance: number | null;
  mean: number | null;
  sd: number | null;
  min: number | null;
  max: number | null;
  /** The least value whose cumulative probability reaches each percentage. */
  quantiles: { 50?: number; 90?: number; 95?: number; 99?: number };
  /** The probability that a wait does not end. */
  never: number | null;
}

/** How to sample. */
export interface Sampling {
  /** The size of a sample. By default it follows from counted work. */
  runs?: number;
  /** Chooses the sample; the actor's own seed plays no part. */
  seed?: Seed;
}

/** A result that may be estimated. */
export interface EstimatedOutcome<T = Value> extends Omit<Outcome<T>, "exact"> {
  exact: string | null;
  /** The 95% interval of a sampled p. */
  low: number | null;
  high: number | null;
}

/** Odds that may be estimated, and how far they can be trusted. */
export interface Estimate<T = Value> extends Omit<Odds<T>, "outcomes"> {
  /** "near" is worked out under a proven bound. */
  kind: "exact" | "near" | "sampled";
  /** A sample has only those that it saw. */
  outcomes: EstimatedOutcome<T>[];
  /** The size of a sample, or else 0. */
  runs: number;
  /** The runs that were still in a loop when their work was spent. */
  unended: number;
  /** The 95% interval of a sampled chance or mean. */
  low: number | null;
  high: number | null;
  /** A rare, large outcome that was not seen, and that this interval leaves out. */
  missed: number | null;
  /** One of a few extreme outcomes on which the spread rests, so that the mean may be far off. */
  outlier: number | null;
}

/** A call that failed, and so changed nothing. */
export class LuckError extends Error {
  override name = "LuckError";

  /**
   * @param code "failed" for a mistake in a pack, a save or a call; "limit" for input
   * past a stated limit; "bad-handle" after dispose; "internal" for a fault in luck itself.
   */
  constructor(readonly code: "failed" | "limit" | "bad-handle" | "internal", message: string, options?: { cause?: unknown }) {
    super(message, options);
  }
}
