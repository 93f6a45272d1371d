/**
 * Tail calls that may be part of an endless chain. Most are made as ordinary calls. Now and then one starts a driver,
 * which calls with `DRIVER` as `this`, and a function that is called so hands its own tail call back instead of making it.
 * So only drivers ever see a `TailCall`, and other calls check for nothing.
 */
import { callable, isNative, isPending, type Steps, yielding } from "./calls.js";
import type { Results } from "./results.js";
import type { LuaFunction, Value } from "./value.js";

const DRIVER = {};

class TailCall {
  declare readonly $callee: LuaFunction;
  declare readonly $args: readonly Value[];

  constructor(callee: LuaFunction, args: readonly Value[]) {
    this.$callee = callee;
    this.$args = args;
  }
}

const picker = { countdown: 100, dice: 1 };

export function mustBounce(caller: unknown): boolean {
  return --picker.countdown < 0 || caller === DRIVER;
}

/** One call in about 128 is picked, by dice: a fixed count could fall in step with a loop, and always pick an inner call. */
function pickNext(): void {
  picker.dice = (picker.dice * 1309 + 1) & 0x7ffff;
  picker.countdown = picker.dice >> 11;
}

/** What a driven function returns for its tail call. A library function's errors need the caller's frame. */
export function tailCall(value: Value, args: readonly Value[]): Results {
  const callee = callable(value);
  return isNative(callee) ? callee(...args) : new TailCall(callee, args);
}

/** Makes a tail call that `mustBounce` has picked. Given as an array, a caller's `...` would be allocated for every call. */
export function bounce(caller: unknown, value: Value, ...args: Value[]): Results {
  if (picker.countdown < 0) pickNext();
  let outcome = tailCall(value, args);
  if (caller === DRIVER) return outcome;
  while (outcome instanceof TailCall) outcome = outcome.$callee.apply(DRIVER, outcome.$args as Value[]);
  return isPending(outcome) ? yielding(drive(outcome as Steps)) : outcome;
}

function* drive(steps: Steps): Steps {
  let outcome: Results = steps;
  for (;;) {
    if (outcome instanceof TailCall) outcome = outcome.$callee.apply(DRIVER, outcome.$args as Value[]);
    else if (isPending(outcome)) outcome = yield* outcome as Steps;
    else return outcome;
  }
}

/** A generator with such tail calls always has a driver, since each one left in place would slow every resume. */
export function driven(caller: unknown, steps: Steps): Steps {
  return caller === DRIVER ? steps : drive(steps);
}
