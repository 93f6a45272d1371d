/** Numbers to text and back. */

import { fromBigInt } from "./long.js";
import { box, type Num } from "./value.js";

/** C's `%.*e` for a finite number that is not negative. */
export function scientific(magnitude: number, decimals: number): string {
  let [digits, exponent] = magnitude.toExponential(decimals).split("e");
  // JavaScript rounds an exact half up, where C rounds it to even. Only an odd multiple of this power can be one.
  if ((magnitude * 2 ** (decimals + 1 - Number(exponent))) % 2 === 1) {
    const exact = magnitude.toExponential(100);
    if (/^[02468]\.?50*e/.test(exact.slice(digits.length - 1))) digits = exact.slice(0, digits.length);
  }
  return `${digits}e${exponent[0]}${exponent.slice(1).padStart(2, "0")}`;
}

/** A quick `%.*g`, up to 15 digits. Undefined where that may need an exponent, or the rounding is too close to call. */
export function plainDigits(magnitude: number, digits: number): string | undefined {
  let limit = 1;
  for (let count = 1; count < digits; count++) limit *= 10;
  if (!(magnitude >= 1e-4 && magnitude < limit)) return undefined;
  let scale = 10;
  while (magnitude * scale < limit) scale *= 10;
  const rounded = Math.round(magnitude * scale);
  return rounded - magnitude * scale === 0.5 ? undefined : `${rounded / scale}`;
}

function exactDigits(magnitude: number): string {
  const text = scientific(magnitude, 13);
  const rounded = Number(text);
  return rounded >= 1e14 || (rounded < 1e-4 && rounded > 0) ? text.replace(/\.?0*e/, "e") : `${rounded}`;
}

/** `%.14g`, with ".0" after what would look like an integer. Every NaN has the sign that 0/0 has on x86. */
export function floatToString(n: number): string {
  if (n < 0 || Object.is(n, -0)) return `-${floatToString(-n)}`;
  if (n < 1e14 && Number.isInteger(n)) return `${n}.0`;
  if (!(n < Infinity)) return n > 0 ? "inf" : "-nan";
  const text = plainDigits(n, 14) ?? exactDigits(n);
  return /[.e]/.test(text) ? text : `${text}.0`;
}

const DECIMAL = /^[\t-\r ]*[-+]?(?=\.?\d)\d*(\.\d*)?(e[-+]?\d+)?[\t-\r ]*$/i;
const HEXADECIMAL = /^[\t-\r ]*([-+]?)0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?(?:p([-+]?\d+))?[\t-\r ]*$/i;

/** The number that a string spells, as `tonumber` reads it. */
export function stringToNumber(s: string): Num | undefined {
  let whole = 0;
  for (let offset = 0; offset < s.length && offset < 15; ) {
    const digit = s.charCodeAt(offset++) - 48;
    if (digit < 0 || digit > 9) break;
    whole = whole * 10 + digit;
    if (offset === s.length) return whole;
  }
  if (!DECIMAL.test(s)) return hexadecimalToNumber(s);
  const value = Number(s);
  if (/[.e]/i.test(s)) return box(value);
  if (Number.isSafeInteger(value)) return value + 0;
  const exact = BigInt(s);
  return BigInt.asIntN(64, exact) === exact ? exact : value;
}

function hexadecimalToNumber(s: string): Num | undefined {
  const [, sign, whole, fraction, power] = HEXADECIMAL.exec(s) ?? [];
  if (whole === undefined) return undefined;
  const digits = BigInt(`0x0${whole}${fraction ?? ""}`);
  if ((fraction ?? power) === undefined) return fromBigInt(sign === "-" ? -digits : digits);
  const exponent = Number(power ?? 0) - 4 * (fraction ?? "").length;
  // In two steps, since the whole power may be out of range where the product is not.
  const half = Math.trunc(exponent / 2);
  const magnitude = digits ? Number(digits) * 2 ** half * 2 ** (exponent - half) : 0;
  return box(sign === "-" ? -magnitude : magnitude);
}
