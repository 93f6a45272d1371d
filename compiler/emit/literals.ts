import { propertyOf } from "../../runtime/lua/keys.js";
import { atom, PREFIX, type Text } from "./code.js";

const ESCAPES: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t", '"': '\\"', "\\": "\\\\" };

/** Bytes beyond ASCII are escaped, so that no editor re-encodes them. */
export function quoted(bytes: string): string {
  return `"${bytes.replace(/[^ !#-[\]-~]/g, (char) => ESCAPES[char] ?? `\\x${char.charCodeAt(0).toString(16).padStart(2, "0")}`)}"`;
}

export function numeral(value: number | bigint): Text {
  const text = typeof value === "bigint" ? `${value}n` : Object.is(value, -0) ? "-0" : String(value);
  return text.startsWith("-") ? { text, precedence: PREFIX } : atom(text);
}

/** Keeps the cart's spelling of a hexadecimal number. */
export function integerLiteral(value: bigint, spelling: string): Text {
  if (!Number.isSafeInteger(Number(value))) return numeral(value);
  return /^0x[\da-f]{1,13}$/i.test(spelling) ? atom(spelling) : numeral(Number(value));
}

function isIdentifier(property: string): boolean {
  return /^[A-Za-z_$][\w$]*$/.test(property);
}

/** A Lua key as it stands in an object literal or an interface. */
export function propertyName(key: string): string {
  const property = propertyOf(key);
  return isIdentifier(property) ? property : quoted(property);
}

/** `.key` or `["key"]`. */
export function member(key: string, isOptional = false): string {
  const property = propertyOf(key);
  if (isIdentifier(property)) return `${isOptional ? "?." : "."}${property}`;
  return `${isOptional ? "?." : ""}[${quoted(property)}]`;
}
