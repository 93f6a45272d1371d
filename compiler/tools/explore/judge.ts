/** Keeps one failure of each kind, shrinks it, and believes only what the cart's real build does again. */
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Outcome } from "../../../runtime/hosts/node/channel.js";
import { supervise } from "../../../runtime/hosts/node/supervisor.js";
import type { Tape } from "../../play/tape.js";
import { crashOf, hangOf } from "./player/identity.js";
import type { Failure, Order, Result } from "./player/protocol.js";
import type { Pool } from "./pool.js";
import { scriptOf } from "./tapes.js";

/** A callback that runs this long is a hang. */
export const HANG_SECONDS = 5;
/** Rounds of loops and calls in one callback. It only raises a suspicion, and grows for a cart that needs more. */
const FIRST_FUEL = 200_000;
const FUEL_GROWTH = 16;
const MOST_FUEL = 2 ** 30;
/** A frame that is slow may be the first of ever slower ones, so this many more are played. */
const SLOWING_FRAMES = 30;
const TRACEBACK = "\nstack traceback:";

export interface Finding {
  readonly failure: Failure;
  readonly tape: Tape;
  /** Files that the cart has looked for on the way. A save of that name would change the play. */
  readonly missed: readonly string[];
}

function failureIn({ message }: Outcome): Failure | undefined {
  if (message === undefined) return undefined;
  if (message.startsWith("error: timeout:")) return hangOf("");
  const at = message.lastIndexOf(TRACEBACK);
  return at < 0 ? crashOf(message.replace(/^error: /, ""), "") : crashOf(message.slice(0, at), message.slice(at + 1));
}

function longer(tape: Tape, frames: number): Tape {
  return { ...tape, frames: tape.frames + frames };
}

export class Judge {
  fuel: number = FIRST_FUEL;
  private readonly findings = new Map<string, Finding>();
  /** By key, the shortest play that has crashed so. They are shrunk at the end, when there is most to choose from. */
  private readonly crashes = new Map<string, Result>();
  private readonly hangs = new Set<string>();
  private hasLostPlayer = false;
  private replays = 0;

  /** `script` is a build with no probes. */
  constructor(
    private readonly pool: Pool,
    private readonly script: string,
  ) {}

  get count(): number {
    return this.findings.size + this.crashes.size;
  }

  /** As `asciic run --input` would play it, with no saves. */
  private async replay(tape: Tape): Promise<Failure | undefined> {
    const input = join(dirname(this.script), `${this.replays++}.input`);
    writeFileSync(input, scriptOf(tape));
    const options = { input, frames: tape.frames, screen: "none", timeout: HANG_SECONDS } as const;
    const outcome = await supervise(this.script, { options, dataFolder: undefined, isQuiet: true });
    return outcome.isInterrupted ? this.replay(tape) : failureIn(outcome);
  }

  private keep(failure: Failure, { tape, missed = [] }: Result): void {
    if (!this.findings.has(failure.key)) this.findings.set(failure.key, { failure, tape, missed });
  }

  private noteCrash(result: Result, { key }: Failure): void {
    const known = this.crashes.get(key);
    if (known === undefined || result.tape.frames < known.tape.frames) this.crashes.set(key, result);
  }

  /** An endless loop that fills a table may run out of memory first. Neither failure has a place of its own. */
  private async confirmHang(hang: Failure, plays: readonly Result[]): Promise<boolean> {
    for (const result of plays) {
      const real = await this.replay(result.tape);
      if (real === undefined || real.place !== undefined) continue;
      this.keep({ ...hang, code: real.code, message: real.message }, result);
      return true;
    }
    return false;
  }

  /** Until it is settled, no play gets past a frame that is only slow. So this does not wait for the end. */
  private async settleHang(tape: Tape, suspicion: Failure): Promise<void> {
    const fuel = Math.min(this.fuel * FUEL_GROWTH, MOST_FUEL);
    const again = await this.pool.play({ task: "replay", tape: longer(tape, SLOWING_FRAMES), fuel });
    const failure = again.isLost ? suspicion : again.failure;
    if (failure?.code === "hang") {
      const isKnown = this.findings.has(failure.key);
      const short = isKnown ? again : await this.shrunk(tape);
      // Where frames get ever slower, a faster machine fails later.
      const spare = again.tape.frames > tape.frames ? 2 * SLOWING_FRAMES : 0;
      const plays = [short, again].map((play) => ({ ...play, tape: longer(play.tape, spare) }));
      if (isKnown || (await this.confirmHang(failure, plays)) || fuel === this.fuel) {
        this.hangs.add(suspicion.key);
        return;
      }
    }
    this.fuel = fuel;
    if (failure?.code === "crash") this.noteCrash(again, failure);
    if (failure?.code === "hang") await this.settleHang(again.tape, failure);
  }

  private async shrunk(tape: Tape): Promise<Result> {
    const result = await this.pool.play({ task: "shrink", tape, fuel: this.fuel });
    return result.failure === undefined ? { tape } : result;
  }

  /** Gives a promise where it needs time. */
  consider(order: Order, result: Result): Promise<void> | undefined {
    const { failure, tape, isLost } = result;
    if (failure?.code === "crash") this.noteCrash(result, failure);
    if (failure?.code === "hang" && order.fuel === this.fuel && !this.hangs.has(failure.key))
      return this.settleHang(tape, failure);
    if (!isLost || this.hasLostPlayer) return undefined;
    // Such failures have no line that would tell them apart.
    return this.replay(tape).then((real) => {
      this.hasLostPlayer = real !== undefined;
      if (real !== undefined) this.keep(real, result);
    });
  }

  private async confirmed(crash: Result): Promise<[Failure, Result] | undefined> {
    for (const result of [await this.shrunk(crash.tape), crash]) {
      const failure = await this.replay(result.tape);
      if (failure !== undefined) return [failure, result];
    }
    return undefined;
  }

  async verdict(): Promise<Finding[]> {
    const crashes = [...this.crashes.values()];
    while (crashes.length > 0) {
      const some = crashes.splice(0, Math.min(this.pool.capacity, 8));
      for (const found of await Promise.all(some.map((crash) => this.confirmed(crash)))) if (found) this.keep(...found);
    }
    return [...this.findings.values()];
  }
}
