/** The string functions, on strings and integers. */
import { COUNTLESS } from "../../analysis/flow/packs.js";
import { INT, isSafeInteger, onlyOrNil, SIZE_TYPE, TEXT, within } from "../../analysis/types.js";
import { int } from "../arithmetic.js";
import { applied, asserted, at, atom, type Code, POSTFIX, typed } from "../code.js";
import { asFloat, toDynamic } from "../convert.js";
import type { LibraryCall } from "../library-calls.js";
import { quoted } from "../literals.js";
import { spread } from "../values.js";
import { type Intrinsic, nothing, onNumbers, string } from "./intrinsic.js";

const character = onNumbers(
  1,
  ({ e }, code) => string(applied("String.fromCharCode", [asFloat(e, code)])),
  ([type]) => onlyOrNil(type, INT) && within(type, 0, 255),
);

/** For a function of a string and some integers. */
function onString(
  counts: readonly number[],
  emit: (call: LibraryCall, text: Code, positions: Code[]) => Code,
): Intrinsic {
  return (call) => {
    const [subject, ...positions] = call.types ?? [];
    if (
      subject === undefined ||
      !onlyOrNil(subject, TEXT) ||
      !counts.includes(positions.length) ||
      !positions.every(isSafeInteger)
    )
      return undefined;
    const text = asserted(call.present(0, "string"), ["string"]);
    return emit(
      call,
      text,
      positions.map((_, position) => asserted(call.argument(position + 1), ["Int"])),
    );
  };
}

const byteAt = onString([0, 1], ({ e, resultType }, text, [position = atom("1")]) =>
  typed(e.helper("byteAt", text, position), resultType, ["Int", "undefined"]),
);

const format: Intrinsic = (call) => {
  const { e, nodes } = call;
  if (nodes[0]?.kind !== "string") return undefined;
  const prepared = e.module.prepare(e.helper("formatter", atom(quoted(nodes[0].value))).text, "format");
  return string(applied(prepared, spread(e, call.rest(1)), call.site()));
};

const tostring: Intrinsic = (call) => {
  if (call.types?.length !== 1) return undefined;
  const value = call.argument(0);
  return string(applied(call.e.use("display"), [toDynamic(call.e, value)], call.site()));
};

export const STRINGS: readonly [name: string, Intrinsic][] = [
  ["string.len", onString([0], (_, text) => int(atom(`${at(POSTFIX, text)}.length`), SIZE_TYPE))],
  ["string.sub", onString([1, 2], ({ e }, text, positions) => string(e.helper("substring", text, ...positions)))],
  // Beyond the end it gives no value, which differs from nil only where values are counted.
  ["string.byte", (call) => (call.wanted === COUNTLESS ? undefined : byteAt(call))],
  ["string.char", character],
  ["chr", character],
  ["string.format", format],
  ["tostring", tostring],
  [
    "io.write",
    (call) =>
      call.wanted > 0
        ? undefined
        : nothing(applied(call.e.use("writeValues"), spread(call.e, call.rest()), call.site())),
  ],
];
