/** `string.pack` and its inverse, with the sizes of a 64-bit little-endian machine. */
import { floatArg, intArg, longArg, stringArg } from "../arguments.js";
import { fail, failArgument } from "../errors.js";
import { type Results, results } from "../results.js";
import { box, fromBigInt, type Int, type Long, type Value } from "../value.js";
import { startOf } from "./string-range.js";

const LARGEST_SIZE = 2 ** 31 - 1;
const NATIVE_ALIGNMENT = 8;

type Kind = "signed" | "unsigned" | "float" | "fixed" | "counted" | "terminated" | "padding" | "align" | "none";

const INTEGER_SIZES: Readonly<Record<string, number | undefined>> = { b: 1, h: 2, i: 4, l: 8, j: 8 };

/** Walks a format. After each `advance` its fields describe one option. */
class Options {
  kind: Kind = "none";
  size = 0;
  /** The bytes to skip first, for alignment. */
  gap = 0;
  isLittle = true;
  private at = 0;
  private mostAlignment = 1;

  constructor(
    private readonly format: string,
    private readonly name: string,
  ) {}

  advance(offset: number): boolean {
    if (this.isAtEnd()) return false;
    const [kind, size] = this.option();
    let alignment = size;
    if (kind === "align") {
      const [following, followingSize] = this.isAtEnd() ? [kind, 0] : this.option();
      if (following === "fixed" || followingSize === 0)
        failArgument(1, this.name, "invalid next option for option 'X'");
      alignment = followingSize;
    }
    alignment = kind === "fixed" ? 1 : Math.min(alignment || 1, this.mostAlignment);
    if (alignment & (alignment - 1)) failArgument(1, this.name, "format asks for alignment not power of 2");
    this.kind = kind;
    this.size = size;
    this.gap = -offset & (alignment - 1);
    return true;
  }

  private isAtEnd(): boolean {
    return this.at === this.format.length || this.format[this.at] === "\0";
  }

  private option(): [Kind, number] {
    const letter = this.format[this.at++];
    const lower = letter.toLowerCase();
    const size = INTEGER_SIZES[lower];
    if (size) return [letter === lower ? "signed" : "unsigned", lower === "i" ? this.integerSize(size) : size];
    if (letter === "T") return ["unsigned", 8];
    if ("fdn".includes(letter)) return ["float", letter === "f" ? 4 : 8];
    if (letter === "s") return ["counted", this.integerSize(8)];
    if (letter === "c") return ["fixed", this.number() ?? fail("missing size for format option 'c'")];
    if (letter === "z") return ["terminated", 0];
    if (letter === "x") return ["padding", 1];
    if (letter === "X") return ["align", 0];
    if ("<>=".includes(letter)) this.isLittle = letter !== ">";
    else if (letter === "!") this.mostAlignment = this.integerSize(NATIVE_ALIGNMENT);
    else if (letter !== " ") fail(`invalid format option '${letter}'`);
    return ["none", 0];
  }

  private number(): number | undefined {
    let number: number | undefined;
    for (; (number ?? 0) * 10 + 9 <= LARGEST_SIZE; this.at++) {
      const digit = this.format.charCodeAt(this.at) - 48;
      if (!(digit >= 0 && digit <= 9)) break;
      number = (number ?? 0) * 10 + digit;
    }
    return number;
  }

  private integerSize(usual: number): number {
    const size = this.number() ?? usual;
    return size >= 1 && size <= 16 ? size : fail(`integral size (${size}) out of limits [1,16]`);
  }
}

const floatBytes = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

function packInteger(integer: Long, { size, isLittle }: Options): string {
  let text = "";
  for (let place = 0, rest = integer; place < size; place++) {
    const byte = String.fromCharCode(typeof rest === "number" ? rest & 255 : Number(rest & 255n));
    text = isLittle ? text + byte : byte + text;
    rest = typeof rest === "number" ? Math.floor(rest / 256) : rest >> 8n;
  }
  return text;
}

function packFloat(float: number, { size, isLittle }: Options): string {
  if (size === 4) floatBytes.setFloat32(0, float, isLittle);
  else floatBytes.setFloat64(0, float, isLittle);
  if (Number.isNaN(float)) {
    // Engines differ in the bits of NaN, so write those of 0/0 on x86.
    if (size === 4) floatBytes.setUint32(0, 0xffc00000, isLittle);
    else floatBytes.setBigUint64(0, 0xfff8000000000000n, isLittle);
  }
  let text = "";
  for (let place = 0; place < size; place++) text += String.fromCharCode(floatBytes.getUint8(place));
  return text;
}

function packValue(value: Value, position: number, options: Options): string {
  const name = "string.pack";
  const { kind, size } = options;
  const range = 256 ** size;
  if (kind === "float") return packFloat(floatArg(value, position, name), options);
  if (kind === "signed" || kind === "unsigned") {
    const integer = longArg(value, position, name);
    const lowest = kind === "signed" ? -range / 2 : 0;
    if (size < 8 && (integer < lowest || integer >= lowest + range)) {
      failArgument(position, name, `${kind === "signed" ? "integer" : kind} overflow`);
    }
    return packInteger(integer < lowest ? BigInt.asUintN(64, BigInt(integer)) : integer, options);
  }
  const text = stringArg(value, position, name);
  if (kind === "fixed") {
    return text.length > size ? failArgument(position, name, "string longer than given size") : text.padEnd(size, "\0");
  }
  if (kind === "terminated") {
    return text.includes("\0") ? failArgument(position, name, "string contains zeros") : `${text}\0`;
  }
  if (text.length >= range) failArgument(position, name, "string length does not fit in given size");
  return packInteger(text.length, options) + text;
}

function takesValue(kind: Kind): boolean {
  return kind !== "padding" && kind !== "align" && kind !== "none";
}

export function stringPack(format?: Value, ...values: Value[]): string {
  const options = new Options(stringArg(format, 1, "string.pack", arguments.length), "string.pack");
  let text = "";
  for (let taken = 0; options.advance(text.length); ) {
    if (options.gap > 0) text += "\0".repeat(options.gap);
    text += takesValue(options.kind) ? packValue(values[taken++], taken + 1, options) : "\0".repeat(options.size);
  }
  return text;
}

export function stringPacksize(format?: Value): Int {
  const name = "string.packsize";
  const options = new Options(stringArg(format, 1, name, arguments.length), name);
  let total = 0;
  while (options.advance(total)) {
    if (options.kind === "counted" || options.kind === "terminated") failArgument(1, name, "variable-length format");
    total += options.gap + options.size;
    if (total > LARGEST_SIZE) failArgument(1, name, "format result too large");
  }
  return total;
}

function unpackInteger(data: string, at: number, { kind, size, isLittle }: Options): Long {
  const byte = (place: number): number => data.charCodeAt(at + (isLittle ? size - 1 - place : place));
  const top = kind === "signed" ? (byte(0) << 24) >> 24 : byte(0);
  if (size <= 6) {
    let small = top;
    for (let place = 1; place < size; place++) small = small * 256 + byte(place);
    return small;
  }
  let wide = BigInt(top);
  for (let place = 1; place < size; place++) wide = (wide << 8n) + BigInt(byte(place));
  const fits = wide === (kind === "signed" ? BigInt.asIntN(64, wide) : BigInt.asUintN(64, wide));
  return fits ? fromBigInt(wide) : fail(`${size}-byte integer does not fit into Lua Integer`);
}

function unpackFloat(data: string, at: number, { size, isLittle }: Options): number {
  for (let place = 0; place < size; place++) floatBytes.setUint8(place, data.charCodeAt(at + place));
  return size === 4 ? floatBytes.getFloat32(0, isLittle) : floatBytes.getFloat64(0, isLittle);
}

export function stringUnpack(format?: Value, s?: Value, pos: Value = 1): Results {
  const name = "string.unpack";
  const options = new Options(stringArg(format, 1, name, arguments.length), name);
  const data = stringArg(s, 2, name, arguments.length);
  let at = startOf(intArg(pos, 3, name), data.length) - 1;
  if (at > data.length) failArgument(3, name, "initial position out of string");
  const values: Value[] = [];
  const take = (size: number): number => {
    if (size < 0 || at + size > data.length) failArgument(2, name, "data string too short");
    at += size;
    return at - size;
  };
  while (options.advance(at)) {
    const { kind, gap, size } = options;
    const start = take(gap + size) + gap;
    if (kind === "signed" || kind === "unsigned") {
      values.push(unpackInteger(data, start, options));
    } else if (kind === "float") {
      values.push(box(unpackFloat(data, start, options)));
    } else if (kind === "fixed") {
      values.push(data.slice(start, at));
    } else if (kind === "counted") {
      values.push(data.slice(take(Number(unpackInteger(data, start, options))), at));
    } else if (kind === "terminated") {
      at = data.indexOf("\0", start) + 1;
      if (at === 0) failArgument(2, name, "unfinished string for format 'z'");
      values.push(data.slice(start, at - 1));
    }
  }
  values.push(at + 1);
  return results(values);
}
