/** Calls and operators that meet classes. */
import {
  type AnyCall,
  type ClassAccess,
  commonBases,
  descends,
  isBound,
  type LuaClass,
  memberIn,
  nearestIn,
  type Operation,
  type Reflection,
} from "../../analysis/facts/classes.js";
import { COUNTLESS } from "../../analysis/flow/packs.js";
import { tailCallsOf } from "../../analysis/source/tail-positions.js";
import type { TableSite } from "../../analysis/values/objects.js";
import { FUNCTION, may, NIL, objectsOf, only, STRING_TYPE, TABLE, type Type } from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import type { Index } from "../../syntax/tree.js";
import { asserted, type Code, dynamic, reworded, typed } from "../core/code.js";
import type { Context, Outcome } from "../core/context.js";
import { toDynamic } from "../core/convert.js";
import { describe } from "../core/describe.js";
import { finished } from "../core/runtime-calls.js";
import { callSite, onlyFunction, outcomeOf, passedType, takingAny, typedArguments } from "../core/typed-calls.js";
import { T, without } from "../core/unions.js";
import { lowerList, spread } from "../core/values.js";
import { boxedFrom, meetsFloats, sharedPlace } from "../tables/described.js";
import { holderOf, readMember } from "../tables/members.js";
import { lowerAllocation, lowerConstruction, lowerConversion } from "./instances.js";

/** The class whose method is being lowered, if `super` there gives the same function as the index. */
function superFor(cx: Context, node: AnyCall, index: Index, { key, classes }: ClassAccess): LuaClass | undefined {
  const { facts } = cx;
  const self = facts.names.local(node.args[0]);
  const owner = self && facts.classes.selves.get(self);
  const functions = owner && memberIn(facts.classes, owner, key)?.functions;
  // A generator may be a function of its own, outside the class.
  if (!owner?.parent || !functions || self.owner !== cx.node || self.writes.length > 0 || cx.isGenerator)
    return undefined;
  const inherited = nearestIn(functions, owner.parent);
  const isSame = classes.every((each) => nearestIn(functions, each) === inherited);
  const isSteady = tailCallsOf(cx.node).every((call) => facts.tailCall(call) !== "loop") && facts.isInert(index);
  return inherited && isSame && isSteady ? owner : undefined;
}

/** Whether the object in `Class.method(object)` would find the very same function as a method. */
function findsItself({ facts }: Context, node: AnyCall, index: Index, { key, classes }: ClassAccess): boolean {
  const type = facts.typeOf(node.args[0]);
  const member = memberIn(facts.classes, classes[0], key);
  if (member?.form !== "method" || classes.length > 1 || !only(type, TABLE) || !facts.isInert(index)) return false;
  const finds = (site: TableSite): boolean =>
    facts.classes.instances.get(site)?.every((owner) => !owner.family.hasConverts && descends(owner, classes[0])) ===
    true;
  return member.functions.size === 1 && objectsOf(type, "table").every(finds);
}

/** `object:method(...)`, or `Class.method(object, ...)`. */
function callMethod(cx: Context, node: AnyCall, index: Index, access: ClassAccess): Outcome {
  const { facts } = cx;
  const plan = facts.callee(node);
  const signature = plan.kind === "lua" ? plan.signature : undefined;
  const heir = node.kind === "call" ? superFor(cx, node, index, access) : undefined;
  const parent =
    heir?.parent && typed(ts.name("super"), facts.typeOf(node.args[0]), cx.types.classes.instanceOf(heir.parent));
  const receiver =
    parent ?? (node.kind === "call" && findsItself(cx, node, index, access) ? cx.expression(node.args[0]) : undefined);
  const method = receiver
    ? readMember(cx, index, { ...receiver, type: facts.typeOf(index.object) }, { ...access, target: "instance" })
    : readMember(cx, index, cx.expression(index.object), access);
  const callee = signature
    ? asserted(method, without(method.declared, T.undefined))
    : reworded(method, ts.cast(ts.cast(method, T.unknown), takingAny(T.Value)));
  const isExplicit = node.kind === "call" && !receiver;
  const object = isExplicit ? [toDynamic(cx, cx.expression(node.args[0]))] : [];
  const taken = signature && !signature.isVararg ? Math.max(signature.params.length - 1, 0) : COUNTLESS;
  const args = lowerList(cx, node.kind === "call" ? node.args.slice(1) : node.args, taken);
  const given = signature ? typedArguments(cx, signature, args, 1, onlyFunction(method.type)) : spread(cx, args);
  const site = callSite(cx, node, !only(method.type, FUNCTION));
  const call = ts.call(isExplicit ? ts.member(callee, "call") : callee, [...object, ...given], site);
  if (signature)
    return outcomeOf(cx, node, call, signature, isExplicit ? undefined : passedType(cx, signature, given, 1));
  return { code: finished(cx, node, dynamic(call), facts.pending(node), T.Value), count: "many" };
}

function lowerRawRead(cx: Context, node: AnyCall, table: Code, type: Type): Code {
  const key = toDynamic(cx, cx.expression(node.args[1]));
  const read = (...args: Code[]): Code => dynamic(ts.call(cx.use("ownField"), args, callSite(cx, node, false)), type);
  if (!meetsFloats(cx, table.type, type)) return read(table, key);
  const [[first, firstKey], again] = sharedPlace(cx, table, key);
  return boxedFrom(cx, first, firstKey, read(...again));
}

function lowerReflection(cx: Context, node: AnyCall, name: Reflection): Code {
  const { facts, types } = cx;
  const value = toDynamic(cx, cx.expression(node.args[0]));
  if (name === "type") return typed(cx.helper("typeOfAny", value), STRING_TYPE, T.string);
  const type = facts.resultType(node, 0);
  if (name === "rawget") return lowerRawRead(cx, node, value, type);
  const hasClass = (site: TableSite): boolean =>
    facts.classes.instances.get(site)?.every(({ family }) => !(family.hasConverts && may(site.meta, NIL))) === true;
  const isInstance = only(value.type, TABLE) && objectsOf(value.type, "table").every(hasClass);
  if (!isInstance) return dynamic(cx.helper("classOf", value), type);
  const holder = asserted(value, types.of(value.type, false));
  return typed(
    ts.cast(ts.member(asserted(holder, T.object), "constructor"), types.of(type, false)),
    type,
    types.of(type, false),
  );
}

/** Undefined for a call that has nothing to do with classes. */
export function lowerClassCall(cx: Context, node: AnyCall): Outcome | undefined {
  const { classes, names } = cx.facts;
  if (classes.all.length === 0) return undefined;
  const [construction, allocation, conversion, reflection] = [
    classes.constructions.get(node),
    classes.allocations.get(node),
    classes.conversions.get(node),
    classes.reflections.get(node),
  ];
  if (construction) return { code: lowerConstruction(cx, node, construction), count: 1 };
  if (allocation) return { code: lowerAllocation(cx, allocation), count: 1 };
  if (conversion) return { code: lowerConversion(cx, conversion), count: 1 };
  if (reflection) return { code: lowerReflection(cx, node, reflection), count: 1 };
  const index = node.kind === "method" ? names.asIndex(node) : node.callee;
  const access = index.kind === "index" ? classes.accesses.get(index) : undefined;
  const isMethod = access && isBound(memberIn(classes, access.classes[0], access.key));
  return isMethod ? callMethod(cx, node, index as Index, access) : undefined;
}

/** An operator as a call of its first operand's method, if it always is one. */
export function lowerOperation(cx: Context, node: Operation, left: Code, ...others: Code[]): Code | undefined {
  const { facts } = cx;
  const member = facts.classes.operations.get(node);
  if (member === undefined) return undefined;
  const classes = commonBases(objectsOf(left.type, "table").flatMap((site) => facts.classes.instances.get(site) ?? []));
  const present = may(left.type, NIL)
    ? reworded(left, cx.helper("operand", left), without(left.declared, T.undefined))
    : left;
  const [holder, [{ property, type }]] = holderOf(cx, present, { key: member.key, classes, target: "instance" });
  const signature = facts.signatureOf([...member.functions.values()][0]);
  const method = asserted(typed(ts.member(holder, property), left.type, type), without(type, T.undefined));
  const isTaken = signature.params.length > 1;
  const args = typedArguments(cx, signature, { items: isTaken ? others : [], leftover: isTaken ? [] : others }, 1);
  cx.effects++;
  const [result] = signature.results;
  const descriptions =
    node.kind === "binary" && present !== left ? [describe(cx, node.left), describe(cx, node.right)] : [];
  return typed(
    ts.call(method, args, cx.site(node.line, descriptions)),
    facts.typeOf(node),
    cx.types.ofSlot(result),
    result.isRaw,
  );
}
