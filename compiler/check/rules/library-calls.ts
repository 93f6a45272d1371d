/** What is wrong with a call of the library as a whole. */
import { LuaError } from "../../../runtime/lua/errors.js";
import { stringFormat } from "../../../runtime/lua/lib/format.js";
import { FUNCTION, may, NUMBER, onlyOrNil, TEXT } from "../../analysis/types.js";
import type { Expression } from "../../syntax/tree.js";
import type { Review } from "../review.js";
import { counted } from "../spelling.js";
import { constantOf, listedStrings, quoteString } from "../values/kinds.js";
import { conversionsOf, isConsoleFunction, parametersOf, usageHint } from "../values/parameters.js";
import { type AnyCall, argumentsOf } from "../values/places.js";
import { argumentType } from "../values/refusals.js";
import { isFixed } from "../values/sources.js";
import { argumentCount } from "./arguments.js";
import { FOREIGN_NAMES } from "./foreign-names.js";

/** Columns and rows, by mode. */
const SCREENS = [
  [80, 30],
  [40, 30],
  [20, 15],
  [32, 24],
];

function isValidConversion(text: string): boolean {
  try {
    stringFormat(text, 1);
    return true;
  } catch (error) {
    if (error instanceof LuaError) return false;
    throw error;
  }
}

function checkFormat(review: Review, call: AnyCall): void {
  const [format, ...values] = argumentsOf(call);
  const type = format && review.facts.typeOf(format);
  const formats = (type && onlyOrNil(type, TEXT) && listedStrings(type)) || [];
  if (formats.length === 0) return;
  const invalid = formats.map((text) => conversionsOf(text).find((conversion) => !isValidConversion(conversion.text)));
  if (invalid[0] !== undefined && !invalid.includes(undefined))
    review.report(
      call,
      "format-mismatch",
      `${quoteString(invalid[0].text)} is no conversion of \`string.format\``,
      "Write `%%` for a percent sign, `%d` for an integer and `%s` for anything.",
      format,
    );
  const counts = formats.map((text) => conversionsOf(text).length);
  const given = argumentCount(review, call) - 1;
  const isSurplus = formats.length === 1 && values.length > counts[0] && values.at(-1)?.kind !== "vararg";
  if (!isSurplus && given >= Math.min(...counts)) return;
  const message = `${quoteString(formats[0])} has ${counted(counts[0], "conversion")}, but gets ${counted(isSurplus ? values.length : given, "value")}`;
  review.report(call, "format-mismatch", message, "Each `%` conversion takes one value, in order.");
}

/** The largest screen that the cart may be on. */
function screenSize(review: Review): [columns: number, rows: number] {
  const { places } = review;
  const calls = places.calls.filter((call) => places.libraryCallee(call) === "mode");
  const isAliased = (places.reads.get("mode") ?? []).filter(({ node }) => places.isGlobal(node)).length > calls.length;
  const modes = calls.map((call) => argumentType(review, call, 0));
  const screens = SCREENS.filter(
    (_, mode) =>
      isAliased || (calls.length === 0 ? mode === 1 : modes.some(({ low, high }) => !(low >= mode + 1 || high < mode))),
  );
  const isSetAtStart = calls.some((call) =>
    places.stores
      .get("init")
      ?.some(({ value }) => value === review.outline.parentOf(review.outline.parentOf(call) ?? call)),
  );
  const all = isSetAtStart && screens.length > 0 ? screens : [...screens, SCREENS[1]];
  return [Math.max(...all.map(([columns]) => columns)), Math.max(...all.map(([, rows]) => rows))];
}

function isNumeral(node: Expression): boolean {
  return node.kind === "string" && /^\d+$/.test(node.value);
}

function checkPrint(review: Review, call: AnyCall): void {
  const { facts, outline } = review;
  const hint = usageHint("print").replace("[x], [y]", "[x, y]");
  const types = call.args.map((arg) => facts.typeOf(arg));
  if (argumentCount(review, call) === 2)
    review.report(call, "too-few-arguments", "`print` gets an x but no y", `${hint} Join texts with \`..\`.`);
  if (
    types.length === 3 &&
    types.slice(0, 2).every((type) => onlyOrNil(type, NUMBER)) &&
    onlyOrNil(types[2], TEXT) &&
    !isNumeral(call.args[2])
  )
    review.report(call, "argument-type", "`print` takes the text first, and then x and y", hint, call.args[2]);
  const place = call.args.slice(1, 3).map((arg) => (isFixed(review, arg) ? (constantOf(facts.typeOf(arg)) ?? 0) : 0));
  // No screen is smaller.
  if (place.length < 2 || (place[0] < 20 && place[1] < 15 && place[1] > -1)) return;
  const size = screenSize(review);
  const axis = place[0] >= size[0] ? 0 : place[1] >= size[1] || place[1] <= -1 ? 1 : undefined;
  if (axis === undefined) return;
  const message = `${["column", "row"][axis]} ${outline.quote(call.args[axis + 1])} is off the screen, so nothing shows`;
  review.report(
    call,
    "off-screen",
    message,
    `Columns go from 0 to ${size[0] - 1}, and rows from 0 to ${size[1] - 1}.`,
    call.args[axis + 1],
  );
}

function checkRandom(review: Review, call: AnyCall, name: string): void {
  const [first, second] = call.args.map((arg) =>
    isFixed(review, arg) ? constantOf(review.facts.typeOf(arg)) : undefined,
  );
  if (name === "rnd" && call.args[0]?.kind === "integer" && first === 1)
    review.report(
      call,
      "out-of-range",
      "`rnd(1)` is always 0",
      "`rnd(n)` gives an integer below n. For a fraction, use `math.random()`.",
    );
  const isEmpty =
    call.args.length === 1 ? (first ?? 0) < 0 : first !== undefined && second !== undefined && first > second;
  if (name === "math.random" && isEmpty)
    review.report(call, "out-of-range", "the interval of `math.random` is empty", "Give the lower bound first.");
}

/** The console's `load` takes a file name, and gives nothing. */
function checkLoad(review: Review, call: AnyCall): void {
  const type = argumentType(review, call, 0);
  const isCode = may(type, FUNCTION) || listedStrings(type)?.some((text) => /^return\b|[=(]/.test(text));
  const parent = review.outline.parentOf(call)?.kind;
  if (isCode || call.args.length > 1 || (parent !== "callStatement" && parent !== "return" && parent !== "binary"))
    review.report(
      call,
      "unsupported-feature",
      "`load` is the console's, which starts another cart. It does not compile code as Lua's does",
      FOREIGN_NAMES.get("loadfile")?.hint ?? "",
    );
}

export function checkLibraryCalls(review: Review): void {
  for (const call of review.places.calls) {
    const name = review.places.libraryCallee(call);
    if (name === undefined) continue;
    const foreign = FOREIGN_NAMES.get(name);
    if (foreign !== undefined) review.report(call, foreign.code, foreign.message, foreign.hint);
    else if (name === "load") checkLoad(review, call);
    else if (name === "print") checkPrint(review, call);
    else if (name === "string.format") checkFormat(review, call);
    else if (name === "rnd" || name === "math.random") checkRandom(review, call, name);
    // The runtime declares the standard library's parameters optional, so TypeScript cannot count these.
    const missing = isConsoleFunction(name) ? undefined : parametersOf(name)[argumentCount(review, call)];
    if (missing !== undefined && !missing.isOptional)
      review.report(
        call,
        "too-few-arguments",
        `the call of \`${name}\` gives nothing for \`${missing.name}\``,
        usageHint(name),
      );
  }
}

export function checkFinalisers(review: Review): void {
  for (const { target, value } of review.places.stores.get("__gc") ?? []) {
    if (value?.kind === "function")
      review.report(
        target,
        "unsupported-feature",
        "`__gc` is never called",
        "Release things by hand, or with a `<close>` variable.",
      );
  }
}
