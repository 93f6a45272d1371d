/** Time as a function of the seed and the frames, so that a run can be replayed. */
import { FRAME_RATE } from "./host.js";

/** Counts frames, and gains a millisecond at every 1,000th reading within one, so that a busy wait ends. */
export class Clock {
  private frames = 0;
  private readings = 0;
  private extra = 0;

  reset(): void {
    this.frames = this.readings = this.extra = 0;
  }

  startFrame(): void {
    this.readings = 0;
  }

  endFrame(): void {
    this.frames++;
  }

  /** Whole milliseconds since the reset. */
  read(): number {
    if (++this.readings === 1000) {
      this.readings = 0;
      this.extra++;
    }
    return Math.floor((this.frames * 1000) / FRAME_RATE) + this.extra;
  }
}

/** The seed for a run that a person plays. It is the time, so `os.time` is both true and the same in a replay. */
export function freshSeed(): number {
  return Date.now();
}

const FIRST_FRESH_SEED = 1e12;
const START_OF_2025 = 1735689600;

/** When a run starts, in milliseconds since 1970. A seed that somebody chose counts seconds from the start of 2025. */
export function startTimeOf(seed: number): number {
  return seed >= FIRST_FRESH_SEED && seed < 10 * FIRST_FRESH_SEED ? seed : (START_OF_2025 + (seed % 1e8)) * 1000;
}
