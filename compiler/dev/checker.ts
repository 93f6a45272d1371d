import { type ChildProcess, fork } from "node:child_process";
import { extname } from "node:path";
import type { Diagnostic } from "../diagnostics.js";

/** The findings, or why there are none. */
export type CheckReply = { readonly findings: readonly Diagnostic[] } | { readonly problem: string };

/** Beside this module, as source and as a bundle alike. */
const WORKER = new URL(`check-worker${extname(import.meta.url)}`, import.meta.url);

/** Checks a cart in a process of its own, so that no check holds up a reload. */
export class Checker {
  private worker: ChildProcess | undefined;
  private isBusy = false;
  private isStale = false;

  constructor(
    private readonly cart: string,
    private readonly onReply: (reply: CheckReply) => void,
  ) {}

  /** Only the last request is answered. */
  request(): void {
    this.isStale = this.isBusy;
    if (this.isBusy) return;
    this.isBusy = true;
    this.worker ??= this.spawn();
    this.worker.send(this.cart);
  }

  private spawn(): ChildProcess {
    const worker = fork(WORKER, { stdio: ["ignore", "ignore", "ignore", "ipc"] });
    const lose = (): void => {
      if (this.worker !== worker) return;
      this.worker = undefined;
      if (this.isBusy) this.finish({ problem: "the checker stopped" });
    };
    worker.on("message", (reply) => this.finish(reply as CheckReply));
    worker.on("error", lose).on("exit", lose);
    return worker;
  }

  private finish(reply: CheckReply): void {
    this.isBusy = false;
    if (this.isStale) this.request();
    else this.onReply(reply);
  }
}
