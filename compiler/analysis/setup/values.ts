/** What the build knows of a value: all of it, part of it, that it is one of several, or nothing. */
import { textOf } from "../../../runtime/lua/text.js";
import { isNumber, type Num, rawEquals, unbox, type Value } from "../../../runtime/lua/value.js";

export const UNKNOWN: unique symbol = Symbol("unknown");

/** Known pieces of a text, with something unknown between each two. */
export type Pieces = readonly string[];

/** A string that is known only in part. */
export class Sketch {
  private joined: string | undefined = undefined;

  constructor(readonly pieces: Pieces) {}

  /** The same for sketches of the same pieces. */
  get key(): string {
    this.joined ??= this.pieces.join("\0");
    return this.joined;
  }
}

export class Table {
  readonly fields = new Map<Single, Possible>();
  /** What has been stored under keys that are not known. */
  loose: Possible;
  meta: Possible;
  /** Keys 1 to this are present. */
  border = 0;

  constructor(readonly born: number) {}
}

export class Routine {
  constructor(readonly run: (args: readonly Possible[]) => readonly Possible[]) {}
}

export class Choice {
  constructor(readonly options: readonly Single[]) {}
}

export type Scalar = undefined | boolean | Num | string;
export type Single = Scalar | Sketch | Table | Routine | typeof UNKNOWN;
export type Possible = Single | Choice;

export const MOST_OPTIONS = 256;
const LONGEST_TEXT = 1 << 20;
const MOST_PIECES = 64;
/** What a function that is not known gives. */
export const UNKNOWN_RESULTS: readonly Possible[] = Array.from({ length: 6 }, () => UNKNOWN);

export function isScalar(value: Possible): value is Scalar {
  return value !== UNKNOWN && (typeof value !== "object" || isNumber(value as Value));
}

export function optionsOf(value: Possible): readonly Single[] {
  return value instanceof Choice ? value.options : [value];
}

/** Two numbers give an unknown one, since a place that has held two is likely to count on. */
export function anyOf(values: Iterable<Possible>): Possible {
  const distinct = new Set(values);
  if (distinct.size === 1) return [...distinct][0];
  const options = new Set<Single>();
  const sketches = new Set<string>();
  let number: Num | undefined;
  for (const value of distinct) {
    for (const option of optionsOf(value)) {
      if (option instanceof Sketch) {
        if (sketches.has(option.key)) continue;
        sketches.add(option.key);
      } else if (isScalar(option) && isNumber(option)) {
        if (number !== undefined && !rawEquals(number, option)) options.add(UNKNOWN);
        if (number !== undefined) continue;
        number = option;
      }
      options.add(options.size < MOST_OPTIONS || options.has(option) ? option : UNKNOWN);
    }
  }
  if (number !== undefined && options.has(UNKNOWN)) options.delete(number);
  return options.size > 1 ? new Choice([...options]) : options.size === 1 ? [...options][0] : UNKNOWN;
}

export function either(a: Possible, b: Possible): Possible {
  const isIn = a === b || (a instanceof Choice && !(b instanceof Choice) && a.options.includes(b));
  return isIn ? a : anyOf([a, b]);
}

export function anyOfLists(lists: readonly (readonly Possible[])[]): readonly Possible[] {
  if (lists.length <= 1) return lists[0] ?? UNKNOWN_RESULTS;
  const length = Math.max(...lists.map((list) => list.length));
  return Array.from({ length }, (_, at) => anyOf(lists.map((list) => list[at])));
}

export function without(value: Possible, isDropped: (option: Single) => boolean): Possible {
  if (!(value instanceof Choice && value.options.some(isDropped))) return value;
  const kept = value.options.filter((option) => !isDropped(option));
  return kept.length > 1 ? new Choice(kept) : anyOf(kept);
}

export function present(value: Possible): Possible {
  return without(value, (option) => option === undefined);
}

/** Undefined where it could go either way. */
export function truthOf(value: Possible): boolean | undefined {
  if (!(value instanceof Choice)) return value === UNKNOWN ? undefined : value !== undefined && value !== false;
  const first = truthOf(value.options[0]);
  return value.options.every((option) => truthOf(option) === first) ? first : undefined;
}

export function mayBeNil(value: Possible): boolean {
  return optionsOf(value).some((option) => option === undefined || option === UNKNOWN);
}

/** Whether it is sure to be one key of a table. */
export function isKey(value: Possible): value is Single {
  return value !== UNKNOWN && !(value instanceof Choice) && !(value instanceof Sketch);
}

export function asKey(value: Single): Single {
  return isScalar(value) ? unbox(value) : value;
}

/** Undefined for what is surely no string or number. */
export function piecesOf(value: Single): Pieces | undefined {
  if (value === UNKNOWN) return ["", ""];
  if (value instanceof Sketch) return value.pieces;
  return isScalar(value) && (typeof value === "string" || isNumber(value)) ? [textOf(value)] : undefined;
}

export function joinedText(texts: readonly Pieces[]): Single {
  const pieces = [""];
  let length = 0;
  for (const text of texts) {
    for (const [at, piece] of text.entries()) {
      length += piece.length;
      if (at === 0 || (pieces.length > 1 && pieces.at(-1) === "")) pieces[pieces.length - 1] += piece;
      else pieces.push(piece);
    }
  }
  if (length > LONGEST_TEXT || pieces.length > MOST_PIECES) return new Sketch(["", ""]);
  return pieces.length === 1 ? pieces[0] : new Sketch(pieces);
}
