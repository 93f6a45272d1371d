/** Tapes from input scripts, and as input scripts. */

import { InputScriptError } from "../../../runtime/console/input-parser.js";
import { addEvent, emptyScript, formatInputScript, type InputScript } from "../../../runtime/console/input-script.js";
import { readInputScript } from "../../../runtime/hosts/node/user-files.js";
import { UsageError } from "../../../runtime/shared/usage-error.js";
import type { Tape } from "../../play/tape.js";
import { inputsOf } from "../project/tests.js";

export function tapeOf({ seed = 1, events, lastFrame }: InputScript): Tape {
  const frames = [...events].sort(([a], [b]) => a - b);
  return { seed, events: frames.flatMap(([frame, all]) => all.map((event) => ({ frame, event }))), frames: lastFrame };
}

/** The cart's own input scripts. */
export function scriptsOf(cart: string): Tape[] {
  try {
    return inputsOf(cart).map((input) => tapeOf(readInputScript(input)));
  } catch (error) {
    throw error instanceof InputScriptError ? new UsageError(error.message) : error;
  }
}

export function scriptOf({ seed, events, frames }: Tape): string {
  const script = emptyScript(seed);
  for (const { frame, event } of events) addEvent(script, frame, event);
  script.lastFrame = frames;
  return formatInputScript(script);
}
