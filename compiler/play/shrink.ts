/** Finds a tape with fewer events, and then fewer frames, that fails in the same way. */
import type { Tape, Timed } from "./tape.js";

/** With an event less, the failure may come a little later. */
const SPARE_FRAMES = 120;

/** The index of the event that ends what this one starts. */
function releaseOf(events: readonly Timed[], index: number): number {
  const { event: press } = events[index];
  return events.findIndex(
    ({ event }, at) =>
      at > index &&
      (press.verb === "down"
        ? event.verb === "up" && event.key === press.key
        : press.verb === "button" && press.isDown && event.verb === "button" && event.button === press.button),
  );
}

export interface Replayer<Result> {
  /** Gives nothing unless the tape fails as the first did. */
  replay(tape: Tape): Result | undefined;
  hasWorkLeft(): boolean;
}

class Shrinker<Result extends { readonly tape: Tape }> {
  constructor(
    public best: Result,
    private readonly replayer: Replayer<Result>,
  ) {}

  private get events(): readonly Timed[] {
    return this.best.tape.events;
  }

  private get hasWorkLeft(): boolean {
    return this.replayer.hasWorkLeft();
  }

  private attempt(change: Partial<Tape>): void {
    if (!this.hasWorkLeft) return;
    const { tape } = this.best;
    this.best = this.replayer.replay({ ...tape, frames: tape.frames + SPARE_FRAMES, ...change }) ?? this.best;
  }

  /** Takes out ever shorter stretches of events. `without` gives the tape that lacks one. */
  private sweep(without: (from: number, to: number) => Partial<Tape>): void {
    for (let size = this.events.length; size > 0 && this.hasWorkLeft; size = size > 1 ? Math.ceil(size / 2) : 0) {
      for (let to = this.events.length; to > 0 && this.hasWorkLeft; to = Math.min(to - size, this.events.length))
        this.attempt(without(Math.max(0, to - size), to));
    }
  }

  private without(from: number, to: number): Partial<Tape> {
    return { events: this.events.toSpliced(from, to - from) };
  }

  /** A key that went down in the stretch is not let go later, and one from before it still is. */
  private withoutGestures(from: number, to: number, closesGap: boolean): Partial<Tape> {
    const { events } = this;
    const releases = events.map((_, index) => (index < to ? releaseOf(events, index) : -1));
    const [kept, dropped] = [new Set(releases.slice(0, from)), new Set(releases.slice(from, to))];
    const start = events[from].frame;
    const gap = closesGap ? (events[to]?.frame ?? start) - start : 0;
    const isLeft = (index: number): boolean =>
      kept.has(index) || !(dropped.has(index) || (index >= from && index < to));
    const moved = ({ frame, event }: Timed): Timed => ({
      frame: frame > start ? Math.max(start, frame - gap) : frame,
      event,
    });
    return { events: events.filter((_, index) => isLeft(index)).map(moved) };
  }

  /** A hold may serve as a tap, and the first of many taps as a hold. */
  private simplify(): void {
    for (let index = this.events.length - 1; index >= 0 && this.hasWorkLeft; index--) {
      const { events } = this;
      const { frame, event } = events[index] ?? {};
      if (event?.verb !== "down" && event?.verb !== "tap") continue;
      const { key } = event;
      if (event.verb === "down") {
        const release = releaseOf(events, index);
        this.attempt({
          events: events.with(index, { frame, event: { verb: "tap", key } }).filter((_, at) => at !== release),
        });
        continue;
      }
      const rest = events.filter(({ event: other }, at) => at <= index || !("key" in other) || other.key !== key);
      if (rest.length < events.length)
        this.attempt({ events: rest.with(index, { frame, event: { verb: "down", key } }) });
    }
  }

  /** Shortens the wait before each event. */
  private hasten(): void {
    for (let index = 0; index < this.events.length && this.hasWorkLeft; index++) {
      const wait = (): number => (this.events[index]?.frame ?? 0) - (this.events[index - 1]?.frame ?? 0) - 1;
      for (let cut = wait(); cut > 0; cut = Math.min(cut >> 1, wait())) {
        const events = this.events.map(({ frame, event }, at) => ({ frame: at < index ? frame : frame - cut, event }));
        this.attempt({ events, frames: this.best.tape.frames });
      }
    }
  }

  run(): void {
    const size = (): number => this.events.length * 2 ** 24 + this.best.tape.frames;
    for (let before = Number.POSITIVE_INFINITY; size() < before; ) {
      before = size();
      if (this.best.tape.seed !== 1) this.attempt({ seed: 1 });
      this.sweep((from, to) => this.withoutGestures(from, to, true));
      this.sweep((from, to) => this.withoutGestures(from, to, false));
      this.sweep((from, to) => this.without(from, to));
      this.simplify();
      this.hasten();
    }
  }
}

export function shrink<Result extends { readonly tape: Tape }>(failed: Result, replayer: Replayer<Result>): Result {
  const shrinker = new Shrinker(failed, replayer);
  shrinker.run();
  return shrinker.best;
}
