/** `string.pack` and its inverse. */
import { floatArg, intArg, longArg, stringArg } from "../arguments.js";
import { fail, failArgument } from "../errors.js";
import { fromBigInt } from "../long.js";
import { type Results, results } from "../results.js";
import { box, type Int, type Long, type Value } from "../value.js";
import { formatOf, gapBefore, LARGEST_SIZE, type Option } from "./pack-format.js";
import { startOf } from "./string-range.js";

const floatBytes = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

function packInteger(integer: Long, { size, isLittle }: Option): string {
  let text = "";
  for (let place = 0, rest = integer; place < size; place++) {
    const byte = String.fromCharCode(typeof rest === "number" ? rest & 255 : Number(rest & 255n));
    text = isLittle ? text + byte : byte + text;
    rest = typeof rest === "number" ? Math.floor(rest / 256) : rest >> 8n;
  }
  return text;
}

function packFloat(float: number, { size, isLittle }: Option): string {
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

function packValue(value: Value, position: number, option: Option): string {
  const name = "string.pack";
  const { kind, size, range } = option;
  if (kind === "float") return packFloat(floatArg(value, position, name), option);
  if (kind === "signed" || kind === "unsigned") {
    const integer = longArg(value, position, name);
    const lowest = kind === "signed" ? -range / 2 : 0;
    if (size < 8 && (integer < lowest || integer >= lowest + range)) {
      failArgument(position, name, `${kind === "signed" ? "integer" : kind} overflow`);
    }
    return packInteger(integer < lowest ? BigInt.asUintN(64, BigInt(integer)) : integer, option);
  }
  const text = stringArg(value, position, name);
  if (kind === "fixed") {
    return text.length > size ? failArgument(position, name, "string longer than given size") : text.padEnd(size, "\0");
  }
  if (kind === "terminated") {
    return text.includes("\0") ? failArgument(position, name, "string contains zeros") : `${text}\0`;
  }
  if (text.length >= range) failArgument(position, name, "string length does not fit in given size");
  return packInteger(text.length, option) + text;
}

export function stringPack(fmt?: Value, ...values: Value[]): string {
  const format = formatOf(stringArg(fmt, 1, "string.pack", arguments.length));
  let text = "";
  let taken = 0;
  for (const option of format.options) {
    const isBlank = option.kind === "padding" || option.kind === "align";
    const zeros = gapBefore(option, text.length) + (isBlank ? option.size : 0);
    if (zeros > 0) text += "\0".repeat(zeros);
    if (!isBlank) text += packValue(values[taken++], taken + 1, option);
  }
  format.finish("string.pack");
  return text;
}

export function stringPacksize(fmt?: Value): Int {
  const name = "string.packsize";
  const format = formatOf(stringArg(fmt, 1, name, arguments.length));
  let total = 0;
  for (const option of format.options) {
    if (option.kind === "counted" || option.kind === "terminated") failArgument(1, name, "variable-length format");
    total += gapBefore(option, total) + option.size;
    if (total > LARGEST_SIZE) failArgument(1, name, "format result too large");
  }
  format.finish(name);
  return total;
}

function unpackInteger(data: string, at: number, { kind, size, isLittle }: Option): Long {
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

function unpackFloat(data: string, at: number, { size, isLittle }: Option): number {
  for (let place = 0; place < size; place++) floatBytes.setUint8(place, data.charCodeAt(at + place));
  return size === 4 ? floatBytes.getFloat32(0, isLittle) : floatBytes.getFloat64(0, isLittle);
}

export function stringUnpack(fmt?: Value, s?: Value, pos: Value = 1): Results {
  const name = "string.unpack";
  const format = formatOf(stringArg(fmt, 1, name, arguments.length));
  const data = stringArg(s, 2, name, arguments.length);
  let at = startOf(intArg(pos, 3, name), data.length) - 1;
  if (at > data.length) failArgument(3, name, "initial position out of string");
  const values: Value[] = [];
  const take = (size: number): number => {
    if (size < 0 || at + size > data.length) failArgument(2, name, "data string too short");
    at += size;
    return at - size;
  };
  for (const option of format.options) {
    const { kind, size } = option;
    const gap = gapBefore(option, at);
    const start = take(gap + size) + gap;
    if (kind === "signed" || kind === "unsigned") {
      values.push(unpackInteger(data, start, option));
    } else if (kind === "float") {
      values.push(box(unpackFloat(data, start, option)));
    } else if (kind === "fixed") {
      values.push(data.slice(start, at));
    } else if (kind === "counted") {
      values.push(data.slice(take(Number(unpackInteger(data, start, option))), at));
    } else if (kind === "terminated") {
      at = data.indexOf("\0", start) + 1;
      if (at === 0) failArgument(2, name, "unfinished string for format 'z'");
      values.push(data.slice(start, at - 1));
    }
  }
  format.finish(name);
  values.push(at + 1);
  return results(values);
}
