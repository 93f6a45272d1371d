/** Handles on the files of the cart's data folder. */
import { intArg, stringArg } from "../arguments.js";
import { failArgument, LuaError } from "../errors.js";
import { stringToNumber } from "../numerals.js";
import { type Results, results } from "../results.js";
import { environment } from "../system.js";
import { isNumber, type Num, type Value } from "../value.js";
import { BAD_DESCRIPTOR, DENIED, failure, INVALID_ARGUMENT, NO_SPACE, NO_SUCH_FILE, type Problem } from "./failure.js";
import {
  acquire,
  type Contents,
  change,
  readStored,
  release,
  save,
  startDraft,
  unnamedContents,
} from "./file-store.js";
import { Handle } from "./io-handle.js";

/** As much as could begin a numeral. Lua uses it up even when it turns out to be none. */
const NUMERAL_START =
  /[\t-\r ]*([-+]?(?:0x(?:(?=\.?[\da-f])[\da-f]*(?:\.[\da-f]*)?(?:p[-+]?\d*)?|\.?)|(?=\.?\d)\d*(?:\.\d*)?(?:e[-+]?\d*)?|\.?))/iy;
const LONGEST_NUMERAL = 200;

class StoredFile extends Handle {
  $position: number;

  constructor(
    readonly $contents: Contents,
    private readonly $mode: string,
  ) {
    super();
    this.$position = $mode[0] === "a" && $mode[1] !== "+" ? $contents.text.length : 0;
  }

  private get $isReadOnly(): boolean {
    return this.$mode[0] === "r" && this.$mode[1] !== "+";
  }

  override $write(text: string): boolean {
    fileWriting: if (!this.$isReadOnly) {
      const old = this.$contents.text;
      const start = this.$mode[0] === "a" ? old.length : this.$position;
      const before = start < old.length ? old.slice(0, start) : old.padEnd(start, "\0");
      this.$position = start + text.length;
      change(this.$contents, before + text + (start < old.length ? old.slice(this.$position) : ""));
    }
    return !this.$isReadOnly;
  }

  override $read(formats: readonly Value[], position: number, name: string): Results {
    if (this.$mode[0] !== "r" && this.$mode[1] !== "+") return failure(BAD_DESCRIPTOR);
    readFormats: if (formats.length > 0) return itemsFrom(this, formats, position, name);
    return this.$line(false);
  }

  $take(count: number): string {
    const text = this.$contents.text.slice(this.$position, this.$position + count);
    this.$position += text.length;
    return text;
  }

  $line(keepsEnd: boolean): string | undefined {
    const end = this.$contents.text.indexOf("\n", this.$position);
    if (end < 0) return this.$take(Infinity) || undefined;
    const line = this.$take(end + 1 - this.$position);
    return keepsEnd ? line : line.slice(0, -1);
  }

  override $seek(whence: string, offset: number): Results {
    seekMethod: {
      const position = offset + (whence === "set" ? 0 : whence === "cur" ? this.$position : this.$contents.text.length);
      if (position < 0 || !Number.isSafeInteger(position)) return failure(INVALID_ARGUMENT);
      this.$position = position;
    }
    return this.$position;
  }

  override $flush(): Results {
    fileWriting: if (!this.$isReadOnly && !save(this.$contents)) return failure(NO_SPACE);
    return true;
  }

  override $close(): Results {
    this.$isClosed = true;
    release(this.$contents);
    return this.$flush();
  }
}

function numberFrom(file: StoredFile): Num | undefined {
  NUMERAL_START.lastIndex = file.$position;
  const [read, numeral] = NUMERAL_START.exec(file.$contents.text) ?? ["", ""];
  const excess = Math.max(numeral.length - LONGEST_NUMERAL, 0);
  file.$position += read.length - excess;
  return excess > 0 ? undefined : stringToNumber(numeral);
}

function itemFrom(file: StoredFile, format: Value, position: number, name: string): Value {
  if (isNumber(format)) {
    const count = intArg(format, position, name);
    if (count < 0) throw new LuaError("not enough memory");
    return file.$position < file.$contents.text.length ? file.$take(count) : undefined;
  }
  const [letter] = stringArg(format, position, name).replace(/^\*/, "");
  readNumber: if (letter === "n") return numberFrom(file);
  if (letter === "l" || letter === "L") return file.$line(letter === "L");
  return letter === "a" ? file.$take(Infinity) : failArgument(position, name, "invalid format");
}

function itemsFrom(file: StoredFile, formats: readonly Value[], position: number, name: string): Results {
  const values: Value[] = [];
  for (const format of formats) {
    const value = itemFrom(file, format, position + values.length, name);
    values.push(value);
    if (value === undefined) break;
  }
  return results(values);
}

/** `mode` is a valid one of C's `fopen`. */
export function openFile(name: string, mode: string): Handle | Problem {
  const stored = readStored(name);
  if (mode[0] === "r" && stored === undefined) return NO_SUCH_FILE;
  const isNew = mode[0] === "w" || stored === undefined;
  fileWriting: if (isNew && environment.system.canWriteFile?.(name) === false) return DENIED;
  const contents = acquire(name, stored ?? "");
  fileWriting: if (mode[0] === "w") startDraft(contents);
  else if (isNew) change(contents, "");
  return new StoredFile(contents, mode);
}

export function temporaryFile(): Handle {
  return new StoredFile(unnamedContents(), "w+");
}

/** The keyboard belongs to the console, so the standard input is always at its end. */
export function emptyInput(): Handle {
  return Object.assign(new StoredFile(unnamedContents(), "r"), { $close: Handle.prototype.$close });
}
