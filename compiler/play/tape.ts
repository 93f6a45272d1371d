/** A play as data. */
import type { PlayerEvent } from "../../runtime/console/input.js";

export interface Timed {
  readonly frame: number;
  readonly event: PlayerEvent;
}

/** One play from the start. Its events are in the order of their frames. */
export interface Tape {
  readonly seed: number;
  readonly events: readonly Timed[];
  readonly frames: number;
}
