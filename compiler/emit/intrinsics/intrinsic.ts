import { NOTHING, NUMBER, onlyOrNil, STRING_TYPE, type Type } from "../../analysis/types.js";
import { type Code, type Text, typed } from "../code.js";
import type { LibraryCall } from "../library-calls.js";
import type { Outcome } from "../values.js";

/** Gives undefined, before it has emitted anything, where it does not apply. */
export type Intrinsic = (call: LibraryCall) => Code | Outcome | undefined;

export function nothing(text: Text): Outcome {
  return { code: typed(text, NOTHING, ["void"]), count: 0 };
}

export function string(text: Text): Code {
  return typed(text, STRING_TYPE, ["string"]);
}

/** For a function of exactly `count` numbers. */
export function onNumbers(
  count: number,
  emit: (call: LibraryCall, ...args: Code[]) => Code,
  accepts = (_types: Type[]): boolean => true,
): Intrinsic {
  return (call) => {
    const { types } = call;
    if (types?.length !== count || !types.every((type) => onlyOrNil(type, NUMBER)) || !accepts(types)) return undefined;
    return emit(call, ...types.map((_, position) => call.present(position, "number")));
  };
}
