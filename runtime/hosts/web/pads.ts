/** Gamepads and the touch pad, which both follow the keys that the cart uses. */
import { polledKeys } from "../../console/input.js";
import { type Bindings, bindingsOf, controlsOf, keysInUse } from "./controls.js";
import { pollGamepads } from "./gamepad.js";
import { type Pad, padOf } from "./pad-layout.js";
import { stage } from "./stage.js";
import { createTouchPad } from "./touch-pad.js";

let showPad: ReturnType<typeof createTouchPad> | undefined;
let known: [Bindings, Pad];
/** How many polled keys `known` takes into account. */
let knownKeys = -1;

export function resetPads(): void {
  polledKeys.length = 0;
  knownKeys = -1;
}

/** Says whether a gamepad holds anything. */
export function pollPads(bindings: Bindings, pad: Pad): boolean {
  if (stage.isTouch) {
    showPad ??= createTouchPad();
    showPad(pad);
  }
  return pollGamepads(bindings);
}

/** `touch` names the keys of the touch pad. */
export function refreshPads(touch: readonly string[] | undefined): boolean {
  if (knownKeys !== polledKeys.length) {
    knownKeys = polledKeys.length;
    const keys = keysInUse();
    known = [bindingsOf(controlsOf(keys)), padOf(controlsOf(touch ?? keys))];
  }
  return pollPads(...known);
}
