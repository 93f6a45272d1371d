/** Plays a cart until the budget is spent, and gives what has broken it. */
import { availableParallelism } from "node:os";
import { controlsOf } from "../../play/controls.js";
import type { Tape } from "../../play/tape.js";
import { Coverage, type FileCoverage } from "../coverage/coverage.js";
import { type Instrumented, instrument } from "../coverage/instrument.js";
import type { DiskCart } from "../project/compile.js";
import { withoutSaves } from "../replay/saves.js";
import { withScript } from "../replay/script-file.js";
import { Corpus } from "./corpus.js";
import { type Finding, Judge } from "./judge.js";
import { Planner } from "./planner.js";
import type { Order, Result } from "./player/protocol.js";
import { Pool } from "./pool.js";

const PLAYER = { module: "compiler/tools/explore/player/start.ts", name: "startPlayer" };
/** In a repeatable search, a play is planned when the one this many before it has ended, however many run at once. */
const LOOKAHEAD = 16;

/** Only a budget of seconds is not repeatable. */
export type Budget = { readonly seconds: number } | { readonly runs: number } | { readonly frames: number };

export interface Tally {
  runs: number;
  frames: number;
  /** Of play, without the time that failures have taken to settle. */
  seconds: number;
  failures: number;
}

export interface SearchOptions {
  readonly budget: Budget;
  readonly seed: number;
  /** The project's own input scripts. */
  readonly scripts?: readonly Tape[];
  /** The cart's folder, as its files are to be shown. */
  readonly folder?: string;
  readonly workers?: number;
  /** False starts each play from nothing, to measure what guidance is worth. */
  readonly isGuided?: boolean;
  /** Ends the play early. What has been found is still shrunk. */
  readonly signal?: AbortSignal;
  /** Ends the shrinking early. */
  readonly hurry?: AbortSignal;
  /** The builds are made, and the playing starts. */
  onBuilt?(): void;
  onProgress?(tally: Tally, coverage: () => FileCoverage[]): void;
  /** The playing is over, and the shrinking starts. */
  onPlayed?(tally: Tally): void;
}

export interface Exploration {
  readonly findings: readonly Finding[];
  readonly tally: Tally;
  /** Empty for a cart in TypeScript. */
  readonly coverage: readonly FileCoverage[];
  /** Whether the cart has ended before its first frame in every play. */
  readonly hasNoFrames: boolean;
}

/** A cart with no frames has only its seed to vary, which needs no more plays than this. */
const MOST_FRAMELESS_RUNS = 200;

class Search {
  private readonly tally: Tally = { runs: 0, frames: 0, seconds: 0, failures: 0 };
  private readonly corpus = new Corpus();
  private readonly reached: Uint8Array;
  private ordered = 0;
  private hasFailed = false;
  private start: number = performance.now();

  constructor(
    private readonly pool: Pool,
    private readonly judge: Judge,
    private readonly instrumented: Instrumented | undefined,
    private readonly options: SearchOptions,
  ) {
    this.reached = new Uint8Array(instrumented?.probes.length ?? 0);
  }

  private coverage(): FileCoverage[] {
    const coverage = new Coverage();
    if (this.instrumented) coverage.add(this.instrumented, this.reached, this.options.folder ?? ".");
    return coverage.files();
  }

  private get isOutOfTime(): boolean {
    const { budget, signal } = this.options;
    this.tally.seconds = (performance.now() - this.start) / 1000;
    return (
      signal?.aborted === true || ("seconds" in budget && this.tally.seconds >= budget.seconds && this.tally.runs > 0)
    );
  }

  private get isSpent(): boolean {
    const { budget } = this.options;
    const { runs, frames } = this.tally;
    if (this.isOutOfTime || (frames === 0 && runs >= MOST_FRAMELESS_RUNS)) return true;
    return "runs" in budget ? this.ordered >= budget.runs : "frames" in budget && frames >= budget.frames;
  }

  private async absorb(order: Order, result: Result): Promise<void> {
    const { tally, judge } = this;
    tally.runs++;
    tally.frames += result.tape.frames;
    this.hasFailed ||= result.failure !== undefined;
    for (const probe of result.reached ?? []) this.reached[probe] = 1;
    if (this.options.isGuided !== false) this.corpus.add(result, order.solo?.style);
    const settling = judge.consider(order, result);
    if (settling !== undefined) {
      const paused = performance.now();
      await settling;
      this.start += performance.now() - paused;
    }
    tally.failures = judge.count;
  }

  private async playAll(): Promise<void> {
    const { pool, options } = this;
    const planner = new Planner(this.corpus, options.scripts ?? [], options.seed);
    const isRepeatable = !("seconds" in options.budget);
    const pending = new Map<Order, Promise<[Order, Result]>>();
    do {
      while (pending.size < (isRepeatable ? LOOKAHEAD : pool.capacity) && !this.isSpent) {
        const order: Order = { ...planner.next(), task: "explore", fuel: this.judge.fuel };
        const playing = pool.play(order).then((result): [Order, Result] => [order, result]);
        // Only the first error is of interest, and it may not be awaited yet.
        playing.catch(() => {});
        pending.set(order, playing);
        this.ordered++;
      }
      if (pending.size === 0) return;
      const [order, result] = await Promise.race([...pending.values()].slice(0, isRepeatable ? 1 : undefined));
      pending.delete(order);
      await this.absorb(order, result);
      // It has only been stopped for want of fuel, and it may be the one script that leads to a late level.
      if (result.failure?.code === "hang" && order.fuel < this.judge.fuel) planner.repeat(order);
    } while (pending.size > 0 || !this.isSpent);
  }

  async run(): Promise<Exploration> {
    this.options.hurry?.addEventListener("abort", () => this.pool.stopShrinking());
    this.options.onBuilt?.();
    const ticker = setInterval(() => {
      if (this.isOutOfTime) this.pool.stopExploring();
      this.options.onProgress?.(this.tally, () => this.coverage());
    }, 100);
    await this.playAll().finally(() => clearInterval(ticker));
    const { tally } = this;
    this.options.onPlayed?.(tally);
    const hasNoFrames = tally.runs > 0 && tally.frames === 0 && !this.hasFailed;
    return { findings: await this.judge.verdict(), tally, coverage: this.coverage(), hasNoFrames };
  }
}

export function search(opened: DiskCart, options: SearchOptions): Promise<Exploration> {
  const cart = withoutSaves(opened);
  const instrumented = "compilation" in cart ? instrument(cart, "search") : undefined;
  return withScript(cart, {}, (plain) =>
    withScript(instrumented?.cart ?? cart, { start: PLAYER }, async (path) => {
      // The modules of a cart in TypeScript are known once it is bundled.
      const texts = [...new Set(cart.sources)].map((source) => Buffer.from(cart.read(source) ?? []).toString("latin1"));
      const sizes = { probes: instrumented?.probes.length ?? 0, comparisons: instrumented?.comparisons ?? 0 };
      const pool = new Pool({ path, ...sizes, controls: controlsOf(texts) }, options.workers ?? availableParallelism());
      try {
        return await new Search(pool, new Judge(pool, plain), instrumented, options).run();
      } finally {
        await pool.close();
      }
    }),
  );
}
