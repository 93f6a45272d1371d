/** Sorts the keys that a cart uses into directions and buttons, for gamepads and the touch pad. */
import { MOST_POLLED_KEYS, polledKeys } from "../../console/input.js";
import { KEY_CODES, keyName } from "../../console/keys.js";
import { machine } from "../../console/machine.js";

export interface Controls {
  /** Up, down, left and right, for each set of direction keys that the cart uses. */
  readonly sticks: readonly (readonly string[])[];
  /** The other keys, the likeliest action first. */
  readonly buttons: readonly string[];
}

/** From the keyboard's left to its right. */
const STICKS = "W S A D,Q A O P,I K J L,K J H L,UP DOWN LEFT RIGHT,KP_8 KP_2 KP_4 KP_6";
/** In rising order. */
const ACTIONS = ["RETURN", "X", "Z", "SPACE"];

/** Those that the program names, and those that it has asked about since it started. */
export function keysInUse(): string[] {
  const polled = polledKeys.length > MOST_POLLED_KEYS ? [] : polledKeys.flatMap((key) => keyName(key) ?? []);
  return [...new Set([...machine.program.keys, ...polled])];
}

export function controlsOf(keys: readonly string[]): Controls {
  let rest = keys.filter((name) => name !== "ESCAPE" && name !== "F5");
  const sticks: string[][] = [];
  const used = (stick: string[]): number => stick.filter((name) => rest.includes(name)).length;
  const candidates = STICKS.split(",").map((names) => names.split(" "));
  // A whole set goes before one that shares letters with it, as H J K L does with I J K L.
  for (const stick of candidates.sort((a, b) => used(b) - used(a))) {
    const has = stick.map((name) => rest.includes(name));
    // Letters are directions only in opposite pairs: Q and P alone are more likely to quit and pause.
    if ((has[0] && has[1]) || (has[2] && has[3]) || (stick[0] === "UP" && used(stick) > 0)) {
      sticks.push(stick.map((name, index) => (has[index] ? name : "")));
      rest = rest.filter((name) => !stick.includes(name));
    }
  }
  return { sticks, buttons: rest.sort((a, b) => ACTIONS.indexOf(b) - ACTIONS.indexOf(a)) };
}

/** The same as scancodes, for gamepads. A direction that is not used has 0. */
export type Bindings = readonly [sticks: readonly (readonly number[])[], buttons: readonly number[]];

export function bindingsOf({ sticks, buttons }: Controls): Bindings {
  const codesOf = (names: readonly string[]): number[] => names.map((name) => KEY_CODES.get(name) ?? 0);
  return [sticks.map(codesOf), codesOf(buttons)];
}

/** Leaves out what names no key. */
export function scancodes(names: readonly string[]): number[] {
  return names.flatMap((name) => KEY_CODES.get(name) ?? []);
}
