import { failType, LuaError } from "./errors.js";
import { metamethod } from "./metatables.js";
import { first, type Results } from "./results.js";
import { thread } from "./thread.js";
import type { LuaFunction, Value } from "./value.js";

/** A call of a function that may yield, not yet run. It yields and is resumed with `Results`. */
export type Steps<T = Results> = Generator<Results, T, Results>;

/** A tail call that has given its caller's stack back before it runs. */
export class TailCall {
  constructor(
    readonly callee: LuaFunction,
    readonly args: Value[],
  ) {}
}

/** What is left of a call's outcome once it has run to its end. */
export type Settled<T> = T extends Steps<infer Result> ? Result : Exclude<T, TailCall>;

/** Gives `instanceof` a way to know generator objects. */
const AnySteps = /* @__PURE__ */ Object.assign(() => {}, {
  prototype: Object.getPrototypeOf(function* () {}).prototype,
});

export function isPending(outcome: unknown): boolean {
  return typeof outcome === "object" && (outcome instanceof TailCall || outcome instanceof AnySteps);
}

/** Runs a call to its end where nothing can yield. */
export function settle<T>(outcome: T): Settled<T> {
  return (isPending(outcome) ? finish(outcome as Value) : outcome) as Settled<T>;
}

function finish(pending: Value): Results {
  let outcome = pending;
  do outcome = outcome instanceof TailCall ? outcome.callee(...outcome.args) : runSteps(outcome as Steps);
  while (isPending(outcome));
  return outcome;
}

function runSteps(steps: Steps): Value {
  const running = thread.running;
  running.$barriers++;
  try {
    let step = steps.next();
    const place = running === thread.main ? "from outside a coroutine" : "across a C-call boundary";
    while (!step.done) step = steps.throw(new LuaError(`attempt to yield ${place}`));
    return step.value;
  } finally {
    running.$barriers--;
  }
}

/** Runs a call to its end inside a function that may yield. */
export function* proceed<T>(pending: T): Steps<Settled<T>> {
  let outcome = pending as Value;
  while (isPending(outcome)) {
    outcome = outcome instanceof TailCall ? outcome.callee(...outcome.args) : yield* outcome as Steps;
  }
  return outcome as Settled<T>;
}

interface Marked {
  $isNative?: true;
}

/** Marks a library function, whose errors need its caller's frame even in a tail call. */
export function native<F extends object>(fn: F): F {
  (fn as Marked).$isNative = true;
  return fn;
}

/** The function that calling a value runs. Lua evaluates the arguments first, so a bad value fails only when called. */
export function callable(value: Value): LuaFunction {
  return typeof value === "function" ? (value as LuaFunction) : throughMetamethod(value);
}

function throughMetamethod(value: Value): LuaFunction {
  const handler = metamethod(value, "__call");
  if (handler === undefined) return native(() => failType("call", value, 0));
  return (...args) => callable(handler)(value, ...args);
}

/** Stack traces show these names, which tell `framesOf` that a library function is the caller. */
export const library = {
  $native(callee: Value, args: readonly Value[]): Value {
    let outcome = callable(callee)(...args);
    while (outcome instanceof TailCall) outcome = outcome.callee(...outcome.args);
    return outcome;
  },
  *$nativeSteps(pending: Value): Steps {
    return yield* proceed(pending);
  },
  $nativeResume(steps: Steps, sent: Results): IteratorResult<Results, Results> {
    return steps.next(sent);
  },
};

/** Calls any value from library code, across which nothing can yield. */
export function call(callee: Value, ...args: Value[]): Results {
  const { running } = thread;
  running.$barriers++;
  try {
    const outcome = library.$native(callee, args);
    return isPending(outcome) ? runSteps(library.$nativeSteps(outcome)) : outcome;
  } finally {
    running.$barriers--;
  }
}

export function callFirst(callee: Value, ...args: Value[]): Value {
  return first(call(callee, ...args));
}

/** The callee of a tail call that must give the stack back. */
export function bounce(value: Value): LuaFunction {
  const callee = callable(value);
  return (callee as Marked).$isNative ? callee : (...args) => new TailCall(callee, args);
}

let bounceDice = 1;

/**
 * The callee of a tail call that may be part of an endless chain. One such call in 32 gives the stack back. They are
 * picked by dice, since a count could fall in step with a loop and always pick the same inner call.
 */
export function tail(value: Value): LuaFunction {
  bounceDice = (Math.imul(bounceDice, 1664525) + 1013904223) | 0;
  return bounceDice >>> 27 === 0 ? bounce(value) : callable(value);
}
