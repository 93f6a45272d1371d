/**
 * The statements that set a class up. Its declaration stands where its table is made, and each later definition is
 * lowered in its own place, with the variables that it sees there, and then joins that declaration.
 */

import { propertyOf } from "../../../runtime/lua/keys.js";
import {
  type Definition,
  type FieldPlan,
  type LuaClass,
  lineOf,
  memberIn,
  nearestIn,
  type Role,
} from "../../analysis/facts/classes.js";
import * as ts from "../../output/build.js";
import type { Index, Statement } from "../../syntax/tree.js";
import { NIL_CODE, typed } from "../core/code.js";
import type { Context } from "../core/context.js";
import { toSlot } from "../core/convert.js";
import { T, without } from "../core/unions.js";
import { bind, declareLocal, storageOf, storeVariable } from "../core/variables.js";
import { describeInstances } from "../tables/described.js";
import { declaredIn, slotIn, storeProperty } from "../tables/members.js";
import { storeInto } from "../tables/stores.js";
import { allocate, classValue, fillIn } from "./instances.js";
import {
  assignedBy,
  lowerConstructor,
  lowerMethod,
  promisedMethod,
  recordConstructor,
  SUPER_CALL,
  THIS,
} from "./methods.js";

function fieldFor(cx: Context, plan: FieldPlan): ts.Field {
  const { key, isStatic, isOptional, isRedeclared, isReserved } = plan;
  const type = cx.types.ofClassField(plan);
  const name = isStatic ? cx.types.classes.staticName(key) : propertyOf(key);
  if (isReserved) return { kind: "field", name, type, value: NIL_CODE.expression };
  const sign = isOptional ? "?" : isStatic || isRedeclared ? undefined : "!";
  return {
    kind: "field",
    name,
    type: type.length > 1 ? without(type, T.undefined) : type,
    sign,
    isStatic,
    isRedeclared,
  };
}

/** The members so far of the class's declaration. Its fields come first. */
function membersOf(cx: Context, owner: LuaClass): ts.ClassMember[] {
  const { classes } = cx.facts;
  let members = cx.module.classes.get(owner);
  if (members !== undefined) return members;
  const plans = (classes.fields.get(owner) ?? []).toSorted((a, b) => +b.isStatic - +a.isStatic);
  members = plans.map((plan) => fieldFor(cx, plan));
  cx.module.classes.set(owner, members);
  const record = owner.parent ? undefined : classes.records.get(owner.family);
  if (record !== undefined) addMethod(members, [], recordConstructor(cx, owner, record));
  const promised = new Map(
    (classes.promises.get(owner) ?? []).map((plan) => promisedMethod(cx, plan)).map((each) => [each.name, each]),
  );
  for (const method of promised.values()) addMethod(members, [], method);
  return members;
}

function addMethod(members: ts.ClassMember[], comments: readonly ts.Comment[], method: ts.Method): void {
  const isConstructor = method.name === "constructor";
  const assigned = isConstructor ? assignedBy(method) : new Set<string>();
  for (const [at, member] of members.entries())
    if (member.kind === "field" && member.sign === "!" && assigned.has(member.name))
      members[at] = { ...member, sign: undefined };
  const at = isConstructor ? members.findLastIndex(({ kind }) => kind === "field") + 1 : members.length;
  const isLead = at === 0;
  members.splice(
    at,
    0,
    ...(isLead ? [] : [ts.EMPTY_LINE]),
    ...comments,
    method,
    ...(isLead && members.length > 0 ? [ts.EMPTY_LINE] : []),
  );
}

/** Takes back the comments that were put before the statement, without the empty lines around them. */
function takeComments({ statements }: Context): ts.Comment[] {
  const comments = statements.splice(statements.findLastIndex(({ kind }) => kind !== "comment") + 1) as ts.Comment[];
  const hasText = ({ text }: ts.Comment): boolean => text !== undefined;
  return comments.slice(Math.max(comments.findIndex(hasText), 0), comments.findLastIndex(hasText) + 1);
}

function defineValue(cx: Context, owner: LuaClass, { key, value, statement }: Definition, title: string): void {
  const { facts, types, module } = cx;
  const member = memberIn(facts.classes, owner, key);
  const isStatic = member?.form === "static";
  const { property = key, type = [] } = declaredIn(cx, owner, key, true) ?? {};
  const members = membersOf(cx, owner);
  const comments = member?.isInitialised && statement ? takeComments(cx) : [];
  const code = toSlot(cx, cx.expression(value, title), slotIn(cx, facts.typeOf(owner.value), key), type);
  if (!member?.isInitialised) {
    const self = ts.name(types.classes.nameOf(owner));
    const place = ts.member(isStatic ? self : ts.member(self, "prototype"), property);
    cx.add(ts.evaluation(storeProperty(cx, place, code, !isStatic && facts.classes.walked.has(owner.family))));
    return;
  }
  const remark = module.comments.after((statement ?? value).end);
  const field: ts.Field = { kind: "field", name: property, type, value: code.expression, isStatic, remark };
  const own = members.findIndex(
    (each) => each.kind === "field" && each.name === property && !each.isStatic === !isStatic,
  );
  members.splice(
    own >= 0 ? own : members.findLastIndex(({ kind }) => kind === "field") + 1,
    +(own >= 0),
    ...comments,
    field,
  );
  const next = members.indexOf(field) + 1;
  if (members[next]?.kind === "method") members.splice(next, 0, ts.EMPTY_LINE);
}

function define(cx: Context, owner: LuaClass, definition: Definition): void {
  const { classes } = cx.facts;
  const { key, value, statement } = definition;
  const holder = (statement?.targets[0] as Index | undefined)?.object;
  const path = `${holder?.kind === "name" ? holder.name : cx.types.classes.nameOf(owner)}${value.kind === "function" && value.isMethod ? ":" : "."}`;
  const title = (statement ? `function '${path}${key}'` : `field '${key}'`).replaceAll("\n", " ");
  const [made, member] = [classes.constructors.get(owner), memberIn(classes, owner, key)];
  if (value.kind !== "function" || (made?.node !== value && member?.functions.get(owner) !== value)) {
    if (member !== undefined && member.functions.size === 0) defineValue(cx, owner, definition, title);
    return;
  }
  const comments = statement ? takeComments(cx) : [];
  const method =
    made?.node === value || !member
      ? lowerConstructor(cx, made as NonNullable<typeof made>, title)
      : lowerMethod(cx, owner, member, value, title);
  if (method.name === "constructor" && method.value.body.length + method.value.params.length + comments.length === 0)
    return;
  const remark = cx.module.comments.after((statement ?? value).end);
  addMethod(membersOf(cx, owner), comments, { ...method, remark, position: (statement ?? value).start });
}

function defineFirstFields(cx: Context, owner: LuaClass, definitions: readonly Definition[]): void {
  for (const definition of definitions) if (!definition.statement) define(cx, owner, definition);
}

/** Gives the runtime's generic code the metamethods that it may look for. */
function lowerHandlers(cx: Context, owner: LuaClass, self: ts.Name): void {
  const { classes } = cx.facts;
  const handlers = classes.handlers.get(owner);
  if (handlers === undefined) return;
  const properties = Array.from(handlers, ([key, holder]) => {
    if (typeof holder === "string") return ts.property(key, ts.literal(holder));
    const { property = key, isOnPrototype } = declaredIn(cx, owner, key, true) ?? {};
    const method = ts.member(isOnPrototype ? ts.member(self, "prototype") : self, property);
    const isBound = memberIn(classes, owner, key)?.form === "method";
    return ts.property(key, isBound ? cx.helper("unbound", method) : method);
  });
  const table = ts.object(properties);
  cx.add(ts.evaluation(cx.helper("withMetamethods", self, properties.length > 2 ? ts.tall(table) : table)));
}

function isAbstract({ facts: { classes } }: Context, owner: LuaClass): boolean {
  const promises = lineOf(owner).flatMap((each) => classes.promises.get(each) ?? []);
  return promises.some(({ isAbstract, member }) => isAbstract && nearestIn(member.functions, owner) === undefined);
}

function declareClass(cx: Context, owner: LuaClass): void {
  const { facts, types, module } = cx;
  const { holder, parentNode, variable } = owner;
  const parent = owner.parent && classValue(cx, parentNode, [owner.parent]).expression;
  const name = types.classes.nameOf(owner);
  const value = typed(ts.name(name), facts.typeOf(owner.value), types.classes.valueOf(owner));
  const storage = holder.kind === "name" && variable === undefined ? storageOf(cx, holder) : undefined;
  const index = variable || storage ? undefined : facts.names.indexOf(holder);
  // Lua evaluates the table that is to hold the class first.
  const parts = index && [cx.expression(index.object), cx.expression(index.key)];
  const isForward = variable !== undefined && variable.declaredBy !== owner.statement;
  if (storage?.binding.name !== name && !isForward) module.scopes.declare(name);
  if (variable !== undefined) module.bindings.set(variable, { name, declared: value.declared });
  cx.add({
    kind: "class",
    name,
    parent,
    members: membersOf(cx, owner),
    isAbstract: isAbstract(cx, owner),
    isUnordered: !facts.classes.walked.has(owner.family),
  });
  defineFirstFields(cx, owner, owner.definitions);
  lowerHandlers(cx, owner, ts.name(name));
  describeInstances(cx, owner, ts.name(name));
  if (index && parts) cx.add(ts.evaluation(storeInto(cx, index, parts[0], parts[1], value)));
  if (storage === undefined || storage.binding.name === name) return;
  const isDeclared = owner.statement.kind === "assign" && module.declarations.has(owner.statement);
  cx.add(
    isDeclared
      ? ts.variable("const", storage.binding.name, undefined, value)
      : ts.evaluation(storeVariable(cx, storage, value)),
  );
}

/** Gives a name to the object of a constructor that has it in a local. */
function bindSelf(cx: Context, statement: Statement): ts.Name {
  return statement.kind === "local" ? ts.name(bind(cx, cx.facts.names.declared(statement.names[0])).name) : THIS;
}

function lowerRole(cx: Context, statement: Statement, role: Role): void {
  switch (role.kind) {
    case "classes":
      for (const owner of role.classes) declareClass(cx, owner);
      break;
    case "forward":
      for (const name of role.local.names) {
        const variable = cx.facts.names.declared(name);
        const owner = role.classes.find((each) => each.variable === variable);
        if (owner === undefined) declareLocal(cx, name, undefined);
        else
          cx.module.bindings.set(variable, {
            name: cx.module.scopes.declare(cx.types.classes.nameOf(owner)),
            declared: cx.types.classes.valueOf(owner),
          });
      }
      break;
    case "carrier": {
      const { owner } = role;
      const { definitions = [], variable } = owner.carrier ?? {};
      const binding = { name: cx.types.classes.nameOf(owner), declared: cx.types.classes.valueOf(owner) };
      if (variable) cx.module.bindings.set(variable, binding);
      defineFirstFields(cx, owner, definitions);
      break;
    }
    case "member":
      define(cx, role.owner, role.definition);
      break;
    case "birth":
      if (role.owner.parent) cx.add(SUPER_CALL);
      fillIn(cx, bindSelf(cx, statement), role.table, [role.owner]);
      break;
    case "super":
      cx.add(ts.evaluation(cx.call(role.call, 0).code));
      bindSelf(cx, statement);
      break;
    case "local": {
      const [made, isFilled] = allocate(cx, role.allocation);
      const [name] = role.local.names;
      const object = isFilled || cx.facts.names.declared(name).writes.length === 0 ? made : cx.constant(made);
      declareLocal(cx, name, object);
      const declared = cx.module.bindings.get(cx.facts.names.declared(name)) as { name: string };
      if (!isFilled)
        fillIn(cx, object === made ? ts.name(declared.name) : object, role.allocation.table, role.allocation.classes);
      break;
    }
    case "leave":
      cx.add(ts.returning());
      break;
    case "nothing": {
      const last = cx.statements.at(-1);
      if (last?.kind === "comment" && last.text === undefined) cx.statements.pop();
      cx.module.comments.before(statement.end);
    }
  }
}

/** Says whether the statement has a part in a class, and so has been lowered. */
export function lowerClassStatement(cx: Context, statement: Statement): boolean {
  const role = cx.facts.classes.roles.get(statement);
  if (role === undefined || role.kind === "open") return false;
  lowerRole(cx, statement, role);
  return true;
}
