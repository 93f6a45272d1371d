import { intArg, stringArg } from "../arguments.js";
import { currentFrames, failArgument, formatTraceback, traced } from "../errors.js";
import { metatableOf } from "../metatables.js";
import { handling } from "../protection.js";
import { type Frame, framesOf } from "../sites.js";
import { isText, textOf } from "../text.js";
import { Coroutine, thread } from "../thread.js";
import type { Table, Value } from "../value.js";
import { cached } from "./cache.js";

function framesIn(coroutine: Coroutine): readonly Frame[] {
  return coroutine === thread.running ? currentFrames() : (coroutine.$error?.frames ?? []);
}

/** About how many frames of the runtime stand above a level, and between two. */
const [FRAMES_ABOVE, FRAMES_PER_LEVEL] = [3, 1.25];
const framesByTrace = /* @__PURE__ */ new Map<string, Frame[]>();

/** At least that many levels, if there are. Libraries ask in a loop, and each frame of a stack trace is slow. */
function innermostFrames(levels: number): readonly Frame[] {
  const error = traced(Math.ceil(FRAMES_ABOVE + levels * FRAMES_PER_LEVEL));
  const frames = cached(framesByTrace, error.stack ?? "", () => framesOf(error));
  return frames.length >= levels ? frames : currentFrames();
}

export function debugTraceback(...args: Value[]): Value {
  const coroutine = args[0] instanceof Coroutine ? (args.shift() as Coroutine) : thread.running;
  const [message, level] = args;
  if (message !== undefined && !isText(message)) return message;
  const frames = (coroutine === thread.running ? handling.frames : undefined) ?? framesIn(coroutine);
  const skipped = Math.max(intArg(level ?? 1, 2, "debug.traceback") - 1, 0);
  return (message === undefined ? "" : `${textOf(message)}\n`) + formatTraceback(frames.slice(skipped));
}

type Definition = readonly [file: string, line: number, lastLine: number, parameters: number, isVararg: boolean];

interface Defined {
  $definition?: Definition;
}

/** Notes where a function that `debug.getinfo` may be given is defined. */
export function defined<F extends object>(fn: F, definition: Definition): F {
  (fn as Defined).$definition = definition;
  return fn;
}

/** The fields of `debug.getinfo`, by the letter that asks for them. */
type Details = Partial<Record<string, Table>>;

function sourceOf(file: string, what = "Lua"): Table {
  return { source: `@${file}`, short_src: file, what };
}

function libraryDetails(): Details {
  return {
    S: { source: "=[C]", short_src: "[C]", what: "C", linedefined: -1, lastlinedefined: -1 },
    l: { currentline: -1 },
    u: { nparams: 0, isvararg: true },
    n: { namewhat: "" },
  };
}

function functionDetails(func: object): Details {
  const details = { ...libraryDetails(), f: { func } };
  const definition = (func as Defined).$definition;
  if (definition === undefined) return details;
  const [file, linedefined, lastlinedefined, nparams, isvararg] = definition;
  return { ...details, S: { ...sourceOf(file), linedefined, lastlinedefined }, u: { nparams, isvararg } };
}

/** Like Lua, names a function as its caller did. */
function levelDetails(frame: Frame, caller: Frame): Details {
  const [, namewhat = "", name] = /^([\w ]+) '(.*)'$/.exec(caller?.operands[0] ?? "") ?? [];
  if (frame === undefined) return { ...libraryDetails(), n: { name, namewhat } };
  const source =
    frame.owner === "main chunk" ? { ...sourceOf(frame.file, "main"), linedefined: 0 } : sourceOf(frame.file);
  return { S: source, l: { currentline: frame.line }, n: { name, namewhat } };
}

export function debugGetinfo(...args: Value[]): Table | undefined {
  const coroutine = args[0] instanceof Coroutine ? args[0] : undefined;
  const first = coroutine === undefined ? 0 : 1;
  const [subject, options = "flnSrtu"] = args.slice(first);
  const letters = stringArg(options, first + 2, "debug.getinfo");
  let details: Details;
  if (typeof subject === "function") {
    details = functionDetails(subject);
  } else {
    const level = intArg(subject, first + 1, "debug.getinfo", args.length);
    const frames = coroutine === undefined ? innermostFrames(level + 1) : framesIn(coroutine);
    if (level < 0 || level > frames.length) return undefined;
    details = levelDetails(frames[level - 1], frames[level]);
  }
  if (/[^SlnrutLf]/.test(letters)) failArgument(first + 2, "debug.getinfo", "invalid option");
  return Object.assign({}, ...Array.from(letters, (letter) => details[letter]));
}

export function debugGetmetatable(value?: Value): Table | undefined {
  return metatableOf(value);
}
