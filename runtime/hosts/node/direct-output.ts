/** Output for a run on the main thread, where no other thread writes out what is waiting. */
import type { Shared } from "./channel.js";
import type { Guard } from "./guard.js";
import { Output } from "./output.js";
import { STDERR, STDOUT, writeAll, writeOnce, writeStderr } from "./spool.js";

/** Text goes out at once, unless the cart writes so often that the system calls would slow it. */
const FREE_FLUSHES = 100;
const FLUSHES_PER_SECOND = 200;

export class DirectOutput extends Output {
  /** How many bytes have gone to each descriptor. */
  readonly written: Record<number, number> = { [STDOUT]: 0, [STDERR]: 0 };
  private flushes = 0;

  constructor(
    shared: Shared,
    private readonly guard: Guard,
  ) {
    super(shared);
  }

  override writeOut(bytes: string): void {
    super.writeOut(bytes);
    if (this.flushes < FREE_FLUSHES + process.uptime() * FLUSHES_PER_SECOND) this.flush();
  }

  override flush(): void {
    if (this.isIdle) return;
    this.flushes++;
    this.guard.beforeSystemCall();
    writeAll(STDOUT, Buffer.from(this.spool.take(), "latin1"), this.write);
  }

  protected override sendError(bytes: string): void {
    this.guard.beforeSystemCall();
    writeStderr(bytes, this.write);
  }

  private readonly write = (descriptor: number, bytes: Uint8Array): number => {
    if (this.guard.isHandedOver) return bytes.length;
    // Counted first: a timeout during a blocked write lets it finish, but runs nothing after it.
    this.written[descriptor] += bytes.length;
    const count = writeOnce(descriptor, bytes);
    this.written[descriptor] -= bytes.length - count;
    return count;
  };
}
