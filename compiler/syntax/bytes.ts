/** Between bytes, Lua's strings (one byte per char) and text for people. */

/** What Windows-1252 has at 0x80 to 0x9F. Elsewhere it equals Latin-1. */
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
const SLICE = 8192;

export function byteString(bytes: Uint8Array): string {
  const slices: string[] = [];
  for (let at = 0; at < bytes.length; at += SLICE) {
    slices.push(Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + SLICE)));
  }
  return slices.join("");
}

/** The UTF-8 bytes of a text, one per char. */
export function utf8Bytes(text: string): string {
  return byteString(new TextEncoder().encode(text));
}

/** Reads bytes as UTF-8, or as Windows-1252 where `context`, the text around them, is not valid UTF-8. */
export function readableText(bytes: string, context: string = bytes): string {
  if (!/[\x80-\xff]/.test(bytes)) return bytes;
  const text = decodeUtf8(bytes);
  if (text !== undefined && (context === bytes || decodeUtf8(context) !== undefined)) return text;
  return bytes.replace(/[\x80-\x9f]/g, (char) => WINDOWS_1252[char.charCodeAt(0) - 0x80]);
}

function decodeUtf8(text: string): string | undefined {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
