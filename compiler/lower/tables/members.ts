/** Reads and stores of the members of classes and of their instances. */

import { propertyOf } from "../../../runtime/lua/keys.js";
import {
  type ClassAccess,
  hasStaticFunctions,
  type LuaClass,
  lineOf,
  type Member,
  memberIn,
  nearestIn,
} from "../../analysis/facts/classes.js";
import { DYNAMIC_SLOT, type Slot } from "../../analysis/facts/facts.js";
import type { TableSite } from "../../analysis/values/objects.js";
import {
  ANY,
  BOOLEAN,
  FUNCTION,
  masked,
  may,
  NIL,
  NUMBER,
  objectsOf,
  only,
  onlyOrNil,
  PRESENT,
  TABLE,
  type Type,
} from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import type { FunctionExpression, Index } from "../../syntax/tree.js";
import { asserted, type Code, isNilLiteral, typed } from "../core/code.js";
import type { Context } from "../core/context.js";
import { toDynamic, toSlot } from "../core/convert.js";
import { describe } from "../core/describe.js";
import { admits, has, joined, orUndefined, spelledOut, T, without } from "../core/unions.js";
import { nilSite } from "./access.js";

/** How a member is written, and what TypeScript takes it for. */
interface Declared {
  readonly property: string;
  readonly type: ts.Union;
  readonly isOnPrototype: boolean;
}

/** The slot that says how the tables hold the numbers of a field. */
export function slotIn(cx: Context, tables: Type, key: string): Slot {
  const slots = objectsOf(tables, "table").map((site) => cx.facts.shapeOfSite(site).fields.get(key));
  return slots.find(Boolean) ?? DYNAMIC_SLOT;
}

function declaredFunction(
  cx: Context,
  owner: LuaClass,
  member: Member,
  called: FunctionExpression | undefined,
): Declared | undefined {
  const { facts, types } = cx;
  const fits = (node: FunctionExpression | undefined): boolean =>
    node !== undefined && (called === undefined || facts.signatureOf(node) === facts.signatureOf(called));
  const own = lineOf(owner)
    .map((each) => member.functions.get(each))
    .find(fits);
  const promises = lineOf(owner).flatMap((each) => facts.classes.promises.get(each) ?? []);
  const promise = promises.find((each) => each.member === member && fits(each.node));
  const node = own ?? promise?.node;
  if (node === undefined) return undefined;
  const type = types.ofSignature(facts.signatureOf(node));
  return {
    property: types.classes.functionName(member, node),
    type: own || promise?.isAbstract ? type : orUndefined(type),
    isOnPrototype: !hasStaticFunctions(member),
  };
}

/** Undefined if TypeScript does not find the member in this class. `called` is a function that it may be. */
export function declaredIn(
  cx: Context,
  owner: LuaClass,
  key: string,
  isOfClass: boolean,
  called?: FunctionExpression,
): Declared | undefined {
  const { types } = cx;
  const member = memberIn(cx.facts.classes, owner, key);
  if (member?.functions.size) return declaredFunction(cx, owner, member, called);
  const isStatic = isOfClass && member?.form !== "shared";
  const field = types.classes.fieldOf(owner, key, isStatic);
  const property = isStatic ? types.classes.staticName(key) : propertyOf(key);
  return field && { property, type: types.ofClassField(field), isOnPrototype: !isStatic };
}

/** The object as something that has the member, with no cast if TypeScript knows enough of it already. */
export function holderOf(
  cx: Context,
  table: Code,
  { key, classes, target }: ClassAccess,
  called?: FunctionExpression,
): [holder: Code, members: Declared[]] {
  const isOfClass = target === "class";
  const known = without(table.declared, T.undefined);
  const isAlike = (a: LuaClass, b: LuaClass): boolean =>
    a.family === b.family && memberIn(cx.facts.classes, a, key) === memberIn(cx.facts.classes, b, key);
  const find = (owner: LuaClass | undefined): Declared | undefined =>
    owner && classes.some((each) => isAlike(each, owner)) ? declaredIn(cx, owner, key, isOfClass, called) : undefined;
  const direct = spelledOut(known).map((type) => find(cx.types.classes.behind(type, isOfClass)));
  if (direct.length > 0 && direct.every((each) => each !== undefined)) return [asserted(table, known), direct];
  const wanted = classes.flatMap((owner) =>
    isOfClass ? cx.types.classes.valueOf(owner) : cx.types.classes.instanceOf(owner),
  );
  return [asserted(table, wanted), classes.flatMap((owner) => find(owner) ?? [])];
}

/** For an index that meets both instances and records, in a field that none of them inherits. */
function mixedHolder(
  cx: Context,
  table: Code,
  { key, classes }: ClassAccess,
  slot: Slot,
): [holder: Code, members: Declared[]] {
  const wanted = cx.types.of(masked(table.type, PRESENT), false);
  const record = { property: propertyOf(key), isOnPrototype: false };
  if (has(wanted, T.Value)) return [asserted(table, T.Table), [{ ...record, type: T.Value }]];
  const members = classes.flatMap((owner) => declaredIn(cx, owner, key, false) ?? []);
  return [asserted(table, wanted), [{ ...record, type: cx.types.ofField(slot) }, ...members]];
}

/** Whether an index that meets both finds a function in each instance's class, and in each record itself. */
export function isAtHand(cx: Context, node: Index, { key, classes }: ClassAccess): boolean {
  const { facts } = cx;
  const tables = facts.typeOf(node.object);
  const isOwn = (site: TableSite): boolean =>
    !may(site.meta, PRESENT) &&
    facts.shapeOfSite(site).fields.has(key) &&
    only(site.cells.get(key)?.value ?? ANY, FUNCTION);
  return (
    facts.reading(node).kind === "inherited" &&
    onlyOrNil(tables, TABLE) &&
    objectsOf(tables, "table").every((site) => facts.classes.instances.has(site) || isOwn(site)) &&
    classes.every((owner) => nearestIn(memberIn(facts.classes, owner, key)?.functions ?? new Map(), owner))
  );
}

/** The property that an index stands for, and the types that it has. */
function placeOf(
  cx: Context,
  node: Index,
  table: Code,
  access: ClassAccess,
  isStore: boolean,
): [ts.Member, ts.Union[], Slot] {
  const slot = slotIn(cx, table.type, access.key);
  const [called] = isStore ? [] : objectsOf(cx.facts.typeOf(node), "closure");
  const [holder, members] =
    access.target === "mixed" ? mixedHolder(cx, table, access, slot) : holderOf(cx, table, access, called?.node);
  const site = nilSite(cx, table, { line: node.line, description: describe(cx, node.object) });
  const [{ property, isOnPrototype }] = members;
  const place =
    access.target === "class" && isOnPrototype
      ? ts.member(ts.member(holder, "prototype", site), property)
      : ts.member(holder, property, isStore ? undefined : site);
  return [place, members.map(({ type }) => type), slot];
}

const NO_TABLES = [...T.boolean, ...T.false, ...T.undefined];

/** JavaScript would read a property of `false` or of a number, and give undefined. */
function checked(cx: Context, node: Index, table: Code): Code {
  if (!may(table.type, BOOLEAN | NUMBER)) return table;
  const type = masked(table.type, TABLE);
  const call = ts.call(cx.use("indexed"), [toDynamic(cx, table)], cx.site(node.line, [describe(cx, node.object)]));
  const isPlain = table.declared.every((each) => cx.types.classes.behind(each, false) || has(NO_TABLES, [each]));
  return typed(call, type, isPlain ? without(table.declared, NO_TABLES) : T.object);
}

export function readMember(cx: Context, node: Index, table: Code, access: ClassAccess): Code {
  const [place, types, slot] = placeOf(cx, node, checked(cx, node, table), access, false);
  return typed(place, cx.facts.typeOf(node), joined(...types), slot.isRaw);
}

/** Stores into a property, or into a prototype in a way that `pairs` does not see. */
export function storeProperty(
  cx: Context,
  place: ts.Member,
  value: Code,
  isHidden: boolean,
  site?: ts.Member["site"],
): ts.Expression {
  return isHidden
    ? cx.helper("share", place.object, ts.literal(place.property), value)
    : ts.assignment(place, value, site);
}

function clears(cx: Context, classes: readonly LuaClass[], key: string, value: Code, how: Member["clearing"]): boolean {
  const ways = classes.map((owner) => memberIn(cx.facts.classes, owner, key)?.clearing);
  return may(value.type, NIL) && how === (ways.includes("deletes") ? "deletes" : ways.find(Boolean));
}

/** A property that held nil would hide the prototype's, so it goes. Undefined where a plain store will do. */
export function storeOrClear(
  cx: Context,
  object: ts.Operand,
  classes: readonly LuaClass[],
  key: string,
  value: Code,
  site?: ts.Member["site"],
): ts.Expression | undefined {
  if (!clears(cx, classes, key, value, "deletes")) return undefined;
  return ts.call(cx.use("setOrClear"), [object, ts.literal(key), value], site);
}

/** A property that held nil would hide the prototype's, so it takes that value in its place. */
export function orInherited(
  cx: Context,
  object: ts.Operand,
  classes: readonly LuaClass[],
  key: string,
  value: Code,
): Code {
  if (!clears(cx, classes, key, value, "restores")) return value;
  const inherited = cx.helper("defaultOf", object, ts.literal(propertyOf(key)));
  const declared = joined(
    without(value.declared, T.undefined),
    ...classes.map((owner) => declaredIn(cx, owner, key, false)?.type ?? []),
  );
  return typed(isNilLiteral(value) ? inherited : ts.chain("??", [toDynamic(cx, value), inherited]), ANY, declared);
}

export function storeMember(cx: Context, node: Index, given: Code, access: ClassAccess, stored: Code): ts.Operand {
  const { classes, key, target } = access;
  const isRestored = target === "instance" && clears(cx, classes, key, stored, "restores");
  const [table, again] = isRestored ? cx.shared(given) : [given, given];
  const value = isRestored ? orInherited(cx, holderOf(cx, again, access)[0], classes, key, stored) : stored;
  const [place, types, slot] = placeOf(cx, node, table, access, true);
  const common = joined(...types).filter((member) => types.every((type) => admits(type, member)));
  const isShared = place.object.kind === "member" && access.target === "class" && place.object.property === "prototype";
  const isHidden = isShared && access.classes.some(({ family }) => cx.facts.classes.walked.has(family));
  const site = may(table.type, NIL) && !isShared ? cx.site(node.line, [describe(cx, node.object)]) : undefined;
  const code = toSlot(cx, value, slot, common);
  const cleared = target === "class" ? undefined : storeOrClear(cx, place.object, classes, key, code, site);
  return cleared ?? storeProperty(cx, place, code, isHidden, site);
}
