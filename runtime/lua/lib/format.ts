/** `string.format`. A format is read once, into a function for each conversion. */
import { floatArg, longArg, stringArg } from "../arguments.js";
import { fail, failArgument } from "../errors.js";
import { addressOf, display } from "../text.js";
import { isInteger, isNumber, type Long, toFloat, type Value } from "../value.js";
import { cached } from "./cache.js";
import { exponentStyle, type FloatStyle, fixedStyle, generalStyle, hexadecimalStyle } from "./format-float.js";
import { type Layout, LONGEST_SPECIFICATION, layoutOf, splitFormat } from "./format-syntax.js";

const NAME = "string.format";

/** `position` is the argument's, for errors. */
type Conversion = (value: Value, position: number) => string;

function padded(text: string, [flags, width]: Layout): string {
  if (text.length >= width) return text;
  return flags.includes("-") ? text.padEnd(width) : text.padStart(width);
}

function zeroFill([flags, width]: Layout): number {
  return flags.includes("0") && !flags.includes("-") ? width : 0;
}

function plusSign([flags]: Layout): string {
  return flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
}

function unsigned(integer: Long): Long {
  return integer < 0 ? BigInt.asUintN(64, BigInt(integer)) : integer;
}

/** `%d`. */
export function decimal(value: Value, position: number): string {
  return `${longArg(value, position, NAME)}`;
}

/** `%3d` and `%03d`, which are all that most games need. */
export function paddedDecimal(width: number, filler: " " | "0"): Conversion {
  return (value, position) => {
    const text = decimal(value, position);
    return text[0] === "-" && filler === "0"
      ? `-${text.slice(1).padStart(width - 1, "0")}`
      : text.padStart(width, filler);
  };
}

export function integerConversion(layout: Layout, letter: string): Conversion {
  const isSigned = letter === "d" || letter === "i";
  const radix = isSigned || letter === "u" ? 10 : letter === "o" ? 8 : 16;
  const [flags, width, precision] = layout;
  if (isSigned && !flags && !width && precision === undefined) return decimal;
  const plus = plusSign(layout);
  const fill = zeroFill(layout);
  const showsRadix = flags.includes("#");
  return (value, position) => {
    const integer = longArg(value, position, NAME);
    const isNegative = isSigned && integer < 0;
    const magnitude = isNegative ? -integer : unsigned(integer);
    let digits = radix === 10 ? `${magnitude}` : magnitude.toString(radix);
    let prefix = isNegative ? "-" : plus;
    if (letter === "X") digits = digits.toUpperCase();
    if (precision !== undefined) digits = (integer === 0 ? "" : digits).padStart(precision, "0");
    if (showsRadix && radix === 8 && digits[0] !== "0") prefix = "0";
    if (showsRadix && radix === 16 && integer !== 0) prefix = `0${letter}`;
    if (precision === undefined && fill > digits.length) digits = digits.padStart(fill - prefix.length, "0");
    return padded(prefix + digits, layout);
  };
}

export function floatConversion(layout: Layout, letter: string, style: FloatStyle): Conversion {
  const [flags, , precision] = layout;
  const plus = plusSign(layout);
  const fill = zeroFill(layout);
  const keepsPoint = flags.includes("#");
  return (value, position) => {
    const float = floatArg(value, position, NAME);
    let text = float > 0 || Object.is(float, 0) ? plus : "-";
    if (Number.isFinite(float)) {
      if (letter === "a" || letter === "A") text += "0x";
      const digits = style(Math.abs(float), precision, keepsPoint);
      text += fill > digits.length ? digits.padStart(fill - text.length, "0") : digits;
    } else {
      text += Number.isNaN(float) ? "nan" : "inf";
    }
    return padded(letter < "a" ? text.toUpperCase() : text, layout);
  };
}

function textArg(value: Value, position: number): string {
  const text = display(value);
  return text.includes("\0") ? failArgument(position, NAME, "string contains zeros") : text;
}

export function textConversion(layout: Layout): Conversion {
  return (value, position) => padded(textArg(value, position).slice(0, layout[2]), layout);
}

function character(value: Value, position: number): string {
  const code = longArg(value, position, NAME);
  return String.fromCharCode(typeof code === "number" ? code & 255 : Number(code & 255n));
}

function pointer(value: Value): string {
  if (typeof value === "string") {
    // A string has no identity here, so its contents make up its address.
    const hash = [...value].reduce((sum, char) => (sum * 31 + char.charCodeAt(0)) % 2 ** 36, value.length);
    return `0x${(0x560000000000 + hash * 16).toString(16)}`;
  }
  return value === undefined || typeof value === "boolean" || isNumber(value) ? "(null)" : addressOf(value);
}

function literal(value: Value, position: number): string {
  if (typeof value === "string") {
    if (!/[^ !#-[\]-~\x80-\xff]/.test(value)) return `"${value}"`;
    const escaped = value.replace(/["\\\n]|([^ -~\x80-\xff])(?=(\d)?)/g, (char, control?: string, digit?: string) =>
      control ? `\\${`${char.charCodeAt(0)}`.padStart(digit ? 3 : 0, "0")}` : `\\${char}`,
    );
    return `"${escaped}"`;
  }
  if (isInteger(value)) return value === -0x8000000000000000n ? "0x8000000000000000" : `${value}`;
  if (isNumber(value)) {
    const float = toFloat(value);
    if (Number.isFinite(float)) return conversionOf("%a")(value, position);
    return Number.isNaN(float) ? "(0/0)" : float > 0 ? "1e9999" : "-1e9999";
  }
  if (value === undefined || typeof value === "boolean") return display(value);
  failArgument(position, NAME, "value has no literal form");
}

/** For some letters, Lua looks at the argument before it finds fault with the flags. */
function faultyConversion(specification: string, letter: string): Conversion {
  return (value, position) => {
    if ("diuoxX".includes(letter)) longArg(value, position, NAME);
    if ("feEgG".includes(letter)) floatArg(value, position, NAME);
    if (letter === "s") textArg(value, position);
    return fail(`invalid conversion specification: '${specification}'`);
  };
}

function conversionOf(specification: string): Conversion {
  const letter = specification.slice(-1);
  formatFault: if (specification.length > LONGEST_SPECIFICATION) return () => fail("invalid format (too long)");
  formatQ: if (letter === "q")
    return specification === "%q" ? literal : () => fail("specifier '%q' cannot have modifiers");
  formatFault: if (!"diuoxXfeEgGaAscp".includes(letter))
    return () => fail(`invalid conversion '${specification.replace("\0", "")}' to 'format'`);
  const layout = layoutOf(specification);
  formatFault: if (layout === undefined) return faultyConversion(specification, letter);
  formatF: if (letter === "f") return floatConversion(layout, letter, fixedStyle);
  formatE: if ("eE".includes(letter)) return floatConversion(layout, letter, exponentStyle);
  formatG: if ("gG".includes(letter)) return floatConversion(layout, letter, generalStyle);
  formatA: if ("aA".includes(letter)) return floatConversion(layout, letter, hexadecimalStyle);
  if (letter === "s") return specification === "%s" ? display : textConversion(layout);
  formatC: if (letter === "c") return (value, position) => padded(character(value, position), layout);
  formatP: if (letter === "p") return (value) => padded(pointer(value), layout);
  return integerConversion(layout, letter);
}

/** It has one more text than conversions. */
type Format = [texts: string[], conversions: Conversion[]];

function parseFormat(format: string): Format {
  const { texts, specifications } = splitFormat(format);
  return [texts, specifications.map(conversionOf)];
}

function render(texts: string[], conversions: Conversion[], args: readonly Value[]): string {
  let text = texts[0];
  for (let place = 0; place < conversions.length; place++) {
    if (place === args.length) failArgument(place + 2, NAME, "no value");
    text += conversions[place](args[place], place + 2) + texts[place + 1];
  }
  return text;
}

export function formatterOf(texts: string[], conversions: Conversion[]): (...args: Value[]) => string {
  return (...args) => render(texts, conversions, args);
}

/** `string.format` with its format given ahead. A mistake in the format is an error only in a call. */
export function formatter(format: string): (...args: Value[]) => string {
  return formatterOf(...parseFormat(format));
}

const formats = /* @__PURE__ */ new Map<string, Format>();

export function stringFormat(format?: Value, ...args: Value[]): string {
  const parsed = cached(formats, stringArg(format, 1, NAME, arguments.length), parseFormat);
  return render(parsed[0], parsed[1], args);
}
