import { bottom, gcd, type Num, toFloat, top } from "./number.js";

/**
 * The weights of a pick. They are kept as floats in a tree of sums, so that a draw
 * or a removal is quick, and exactly for the rare draw that floats cannot settle.
 */
export class Urn {
  /** How many weights are above 0. */
  left = 0;
  private readonly leaves: number;
  private readonly sums: number[];
  private readonly weights: Num[];
  private readonly hasFallback: boolean;

  /** With a fallback the weights are probabilities, and the index after the last has the rest. */
  constructor(weights: Num[], hasFallback: boolean) {
    this.weights = weights;
    this.hasFallback = hasFallback;
    this.leaves = 1 << (32 - Math.clz32(Math.max(1, weights.length - 1)));
    this.sums = new Array<number>(2 * this.leaves).fill(0);
    weights.forEach((weight, i) => {
      this.sums[this.leaves + i] = toFloat(weight);
      if (weight !== 0) this.left++;
    });
    for (let i = this.leaves - 1; i > 0; i--) this.sums[i] = this.sums[2 * i] + this.sums[2 * i + 1];
  }

  copy(): Urn {
    return new Urn(this.weights.slice(), this.hasFallback);
  }

  remove(index: number): void {
    if (this.weights[index] !== 0) this.left--;
    this.weights[index] = 0;
    this.sums[this.leaves + index] = 0;
    for (let i = (this.leaves + index) >> 1; i > 0; i >>= 1) this.sums[i] = this.sums[2 * i] + this.sums[2 * i + 1];
  }

  /** Reports whether probabilities add up to more than 1. */
  isOverfull(): boolean {
    if (Math.abs(this.sums[1] - 1) > 1e-9) return this.sums[1] > 1;
    return this.wholeWeights()[this.weights.length] < 0n;
  }

  /** Returns the item at a share of the total, or -1 if another lies within the margin of that. */
  findNear(share: number, margin: number): number {
    const sums = this.sums;
    const total = this.hasFallback ? 1 : sums[1];
    if (!(total > 1e-200 && total < 1e200)) return -1;
    const slack = margin * total;
    let rest = share * total;
    if (this.hasFallback && rest > sums[1] + slack) return this.weights.length;
    let at = 1;
    while (at < this.leaves) {
      at *= 2;
      if (rest >= sums[at]) rest -= sums[at++];
    }
    return rest > slack && rest + slack < sums[at] ? at - this.leaves : -1;
  }

  /** Returns the item at a position that is drawn from 0 up to the total of the wholeWeights. */
  find(draw: (total: bigint) => bigint): number {
    const weights = this.wholeWeights();
    let position = draw(weights.reduce((sum, weight) => sum + weight));
    let index = 0;
    while (position >= weights[index]) position -= weights[index++];
    return index;
  }

  /** Returns whole numbers in the same proportions, with that of any fallback last. */
  wholeWeights(): bigint[] {
    const unit = this.weights.reduce<bigint>((unit, weight) => (unit / gcd(unit, bottom(weight))) * bottom(weight), 1n);
    const weights = this.weights.map((weight) => top(weight) * (unit / bottom(weight)));
    if (this.hasFallback) weights.push(weights.reduce((rest, weight) => rest - weight, unit));
    return weights;
  }
}
