/** What the search and its players tell each other. */
import type { Controls } from "../../../play/controls.js";
import type { Solo } from "../../../play/improviser.js";
import type { Tape } from "../../../play/tape.js";

export interface Failure {
  readonly code: "crash" | "hang";
  /** Without its position. Bytes, one per char, as are the traceback and the file. */
  readonly message: string;
  readonly traceback: string;
  readonly place?: { readonly file: string; readonly line: number };
  /** The same for all failures that count as one. */
  readonly key: string;
}

/**
 * What a play can be the first to show: a probe, a count of one, how often a frame passes one, all those rates at once,
 * a smaller gap in a comparison, the look of a cell, or that look at one place of the game.
 */
export const KINDS_OF_SIGN = ["probe", "count", "rate", "scene", "gap", "cell", "spot"] as const;
export type KindOfSign = (typeof KINDS_OF_SIGN)[number];

/** A frame at which a play shows signs of one kind, in a better state than any play before it. */
export interface Sighting {
  readonly kind: KindOfSign;
  readonly frame: number;
  readonly merit: number;
  readonly signs: readonly number[];
}

export interface Order {
  /** To `explore` is to watch for signs too. To `shrink` gives the shortest tape that fails in the same way. */
  readonly task: "explore" | "replay" | "shrink";
  readonly tape: Tape;
  readonly solo?: Solo;
  /** For each callback. */
  readonly fuel: number;
}

export interface Result {
  /** As it was played, up to the frame at which it ended. */
  readonly tape: Tape;
  readonly failure?: Failure;
  /** Whether the cart has ended by itself. */
  readonly isOver?: boolean;
  readonly sightings?: readonly Sighting[];
  /** All the signs that the play has shown, each once. */
  readonly shown?: Readonly<Record<KindOfSign, Uint32Array>>;
  /** Probes that this player has not passed before. */
  readonly reached?: readonly number[];
  /** The files that the cart has looked for, and not found. */
  readonly missed?: readonly string[];
  /** The player has died, or has had to be stopped. */
  readonly isLost?: boolean;
}

/** What the cart's source tells of its controls. */
export const STOP_EXPLORING = 1;
export const STOP_SHRINKING = 2;

export interface PlayerData {
  readonly controls: Controls;
  readonly journal: SharedArrayBuffer;
  /** Holds 0, and then `STOP_EXPLORING` or `STOP_SHRINKING`. */
  readonly stop: Int32Array;
}
