/** Plays the cart for a moment, and reports an error that ends it. */

import { keyName } from "../../../runtime/console/keys.js";
import { readableText } from "../../../runtime/lua/bytes.js";
import type { Cart } from "../../analysis/source/program.js";
import type { Timed } from "../../play/tape.js";
import { type Diagnostic, diagnosticAt, remarkAt } from "../../syntax/diagnostics.js";
import { isSuppressed, isSuppressedThroughout } from "../../syntax/suppression.js";
import { argumentsOf, type Expression, isCall, type Source, type Span, type SyntaxNode } from "../../syntax/tree.js";
import { CATALOGUE } from "../catalogue.js";
import { Outline } from "../outline.js";
import { type Autopsy, Provenance } from "./provenance.js";
import { type Crash, type ReadFile, Sandbox } from "./sandbox.js";
import { type Failure, findFailure } from "./search.js";

const MOST_NAMED_PRESSES = 8;

/** The operands that the error may be about, the likeliest first. */
function operandsOf({ node, message }: Crash): readonly Expression[] {
  const position = Number(/^bad argument #(\d+)/.exec(message)?.[1]);
  if (isCall(node) && position > 0) return argumentsOf(node).slice(position - 1, position);
  if (isCall(node)) return [node.kind === "call" ? node.callee : node.object];
  switch (node.kind) {
    case "index":
      return [node.object, node.key];
    case "binary":
      return [node.left, node.right];
    case "unary":
      return [node.operand];
    case "numericFor":
      return [node.first, node.limit];
    case "genericFor":
      return node.values.flatMap((value) => (value.kind === "call" ? [...value.args.slice(0, 1), value] : [value]));
    default:
      return [];
  }
}

function pressIn({ event }: Timed): string | undefined {
  if (event.verb === "tap" || event.verb === "down")
    return `${keyName(event.key)}${event.verb === "down" ? " held" : ""}`;
  if (event.verb === "mouse") return `the mouse at ${event.x}, ${event.y}`;
  return event.verb === "wheel" ? "the wheel" : event.verb === "button" && event.isDown ? "a click" : undefined;
}

/** "It failed in frame 9, after N (3 times), X." */
function describePlay({ tape, saves }: Failure, hasDice: boolean): string {
  const runs: [name: string, count: number][] = [];
  for (const name of tape.events.flatMap((timed) => pressIn(timed) ?? [])) {
    if (runs.at(-1)?.[0] === name) runs[runs.length - 1][1]++;
    else runs.push([name, 1]);
  }
  const names = runs.slice(-MOST_NAMED_PRESSES).map(([name, count]) => (count > 1 ? `${name} ${count} times` : name));
  const keys = `${runs.length > names.length ? "a play that ends with " : ""}${names.join(", then ")}`;
  const when = tape.frames === 0 ? "as the cart started" : `in frame ${tape.frames}`;
  const terms = [...(hasDice ? [`seed ${tape.seed}`] : []), ...(saves ? ["the saves of an earlier play"] : [])];
  return `It failed ${when}${terms.length > 0 ? ` with ${terms.join(" and ")}` : ""}${keys ? `, after ${keys}` : ""}.`;
}

function spanOf(node: SyntaxNode): Span {
  if (node.kind === "numericFor") return { start: node.first.start, end: (node.step ?? node.limit).end };
  return node.kind === "genericFor" ? node.values[0] : node;
}

/** The operand that is nil, or else false, as both stand for none. */
function culpritOf(crash: Crash, { values }: Autopsy): Expression | undefined {
  const operands = operandsOf(crash).filter((it) => values.has(it));
  return operands.find((it) => values.get(it) === undefined) ?? operands.find((it) => values.get(it) === false);
}

function reasonFor(outline: Outline, crash: Crash, autopsy: Autopsy): string {
  const [{ node, message }, culprit] = [crash, culpritOf(crash, autopsy)];
  if (culprit !== undefined) return `, as ${outline.quote(culprit)} is ${autopsy.values.get(culprit) ?? "nil"}`;
  const lacksMethod = node.kind === "method" && message.startsWith("attempt to call a nil");
  if (lacksMethod) return `, as ${outline.quote(node.object)} has no method \`${node.method.value}\``;
  return `: ${readableText(message).split("\n")[0]}`;
}

function diagnose(outline: Outline, crash: Crash, autopsy: Autopsy, hint: string): Diagnostic {
  const [{ node }, culprit] = [crash, culpritOf(crash, autopsy)];
  const sourceOf = (part: SyntaxNode): Source => outline.moduleOf(part).chunk.source;
  const caller = autopsy.calls.findLast((call) => call.kind !== "function");
  const cause = culprit && autopsy.values.get(culprit) === undefined ? autopsy.origins.get(culprit) : undefined;
  const origin =
    cause && cause.node !== culprit
      ? cause
      : caller && { node: caller, span: spanOf(caller), remark: "it is called from here" };
  const message = `a trial play fails here${reasonFor(outline, crash, autopsy)}`;
  const span = culprit?.line === node.line ? culprit : spanOf(node);
  const finding = diagnosticAt(sourceOf(node), span, "crash", message, hint, CATALOGUE.crash.severity);
  return origin
    ? { ...finding, related: [remarkAt(sourceOf(origin.node), origin.span ?? origin.node, origin.remark)] }
    : finding;
}

export function tryCart(cart: Cart, readFile: ReadFile): Diagnostic | undefined {
  if (isSuppressedThroughout(cart.main.chunk, "crash")) return undefined;
  let outline: Outline | undefined;
  const isNews = ({ node }: Crash): boolean => {
    outline ??= new Outline(cart);
    const { chunk } = outline.moduleOf(node);
    return !isSuppressed(chunk, diagnosticAt(chunk.source, spanOf(node), "crash", ""));
  };
  const failure = findFailure(cart, readFile, isNews);
  if (failure === undefined || outline === undefined) return undefined;
  const provenance = new Provenance(cart);
  const replay = new Sandbox(cart, readFile, provenance);
  replay.monitor.fuel = Number.MAX_SAFE_INTEGER;
  replay.play(failure.tape, failure.saves);
  const hasDice = replay.asked.has("rnd") || replay.asked.has("math.random");
  return diagnose(outline, failure.crash, provenance.autopsy as Autopsy, describePlay(failure, hasDice));
}
