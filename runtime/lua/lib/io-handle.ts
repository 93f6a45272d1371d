/** What every file handle can do. The standard output and error need no more than this. */
import { failExpected, intArg, optionArg, stringArg } from "../arguments.js";
import { native } from "../calls.js";
import { fail, failArgument } from "../errors.js";
import { all, type Leading, Multi, NONE, type Results } from "../results.js";
import { environment } from "../system.js";
import { addressOf } from "../text.js";
import { type Int, isInteger, isNumber, type LuaFunction, Opaque, type Table, truthy, type Value } from "../value.js";
import { BAD_DESCRIPTOR, failure, ILLEGAL_SEEK } from "./failure.js";

const MOST_LINE_FORMATS = 250;

export class Handle extends Opaque {
  $isClosed = false;

  /** `$sink` takes what is written. */
  constructor(private readonly $sink?: (text: string) => void) {
    super();
    this.$meta = session().metatable;
  }

  get $type(): "userdata" {
    return "userdata";
  }

  /** Says whether the file is open for writing. */
  $write(text: string): boolean {
    this.$sink?.(text);
    return this.$sink !== undefined;
  }

  /** `position` and `name` say where the first format stands, for errors. */
  $read(_formats: readonly Value[], _position: number, _name: string): Results {
    return failure(BAD_DESCRIPTOR);
  }

  $seek(_whence: string, _offset: number): Results {
    return failure(ILLEGAL_SEEK);
  }

  $flush(): Results {
    return true;
  }

  $close(): Results {
    return new Multi([undefined, "cannot close standard file"]);
  }
}

/** The state of `io`, which each run of a cart starts afresh. */
interface Session {
  readonly run: number;
  readonly metatable: Table;
  stdin?: Handle;
  stdout?: Handle;
  stderr?: Handle;
  input?: Handle;
  output?: Handle;
}

let current: Session | undefined;

export function session(): Session {
  if (current?.run !== environment.run) current = { run: environment.run, metatable: buildMetatable() };
  return current;
}

/** The file that `io.output` has chosen in this run, if any. Unlike `session`, it links no handles. */
export function chosenOutput(): Handle | undefined {
  return current?.run === environment.run ? current.output : undefined;
}

function handleArg(args: readonly Value[], name: string): Handle {
  return args[0] instanceof Handle ? args[0] : failExpected("FILE*", args[0], 1, name, args.length);
}

/** Checks that the first argument is an open file. */
export function openHandleArg(args: readonly Value[], name: string): Handle {
  const handle = handleArg(args, name);
  return handle.$isClosed ? fail("attempt to use a closed file") : handle;
}

/** Unlike `tostring`, lua5.4 writes a whole float without its ".0". */
export function writtenText(value: Value, position: number, name: string): string {
  const text = stringArg(value, position, name);
  return isNumber(value) && !isInteger(value) ? text.replace(/\.0$/, "") : text;
}

/** `position` is that of the first value. */
export function writeTo(handle: Handle, values: readonly Value[], position: number, name: string): Results {
  let isWritten = true;
  for (let place = 0; place < values.length; place++) {
    const text = writtenText(values[place], position + place, name);
    if (text !== "" && !handle.$write(text)) isWritten = false;
  }
  return isWritten ? handle : failure(BAD_DESCRIPTOR);
}

export function lineReader(handle: Handle, formats: readonly Value[], name: string, closesAtEnd: boolean): LuaFunction {
  if (formats.length > MOST_LINE_FORMATS) failArgument(MOST_LINE_FORMATS + 2, name, "too many arguments");
  return native((): Results => {
    if (handle.$isClosed) fail("file is already closed");
    const read = handle.$read(formats, 2, "?");
    const [value, problem] = all(read);
    if (truthy(value)) return read;
    if (typeof problem === "string") fail(problem);
    if (closesAtEnd) handle.$close();
    return NONE;
  });
}

// Lua knows a method only by the name that its caller uses, so these have none of their own in errors.

/** `file:close()`. */
export function fileClose(...args: Value[]): Results {
  return openHandleArg(args, "?").$close();
}

/** `file:flush()`. */
export function fileFlush(...args: Value[]): Results {
  return openHandleArg(args, "?").$flush();
}

/** `file:lines(…)`. */
export function fileLines(...args: Value[]): LuaFunction {
  return lineReader(openHandleArg(args, "?"), args.slice(1), "?", false);
}

/** `file:read(…)`. */
export function fileRead(
  file: Value,
  format?: Int | `${"" | "*"}${"a" | "l" | "L"}${string}`,
): Leading<string | undefined>;
export function fileRead(...args: Value[]): Results;
export function fileRead(...args: Value[]): Results {
  return openHandleArg(args, "?").$read(args.slice(1), 2, "?");
}

/** `file:seek(whence, offset)`. */
export function fileSeek(...args: Value[]): Results {
  const handle = openHandleArg(args, "?");
  return handle.$seek(optionArg(args[1] ?? "cur", 2, "?", ["set", "cur", "end"]), intArg(args[2] ?? 0, 3, "?"));
}

/** `file:setvbuf(mode, size)`. */
export function fileSetvbuf(...args: Value[]): Results {
  openHandleArg(args, "?");
  optionArg(args[1], 2, "?", ["no", "full", "line"], args.length);
  intArg(args[2] ?? 0, 3, "?");
  return true;
}

/** `file:write(…)`. */
export function fileWrite(...args: Value[]): Results {
  return writeTo(openHandleArg(args, "?"), args.slice(1), 2, "?");
}

function buildMetatable(): Table {
  const release = native((...args: Value[]): Results => {
    const handle = handleArg(args, "?");
    if (!handle.$isClosed) handle.$close();
    return NONE;
  });
  const methods: Table = {};
  closeMethod: methods.close = native(fileClose);
  flushMethod: methods.flush = native(fileFlush);
  linesMethod: methods.lines = native(fileLines);
  readMethod: methods.read = native(fileRead);
  seekMethod: methods.seek = native(fileSeek);
  setvbufMethod: methods.setvbuf = native(fileSetvbuf);
  writeMethod: methods.write = native(fileWrite);
  return {
    __index: methods,
    __name: "FILE*",
    __gc: release,
    __close: release,
    __tostring: native((...args: Value[]): string => {
      const handle = handleArg(args, "?");
      return `file (${handle.$isClosed ? "closed" : addressOf(handle)})`;
    }),
  };
}
