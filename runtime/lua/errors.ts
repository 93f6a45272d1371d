import { isExhaustion, isStackOverflow, learnAccessErrors } from "./engine.js";
import { LuaError } from "./lua-error.js";
import { type Frame, framesOf, framesOfAccess, traceDepth, USUAL_DEPTH } from "./sites.js";
import { thread } from "./thread.js";
import { isTable, Opaque, typeOf, type Value } from "./value.js";

export { LuaError };

/** Thrown through every `pcall` to end the run, as `os.exit` does. Hosts may extend it. */
export class Halt {
  constructor(readonly status: number) {}
}

const USUAL_LIBRARY_STACK = 7;
const DEEPEST_LIBRARY_STACK = 1000;

export function traced(depth: number): Error {
  traceDepth(depth);
  const error = new Error();
  traceDepth(USUAL_DEPTH);
  return error;
}

export function currentFrames(): Frame[] {
  const frames = framesOf(traced(USUAL_DEPTH));
  // Library code such as the sort may be deep in its own recursion.
  return frames.length > 0 ? frames : framesOf(traced(DEEPEST_LIBRARY_STACK));
}

/** The levels for an error that is about to be raised, or just the first few if a plain `pcall` will catch it. */
export function errorFrames(levels = 1): Frame[] {
  const handlers = thread.running.$handlers;
  if (handlers.length === 0 || handlers.at(-1) !== undefined) return currentFrames();
  const frames = levels === 0 ? [] : framesOf(traced(USUAL_LIBRARY_STACK + levels * 2));
  return frames.length >= levels ? frames : currentFrames();
}

export function positionOf(frame: Frame): string {
  return frame === undefined ? "" : `${frame.file}:${frame.line}: `;
}

function located(frames: Frame[], message: string): LuaError {
  return new LuaError(positionOf(frames[0]) + message, frames);
}

/** For a message from the compiler, which starts it with `=` if Lua gives it no position. */
function worded(frames: Frame[], message: string): LuaError {
  return message.startsWith("=") ? new LuaError(message.slice(1), frames) : located(frames, message);
}

/** Raises an error at the line of the cart that is running. */
export function fail(message: string): never {
  throw located(errorFrames(), message);
}

/** The type as error messages name it. */
export function typeName(value: Value): string {
  const name = isTable(value) || value instanceof Opaque ? value.$meta?.__name : undefined;
  return typeof name === "string" ? name : typeOf(value);
}

function described(frame: Frame, operand: number): string {
  const description = frame?.operands[operand];
  return description ? ` (${description})` : "";
}

/** Raises an error about an operand of the running operation, counted from 0. -1 names none. */
export function failOperand(operand: number, message: (description: string) => string): never {
  const frames = errorFrames();
  throw located(frames, message(described(frames[0], operand)));
}

export function failType(action: string, value: Value, operand: number): never {
  failOperand(operand, (description) => `attempt to ${action} a ${typeName(value)} value${description}`);
}

/** Checks an operand that has the right type unless it is nil. The compiler has worded the error, in the site. */
export function need<T>(value: T | undefined): T {
  return value ?? failNil();
}

function failNil(): never {
  const frames = errorFrames();
  throw worded(frames, frames[0]?.operands[1] ?? "attempt to use a nil value");
}

/** Like Lua, names the function as the caller did where it can. `name` is its full name, such as `string.rep`. */
export function failArgument(position: number, name: string, problem: string): never {
  const frames = errorFrames();
  const [, how, called = name] = /^([\w ]+) '(.*)'$/.exec(frames[0]?.operands[0] ?? "") ?? [];
  const shown = how === "method" ? position - 1 : position;
  throw located(
    frames,
    shown === 0 ? `calling '${called}' on bad self (${problem})` : `bad argument #${shown} to '${called}' (${problem})`,
  );
}

/** A host that can run the cart again on a deeper stack throws a `Halt` from here. */
export const stack: { onOverflow?: () => void } = {};

/** Words what only code that is not from Lua can throw. */
export const foreign: { word?: (thrown: unknown) => LuaError | undefined } = {};

/** Turns what a `catch` got into a Lua error, and throws on what Lua must not catch. */
export function toLuaError(thrown: unknown): LuaError {
  if (thrown instanceof LuaError) return thrown;
  if (isStackOverflow(thrown)) {
    stack.onOverflow?.();
    return located(framesOf(thrown as Error), "stack overflow");
  }
  const known = foreign.word?.(thrown);
  if (known) return known;
  if (isExhaustion(thrown)) return new LuaError("not enough memory", framesOf(thrown as Error));
  if (!(thrown instanceof TypeError)) throw thrown;
  const { forms, isExact } = learnAccessErrors();
  const isCall = !forms.some((form) => form.test(thrown.message));
  const frames = isCall ? framesOf(thrown) : framesOfAccess(thrown, isExact);
  // A read that stands for something other than indexing brings its whole message.
  const message = isCall ? undefined : frames[0]?.operands[1];
  return worded(frames, message || `attempt to ${isCall ? "call" : "index"} a nil value${described(frames[0], 0)}`);
}

export function formatTraceback(frames: readonly Frame[]): string {
  // The last level is the host, which calls `init` and `update`.
  const lines = frames
    .filter((frame, level) => frame !== undefined || level < frames.length - 1)
    .map((frame) => `\n\t${frame ? `${positionOf(frame)}in ${frame.owner}` : "[C]: in ?"}`);
  if (lines.length > 21) lines.splice(20, lines.length, "\n\t...");
  return `stack traceback:${lines.join("")}`;
}
