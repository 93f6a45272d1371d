import { presentArg, stringArg } from "../arguments.js";
import { fail, failArgument } from "../errors.js";
import { all, iterate, type Leading, Multi, type Results } from "../results.js";
import { environment } from "../system.js";
import { isText, textOf } from "../text.js";
import type { Value } from "../value.js";
import { failure } from "./failure.js";
import { emptyInput, openFile, temporaryFile } from "./io-file.js";
import { chosenOutput, Handle, lineReader, openHandleArg, session, writeTo, writtenText } from "./io-handle.js";

/** An open or closed file. Its methods are `fileRead`, `fileWrite` and so on. */
export type LuaFile = Handle;

export function ioStdin(): Handle {
  session().stdin ??= emptyInput();
  return session().stdin as Handle;
}

export function ioStdout(): Handle {
  session().stdout ??= new Handle((text) => environment.system.writeOut(text));
  return session().stdout as Handle;
}

export function ioStderr(): Handle {
  session().stderr ??= new Handle((text) => environment.system.writeError(text));
  return session().stderr as Handle;
}

function usable(handle: Handle, role: "input" | "output"): Handle {
  return handle.$isClosed ? fail(`default ${role} file is closed`) : handle;
}

function defaultInput(): Handle {
  return session().input ?? ioStdin();
}

function defaultOutput(): Handle {
  return chosenOutput() ?? ioStdout();
}

export function ioWrite(...values: Value[]): Results {
  return writeTo(usable(defaultOutput(), "output"), values, 1, "io.write");
}

/** `io.write` where its result, the file, is not used. It links no handles. */
export function writeValues(...values: Value[]): void {
  const output = chosenOutput();
  if (output !== undefined) usable(output, "output");
  for (let place = 0; place < values.length; place++) {
    const text = writtenText(values[place], place + 1, "io.write");
    if (output === undefined) environment.system.writeOut(text);
    else output.$write(text);
  }
}

export function ioRead(...formats: Value[]): Results {
  return usable(defaultInput(), "input").$read(formats, 1, "io.read");
}

export function ioOpen(filename?: Value, mode?: Value): Leading<LuaFile | undefined>;
export function ioOpen(filename?: Value, mode: Value = "r"): Results {
  const name = stringArg(filename, 1, "io.open", arguments.length);
  const how = stringArg(mode, 2, "io.open");
  if (!/^[rwa]\+?b*$/.test(how)) failArgument(2, "io.open", "invalid mode");
  const opened = openFile(name, how);
  return opened instanceof Handle ? opened : failure(opened, name);
}

function openOrFail(name: string, mode: string): Handle {
  const opened = openFile(name, mode);
  return opened instanceof Handle ? opened : fail(`cannot open file '${name}' (${opened[0]})`);
}

export function ioLines(filename?: Value, ...formats: Value[]): Results {
  if (filename === undefined)
    return lineReader(openHandleArg([defaultInput()], "io.lines"), formats, "io.lines", false);
  const handle = openOrFail(stringArg(filename, 1, "io.lines"), "r");
  return new Multi([lineReader(handle, formats, "io.lines", true), undefined, undefined, handle]);
}

/** For `for…of`. Takes the results of `io.lines`, and closes their file however the loop ends. */
export function* iterateLines(source: Results): Iterable<string> {
  const [reader, , , file] = all(source);
  try {
    yield* iterate<string>(reader);
  } finally {
    if (file instanceof Handle && !file.$isClosed) file.$close();
  }
}

export function ioClose(...args: Value[]): Results {
  return openHandleArg(args.length === 0 ? [defaultOutput()] : args, "io.close").$close();
}

function chosenFile(file: Value, mode: string, name: string): Handle {
  return isText(file) ? openOrFail(textOf(file), mode) : openHandleArg([file], name);
}

export function ioInput(file?: Value): Handle {
  if (file !== undefined) session().input = chosenFile(file, "r", "io.input");
  return defaultInput();
}

export function ioOutput(file?: Value): Handle {
  if (file !== undefined) session().output = chosenFile(file, "w", "io.output");
  return defaultOutput();
}

export function ioType(value?: Value): string | undefined {
  presentArg(1, "io.type", arguments.length);
  if (!(value instanceof Handle)) return undefined;
  return value.$isClosed ? "closed file" : "file";
}

export function ioFlush(): Results {
  return usable(defaultOutput(), "output").$flush();
}

export function ioTmpfile(): Handle {
  return temporaryFile();
}

export function ioPopen(): never {
  fail("'popen' not supported");
}
