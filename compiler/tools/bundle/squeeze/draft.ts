/** The script as gzip will see it, with blanks for the variables that are still to be named. */
import { DISGUISED_SITE } from "../../../output/sites.js";
import type { Part } from "./top-level.js";
import type { Use, Variable } from "./variables.js";

const BLANK = 0;
/** How far gzip looks back, how many earlier places are compared, and for how many characters on each side. */
const WINDOW = 32768;
const PLACES_TRIED = 8;
const REACH = 10;

function listOf<Key>(lists: Map<Key, number[]>, key: Key): number[] {
  return lists.get(key) ?? (lists.set(key, []).get(key) as number[]);
}

export class Draft {
  /** Where each variable's blanks are, in the order of their first. */
  readonly blanks = new Map<Variable, number[]>();
  private readonly pieces: (string | Variable)[] = [];
  /** A character, or a whole name that has been filled in. The marks of sites are left out, as they will be. */
  private readonly cells: number[] = [];
  private readonly outline: readonly number[];
  /** The blanks that have been filled, by their surroundings. */
  private readonly earlier = new Map<number, number[]>();

  constructor(script: string, parts: readonly Part[], uses: readonly Use[]) {
    const firsts = new Map<number, number>();
    const nodes = parts.filter((part) => typeof part !== "string").sort((a, b) => a.start - b.start);
    let next = 0;
    for (const { start } of nodes) {
      while (uses[next]?.node.start < start) next++;
      firsts.set(start, next);
    }
    for (const part of parts) {
      if (typeof part === "string") {
        this.write(part);
        continue;
      }
      let at = part.start;
      for (let index = firsts.get(at) as number; uses[index]?.node.end <= part.end; index++) {
        const { node, variable, isShorthand } = uses[index];
        this.write(isShorthand ? `${script.slice(at, node.end)}:` : script.slice(at, node.start));
        at = node.end;
        this.writeUse(variable, script[at]);
      }
      this.write(script.slice(at, part.end));
    }
    this.outline = this.cells.slice();
  }

  private write(text: string): void {
    this.pieces.push(text);
    const bare = text.replace(DISGUISED_SITE, "");
    for (let at = 0; at < bare.length; at++) this.cells.push(bare.charCodeAt(at));
  }

  private writeUse(variable: Variable, following: string): void {
    const { text } = variable;
    if (text === undefined) {
      this.pieces.push(variable);
      listOf(this.blanks, variable).push(this.cells.push(BLANK) - 1);
    } else {
      this.write(following === "." && /^\.?\d/.test(text) ? `(${text})` : text);
    }
  }

  private surroundings(at: number): number[] {
    const { outline } = this;
    let [left, right] = [1, 2];
    for (let step = 1; step <= 4; step++) {
      left = (left * 131 + outline[at - step]) & 0x3fffff;
      right = (right * 131 + outline[at + step]) & 0x3fffff;
    }
    return [outline[at - 1] * 128 + outline[at + 1], left, right, left * 7 + right];
  }

  /** How far the text would match on one side of two cells, if the blanks `own` took the name in the second. */
  private reach(at: number, other: number, step: number, own: ReadonlySet<number>): number {
    const { cells, outline } = this;
    let count = 0;
    for (let here = at + step, there = other + step; count < REACH; here += step, there += step, count++) {
      const matches =
        cells[here] === BLANK
          ? outline[there] === BLANK && own.has(here) === (cells[there] === cells[other])
          : cells[here] === cells[there];
      if (!matches) break;
    }
    return count;
  }

  /** What each name would gain in these blanks. */
  votes(blanks: readonly number[]): Map<number, number> {
    const [own, votes, best] = [new Set(blanks), new Map<number, number>(), new Map<number, number>()];
    for (const at of blanks) {
      best.clear();
      for (const key of this.surroundings(at)) {
        const others = listOf(this.earlier, key);
        for (let index = Math.max(others.length - PLACES_TRIED, 0); index < others.length; index++) {
          const other = others[index];
          if (other > at || at - other > WINDOW) continue;
          const length = Math.sqrt(this.reach(at, other, -1, own)) + Math.sqrt(this.reach(at, other, 1, own));
          const gain = length - (32 - Math.clz32(at - other)) / 10;
          const name = ~this.cells[other];
          if (gain > (best.get(name) ?? 0)) best.set(name, gain);
        }
      }
      for (const [name, gain] of best) votes.set(name, (votes.get(name) ?? 0) + gain);
    }
    return votes;
  }

  /** A name is known by a number that is not negative. */
  fill(blanks: readonly number[], name: number): void {
    for (const at of blanks) {
      this.cells[at] = ~name;
      for (const key of this.surroundings(at)) listOf(this.earlier, key).push(at);
    }
  }

  text(): string {
    return this.pieces.map((piece) => (typeof piece === "string" ? piece : piece.text)).join("");
  }
}
