/** The workers that play. One that dies or stands still is replaced, and its play is read from its journal. */

import { Worker } from "node:worker_threads";
import { errorCode } from "../../../runtime/shared/usage-error.js";
import type { Controls } from "../../play/controls.js";
import { countsOfNextWorker } from "../coverage/buffers.js";
import { Journal } from "./player/journal.js";
import { type Order, type PlayerData, type Result, STOP_EXPLORING, STOP_SHRINKING } from "./player/protocol.js";

/** The stack is that of `asciic run`, and the heap a little more than it allows. */
const RESOURCE_LIMITS = { stackSizeMb: 48, maxOldGenerationSizeMb: 1200 };
const TICK_MS = 250;
/** Fuel stops the loops of Lua code long before. This is for those of the library, and of a cart in TypeScript. */
const LONGEST_CALLBACK_MS = 10_000;
/** A worker has its next order at hand when it ends one. */
const ORDERS_AT_HAND = 2;

export interface PlayerScript {
  readonly path: string;
  readonly probes: number;
  readonly comparisons: number;
  readonly controls: Controls;
}

interface Request {
  readonly order: Order;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

class Player {
  readonly requests: Request[] = [];
  private worker!: Worker;
  private journal!: Journal;
  private counts!: Uint32Array;
  private beats = 0;
  private stillMs = 0;

  constructor(
    private readonly script: PlayerScript,
    private readonly stop: Int32Array,
    private readonly onFree: () => void,
  ) {
    this.start();
  }

  private start(): void {
    const { path, probes, comparisons, controls } = this.script;
    this.journal = new Journal();
    const workerData: PlayerData = { controls, journal: this.journal.buffer, stop: this.stop };
    this.counts = countsOfNextWorker(probes, comparisons);
    // Module loaders would only slow the worker down, but a profile is of no use without it.
    const execArgv = process.execArgv.filter((flag) => flag.startsWith("--cpu-prof"));
    this.worker = new Worker(path, { workerData, resourceLimits: RESOURCE_LIMITS, execArgv });
    this.worker.on("message", (result: Result) => this.finish(result));
    this.worker.on("error", (error) => {
      if (errorCode(error) === "ERR_WORKER_OUT_OF_MEMORY") this.replace();
      else for (const { reject } of this.requests.splice(0)) reject(error);
    });
    for (const { order } of this.requests) this.worker.postMessage(order);
  }

  private finish(result: Result): void {
    this.requests.shift()?.resolve(result);
    this.onFree();
  }

  private replace(): void {
    const tape = this.journal.tape();
    const reached = [...this.counts.keys()].filter((probe) => this.counts[probe] > 0);
    const lost = this.requests.shift();
    void this.close();
    this.start();
    lost?.resolve({ tape, reached, isLost: true });
    this.onFree();
  }

  take(request: Request): void {
    this.requests.push(request);
    this.worker.postMessage(request.order);
  }

  tick(): void {
    const { beats } = this.journal;
    this.stillMs = beats === this.beats && beats > 0 && this.requests.length > 0 ? this.stillMs + TICK_MS : 0;
    this.beats = beats;
    if (this.stillMs >= LONGEST_CALLBACK_MS) this.replace();
  }

  async close(): Promise<void> {
    await this.worker
      .removeAllListeners("message")
      .removeAllListeners("error")
      .on("error", () => {})
      .terminate();
  }
}

export class Pool {
  /** How many orders keep every worker busy. */
  readonly capacity: number;
  private readonly stop: Int32Array = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  private readonly waiting: Request[] = [];
  private readonly players: readonly Player[];
  private readonly ticker: NodeJS.Timeout;

  constructor(script: PlayerScript, size: number) {
    this.capacity = size * ORDERS_AT_HAND;
    this.players = Array.from({ length: size }, () => new Player(script, this.stop, () => this.deal()));
    this.ticker = setInterval(() => {
      for (const player of this.players) player.tick();
    }, TICK_MS);
  }

  private deal(): void {
    for (let held = 0; held < ORDERS_AT_HAND; held++) {
      for (const player of this.players) {
        if (player.requests.length === held && this.waiting.length > 0) player.take(this.waiting.shift() as Request);
      }
    }
  }

  /** Each worker gets its orders in the sequence of these calls. */
  play(order: Order): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ order, resolve, reject });
      this.deal();
    });
  }

  /** From now on, each order to explore ends after a frame. */
  stopExploring(): void {
    Atomics.compareExchange(this.stop, 0, 0, STOP_EXPLORING);
  }

  /** From now on, each order to shrink gives the best that it has. */
  stopShrinking(): void {
    Atomics.store(this.stop, 0, STOP_SHRINKING);
  }

  async close(): Promise<void> {
    clearInterval(this.ticker);
    await Promise.all(this.players.map((player) => player.close()));
  }
}
