/** Colour codes, as far as the terminal has them. */
import { PALETTE } from "../../../console/palette.js";

export type ColorDepth = "none" | "16" | "true";

/** Stands for a colour that is not known to be set, or that does not matter. */
export const ANY = -1;
export const RESET = "\x1b[0m";

/** The console counts blue as 1 and red as 4, and terminals the other way round. */
const TERMINAL_ORDER = [0, 4, 2, 6, 1, 5, 3, 7];

export function colorDepth(env: Readonly<Record<string, string | undefined>>): ColorDepth {
  if (env.NO_COLOR) return "none";
  return /^(truecolor|24bit)$/i.test(env.COLORTERM ?? "") || env.TERM?.endsWith("-direct") ? "true" : "16";
}

/** `base` is 30 for ink and 40 for paper. */
function parameter(depth: ColorDepth, base: number, color: number): string {
  if (depth === "16") return `${base + (color < 8 ? 0 : 60) + TERMINAL_ORDER[color & 7]}`;
  const rgb = PALETTE[color];
  return `${base + 8};2;${rgb >> 16};${(rgb >> 8) & 255};${rgb & 255}`;
}

/** Knows which colours the terminal is set to. */
export class Pen {
  constructor(
    readonly depth: ColorDepth,
    private ink: number = ANY,
    private paper: number = ANY,
  ) {}

  copy(): Pen {
    return new Pen(this.depth, this.ink, this.paper);
  }

  has(ink: number, paper: number): boolean {
    return this.depth === "none" || ((ink === ANY || ink === this.ink) && paper === this.paper);
  }

  /** The code that sets whichever of the two is not right yet. */
  change(ink: number, paper: number): string {
    if (this.has(ink, paper)) return "";
    const parameters: string[] = [];
    if (ink !== ANY && ink !== this.ink) {
      parameters.push(parameter(this.depth, 30, ink));
      this.ink = ink;
    }
    if (paper !== this.paper) parameters.push(parameter(this.depth, 40, paper));
    this.paper = paper;
    return `\x1b[${parameters.join(";")}m`;
  }

  reset(): string {
    this.ink = this.paper = ANY;
    return this.depth === "none" ? "" : RESET;
  }
}
