/** Between ordinary text and Lua's, which holds one byte per char. */

export function bytesOf(text: string): string {
  return Buffer.from(text).toString("latin1");
}

/** Bytes that are not UTF-8 are taken as Latin-1. */
export function textOfBytes(bytes: string): string {
  const text = Buffer.from(bytes, "latin1").toString();
  return bytesOf(text) === bytes ? text : bytes;
}
