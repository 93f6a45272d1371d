/**
 * Finds Lua positions from JavaScript stack traces, so that running code pays nothing to track them.
 * The build lists every place in the bundle that can fail or call, and the table is read at the first error.
 */

/** Calls a Lua value or a helper. */
export const CALL = 0;
export const TAIL_CALL = 1;
/** Reads a property of something that may be nil. JavaScript's own TypeError stands in for the check. */
export const READ = 2;
/** Stores a property, which fails as a read does. Emitted as a `CALL`, and told apart when linked. */
export const STORE = 3;
export type SiteKind = typeof CALL | typeof TAIL_CALL | typeof READ | typeof STORE;

export interface Site {
  readonly kind: SiteKind;
  readonly file: string;
  readonly line: number;
  /** As a traceback names the enclosing function. */
  readonly owner: string;
  /** How Lua describes each operand, such as `local 'x'`. */
  readonly operands: readonly string[];
}

/** For a call in a function that the compiler adds, which is no level of a traceback. */
export const HIDDEN_SITE: Site = { kind: CALL, file: "", line: 0, owner: "", operands: [] };

/**
 * The table of sites is one string, made to compress well. `|` parts it into rows: the numbers, the steps from each site's
 * position to the next, and then the texts of each sort in the order of their first use. `~` parts the texts, and `;` the
 * names in one. The numbers for a site are:
 *
 * - its kind, plus `NEW_OWNER` if that follows, plus `LINE_STEP` times the step from the last Lua line
 * - its owner and, if that is new too, its file. `<2` stands for `<file:line>`, two lines up
 * - its operands
 * - for a read or a store, its columns before and after the site, and its key and object
 *
 * A text is 0 for the next new one, or else its rank among those of its sort by latest use.
 */
export const NEW_OWNER = 4;
export const LINE_STEP = 8;
/** A number's last digit is a character from `FIRST_DIGIT` on, and its others come from the next `BASE` characters. */
export const FIRST_DIGIT = 40;
export const BASE = 42;

/** Undefined stands for a library function such as `pcall`, which Lua counts as a level with no position. */
export type Frame = Site | undefined;

/** A site with its place in the script. Only an access has an extent, a key and an object. */
interface Linked extends Site {
  readonly start: number;
  readonly position: number;
  readonly end: number;
  readonly key: string;
  readonly object: string;
}

interface Location {
  readonly url: string;
  readonly position: number;
  readonly text: string;
}

interface Script {
  readonly anchor: Error;
  readonly anchorLine: number;
  readonly encoded: string;
  decoded?: { readonly url: string; readonly sites: Linked[] };
}

/** A position is this times the line of the script, plus the column. */
export const LINE = 2 ** 28;
/** An engine reports a call at the start of the callee's name, which stands a little before the site. */
const LONGEST_NAME = 32;
/** How many sites a statement is taken to have, at most, between two places that Firefox can name. */
const LONGEST_RUN = 32;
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

function locations(error: Error): Location[] {
  return (error.stack ?? "").split("\n").flatMap((text) => {
    const match = LOCATION.exec(text);
    return match ? [{ url: match[1], position: Number(match[2]) * LINE + Number(match[3]), text }] : [];
  });
}

function decode(script: Script): NonNullable<Script["decoded"]> {
  const rows = script.encoded.split("|");
  const [anchor, sites] = [locations(script.anchor)[1], [] as Linked[]];
  // A page or a banner may have moved the script down.
  let position = (Math.floor((anchor?.position ?? 0) / LINE) - script.anchorLine) * LINE;
  let [line, file, owner] = [0, "", ""];
  const [number, step] = rows.map((digits) => {
    let at = 0;
    const read = (high = 0): number => {
      const digit = digits.charCodeAt(at++) - FIRST_DIGIT;
      return digit >= BASE ? read(high * BASE + digit - BASE) : high * BASE + digit;
    };
    return read;
  });
  const [owners, operandLists, accesses] = rows.slice(2).map((row) => {
    const [texts, recent] = [row.split("~").reverse(), [] as string[]];
    return (): string[] => {
      const rank = number();
      recent.unshift((rank ? recent.splice(rank - 1, 1)[0] : texts.pop()) as string);
      return recent[0].split(";").map(decodeURIComponent);
    };
  });
  for (let head = number(); head >= 0; head = number()) {
    const kind = (head % NEW_OWNER) as SiteKind;
    line += head & LINE_STEP ? ~(head >> 4) : head >> 4;
    if (head & NEW_OWNER) {
      [owner, file = file] = owners();
      owner = owner.replace(/<(\d+)$/, (_, above) => `<${file}:${line - above}>`);
    }
    position += step();
    const operands = operandLists();
    const [start, end, key, object] =
      kind < READ ? [position, position, "", ""] : [position - number(), position + number(), ...accesses()];
    sites.push({ kind, file, line, owner, operands, start, position, end, key, object });
  }
  return { url: anchor?.url ?? "", sites };
}

/** The sites of the script that holds the location, and the index of the first that is not before it. */
function search({ url, position }: Location): [sites: Linked[], next: number] {
  for (const script of scripts) {
    script.decoded ??= decode(script);
    const { sites } = script.decoded;
    if (script.decoded.url !== url || !(position > sites[0]?.start - LONGEST_NAME)) continue;
    let low = 0;
    for (let high = sites.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (sites[middle].position < position) low = middle + 1;
      else high = middle;
    }
    return [sites, low];
  }
  return [[], 0];
}

function callAt(location: Location): Site | undefined {
  let [sites, next] = search(location);
  while (sites[next]?.kind >= READ) next++;
  return sites[next];
}

/** The names in a piece of code or in a message, between spaces. One that is called keeps its bracket. */
export function wordsOf(text: string): string {
  return text.match(/[\w$]+\(?/g)?.join(" ") ?? "";
}

/** Of the accesses that can have run after the location, the first that best fits the names in the message. */
function likeliestAccess(location: Location, message: string): Site | undefined {
  const [sites, index] = search(location);
  const words = ` ${wordsOf(message)} `;
  const score = ({ key, object }: Linked): number =>
    (message.includes(`"${key}"`) ? LINE : 0) + (words.includes(` ${object} `) ? object.length : 0);
  return sites
    .slice(0, index + LONGEST_RUN)
    .filter(({ kind, end }) => kind >= READ && end >= location.position)
    .sort((a, b) => score(b) - score(a) || a.end - b.end)[0];
}

function exactAccess({ url, position, text }: Location): Site | undefined {
  // V8 blames the name after a dot.
  const [sites, index] = search({ url, position: position - 1, text });
  return sites.slice(index).find((site) => site.kind >= READ && site.start <= position);
}

/** The Lua levels that were active when the error was made, innermost first. */
export function framesOf(error: Error, innermostAt = callAt): Frame[] {
  const frames: Frame[] = [];
  let siteAt = innermostAt;
  for (const location of locations(error)) {
    const site = siteAt(location);
    siteAt = callAt;
    if (site === undefined) {
      if (location.text.includes("$native")) frames.push(undefined);
    } else if (site.line > 0 && (site.kind !== TAIL_CALL || frames[frames.length - 1] === undefined)) {
      frames.push(site);
    }
  }
  return frames;
}

/** The same for an engine's error about a property of undefined. */
export function framesOfAccess(error: Error, isExact: boolean): Frame[] {
  return framesOf(error, isExact ? exactAccess : (location) => likeliestAccess(location, error.message));
}
