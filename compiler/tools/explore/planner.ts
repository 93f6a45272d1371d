/** Decides what to play next. A cart's state cannot be copied, so each play starts by replaying the way to a moment. */

import { Random } from "../../play/random.js";
import type { Tape, Timed } from "../../play/tape.js";
import type { Corpus, Moment } from "./corpus.js";
import type { Order } from "./player/protocol.js";

export type Plan = Pick<Order, "tape" | "solo">;

/** Ten minutes. */
const LONGEST_PLAY = 36_000;
const SEEDS = 2 ** 31;

function shifted(events: readonly Timed[], by: number): Timed[] {
  return events.map(({ frame, event }) => ({ frame: frame + by, event }));
}

export class Planner {
  private readonly random: Random;
  /** These come first: the project's scripts, and plays that are to be made again. */
  private readonly due: Plan[];
  private plays = 0;

  constructor(
    private readonly corpus: Corpus,
    scripts: readonly Tape[],
    seed: number,
  ) {
    this.random = new Random(seed);
    this.due = scripts.map((tape) => ({ tape }));
  }

  private improvised(tape: Tape, first: number, frames: number, style = this.random.below(SEEDS)): Plan {
    const last = first + frames - 1;
    return {
      tape: { ...tape, frames: Math.max(last, tape.frames) },
      solo: { first, last, seed: this.random.below(SEEDS), style },
    };
  }

  private newSeed(): number {
    return 1 + this.random.below(9999);
  }

  /** Most are short. A few wait, or play on, for what only time brings. */
  private fresh(): Plan {
    const { random } = this;
    const tape = { seed: this.plays === 1 ? 1 : this.newSeed(), events: [], frames: 0 };
    const frames = random.scaled(200, random.chance(0.1) ? Math.min(LONGEST_PLAY, 1000 + this.plays * 50) : 2000);
    return random.chance(0.05) ? { tape: { ...tape, frames } } : this.improvised(tape, 1, frames);
  }

  /** The longer the way there, the longer it is worth staying. The style that has led there may lead further. */
  private onward({ tape, frame, style }: Moment): Plan {
    const { random } = this;
    const start = Math.max(0, frame - (random.chance(0.6) ? 0 : random.scaled(1, 120)));
    const events = tape.events.filter((timed) => timed.frame <= start);
    const frames = random.scaled(30 + (start >> 3), random.chance(0.02) ? 8000 : 200 + start / 2);
    const seed = random.chance(0.04) ? this.newSeed() : tape.seed;
    return this.improvised({ seed, events, frames: 0 }, start + 1, frames, random.chance(0.6) ? style : undefined);
  }

  /** Puts new input, or none, in place of a stretch on the way, and keeps the rest. */
  private spliced({ tape, frame }: Moment): Plan {
    const { random } = this;
    const start = random.below(frame);
    const cut = random.scaled(1, frame - start + 1) - 1;
    const added = random.chance(0.3) ? cut : random.chance(0.5) ? 0 : random.scaled(1, 100);
    const isRelease = ({ event }: Timed): boolean => event.verb === "up" || (event.verb === "button" && !event.isDown);
    const events = tape.events.flatMap((timed) => {
      if (timed.frame <= start) return timed;
      if (timed.frame > start + cut) return shifted([timed], added - cut);
      return isRelease(timed) ? { ...timed, frame: start + 1 } : [];
    });
    const changed = { ...tape, events, frames: Math.min(tape.frames, frame + 120) + added - cut };
    return added === 0 ? { tape: changed } : this.improvised(changed, start + 1, added);
  }

  repeat({ tape, solo }: Plan): void {
    this.due.push({ tape, solo });
  }

  next(): Plan {
    const due = this.due.shift();
    if (due !== undefined) return due;
    this.plays++;
    const moment = this.random.chance(this.plays < 100 ? 0.2 : 0.1) ? undefined : this.corpus.choose(this.random);
    if (moment === undefined || moment.frame > LONGEST_PLAY) return this.fresh();
    return this.random.chance(0.15) ? this.spliced(moment) : this.onward(moment);
  }
}
