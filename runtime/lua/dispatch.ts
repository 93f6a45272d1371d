/** Calls metamethods for the operators, and lets them yield where the operator stands in a coroutine. */
import { callable, isPending, proceed, type Steps, settle } from "./calls.js";
import { failOperand, typeName } from "./errors.js";
import { metamethod } from "./metatables.js";
import { first } from "./results.js";
import { type LuaFunction, truthy, type Value } from "./value.js";

const deferral: { isAllowed: boolean; pending: Value } = { isAllowed: false, pending: undefined };

export function callableHandler(handler: Value, event: string): LuaFunction {
  if (typeof handler !== "function" && metamethod(handler, "__call") === undefined) {
    failOperand(-1, () => `attempt to call a ${typeName(handler)} value (metamethod '${event.slice(2)}')`);
  }
  return callable(handler);
}

/** Must be the last thing that an operator does, apart from making the result a boolean or its opposite. */
export function callHandler(handler: Value, event: string, a: Value, b: Value, stored?: Value): Value {
  const mayDefer = deferral.isAllowed;
  deferral.isAllowed = false;
  const callee = typeof handler === "function" ? (handler as LuaFunction) : callableHandler(handler, event);
  const outcome = event === "__newindex" ? callee(a, b, stored) : callee(a, b);
  if (!isPending(outcome)) return first(outcome);
  if (!mayDefer) return first(settle(outcome));
  deferral.pending = outcome;
  return undefined;
}

/** Whether code may call the handler itself, with `handlerResult` in place of `callHandler`, so that it can be inlined. */
export function isCalledAtOnce(handler: Value): boolean {
  return typeof handler === "function" && !deferral.isAllowed;
}

export function handlerResult(outcome: Value): Value {
  return first(settle(outcome));
}

/** `forNil` is what the operator made of a nil from the handler. */
function* finishHandler(pending: Value, forNil: unknown): Steps<Value> {
  const result = first(yield* proceed(pending));
  return typeof forNil === "boolean" ? truthy(result) !== forNil : result;
}

/** Applies an operator, but hands back a metamethod's call that may yield instead of running it. */
export function yieldable<Args extends Value[], T>(operator: (...args: Args) => T, ...args: Args): T | Steps<T>;
export function yieldable(operator: LuaFunction, a?: Value, b?: Value, c?: Value): Value {
  deferral.isAllowed = true;
  try {
    const result = operator(a, b, c);
    const { pending } = deferral;
    if (pending === undefined) return result;
    deferral.pending = undefined;
    return finishHandler(pending, result);
  } finally {
    deferral.isAllowed = false;
  }
}

/** The handler of a binary event, from either operand. */
export function binaryHandler(a: Value, b: Value, event: `__${string}`): Value {
  return metamethod(a, event) ?? metamethod(b, event);
}
