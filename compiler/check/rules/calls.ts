/** What a call leads to, and how the author spells it. */
import { append } from "../../analysis/flow/world.js";
import type { Routine } from "../../analysis/values/objects.js";
import { may, objectsOf, UNKNOWN } from "../../analysis/values/types.js";
import {
  argumentsOf,
  type Block,
  type Expression,
  type FunctionExpression,
  isCall,
  isMultiValued,
  type SyntaxNode,
} from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import type { AnyCall, Receiver } from "../values/places.js";
import { memoised, type Review } from "./review.js";

/** As opposed to the code that declares a helper's class, which stands between two bytes. */
export function isWritten({ start }: SyntaxNode): boolean {
  return Number.isInteger(start);
}

/** A name, or the last key of a path. */
export function lastName(node: Expression | undefined): string | undefined {
  if (node?.kind === "index") return node.key.kind === "string" ? node.key.value : undefined;
  return node?.kind === "name" ? node.name : undefined;
}

/** The node as it is written, without backticks. */
export function spell(review: Review, node: Expression): string {
  if (node.kind === "index" && !isWritten(node)) return `${spell(review, node.object)}.${lastName(node)}`;
  return review.outline.quote(node).slice(1, -1);
}

/** The call of a class is named for the class, and not for the maker that it has been given. */
export function calleeName(review: Review, call: AnyCall): string {
  if (call.kind === "method") return isWritten(call.method) ? call.method.value : spell(review, call.object);
  const { callee } = call;
  const isMaker = callee.kind === "index" && !isWritten(callee.key) && isWritten(callee.object);
  return spell(review, isMaker ? callee.object : callee);
}

/** `Bat(world, pos)` */
export function signatureOf(review: Review, call: AnyCall, { callee, shift }: Receiver): string {
  const names = callee.params.slice(shift + (call.kind === "method" ? 1 : 0)).map(({ name }) => name);
  return `\`${calleeName(review, call)}(${names.join(", ")})\``;
}

/** How many arguments a call passes at most. */
export function argumentCount({ facts }: Review, call: AnyCall): number {
  const args = argumentsOf(call);
  const last = call.args.at(-1);
  if (last === undefined || !isMultiValued(last)) return args.length;
  const { bits, high } = facts.resultCount(last);
  // How much `...` holds is up to other calls.
  return bits === 0 || last.kind === "vararg" ? Infinity : args.length - 1 + high;
}

export function takesSelf({ params }: FunctionExpression): boolean {
  return params[0]?.name === "self" || params[0]?.name === "this";
}

/** The nodes under a root, without those of inner functions. */
export function nodesIn(root: SyntaxNode | Block): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  walk(root, (node) => {
    nodes.push(node);
    return node.kind !== "function";
  });
  return nodes;
}

/** A class's maker hands its arguments to the initialiser, which is what the author wrote. */
function pastMaker(review: Review, receiver: Receiver): Receiver[] {
  const { callee, shift } = receiver;
  if (isWritten(callee)) return [receiver];
  const start = callee.body.statements.find((statement) => statement.kind === "callStatement");
  const initialisers = start ? review.places.luaCallees(start.call) : [];
  return initialisers.map((initialiser) => ({ callee: initialiser, shift: shift + (callee.isMethod ? 0 : 1) }));
}

/** The functions of the author's that get a call's arguments. */
export const receiversOf = memoised((review: Review, call: AnyCall): Receiver[] => {
  const { places } = review;
  // A function with parameters of its own is the receiver, whatever it does with the rest.
  const direct = places.luaCallees(call).map((callee) => ({ callee, shift: 0 }));
  const isOwn =
    direct.length > 0 && direct.every(({ callee }) => callee.params.length > (call.kind === "method" ? 1 : 0));
  const all = (isOwn ? direct : places.receiversOf(call)).flatMap((receiver) => pastMaker(review, receiver));
  const distinct = [...new Map(all.map((receiver) => [receiver.callee, receiver])).values()];
  // Where a helper copies a parent's members down, the flow keeps both them and the class's own.
  const head =
    call.kind === "method"
      ? call.object
      : direct.length > 0 && call.callee.kind === "index"
        ? call.callee.object
        : call.callee;
  const [site, other] = distinct.length > 1 ? objectsOf(review.facts.typeOf(head), "table") : [];
  const own = distinct.filter(({ callee }) => places.storesBySite.get(site)?.some(({ value }) => value === callee));
  const isCopied = (): boolean =>
    distinct.every(({ callee }) => places.storesByValue.get(callee)?.[0].key !== undefined);
  return other === undefined && own.length === 1 && site.cells.has("__index") && isCopied() ? own : distinct;
});

export interface Entrance {
  readonly call: AnyCall;
  readonly shift: number;
}

const allEntrances = memoised((review: Review): Map<FunctionExpression, Entrance[]> => {
  const entrances = new Map<FunctionExpression, Entrance[]>();
  for (const call of review.places.allCalls.filter(isWritten))
    for (const { callee, shift } of receiversOf(review, call)) append(entrances, callee, { call, shift });
  return entrances;
});

/** The written calls whose arguments a function gets, those of its class included. */
export function entrancesOf(review: Review, callee: FunctionExpression): readonly Entrance[] {
  return allEntrances(review).get(callee) ?? [];
}

export interface Reach {
  readonly functions: ReadonlySet<FunctionExpression>;
  /** The library's, by name. */
  readonly builtins: ReadonlySet<string>;
  /** Whether something may run that the analysis cannot name. */
  readonly isOpen: boolean;
}

/** All that may run when these nodes do. */
export function reachOf({ facts }: Review, nodes: readonly SyntaxNode[]): Reach {
  const reach = { functions: new Set<FunctionExpression>(), builtins: new Set<string>(), isOpen: false };
  const routines = new Set<Routine>();
  const isBlind = (node: SyntaxNode): boolean =>
    isCall(node) && (facts.calleeType(node).objects.length === 0 || may(facts.calleeType(node), UNKNOWN));
  for (const { links } of nodes.flatMap((node) => facts.actions.get(node) ?? []))
    for (const target of links?.keys() ?? []) routines.add(target);
  for (const routine of routines) {
    if (routine.kind === "builtin") reach.builtins.add(routine.name);
    if (routine.kind === "builtin" || routine.kind === "cell") continue;
    if (routine.kind === "instance" && routine.closure) reach.functions.add(routine.closure.node);
    for (const { links } of routine.actions) for (const target of links?.keys() ?? []) routines.add(target);
  }
  reach.isOpen = nodes.some(isBlind) || [...reach.functions].some(({ body }) => nodesIn(body).some(isBlind));
  return reach;
}
