/** Plays a tape on a fresh machine, whose files and clipboard are in memory. */
import type { Host } from "../../../../runtime/console/host.js";
import { type PlayerEvent, queueInput } from "../../../../runtime/console/input.js";
import { boot, isLive, machine, step } from "../../../../runtime/console/machine.js";
import { memoryStore, withBundled } from "../../../../runtime/hosts/node/files.js";
import type { CompiledProgram } from "../../../../runtime/lua/chunk.js";
import type { Tape, Timed } from "../../../play/tape.js";
import { fuel, refuel } from "../../coverage/counters.js";
import { failureOf } from "./failures.js";
import type { Journal } from "./journal.js";
import type { Result } from "./protocol.js";

/** About what a frame costs apart from the cart's loops and calls, in fuel. */
const FRAME_WORK = 50;

/** Takes part in a play. */
export interface Companion {
  /** Gives more events for the frame that comes next. */
  before(frame: number): readonly PlayerEvent[] | undefined;
  /** False ends the play. */
  after(frame: number): boolean;
}

function ignore(): void {}

export class Stage {
  /** The fuel that all plays have used. Unlike time, it is the same on every machine. */
  work = 0;

  constructor(
    private readonly program: CompiledProgram,
    private readonly files: Readonly<Record<string, string>>,
    private readonly journal: Journal,
  ) {}

  private newHost(allowance: number, missed: Set<string>): Host {
    const store = withBundled(memoryStore(), this.files);
    let clipboard = "";
    refuel(allowance);
    return {
      ...store,
      readFile(name) {
        const content = store.readFile(name);
        if (content === undefined) missed.add(name);
        return content;
      },
      log: ignore,
      writeOut: ignore,
      writeError: ignore,
      playSound: ignore,
      readClipboard: () => clipboard,
      writeClipboard(text) {
        clipboard = text;
      },
      watch: () => {
        this.work += allowance - fuel[0];
        refuel(allowance);
        this.journal.beat(machine.frame);
      },
    };
  }

  play({ seed, events: given, frames }: Tape, allowance: number, companion?: Companion): Result {
    const events: Timed[] = [];
    const missed = new Set<string>();
    const host = this.newHost(allowance, missed);
    const apply = (timed: Timed): void => {
      events.push(timed);
      this.journal.add(timed);
      queueInput(timed.event);
    };
    let ending: Pick<Result, "failure" | "isOver"> = {};
    this.journal.start(seed);
    try {
      boot(this.program, host, seed);
      for (let frame = 1, next = 0; frame <= frames && isLive(); frame++) {
        while (next < given.length && given[next].frame <= frame) apply(given[next++]);
        for (const event of companion?.before(frame) ?? []) apply({ frame, event });
        step();
        if (companion?.after(frame) === false) break;
      }
      ending = { isOver: !isLive() };
    } catch (thrown) {
      this.work += allowance - Math.max(fuel[0], 0);
      // An error's `__tostring` is the cart's code too.
      refuel(allowance);
      const failure = failureOf(thrown);
      ending = { failure, isOver: failure === undefined };
    }
    this.work += (machine.frame + 1) * FRAME_WORK;
    return { ...ending, tape: { seed, events, frames: machine.frame }, missed: [...missed] };
  }
}
