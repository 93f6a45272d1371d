/** A rule of this weight or more is in every program. */
const CORE_WEIGHT = 8;

/** Seeded choices (mulberry32). */
export class Random {
  private readonly biases = new Map<string, number>();

  constructor(private state: number) {}

  /** In 0 up to 1. */
  fraction(): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  between(low: number, high: number): number {
    return low + Math.floor(this.fraction() * (high - low + 1));
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.between(0, items.length - 1)];
  }

  some<T>(items: readonly T[]): T | undefined {
    return items.length === 0 ? undefined : this.pick(items);
  }

  list<T>(low: number, high: number, make: (index: number) => T): T[] {
    return Array.from({ length: this.between(low, high) }, (_, index) => make(index));
  }

  /**
   * Each program leaves some features out and favours others. If every program had them all, one dynamic
   * use would reach nearly every value, and the code for known types would go untested.
   */
  bias(feature: string): number {
    const bias = this.biases.get(feature) ?? this.pick([0, 0, 1, 1, 1, 3]);
    this.biases.set(feature, bias);
    return bias;
  }

  /** Whether to use a feature this time. */
  uses(feature: string, probability: number): boolean {
    return this.chance(probability * this.bias(feature));
  }

  /** Tries rules, drawn by weight and bias, until one applies. */
  apply<Arguments extends unknown[], Result>(rules: Rules<Arguments, Result>, ...args: Arguments): Result | undefined {
    const open = Object.entries(rules).map(([name, [weight, rule]]) => ({
      weight: weight * (weight >= CORE_WEIGHT ? 1 : this.bias(name)),
      rule,
    }));
    for (let total = open.reduce((sum, { weight }) => sum + weight, 0); total > 0; ) {
      let ticket = this.between(1, total);
      let index = 0;
      for (; ticket > open[index].weight; index++) ticket -= open[index].weight;
      const result = open[index].rule(...args);
      if (result !== undefined) return result;
      total -= open.splice(index, 1)[0].weight;
    }
    return undefined;
  }
}

/** By feature name, a whole weight and a function that gives undefined where it does not apply. */
export type Rules<Arguments extends unknown[], Result> = Readonly<
  Record<string, readonly [weight: number, rule: (...args: Arguments) => Result | undefined]>
>;
