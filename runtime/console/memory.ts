/** The console's 8 KB. Reads outside it give 0, and writes outside it are dropped. */

export const MEMORY_SIZE = 8192;
/** Where the 256 glyph bitmaps start: 8 bytes each, top row first, bit 7 leftmost. */
export const FONT_ADDRESS = 0x0a00;

export const memory: Uint8Array = /* @__PURE__ */ new Uint8Array(8192);

function clampAddress(address: number): number {
  return Math.max(0, Math.min(address, MEMORY_SIZE));
}

/** Gives bytes, one per char. */
export function readBytes(address: number, size: number): string {
  const inside = String.fromCharCode(...memory.subarray(clampAddress(address), clampAddress(address + size)));
  const before = "\0".repeat(Math.max(0, Math.min(-address, size)));
  return (before + inside).padEnd(size, "\0");
}

export function writeBytes(address: number, bytes: string): void {
  for (let at = clampAddress(address), end = clampAddress(address + bytes.length); at < end; at++) {
    memory[at] = bytes.charCodeAt(at - address);
  }
}

/** Safe for overlaps. */
export function copyBytes(target: number, source: number, size: number): void {
  const start = clampAddress(target);
  const end = clampAddress(target + size);
  const shift = source - target;
  // Only the targets from `first` to `last` have a source inside the memory.
  const first = Math.min(end, Math.max(start, -shift));
  const last = Math.max(first, Math.min(end, MEMORY_SIZE - shift));
  memory.copyWithin(first, first + shift, last + shift);
  if (start < first) memory.fill(0, start, first);
  if (last < end) memory.fill(0, last, end);
}
