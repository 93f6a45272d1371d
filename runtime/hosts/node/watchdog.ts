/** Notices a cart that does not return, or that eats the machine's memory. */
import { CALLBACKS, CALLS, FRAME, type Outcome, RUNNING, WAITS } from "./channel.js";
import type { PlayerOptions } from "./options.js";
import { CART_FAULT, failure } from "./outcome.js";

export const TICK_MS = 25;
const HEADLESS_TIMEOUT = 60;
/** Well under the worker's heap limit: at that, one large table can take the whole process down with no message. */
const MEMORY_LIMIT_MB = 1024;

function whereRunning(status: Int32Array): string {
  const callback = CALLBACKS[status[RUNNING]] ?? "update";
  if (callback === "update") return `update (frame ${status[FRAME]})`;
  return callback === "chunk" ? "the main chunk" : callback;
}

/** In seconds. */
export function timeoutOf({ timeout, frames }: PlayerOptions): number | undefined {
  return timeout ?? (frames === undefined ? undefined : HEADLESS_TIMEOUT);
}

export function timedOut(status: Int32Array, timeout: number): Outcome {
  const advice = "look for an endless loop, or raise --timeout";
  return failure(CART_FAULT, `timeout: ${whereRunning(status)} ran longer than ${timeout} s; ${advice}`);
}

export function outOfMemory(status: Int32Array): Outcome {
  return failure(CART_FAULT, `not enough memory in ${whereRunning(status)}: a cart may use ${MEMORY_LIMIT_MB} MB`);
}

export class Watchdog {
  private readonly memoryLimit: number = process.memoryUsage.rss() + MEMORY_LIMIT_MB * 2 ** 20;
  private lastTick: number = Date.now();
  private calls = 0;
  private waits = 0;
  private runningMs = 0;

  constructor(
    private readonly status: Int32Array,
    private readonly timeout: number | undefined,
  ) {}

  /** Call at every tick. Gives an outcome when the run must end. */
  check(): Outcome | undefined {
    const { status, timeout } = this;
    const now = Date.now();
    // A long gap means that the process was suspended.
    const elapsed = Math.max(0, Math.min(now - this.lastTick, 10 * TICK_MS));
    const isBlocked = status[WAITS] === this.waits && (this.waits & 1) === 1;
    if (status[CALLS] !== this.calls || status[RUNNING] === 0) this.runningMs = 0;
    else if (!isBlocked) this.runningMs += elapsed;
    this.lastTick = now;
    this.calls = status[CALLS];
    this.waits = status[WAITS];

    if (timeout !== undefined && this.runningMs > timeout * 1000) return timedOut(status, timeout);
    return process.memoryUsage.rss() > this.memoryLimit ? outOfMemory(status) : undefined;
  }
}
