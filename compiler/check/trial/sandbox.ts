/** Runs a cart on the real console, with a host that keeps everything in memory. */
import type { Host } from "../../../runtime/console/host.js";
import { type PlayerEvent, queueInput } from "../../../runtime/console/input.js";
import { boot, isLive, machine, step } from "../../../runtime/console/machine.js";
import { type CompiledProgram, expose } from "../../../runtime/lua/chunk.js";
import { Halt, LuaError, stack } from "../../../runtime/lua/errors.js";
import { linkModules } from "../../../runtime/lua/lib/package.js";
import { strings } from "../../../runtime/lua/metatables.js";
import { NONE } from "../../../runtime/lua/results.js";
import type { LuaFunction, Table } from "../../../runtime/lua/value.js";
import type { Cart } from "../../analysis/source/program.js";
import type { Tape, Timed } from "../../play/tape.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { Drawing } from "./drawing.js";
import { libraryFor } from "./library.js";
import { Abandoned, abandon, Monitor, type Observer } from "./monitor.js";
import { Scope, type Stage } from "./scope.js";
import { closure } from "./statements.js";

/** Gives one of the cart's own files. Names and contents are bytes. */
export type ReadFile = (name: string) => string | undefined;

/** What a play has written, or removed. It stays in memory. */
export type Saves = ReadonlyMap<string, string | undefined>;

export interface Crash {
  readonly node: SyntaxNode;
  readonly message: string;
}

export interface Outcome {
  /** As it was played, up to the frame in which it ended. */
  readonly tape: Tape;
  readonly crash?: Crash;
  /** Absent where it was cut short. */
  readonly saves?: Saves;
}

const VARYING = /^(?:btnp?|mouse\w+|rnd|time|math\.random|os\.(?:time|date))$/;
const BOOT_COST = 2000;
const FRAME_COST = 100;
const FILE_COST = 500;

export class Sandbox {
  readonly monitor: Monitor;
  /** The functions of the library that any play has called, of those that make one differ from another. */
  readonly asked = new Set<string>();
  /** Where set, it gets what the cart logs and writes. */
  output: string[] | undefined;
  /** Whether the running callback has looked for a file in vain. */
  private hasMissed = false;
  private readonly program: CompiledProgram;

  constructor(
    cart: Cart,
    private readonly readFile: ReadFile,
    observer?: Observer,
  ) {
    const monitor = new Monitor(observer);
    const stage: Stage = { monitor, drawing: new Drawing(cart), globals: {}, closure };
    const makeGlobals = libraryFor(monitor, (name, run) => {
      if (!VARYING.test(name)) return run;
      return (...args) => {
        this.asked.add(name);
        return run(...args);
      };
    });
    const modules = cart.modules.map((module) => {
      const make = closure(module.chunk.main, new Scope(stage, module, undefined));
      const chunk = make({ slots: [], captured: [], rest: [], results: NONE }) as LuaFunction;
      return { path: module.chunk.source.path, names: module.requireNames, files: module.dofileNames, chunk };
    });
    const start = (): void => {
      const globals = makeGlobals();
      const { loaded, preload } = globals.package as Record<string, Table>;
      stage.globals = globals;
      linkModules(modules, loaded, preload);
      expose({ init: () => globals.init, update: () => globals.update });
      modules[0].chunk();
    };
    this.monitor = monitor;
    this.program = { main: modules[0].path, carts: { [modules[0].path]: start }, keys: [] };
  }

  private hostWith(saves: Map<string, string | undefined>): Host {
    const read: ReadFile = (name) => (saves.has(name) ? saves.get(name) : this.readFile(name));
    let clipboard = "";
    return {
      log: (text) => this.output?.push(`${text}\n`),
      writeOut: (text) => this.output?.push(text),
      writeError() {},
      playSound() {},
      readFile: (name) => {
        const content = read(name);
        this.hasMissed ||= content === undefined;
        this.monitor.spend(FILE_COST + ((content?.length ?? 0) >> 4));
        return content;
      },
      writeFile: (name, content) => saves.set(name, content).has(name),
      removeFile: (name) => read(name) !== undefined && saves.set(name, undefined).has(name),
      readClipboard: () => clipboard,
      writeClipboard(text) {
        clipboard = text;
      },
      watch: () => {
        this.monitor.mishap = undefined;
        this.hasMissed = false;
      },
    };
  }

  /**
   * A cart may mean to stop with an error of its own, and a missing file may be yet to come. Errors have no position
   * here, so what follows from one that was caught proves nothing, unless it is that error again.
   */
  private crashOf({ value }: LuaError): Crash | undefined {
    const { thrown: cause, node, isDeliberate } = this.monitor.mishap ?? {};
    const message = cause instanceof LuaError ? cause.value : undefined;
    if (node === undefined || isDeliberate || this.hasMissed || typeof message !== "string") return undefined;
    return typeof value === "string" && value.includes(message) ? { node, message } : undefined;
  }

  /** `improvise` gives more events for a frame. */
  play(
    tape: Tape,
    given: Saves | undefined,
    improvise?: (frame: number) => readonly PlayerEvent[] | undefined,
  ): Outcome {
    const saves = new Map(given);
    const events: Timed[] = [];
    const played = (): Tape => ({ seed: tape.seed, events, frames: machine.frame });
    const apply = (timed: Timed): void => {
      events.push(timed);
      queueInput(timed.event);
    };
    const [{ onOverflow }, { metatable }] = [stack, strings];
    stack.onOverflow = abandon;
    try {
      this.monitor.fuel -= BOOT_COST;
      this.monitor.plays++;
      boot(this.program, this.hostWith(saves), tape.seed);
      for (let frame = 1, next = 0; frame <= tape.frames && isLive(); frame++) {
        while (next < tape.events.length && tape.events[next].frame <= frame) apply(tape.events[next++]);
        for (const event of improvise?.(frame) ?? []) apply({ frame, event });
        this.monitor.spend(FRAME_COST);
        step();
      }
      return { tape: played(), saves };
    } catch (thrown) {
      if (thrown instanceof LuaError) return { tape: played(), crash: this.crashOf(thrown) };
      if (thrown instanceof Abandoned || thrown instanceof Halt || thrown instanceof RangeError)
        return { tape: played() };
      throw thrown;
    } finally {
      stack.onOverflow = onOverflow;
      strings.metatable = metatable;
    }
  }
}
