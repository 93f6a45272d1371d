/** Reads literal formats and patterns ahead, so that a game need not hold the code that reads them. */
import { LONGEST_SPECIFICATION, layoutOf, splitFormat } from "../../runtime/lua/lib/format-syntax.js";
import { isPlainText, searcherOf } from "../../runtime/lua/lib/pattern.js";
import * as ts from "../output/build.js";
import { shortSource } from "../output/regexps.js";
import { withoutAssertions } from "../output/walk.js";
import type { Linkage } from "./linkage.js";

/** The runtime's functions that take a searcher in place of a pattern. */
const SEARCHES: ReadonlyMap<string | undefined, string> = new Map([
  ["stringFind", "findWith"],
  ["stringMatch", "matchWith"],
  ["stringGmatch", "gmatchWith"],
  ["stringGsub", "gsubWith"],
]);

const STYLES: Readonly<Record<string, string | undefined>> = { e: "exponentStyle", f: "fixedStyle", g: "generalStyle" };

function conversionOf(linkage: Linkage, specification: string): ts.Expression | undefined {
  if (specification === "%s") return linkage.use("display");
  const letter = specification.slice(-1);
  const layout = specification.length > LONGEST_SPECIFICATION ? undefined : layoutOf(specification);
  if (layout === undefined || !"diuoxXsfeEgG".includes(letter)) return undefined;
  const [flags, width, precision] = layout;
  if ("di".includes(letter) && "0".includes(flags) && precision === undefined) {
    if (width === 0) return linkage.use("decimal");
    return ts.call(linkage.use("paddedDecimal"), [ts.literal(width), ts.literal(flags || " ")]);
  }
  const fields = ts.array(layout.map(ts.literal));
  const style = STYLES[letter.toLowerCase()];
  if (letter === "s") return ts.call(linkage.use("textConversion"), [fields]);
  if (style) return ts.call(linkage.use("floatConversion"), [fields, ts.literal(letter), linkage.use(style)]);
  return ts.call(linkage.use("integerConversion"), [fields, ts.literal(letter)]);
}

function formatAt(linkage: Linkage, node: ts.Call): ts.Call | undefined {
  const format = withoutAssertions(node.args[0]);
  if (!ts.isText(format)) return undefined;
  const { texts, specifications } = splitFormat(format.value);
  const conversions = specifications.flatMap((specification) => conversionOf(linkage, specification) ?? []);
  if (conversions.length < specifications.length) return undefined;
  return ts.call(linkage.use("formatterOf"), [ts.array(texts.map(ts.literal)), ts.array(conversions)]);
}

function searchAt(linkage: Linkage, node: ts.Call, search: string): ts.Call | undefined {
  const [subject, given, ...rest] = node.args;
  const pattern = given && withoutAssertions(given);
  if (!ts.isText(pattern) || node.args.some((arg) => arg.kind === "unary" && arg.operator === "...")) return undefined;
  const calling = (name: string, ...args: ts.Expression[]): ts.Call => ({ ...node, callee: linkage.use(name), args });
  if (search === "findWith") {
    const plain = rest[1] && withoutAssertions(rest[1]);
    if (isPlainText(pattern.value) || (plain?.kind === "literal" && plain.value === true))
      return calling("findText", ...node.args);
    if (plain !== undefined) return undefined;
  }
  const searcher = searcherOf(search === "gmatchWith" ? pattern.value.replace(/^\^/, "%^") : pattern.value);
  if (!(searcher instanceof RegExp)) return undefined;
  const made = ts.construct(ts.name("RegExp"), [ts.literal(shortSource(searcher)), ts.literal(searcher.flags)]);
  return calling(search, subject, linkage.constant(`${searcher}`, made), ...rest);
}

export function withLiteralRead(linkage: Linkage, node: ts.Call): ts.Call {
  const name = linkage.exportOf(node.callee);
  const search = SEARCHES.get(name);
  return (name === "formatter" ? formatAt(linkage, node) : search && searchAt(linkage, node, search)) || node;
}
