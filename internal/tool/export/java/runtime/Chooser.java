package luck;

/** Makes a roll's draws. */
interface Chooser {
  /** Returns one of the whole numbers from 0 up to, not including, n. */
  Num below(Num n);

  /** Is true with probability p, which may be outside 0 to 1. */
  boolean chance(Num p);

  int pick(Urn urn);
}
