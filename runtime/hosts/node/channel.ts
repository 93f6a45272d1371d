/**
 * What the two threads share. A worker can have a large stack, and can be stopped from outside.
 * The main thread watches it and owns the terminal.
 */
import type { Callback } from "../../console/host.js";
import { threads } from "./builtins.js";
import type { Report } from "./decoder.js";
import type { PlayerOptions } from "./options.js";
import type { Cells } from "./presenters/cells.js";

/** What a tool wants to see of a run. */
export interface Interest {
  readonly pictures?: "all" | "last";
  readonly sound?: boolean;
  /** Frames after which it wants a still. It gets one of the last frame too. */
  readonly stillsAt?: readonly number[];
}

export interface Still {
  readonly mode: number;
  readonly cells: Cells;
  readonly memory: Uint8Array;
}

export interface Observation {
  readonly frame: number;
  readonly isLast: boolean;
  /** As `drawPicture` gives it. Absent where nothing has changed. */
  readonly picture?: Uint8Array;
  /** Absent for a silent frame. */
  readonly samples?: Float32Array;
  readonly still?: Still;
}

/** What a run has done on the main thread, before it starts again in the worker. */
export interface Handover {
  readonly seed: number | undefined;
  /** How many bytes have gone to each descriptor. */
  readonly written: Readonly<Record<number, number>>;
}

export interface Job {
  readonly options: PlayerOptions;
  /** Undefined keeps the cart's files in memory. */
  readonly dataFolder: string | undefined;
  readonly interest?: Interest;
  /** Drops what the cart writes and logs. */
  readonly isQuiet?: boolean;
  readonly handover?: Handover;
}

export interface Shared {
  readonly status: Int32Array;
  /** The spool for stdout. */
  readonly output: SharedArrayBuffer;
  /** The spool for text that must wait until the game has left the screen. */
  readonly held: SharedArrayBuffer;
}

export interface Assignment {
  readonly job: Job;
  readonly shared: Shared;
  /** For a headless run that draws in place on a terminal. */
  readonly window: WindowSize | undefined;
}

export interface Outcome {
  readonly status: number;
  /** For stderr: bytes, one per char, with no newline at the end. */
  readonly message?: string;
  /** Whether a signal or Ctrl-C has ended the run. */
  readonly isInterrupted?: boolean;
}

export interface WindowSize {
  readonly columns: number;
  readonly rows: number;
}

export type ToSupervisor =
  | { readonly kind: "attach" | "drain" | "suspend" }
  | { readonly kind: "observation"; readonly observation: Observation }
  | { readonly kind: "end"; readonly outcome: Outcome };

export type ToPlayer = Report | { readonly kind: "window"; readonly size: WindowSize } | { readonly kind: "resume" };

/** The places in `Shared.status`. */
export const RUNNING = 0;
export const CALLS = 1;
export const FRAME = 2;
/** Goes up before and after each wait for the outside world, so it is odd during one. */
export const WAITS = 3;
export const SHOULD_STOP = 4;
export const SCREEN_USE = 5;
export const UNREAD_OBSERVATIONS = 6;
export const STATUS_SIZE = 7;

/** What `SCREEN_USE` holds while frames are drawn over each other on a terminal. Otherwise it is 0. */
export const IN_PLACE = 1;
export const FULL_SCREEN = 2;

/** `RUNNING` holds an index into this. */
export const CALLBACKS: readonly (Callback | undefined)[] = [undefined, "chunk", "init", "update"];

/** The worker's first argument. To ask `node:worker_threads` which thread this is would slow every start. */
export const WORKER_MARK = "--worker-thread";

export function tellSupervisor(message: ToSupervisor): void {
  threads().parentPort?.postMessage(message);
}

/** Runs something whose time is not the cart's, such as a write to a slow reader. */
export function waiting<T>(status: Int32Array, wait: () => T): T {
  status[WAITS]++;
  try {
    return wait();
  } finally {
    status[WAITS]++;
  }
}
