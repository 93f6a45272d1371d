/** Where the worker's frames and the cart's text go. */
import { fs, terminals } from "./builtins.js";
import { bytesOf } from "./bytes.js";
import { SCREEN_USE, type Shared, tellSupervisor, waiting } from "./channel.js";
import { Spool, STDERR, STDOUT, writeStderr } from "./spool.js";

const DROPPED_NOTE = "(earlier output was dropped; redirect it to a file to keep it all)\n";

/** The first test spares most runs the loading of `node:tty`. */
export function isTerminal(descriptor: number): boolean {
  return fs().fstatSync(descriptor).isCharacterDevice() && terminals().isatty(descriptor);
}

function haveOneDestination(): boolean {
  const [out, error] = [STDOUT, STDERR].map((descriptor) => fs().fstatSync(descriptor));
  return out.dev === error.dev && out.ino === error.ino;
}

export class Output {
  private readonly status: Int32Array;
  private readonly spool: Spool;
  private readonly held: Spool;
  private isShared: boolean | undefined;

  constructor(shared: Shared) {
    this.status = shared.status;
    this.spool = new Spool(shared.output);
    this.held = new Spool(shared.held);
  }

  /** Whether the reader has taken everything so far. */
  get isIdle(): boolean {
    return this.spool.isEmpty;
  }

  writeOut(bytes: string): void {
    if (this.status[SCREEN_USE]) this.hold(bytes);
    else this.send(bytes);
  }

  writeError(bytes: string): void {
    this.isShared ??= haveOneDestination();
    if (this.isShared && this.status[SCREEN_USE]) {
      this.hold(bytes);
    } else {
      if (this.isShared) this.flush();
      waiting(this.status, () => writeStderr(bytes));
    }
  }

  /** Sends on the text that has waited for a picture to be finished. */
  releaseHeld(): void {
    this.send(this.held.take());
  }

  /** For frames and escape sequences. */
  draw(text: string): void {
    if (text !== "") this.send(bytesOf(text));
  }

  flush(): void {
    waiting(this.status, () => this.spool.flush());
  }

  /** Has the main thread write what is waiting, so that a slow reader does not hold up the game. */
  flushInBackground(): void {
    if (!this.isIdle) tellSupervisor({ kind: "drain" });
  }

  private send(bytes: string): void {
    for (let rest = this.spool.add(bytes); rest !== ""; rest = this.spool.add(rest)) this.flush();
  }

  /** Text would spoil the picture, so it waits for the end. Only the newest is kept. */
  private hold(bytes: string): void {
    const rest = this.held.add(bytes);
    if (rest === "") return;
    const earlier = this.held.take();
    this.held.add(DROPPED_NOTE + (earlier + rest).slice(-(earlier.length >> 1)).replace(/^.*\n/, ""));
  }
}
