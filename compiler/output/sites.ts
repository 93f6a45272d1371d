/**
 * Carries the sites that run-time errors are traced to through the bundler. Each is printed as a mark that passes for
 * a property access, and `linkSites` takes the marks out of the finished script and notes where they stood.
 */
import { BASE, FIRST_DIGIT, LINE, LINE_STEP, NEW_OWNER, READ, type Site, STORE } from "../../runtime/lua/sites.js";
import { type AccessText, measureAccess } from "./accesses.js";

export const DISGUISED_SITE = /(\?)?\.(?:\u01c2|\\u01C2)(\d+)_/g;
const TABLE_PLACEHOLDER = /"(?:\u01c2|\\u01C2)sites"/;

/** The statement that hands the site table to the runtime. It must come after all emitted code in the script. */
export const REGISTER_SITES = 'registerSites("\u01c2sites");';

/** For the printer. Gathers the sites that it marks. The code runs only after `linkSites`. */
export function siteMarker(sites: Site[]): (site: Site) => string {
  return (site) => `.\u01c2${sites.push(site) - 1}_`;
}

function digitsOf(number: number, offset = FIRST_DIGIT): string {
  const high = number < BASE ? "" : digitsOf(Math.floor(number / BASE), FIRST_DIGIT + BASE);
  return high + String.fromCharCode(offset + (number % BASE));
}

/** Texts further back than this are written again, which keeps time linear. */
const DEEPEST_RANK = 1000;

/** The texts of one sort. */
class Texts {
  readonly inOrder: string[] = [];
  private readonly recent: string[] = [];

  rank(names: readonly string[]): number {
    const text = names
      .map((name) => name.replace(/[%;|~]/g, (char) => `%${char.charCodeAt(0).toString(16)}`))
      .join(";");
    const rank = this.recent.indexOf(text) + 1;
    if (rank === 0) this.inOrder.push(text);
    this.recent.splice((rank || DEEPEST_RANK) - 1, 1);
    this.recent.unshift(text);
    return rank;
  }
}

/** A call is traced to the next call's site, so of several in a row that say the same, only the last is needed. */
function withoutRepeats(places: readonly Place[]): Place[] {
  let following = "";
  const isNeeded = ({ site }: Place, index: number): boolean => {
    if (site.kind >= READ) return true;
    const [next, own] = [following, JSON.stringify([site.kind, site.file, site.line, site.owner, site.operands])];
    following = own;
    // The first site says where the cart starts.
    return own !== next || index === places.length - 1;
  };
  return places.toReversed().filter(isNeeded).reverse();
}

function shortOwner({ file, line, owner }: Site): string {
  const [, opening, ownFile, ownLine] = /^(.*?<)(.*):(\d+)>$/.exec(owner) ?? [];
  return ownFile === file && Number(ownLine) <= line ? `${opening}${line - Number(ownLine)}` : owner;
}

/** Writes the table as `runtime/lua/sites.ts` describes it. */
function tableOf(places: readonly Place[]): string {
  const [numbers, steps] = [[] as number[], [] as number[]];
  const sorts = [new Texts(), new Texts(), new Texts()];
  const [owners, operandLists, accesses] = sorts;
  let last = { position: 0, line: 0, file: "", owner: "" };
  for (const { site, scriptLine, column, access } of withoutRepeats(places)) {
    const { kind, file, line, owner, operands } = site;
    const isNewOwner = file !== last.file || owner !== last.owner;
    const [position, step] = [scriptLine * LINE + column, line - last.line];
    steps.push(position - last.position);
    numbers.push(kind + (isNewOwner ? NEW_OWNER : 0) + (step < 0 ? ~step * 2 + 1 : step * 2) * LINE_STEP);
    if (isNewOwner) numbers.push(owners.rank([shortOwner(site), ...(file === last.file ? [] : [file])]));
    numbers.push(operandLists.rank(operands.slice(0, operands.findLastIndex(Boolean) + 1)));
    if (kind >= READ) {
      const { before = 0, after = 0, key = "", object = "" } = access ?? {};
      numbers.push(before, after, accesses.rank([key, object]));
    }
    last = { position, line, file, owner };
  }
  const rows = [numbers, steps].map((row) => row.map((number) => digitsOf(number)).join(""));
  return [...rows, ...sorts.map(({ inOrder }) => inOrder.join("~"))].join("|");
}

function quoteForScript(text: string): string {
  const escaped = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(/[^ -~]|<(?=[!/])/g, escaped);
}

/** Takes the site marks out of a text. `keepColumns` leaves spaces for them, so that a source map stays right. */
export function unmarked(
  script: string,
  sites: readonly Site[],
  keepColumns = false,
): { lines: string[]; places: Place[] } {
  const places: Place[] = [];
  const lines = script.split("\n").map((text, line) => {
    let removed = 0;
    const found: [site: Site, offset: number][] = [];
    const linked = text.replace(
      DISGUISED_SITE,
      (mark: string, optional: string | undefined, id: string, offset: number) => {
        const following = text[offset + mark.length];
        const kept = (optional === undefined ? "" : following === "." ? "?" : "?.").padStart(
          keepColumns ? mark.length : 0,
        );
        removed += mark.length - kept.length;
        found.push([sites[Number(id)], offset + mark.length - removed + (following === " " ? 1 : 0)]);
        return kept;
      },
    );
    for (const [site, offset] of found) {
      const kind = linked[offset] === "=" ? STORE : site.kind;
      // Engines count columns from 1.
      const access = kind >= READ ? measureAccess(linked, offset) : undefined;
      places.push({ site: { ...site, kind }, scriptLine: line + 1, column: offset + 1, access });
    }
    return linked;
  });
  return { lines, places };
}

/** Unmarks a finished script and fills in `REGISTER_SITES`. Lines may be put before the result, but no column may move. */
export function linkSites(script: string, sites: readonly Site[], keepColumns = false): string {
  const { lines, places } = unmarked(script, sites, keepColumns);
  return registered(lines, places);
}

/** A site with its place in a script. Lines and columns count from 1. */
export interface Place {
  readonly site: Site;
  readonly scriptLine: number;
  readonly column: number;
  readonly access?: AccessText;
}

/** Fills in `REGISTER_SITES` for a script that has no marks. */
export function linkPlaces(script: string, places: readonly Place[]): string {
  return registered(script.split("\n"), places);
}

function registered(lines: string[], places: readonly Place[]): string {
  const anchor = lines.findLastIndex((text) => TABLE_PLACEHOLDER.test(text));
  const table = `${anchor + 1},${quoteForScript(tableOf(places))}`;
  if (anchor >= 0) lines[anchor] = lines[anchor].replace(TABLE_PLACEHOLDER, () => table);
  return lines.join("\n");
}
