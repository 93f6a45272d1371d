/** Seeded chance, apart from the cart's own. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = (seed % 2 ** 32) ^ Math.floor(seed / 2 ** 32);
  }

  /** From 0 up to 1: a Weyl sequence, scrambled. */
  fraction(): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  chance(share: number): boolean {
    return this.fraction() < share;
  }

  /** A whole number for which each order of size is as likely as the next. */
  scaled(least: number, most: number): number {
    return Math.floor(least * ((most + 1) / least) ** this.fraction());
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  /** An index, in proportion to the weights. */
  weighted(weights: readonly number[]): number {
    let rest = this.fraction() * weights.reduce((sum, weight) => sum + weight, 0);
    const index = weights.findIndex((weight) => {
      rest -= weight;
      return rest < 0;
    });
    return Math.max(index, 0);
  }
}
