/** The escape sequences that take a terminal over and give it back. Terminals ignore those that they lack. */
import { RESET } from "./presenters/colors.js";

const ALTERNATE_SCREEN = 1049;
/** Mouse buttons; mouse motion; both in SGR form; focus changes; bracketed paste. */
const REPORTS = [1000, 1003, 1006, 1004, 2004];
/** The cursor, and wrapping at the right edge. */
const USUAL_MODES = [25, 7];

function set(modes: readonly number[], isOn: boolean): string {
  return modes.map((mode) => `\x1b[?${mode}${isOn ? "h" : "l"}`).join("");
}

/** Reports would be echoed as text unless `readsInput`. They include all of the kitty keyboard protocol's features. */
export function enterFullScreen(readsInput: boolean): string {
  const reports = readsInput ? `${set(REPORTS, true)}\x1b[>31u\x1b[?u` : "";
  return set([ALTERNATE_SCREEN], true) + set(USUAL_MODES, false) + reports;
}

/** Each screen has its own keyboard mode, so that goes first. */
export function leaveFullScreen(): string {
  return `\x1b[<u${RESET}${set(REPORTS, false)}${set(USUAL_MODES, true)}${set([ALTERNATE_SCREEN], false)}`;
}

/** For a picture that was cut off before it could put the cursor under itself: goes below the lowest row there is. */
export function leaveInPlace(): string {
  return `${RESET}\x1b[999H\r\n`;
}
