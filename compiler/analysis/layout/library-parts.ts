/**
 * Finds the parts of library functions that no call in a cart can reach, from the arguments that the flow has seen. Each
 * part is a labelled statement of the runtime, which a page leaves out.
 */
import { LONGEST_SPECIFICATION, layoutOf, splitFormat } from "../../../runtime/lua/lib/format-syntax.js";
import { isPlainText, searcherOf } from "../../../runtime/lua/lib/pattern.js";
import { argumentsOf, type Call, type Expression, isMultiValued, type MethodCall } from "../../syntax/tree.js";
import type { LibraryParts } from "../facts/facts.js";
import type { Findings } from "../facts/findings.js";
import { FILE_METHODS } from "../library/files.js";
import type { TableSite } from "../values/objects.js";
import {
  FUNCTION,
  LOST,
  may,
  NIL,
  NIL_TYPE,
  NUMBER,
  objectsOf,
  only,
  onlyOrNil,
  PRESENT,
  TABLE,
  TEXT,
  type Type,
  UNLISTED,
} from "../values/types.js";
import { libraryCalls } from "./library-keys.js";

/** More patterns than this take more bytes than the code that reads them. */
const MOST_TEXTS = 32;

/** By label, the letters of the conversions that need it. */
const CONVERSIONS = {
  formatA: "aAq",
  formatC: "c",
  formatE: "eE",
  formatF: "f",
  formatG: "gG",
  formatP: "p",
  formatQ: "q",
};
const WRITERS = ["io.output", "io.tmpfile"];
const SEARCHES = ["find", "match", "gmatch", "gsub"];
/** With the position of the first format. */
const READERS = { "<file read>": 1, "<file lines>": 1, "io.lines": 1, "io.read": 0 };

type Written = Call | MethodCall;
/** Undefined stands for any. */
type Texts = readonly string[] | undefined;

function textsIn(type: Type): Texts {
  return may(type, UNLISTED | NUMBER | LOST) ? undefined : objectsOf(type, "literal").map(({ value }) => value);
}

function together(lists: readonly Texts[]): Texts {
  return lists.includes(undefined) ? undefined : [...new Set(lists.flat() as string[])];
}

class Survey {
  /** By function. Undefined stands for a call whose arguments are not written, as one by `pcall` is. */
  private readonly calls = new Map<string, Set<Written | undefined>>();

  constructor(private readonly facts: Findings) {
    for (const { name, node } of libraryCalls(facts.world)) {
      // A table that is called is an argument itself.
      const isWritten =
        (node?.kind === "call" || node?.kind === "method") && onlyOrNil(facts.calleeType(node), FUNCTION);
      this.calls.set(name, (this.calls.get(name) ?? new Set()).add(isWritten ? node : undefined));
    }
  }

  callsOf(name: string): (Written | undefined)[] {
    return [...(this.calls.get(name) ?? [])];
  }

  /** The least and the most arguments. */
  private countOf(call: Written): [number, number] {
    const [{ length }, last] = [argumentsOf(call), call.args.at(-1)];
    const { low, high } = last && isMultiValued(last) ? this.facts.resultCount(last) : { low: 1, high: 1 };
    return [length - 1 + low, length - 1 + high];
  }

  alwaysGets(name: string, count: number): boolean {
    return this.callsOf(name).every((call) => call && this.countOf(call).every((bound) => bound === count));
  }

  private textsOf(node: Expression): Texts {
    if (node.kind === "paren") return this.textsOf(node.inner);
    const operands = node.kind === "binary" && node.operator === ".." ? [node.left, node.right] : [];
    const types = operands.map((operand) => this.facts.typeOf(operand));
    if (types.length === 0 || !types.every((type) => only(type, TEXT))) return textsIn(this.facts.typeOf(node));
    const [left, right] = operands.map((operand) => this.textsOf(operand));
    if (!left || !right || left.length * right.length > MOST_TEXTS) return undefined;
    return left.flatMap((start) => right.map((end) => start + end));
  }

  private typeAt(call: Written, position: number): Type {
    const [args, last] = [argumentsOf(call), call.args.at(-1)];
    if (last && isMultiValued(last) && position >= args.length - 1)
      return this.facts.resultType(last, position - args.length + 1);
    return position < args.length ? this.facts.typeOf(args[position]) : NIL_TYPE;
  }

  /** Whether no call has a value of these kinds at the position. */
  neverGets(name: string, position: number, kinds: number): boolean {
    return this.callsOf(name).every((call) => call && !may(this.typeAt(call, position), kinds | LOST));
  }

  textsAt(call: Written | undefined, position: number): Texts {
    const written = call && argumentsOf(call)[position];
    return written && !isMultiValued(written) ? this.textsOf(written) : call && textsIn(this.typeAt(call, position));
  }

  textsFrom(call: Written | undefined, first: number): Texts {
    const most = call ? this.countOf(call)[1] : Infinity;
    if (most > MOST_TEXTS) return undefined;
    return together(Array.from({ length: most - first }, (_, index) => this.textsAt(call, first + index)));
  }
}

function unusedConversions(survey: Survey): string[] {
  const formats = together(survey.callsOf("string.format").map((call) => survey.textsAt(call, 0)));
  const specifications = formats?.flatMap((format) => splitFormat(format).specifications);
  const isSound = (each: string): boolean =>
    each.length <= LONGEST_SPECIFICATION && /[diuoxXfeEgGaAscpq]$/.test(each) && layoutOf(each) !== undefined;
  if (!specifications?.every(isSound)) return [];
  const isUsed = (letters: string): boolean => specifications.some((each) => letters.includes(each.slice(-1)));
  return ["formatFault", ...Object.entries(CONVERSIONS).flatMap(([label, letters]) => (isUsed(letters) ? [] : label))];
}

function unusedFileParts(survey: Survey, { world }: Findings): string[] {
  const { presets, cells } = world.sites.find(({ origin }) => origin === FILE_METHODS) as TableSite;
  const methods = [...(presets?.keys() ?? [])].filter((key) => !cells.get(key)?.isReadEarly);
  const formats = together(
    Object.entries(READERS).flatMap(([name, first]) =>
      survey.callsOf(name).map((call) => survey.textsFrom(call, first)),
    ),
  );
  const modes = together(survey.callsOf("io.open").map((call) => survey.textsAt(call, 1)));
  const onlyReads =
    modes?.every((mode) => !/[wa+]/.test(mode)) && WRITERS.every((name) => survey.callsOf(name).length === 0);
  return [
    ...(onlyReads ? ["fileWriting"] : []),
    ...methods.map((key) => `${key}Method`),
    ...(formats?.every((format) => !/^\*?n/.test(format)) ? ["readNumber"] : []),
    ...(formats?.length === 0 ? ["readFormats"] : []),
  ];
}

/** As `searcherOf` is asked for them. */
function patternsOf(survey: Survey): Texts {
  const searches = SEARCHES.flatMap((name) =>
    survey.callsOf(`string.${name}`).flatMap((call) => {
      const [texts, plain] = [survey.textsAt(call, 1), call && argumentsOf(call)[3]];
      if (name === "find")
        return plain?.kind === "boolean" && plain.value ? [] : [texts?.filter((text) => !isPlainText(text))];
      return [name === "gmatch" ? texts?.map((text) => text.replace(/^\^/, "%^")) : texts];
    }),
  );
  return together(searches);
}

export function libraryParts(facts: Findings): LibraryParts {
  const survey = new Survey(facts);
  const patterns = patternsOf(survey);
  const areRegular = patterns?.every((pattern) => searcherOf(pattern) instanceof RegExp) === true;
  const conditions = {
    patternMatcher: areRegular,
    numberInBase: survey.neverGets("tonumber", 1, PRESENT),
    timeOfDate: survey.neverGets("os.time", 0, PRESENT),
    sortByDefault: survey.neverGets("table.sort", 1, NIL),
    replaceByText: survey.neverGets("string.gsub", 2, TEXT | NUMBER),
    replaceByLookUp: survey.neverGets("string.gsub", 2, TABLE | FUNCTION),
    insertAtPosition: survey.alwaysGets("table.insert", 2),
  };
  const labels = Object.entries(conditions).flatMap(([label, isUnused]) => (isUnused ? label : []));
  // One that is written at its call is compiled there.
  const isComputed = SEARCHES.some((name) =>
    survey.callsOf(`string.${name}`).some((call) => call && argumentsOf(call)[1]?.kind !== "string"),
  );
  return {
    unused: [...labels, ...unusedConversions(survey), ...unusedFileParts(survey, facts)],
    patterns: areRegular && isComputed && patterns.length <= MOST_TEXTS ? patterns : undefined,
  };
}
