/** What the keyboard, the mouse, fingers and gamepads hold down. A key is down while any of them holds it. */
import { queueInput } from "../../console/input.js";

const holders = /* @__PURE__ */ new Map<unknown, readonly number[]>();
let down: readonly number[] = [];

function report(codes: readonly number[], others: readonly number[], isDown: boolean): void {
  for (const code of codes) {
    if (others.includes(code)) continue;
    queueInput(code < 0 ? { verb: "button", button: -code, isDown } : { verb: isDown ? "down" : "up", key: code });
  }
}

/** Replaces what one device holds. Codes are scancodes, or -1 to -3 for the mouse's buttons. */
export function hold(holder: unknown, codes: readonly number[]): void {
  if (codes.length > 0) holders.set(holder, codes);
  else holders.delete(holder);
  const before = down;
  down = [...holders.values()].flat();
  report(before, down, false);
  report(down, before, true);
}

export function releaseAll(): void {
  holders.clear();
  hold(0, []);
}
