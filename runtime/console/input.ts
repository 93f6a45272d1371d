/** The keyboard and the mouse. Hosts queue events, and the machine applies them before an update. */

/** The verbs of input scripts. Keys are SDL2 scancodes, the mouse is in cells, and buttons are 1 to 3. */
export type PlayerEvent =
  | { readonly verb: "down" | "up" | "tap"; readonly key: number }
  | { readonly verb: "mouse"; readonly x: number; readonly y: number }
  | { readonly verb: "button"; readonly button: number; readonly isDown: boolean }
  | { readonly verb: "wheel"; readonly delta: number };

const HELD = 1;
/** Went down since the last update, even if it is up again. */
const PRESSED = 2;

const keys = /* @__PURE__ */ new Uint8Array(256);
const buttons = /* @__PURE__ */ new Uint8Array(4);
const queue: PlayerEvent[] = [];
let hasPresses = false;

/** The position is not yet clamped, since the mode may change under it. */
export const mouse = { x: 0, y: 0, wheel: 0 };

/** A cart that asks about more keys than this is scanning the keyboard. */
export const MOST_POLLED_KEYS = 16;
/** The keys that the cart has asked about, up to one more than that. It may give them by number, not by name. */
export const polledKeys: number[] = [];

export function notePolled(key: number): number {
  if (polledKeys.length <= MOST_POLLED_KEYS && !polledKeys.includes(key)) polledKeys.push(key);
  return key;
}

export function isKeyDown(key: number): boolean {
  return keys[key] > 0;
}

export function isKeyPressed(key: number): boolean {
  return keys[key] >= PRESSED;
}

export function isButtonDown(button: number): boolean {
  return buttons[button] > 0;
}

/** A second `down` of a key that is held changes nothing, so auto-repeat is harmless. */
export function queueInput(event: PlayerEvent): void {
  queue.push(event);
}

function apply(event: PlayerEvent): void {
  hasPresses = true;
  if (event.verb === "mouse") {
    mouse.x = event.x;
    mouse.y = event.y;
  } else if (event.verb === "wheel") mouse.wheel = (mouse.wheel + event.delta) | 0;
  else if (event.verb === "button")
    buttons[event.button] = event.isDown ? HELD | PRESSED : buttons[event.button] & PRESSED;
  else if (event.verb === "tap") keys[event.key] = PRESSED;
  else if (event.verb === "up") keys[event.key] &= PRESSED;
  else if (!(keys[event.key] & HELD)) keys[event.key] = HELD | PRESSED;
}

/** Forgets what lasts for one frame only. */
export function forgetPresses(): void {
  if (!hasPresses) return;
  hasPresses = false;
  mouse.wheel = 0;
  for (const states of [keys, buttons]) for (let index = 0; index < states.length; index++) states[index] &= HELD;
}

/** Starts a frame's input, and shows each event to `observe`. */
export function applyInput(observe: (event: PlayerEvent) => void): void {
  forgetPresses();
  if (queue.length === 0) return;
  for (const event of queue.splice(0)) {
    apply(event);
    observe(event);
  }
}

export function resetInput(): void {
  keys.fill(0);
  buttons.fill(0);
  queue.length = mouse.x = mouse.y = mouse.wheel = 0;
}
