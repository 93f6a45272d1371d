import { COUNTER_BOUNDS } from "../values/numbers.js";
import { Flow, type Known } from "../values/objects.js";
import { ANY, EVERYTHING, FLOAT, INT, LONG, LOST, NUMBER, STRAY, type Type, UNLISTED } from "../values/types.js";

/** A set that holds lost values has little to gain from following others. */
const MOST_BESIDE_LOST = 16;
const STEPS_PER_EDGE = 4;
const LONGEST_SCAN = 16;
const MOST_LITERALS = 16;
const GROWTHS_BEFORE_WIDENING = 4;
const WIDENED_BOUNDS = [0, 255, 4096, 65535, 2 ** 31 - 1, 2 ** 32 - 1, ...COUNTER_BOUNDS, LONG];

/** The work that a cart is allowed, which keeps time near linear. */
export interface Allowance {
  readonly leastSteps: number;
  readonly stepsPerByte: number;
}

/** Most lists keep one item, and a `push` to an empty one would make room for seventeen. */
function withItem<Item>(list: Item[] | undefined, item: Item): Item[] {
  if (list === undefined) return [item];
  list.push(item);
  return list;
}

function widened(bound: number, bits: number): number {
  return bits & (FLOAT | STRAY) && bound > 0 ? Infinity : (WIDENED_BOUNDS.find((step) => step >= bound) ?? bound);
}

/** Says whether the flow has grown. */
function addNumbers(flow: Flow, { low, high, intLow, intHigh, quirks }: Type): boolean {
  const hasNewQuirk = (quirks & ~flow.quirks) !== 0;
  flow.quirks |= quirks;
  if (low >= flow.low && high <= flow.high && intLow >= flow.intLow && intHigh <= flow.intHigh) return hasNewQuirk;
  const widens = flow.widens && !flow.isQueued && ++flow.growths > GROWTHS_BEFORE_WIDENING;
  if (low < flow.low) flow.low = widens ? 0 - widened(-low, flow.bits) : low;
  if (high > flow.high) flow.high = widens ? widened(high, flow.bits) : high;
  if (intLow < flow.intLow) flow.intLow = widens ? 0 - widened(-intLow, INT) : intLow;
  if (intHigh > flow.intHigh) flow.intHigh = widens ? widened(intHigh, INT) : intHigh;
  return true;
}

/** Passes values along the edges between flows until nothing changes. */
export class Solver {
  private queue: (Flow | (() => void))[] = [];

  private readonly allowance: number;
  private stepsLeft: number;

  constructor(
    sourceLength: number,
    { leastSteps, stepsPerByte }: Allowance,
    /** Past this many tables and functions a set gives up on them. */
    private mostObjects: number,
    private readonly giveUpOn: (object: Known) => void,
    /** Runs each time that the allowance is spent. If it returns, sets get smaller. */
    private readonly onSpent: () => void,
  ) {
    this.allowance = leastSteps + sourceLength * stepsPerByte;
    this.stepsLeft = this.allowance;
  }

  constant(type: Type): Flow {
    const flow = new Flow();
    this.addType(flow, type);
    return flow;
  }

  single(object: Known): Flow {
    const flow = new Flow();
    this.addObject(flow, object);
    return flow;
  }

  filtered(source: Flow, mask: number): Flow {
    const flow = new Flow();
    this.connect(source, flow, mask);
    return flow;
  }

  joined(sources: readonly Flow[]): Flow {
    const flow = new Flow();
    for (const source of sources) this.connect(source, flow);
    return flow;
  }

  /** A flow whose values are a function of other flows. */
  derived(sources: readonly Flow[], compute: () => Type): Flow {
    const flow = new Flow();
    for (const source of sources) this.watch(source, () => this.addType(flow, compute()));
    return flow;
  }

  addType(flow: Flow, type: Type, mask = EVERYTHING, firstObject = 0): void {
    const bits = type.bits & mask;
    const before = flow.bits;
    flow.bits |= bits;
    const hasGrown = (bits & NUMBER) !== 0 && addNumbers(flow, type);
    if (hasGrown || flow.bits !== before) this.enqueue(flow);
    for (let index = firstObject; index < type.objects.length; index++) {
      if (type.objects[index].bit & mask) this.addObject(flow, type.objects[index]);
    }
  }

  addObject(flow: Flow, object: Known): void {
    this.spend(1);
    if (this.isCovered(flow, object) || (flow.members ? flow.members.has(object) : flow.objects.includes(object)))
      return;
    flow.bits |= object.bit;
    const limit = flow.bits & LOST ? Math.min(MOST_BESIDE_LOST, this.mostObjects) : this.mostObjects;
    if (object.kind === "literal" && flow.literalCount >= Math.min(MOST_LITERALS, this.mostObjects)) {
      flow.bits |= UNLISTED;
    } else if (object.kind !== "literal" && flow.objects.length - flow.literalCount >= limit) {
      this.addType(flow, ANY);
      if (!flow.hasOverflowed) for (const member of flow.objects) this.giveUpOn(member);
      flow.hasOverflowed = true;
      this.giveUpOn(object);
    } else {
      if (object.kind === "literal") flow.literalCount++;
      if (flow.objects.length === 0) flow.objects = [object];
      else if (flow.objects.push(object) > LONGEST_SCAN) flow.members ??= new Set(flow.objects);
      flow.members?.add(object);
    }
    this.enqueue(flow);
  }

  /** Whether the flow's bits already say all that the object could. */
  private isCovered(flow: Flow, object: Known): boolean {
    return object.kind === "literal"
      ? (flow.bits & UNLISTED) !== 0
      : (flow.bits & LOST) !== 0 && object.hasEscaped === true;
  }

  spend(steps: number): void {
    this.stepsLeft -= steps;
    if (this.stepsLeft >= 0) return;
    this.onSpent();
    this.mostObjects = Math.max(this.mostObjects >> 2, 2);
    this.stepsLeft = this.allowance;
  }

  connect(source: Flow, flow: Flow, mask = EVERYTHING): void {
    this.spend(STEPS_PER_EDGE);
    source.targets = withItem(source.targets, { flow, mask });
    this.addType(flow, source, mask);
  }

  /** Runs now if the flow has values, and again whenever it grows. */
  watch(flow: Flow, run: () => void): void {
    flow.watchers = withItem(flow.watchers, run);
    if (flow.bits !== 0 && !flow.isQueued) run();
  }

  /** Runs once for each object that the flow has or gets. */
  forEach(flow: Flow, visit: (object: Known) => void): void {
    flow.visitors = withItem(flow.visitors, visit);
    for (let index = 0, { sent } = flow; index < sent; index++) {
      if (!this.isCovered(flow, flow.objects[index])) visit(flow.objects[index]);
    }
  }

  /** Runs once, as soon as the flow may hold one of these kinds. */
  when(flow: Flow, bits: number, run: () => void): void {
    if (flow.bits & bits) {
      run();
    } else {
      flow.waiters = withItem(flow.waiters, { bits, run });
    }
  }

  /** Puts work off, so that chains as long as the cart don't become recursion. */
  later(run: () => void): void {
    this.spend(STEPS_PER_EDGE);
    this.queue.push(run);
  }

  run(): void {
    while (this.queue.length > 0) {
      const batch = this.queue;
      this.queue = [];
      for (const work of batch) {
        if (work instanceof Flow) this.propagate(work);
        else work();
      }
    }
  }

  private enqueue(flow: Flow): void {
    if (!flow.isQueued) this.queue.push(flow);
    flow.isQueued = true;
  }

  private propagate(flow: Flow): void {
    const { sent, objects, targets, watchers, visitors, waiters, bits } = flow;
    const objectCount = objects.length;
    const visitorCount = visitors?.length ?? 0;
    flow.isQueued = false;
    flow.sent = objectCount;
    if (targets !== undefined) for (const target of targets) this.addType(target.flow, flow, target.mask, sent);
    if (watchers !== undefined) for (const run of watchers) run();
    for (let index = sent; index < objectCount; index++) {
      if (this.isCovered(flow, objects[index])) continue;
      for (let visitor = 0; visitor < visitorCount; visitor++) visitors?.[visitor](objects[index]);
    }
    if (waiters?.some((waiter) => waiter.bits & bits)) {
      flow.waiters = waiters.filter((waiter) => !(waiter.bits & bits));
      for (const waiter of waiters) if (waiter.bits & bits) waiter.run();
    }
  }
}
