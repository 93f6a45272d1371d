/**
 * Finds Lua positions from JavaScript stack traces, so that running code pays nothing to track them.
 * The build lists every place in the bundle that can fail or call, and the table is read at the first error.
 */

/** Calls a Lua value or a helper, or stores into a table. */
export const CALL = 0;
export const TAIL_CALL = 1;
/** Reads a property of something that may be nil. JavaScript's own TypeError stands in for the check. */
export const READ = 2;
export type SiteKind = typeof CALL | typeof TAIL_CALL | typeof READ;

export interface Site {
  readonly kind: SiteKind;
  readonly file: string;
  readonly line: number;
  /** As a traceback names the enclosing function. */
  readonly owner: string;
  /** How Lua describes each operand, such as `local 'x'`. */
  readonly operands: readonly string[];
}

/** Rows of equal length. The first three hold differences from the entry before; the last three index `texts`. */
export type SiteTable = [
  texts: string[],
  scriptLines: number[],
  columns: number[],
  lines: number[],
  kinds: SiteKind[],
  owners: number[],
  operands: number[],
];

/** Undefined stands for a library function such as `pcall`, which Lua counts as a level with no position. */
export type Frame = Site | undefined;

interface Script {
  readonly anchor: Error;
  readonly anchorLine: number;
  readonly encoded: string;
  decoded?: { readonly url: string; readonly positions: number[]; readonly sites: Site[] };
}

const LINE = 2 ** 28;
/** An engine reports a call at the start of the callee's name, which stands a little before the site. */
const LONGEST_NAME = 32;
const LOCATION = /([^\s(@]*):(\d+):(\d+)\)?$/;
const scripts: Script[] = [];

export const USUAL_DEPTH = 48;

/** Sets how many frames a stack trace has, in the engines that allow it. */
export function traceDepth(depth: number): void {
  (Error as { stackTraceLimit?: number }).stackTraceLimit = depth;
}

/** Must be called from the script that the table describes, on the given line. */
export function registerSites(anchorLine: number, encoded: string): void {
  traceDepth(USUAL_DEPTH);
  scripts.push({ anchor: new Error(), anchorLine, encoded });
}

function locations(error: Error): { url: string; position: number; text: string }[] {
  return (error.stack ?? "").split("\n").flatMap((text) => {
    const match = LOCATION.exec(text);
    return match ? [{ url: match[1], position: Number(match[2]) * LINE + Number(match[3]), text }] : [];
  });
}

function decode(script: Script): NonNullable<Script["decoded"]> {
  const [texts, scriptLines, columns, lines, kinds, owners, operands] = JSON.parse(script.encoded) as SiteTable;
  const anchor = locations(script.anchor)[1];
  // A page or a banner may have moved the script down.
  let scriptLine = Math.floor((anchor?.position ?? 0) / LINE) - script.anchorLine;
  let column = 0;
  let line = 0;
  const positions = columns.map((step, index) => {
    scriptLine += scriptLines[index];
    column = scriptLines[index] === 0 ? column + step : step;
    return scriptLine * LINE + column;
  });
  const sites = kinds.map((kind, index): Site => {
    line += lines[index];
    const [file, owner] = texts[owners[index]].split("\n");
    return { kind, file, line, owner, operands: texts[operands[index]].split("\n") };
  });
  return { url: anchor?.url ?? "", positions, sites };
}

function siteAt(url: string, position: number, isRead: boolean): Site | undefined {
  for (const script of scripts) {
    script.decoded ??= decode(script);
    const { positions, sites } = script.decoded;
    if (script.decoded.url !== url || !(position > positions[0] - LONGEST_NAME)) continue;
    let low = 0;
    for (let high = positions.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (positions[middle] < position) low = middle + 1;
      else high = middle;
    }
    while (low < sites.length && (sites[low].kind === READ) !== isRead) low++;
    if (low < sites.length) return sites[low];
  }
  return undefined;
}

/** The Lua levels that were active when the error was made, innermost first. */
export function framesOf(error: Error, isFailedRead = false): Frame[] {
  const frames: Frame[] = [];
  locations(error).forEach(({ url, position, text }, depth) => {
    const site = siteAt(url, position, isFailedRead && depth === 0);
    if (site === undefined) {
      if (text.includes("$native")) frames.push(undefined);
    } else if (site.kind !== TAIL_CALL || frames[frames.length - 1] === undefined) {
      frames.push(site);
    }
  });
  return frames;
}
