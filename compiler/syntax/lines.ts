import type { Source } from "./tree.js";

/** Lua takes CR, LF, CRLF and LFCR each for one line break. */
export const LINE_BREAK = /\r\n?|\n\r?/g;

const startsBySource = new WeakMap<Source, readonly number[]>();

/** The offset at which each line starts. */
export function lineStarts(source: Source): readonly number[] {
  const known = startsBySource.get(source);
  if (known !== undefined) return known;
  const starts = [0];
  for (const match of source.text.matchAll(LINE_BREAK)) starts.push(match.index + match[0].length);
  startsBySource.set(source, starts);
  return starts;
}

/** The line that holds an offset, counted from 1. */
export function lineAt(source: Source, offset: number): number {
  const starts = lineStarts(source);
  let low = 1;
  for (let high = starts.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (starts[middle] <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The bytes of a line, without its break. */
export function lineText(source: Source, line: number): string {
  const starts = lineStarts(source);
  return source.text.slice(starts[line - 1], starts[line]).replace(/[\r\n]{1,2}$/, "");
}
