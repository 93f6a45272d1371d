/** The conversions of `string.format`, and their number. What each takes is a demand like any other. */

import { LuaError } from "../../../runtime/lua/errors.js";
import { stringFormat } from "../../../runtime/lua/lib/format.js";
import { onlyOrNil, TEXT } from "../../analysis/values/types.js";
import { argumentsOf } from "../../syntax/tree.js";
import { counted } from "../spelling.js";
import { conditionsOf } from "../values/conditions.js";
import { listedStrings, quoteString } from "../values/kinds.js";
import { conversionsOf } from "../values/parameters.js";
import type { AnyCall } from "../values/places.js";
import { parameterOf } from "../values/sources.js";
import { argumentCount } from "./calls.js";
import type { Review } from "./review.js";

function isValidConversion(text: string): boolean {
  try {
    stringFormat(text, 1);
    return true;
  } catch (error) {
    if (error instanceof LuaError) return false;
    throw error;
  }
}

/** For a call that has a format among its arguments, and the values after it. */
function checkValues(review: Review, call: AnyCall, position: number): void {
  const [format, ...values] = argumentsOf(call).slice(position);
  const type = format && review.facts.typeOf(format);
  const formats = (type && onlyOrNil(type, TEXT) && listedStrings(type)) || [];
  if (formats.length === 0) return;
  const conversions = formats.map(conversionsOf);
  const invalid = conversions.map((some) => some.find(({ text }) => !isValidConversion(text)));
  if (invalid[0] !== undefined && !invalid.includes(undefined)) {
    const hint = "Write `%%` for a percent sign, `%d` for an integer and `%s` for anything.";
    review.report(
      call,
      "format-mismatch",
      `${quoteString(invalid[0].text)} is no conversion of \`string.format\``,
      hint,
      format,
    );
  }
  const wanted = conversions[0].length;
  const isSurplus = formats.length === 1 && values.length > wanted && values.at(-1)?.kind !== "vararg";
  const given = isSurplus ? values.length : argumentCount(review, call) - position - 1;
  if (!isSurplus && conversions.some(({ length }) => length <= given)) return;
  const message = `${quoteString(formats[0])} has ${counted(wanted, "conversion")}, but gets ${counted(given, "value")}`;
  review.report(call, "format-mismatch", message, "Each `%` conversion takes one value, in order.");
}

export function checkFormat(review: Review, call: AnyCall): void {
  const [format, rest] = argumentsOf(call);
  const parameter = rest?.kind === "vararg" ? parameterOf(review.names.local(format)) : undefined;
  if (parameter === undefined) {
    checkValues(review, call, 0);
    return;
  }
  // A function like `printf` only passes on what it gets.
  const { owner, position } = parameter;
  const isSure = position === owner.params.length - 1 && conditionsOf(review, call, owner).length === 0;
  for (const outer of (isSure && review.places.callers.get(owner)) || []) checkValues(review, outer, position);
}
