import { KEY_RETURN } from "../../console/constants.js";
import type { Bindings } from "./controls.js";
import { hold } from "./held.js";

/** Buttons of the standard mapping. */
const START = 9;
const UP = 12;
const DEAD_ZONE = 0.5;

function connectedPads(): Gamepad[] {
  try {
    // Browsers report pads to windows that are only visible, too.
    return navigator.getGamepads().filter((pad): pad is Gamepad => pad !== null && document.hasFocus());
  } catch {
    // Some frames may not use gamepads.
    return [];
  }
}

/** Says whether anything is held. */
export function pollGamepads([sticks, buttons]: Bindings): boolean {
  const keys = connectedPads().flatMap(({ axes, buttons: states, mapping }, player) => {
    // Of a pad that the browser does not know, only these are sure. Its third axis may be a trigger, which rests at -1.
    const isRaw = mapping === "";
    const [x, y, rightX, rightY] = axes.slice(0, isRaw ? 2 : 4);
    const isPressed = (index: number): boolean => (!isRaw || index <= START) && states[index]?.pressed;
    const tilted = (across: number, down: number, side: number): boolean =>
      [-down, down, -across, across][side] > DEAD_ZONE;
    return [
      ...(sticks[player % sticks.length] ?? []).filter((_, side) => isPressed(UP + side) || tilted(x, y, side)),
      ...(sticks[1] ?? []).filter((_, side) => tilted(rightX, rightY, side)),
      ...buttons.filter(
        (key, index) => (index < START && isPressed(index)) || (key === KEY_RETURN && isPressed(START)),
      ),
    ];
  });
  hold("gamepads", keys.filter(Boolean));
  return keys.length > 0;
}
