/** Reads a format of `string.pack`, with the sizes of a 64-bit little-endian machine. */
import { fail, failArgument } from "../errors.js";
import { cached } from "./cache.js";

export const LARGEST_SIZE = 0x7fffffff;
const NATIVE_ALIGNMENT = 8;
const INTEGER_SIZES: Readonly<Record<string, number | undefined>> = { b: 1, h: 2, i: 4, l: 8, j: 8 };

type Kind = "signed" | "unsigned" | "float" | "fixed" | "counted" | "terminated" | "padding" | "align" | "setting";

export interface Option {
  readonly kind: Kind;
  readonly size: number;
  /** 256^size. */
  readonly range: number;
  readonly alignment: number;
  readonly isLittle: boolean;
}

/** Lua reads a format as it goes, so a mistake is an error only after the options before it have been dealt with. */
export class Format {
  readonly options: Option[] = [];
  private raise: ((name: string) => never) | undefined;
  private at = 0;
  private isLittle = true;
  private mostAlignment = 1;

  constructor(private readonly text: string) {
    while (!this.isAtEnd()) {
      const [kind, size] = this.option();
      const alignment =
        kind === "fixed" ? 1 : Math.min((kind === "align" ? this.nextSize() : size) || 1, this.mostAlignment);
      if (alignment & (alignment - 1)) this.badArgument("format asks for alignment not power of 2");
      if (this.raise !== undefined) break;
      if (kind !== "setting") this.options.push({ kind, size, range: 256 ** size, alignment, isLittle: this.isLittle });
    }
  }

  /** Raises the mistake that follows the options, if there is one. */
  finish(name: string): void {
    this.raise?.(name);
  }

  private mistake(message: string): number {
    this.raise ??= () => fail(message);
    return 0;
  }

  private badArgument(problem: string): void {
    this.raise ??= (name) => failArgument(1, name, problem);
  }

  private isAtEnd(): boolean {
    return this.at === this.text.length || this.text[this.at] === "\0";
  }

  private nextSize(): number {
    const [kind, size] = this.isAtEnd() ? ["align", 0] : this.option();
    if (kind === "fixed" || size === 0) this.badArgument("invalid next option for option 'X'");
    return size;
  }

  private option(): [Kind, number] {
    const letter = this.text[this.at++];
    const lower = letter.toLowerCase();
    const size = INTEGER_SIZES[lower];
    if (size) return [letter === lower ? "signed" : "unsigned", lower === "i" ? this.integerSize(size) : size];
    if (letter === "T") return ["unsigned", 8];
    if ("fdn".includes(letter)) return ["float", letter === "f" ? 4 : 8];
    if (letter === "s") return ["counted", this.integerSize(8)];
    if (letter === "c") return ["fixed", this.number() ?? this.mistake("missing size for format option 'c'")];
    if (letter === "z") return ["terminated", 0];
    if (letter === "x") return ["padding", 1];
    if (letter === "X") return ["align", 0];
    if ("<>=".includes(letter)) this.isLittle = letter !== ">";
    else if (letter === "!") this.mostAlignment = this.integerSize(NATIVE_ALIGNMENT);
    else if (letter !== " ") this.mistake(`invalid format option '${letter}'`);
    return ["setting", 0];
  }

  private number(): number | undefined {
    let number: number | undefined;
    for (; (number ?? 0) * 10 + 9 <= LARGEST_SIZE; this.at++) {
      const digit = this.text.charCodeAt(this.at) - 48;
      if (!(digit >= 0 && digit <= 9)) break;
      number = (number ?? 0) * 10 + digit;
    }
    return number;
  }

  private integerSize(usual: number): number {
    const size = this.number() ?? usual;
    return size >= 1 && size <= 16 ? size : this.mistake(`integral size (${size}) out of limits [1,16]`);
  }
}

const formats = /* @__PURE__ */ new Map<string, Format>();

export function formatOf(text: string): Format {
  return cached(formats, text, () => new Format(text));
}

/** The bytes to skip before an option, for its alignment. */
export function gapBefore({ alignment }: Option, offset: number): number {
  return -offset & (alignment - 1);
}
