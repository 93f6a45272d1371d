/** The shape of the entries in `signatures.ts`. */

/** `whole` is a number that is cut toward zero. */
export type ParameterType = "whole" | "number" | "string" | "any";

export interface Parameter {
  readonly name: string;
  readonly type: ParameterType;
  readonly optional?: boolean;
  /** The values that make sense, where others are an error or are wrapped. */
  readonly range?: readonly [low: number, high: number];
}

/** `number` may be an integer or a float. */
export type ResultType = "integer" | "float" | "number" | "boolean" | "string";

export interface Signature {
  readonly params: readonly Parameter[];
  /** Absent where the function returns nothing. The compiler trusts `range`, so it must hold for every call. */
  readonly result?: { readonly type: ResultType; readonly range?: readonly [low: number, high: number] };
  /** What the original console's reference says. */
  readonly doc: string;
  /** What that reference leaves open and we decided. */
  readonly ours?: string;
  /** The heading that it stands under in the manual. */
  readonly group: string;
}
