/** Passes the terminal's key and mouse reports to the machine. */
import { queueInput } from "../../console/input.js";
import { KEY_CODES } from "../../console/keys.js";
import { ALT, CONTROL, type KeyReport, type Report, SHIFT } from "./decoder.js";

/**
 * How long a key stays down where the terminal never says that it went up. It bridges the gap between two
 * auto-repeats, and is short enough for a quick second press to count as one.
 */
const HOLD_FRAMES = 8;
const MODIFIER_KEYS = [
  [SHIFT, "LSHIFT"],
  [ALT, "LALT"],
  [CONTROL, "LCTRL"],
] as const;

export class Controls {
  /** The updates that each key that is down has left. */
  private readonly keys: Map<number, number> = new Map();
  private readonly buttons: Set<number> = new Set();
  private x = 0;
  private y = 0;

  receive(report: Report): void {
    if (report.kind === "key") {
      this.receiveKey(report);
    } else if (report.kind === "mouse") {
      const { x, y } = report;
      if (x !== this.x || y !== this.y) queueInput({ verb: "mouse", x, y });
      this.x = x;
      this.y = y;
    } else if (report.kind === "button") {
      this.setButton(report.button, report.isDown);
    } else if (report.kind === "wheel") {
      queueInput({ verb: "wheel", delta: report.delta });
    } else if (report.kind === "blur") {
      this.releaseAll();
    }
  }

  afterUpdate(): void {
    for (const [key, left] of this.keys) {
      if (left > 1) this.keys.set(key, left - 1);
      else this.release(key);
    }
  }

  releaseAll(): void {
    for (const key of this.keys.keys()) this.release(key);
    for (const button of this.buttons) this.setButton(button, false);
  }

  private receiveKey({ name, action, modifiers }: KeyReport): void {
    const key = KEY_CODES.get(name ?? "");
    if (key === undefined) return;
    if (action === "release") {
      this.release(key);
    } else if (action === "typed") {
      for (const [bit, modifier] of MODIFIER_KEYS) {
        if (modifiers & bit) this.press(KEY_CODES.get(modifier) as number, HOLD_FRAMES);
      }
      this.press(key, HOLD_FRAMES);
    } else {
      this.press(key, Number.POSITIVE_INFINITY);
    }
  }

  private press(key: number, frames: number): void {
    if (!this.keys.has(key)) queueInput({ verb: "down", key });
    this.keys.set(key, frames);
  }

  private release(key: number): void {
    if (this.keys.delete(key)) queueInput({ verb: "up", key });
  }

  private setButton(button: number, isDown: boolean): void {
    if (this.buttons.has(button) === isDown) return;
    if (isDown) this.buttons.add(button);
    else this.buttons.delete(button);
    queueInput({ verb: "button", button, isDown });
  }
}
