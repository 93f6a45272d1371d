import { intArg } from "../arguments.js";
import { currentFrames, formatTraceback } from "../errors.js";
import { metatableOf } from "../metatables.js";
import { handling } from "../protection.js";
import { isText, textOf } from "../text.js";
import { Coroutine, thread } from "../thread.js";
import type { Table, Value } from "../value.js";

export function debugTraceback(...args: Value[]): Value {
  const coroutine = args[0] instanceof Coroutine ? (args.shift() as Coroutine) : thread.running;
  const [message, level] = args;
  if (message !== undefined && !isText(message)) return message;
  const frames = coroutine === thread.running ? (handling.frames ?? currentFrames()) : (coroutine.$error?.frames ?? []);
  const skipped = Math.max(intArg(level ?? 1, 2, "debug.traceback") - 1, 0);
  return (message === undefined ? "" : `${textOf(message)}\n`) + formatTraceback(frames.slice(skipped));
}

/** Knows only where a level of the running thread stands. */
export function debugGetinfo(level?: Value): Table | undefined {
  const depth = intArg(level, 1, "debug.getinfo");
  const frames = currentFrames();
  if (depth > frames.length) return undefined;
  const frame = frames[depth - 1];
  if (frame === undefined) return { currentline: -1, short_src: "[C]", source: "=[C]", what: "C" };
  const what = frame.owner === "main chunk" ? "main" : "Lua";
  return { currentline: frame.line, short_src: frame.file, source: `@${frame.file}`, what };
}

export function debugGetmetatable(value?: Value): Table | undefined {
  return metatableOf(value);
}
