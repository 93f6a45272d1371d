/** Tells whether a statement has made or changed a class, and what the plain idiom must store to the same effect. */
import type { Cart } from "../../analysis/source/program.js";
import type {
  Call,
  Expression,
  FunctionExpression,
  Index,
  Name,
  TableConstructor,
  TableField,
} from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import { tablesIn } from "./exact/data.js";
import { Closure, isIdentical, META, Opaque, SECRET, Table, type Trace, type Value } from "./exact/heap.js";
import type { Inspector } from "./inspector.js";
import { isPath } from "./loading.js";
import { type Declaration, Family, type Lessons, LuaClass, type Recipe, type Step, type Supply } from "./model.js";
import type { Outline } from "./outline.js";
import { contains, givenMembers, suppliesFor, type Use } from "./supplies.js";

export function holderOf({ statement }: Step): Name | Index | undefined {
  if (statement.kind !== "local" && statement.kind !== "assign") return undefined;
  const holders = statement.kind === "local" ? statement.names : statement.targets;
  const isClosed = statement.kind === "local" && statement.attributes[0] === "close";
  return holders.length === 1 && statement.values.length === 1 && !isClosed ? holders[0] : undefined;
}

/** Whether it works on tables as such, or else does nothing to speak of. */
function isReflective({ body }: FunctionExpression): boolean {
  let [isFound, isIdle] = [false, true];
  walk(body, (node) => {
    isFound ||= node.kind === "name" && /^(?:[gs]etmetatable|pairs|next|raw[gs]et)$/.test(node.name);
    isIdle &&= node.kind === "return" || node.kind === "string";
    return true;
  });
  return isFound || isIdle;
}

export class Declarations {
  readonly families: Family[] = [];

  constructor(
    private readonly cart: Cart,
    private readonly lessons: Lessons,
    private readonly inspector: Inspector,
    private readonly steps: ReadonlyMap<Trace, Step>,
    private readonly outline: Outline,
  ) {}

  private newClass(handle: Table, parent: LuaClass | undefined, declaration: Declaration): LuaClass {
    const { step } = declaration;
    const family = parent?.family ?? new Family(step, this.lessons.of(step.statement));
    if (parent === undefined) this.families.push(family);
    const owner = new LuaClass(handle, parent, family, declaration);
    handle.isPrivate = true;
    this.inspector.add(owner);
    return owner;
  }

  /** The declaration of a table that the cart has spelled out, if the helper treats it as a parent. */
  private asBase(table: Table, child: Table): Declaration | undefined {
    const step = this.steps.get(table.maker);
    const holder = step && holderOf(step);
    const isParent = table.peek("__index") === table || child.meta === table || child.meta?.peek("__index") === table;
    if (!isParent || table.isPrivate || !holder || !isPath(this.cart, holder) || !("values" in step.statement))
      return undefined;
    const [value] = step.statement.values;
    const linking = table.meta && this.steps.get(table.slots.get(META)?.writer as Trace)?.statement;
    const link = linking === step.statement ? value : linking?.kind === "callStatement" ? linking.call : undefined;
    const isLink =
      link?.kind === "call" && link.args[1] === table.meta?.origin && table.meta?.keys().join() === "__call";
    const node = isLink && link === value ? link.args[0] : value;
    const isDefinedHere = [...table.slots].every(([key, { writer }]) => {
      const other = this.steps.get(writer);
      return other === undefined
        ? key === "__index"
        : other.module === step.module && (typeof key === "string" || key === META);
    });
    if (node !== table.origin || (table.meta && !isLink) || !isDefinedHere) return undefined;
    const isIndexed = this.steps.has(table.slots.get("__index")?.writer as Trace);
    return { step, holder, isIndexed, table: node as TableConstructor, link: isLink ? (link as Call) : undefined };
  }

  /** A guess that the base has nothing but the functions that make classes and instances, or test their kinship. */
  private isOnlyHelper(table: Table, { step }: Declaration, child: Table): boolean {
    const { inspector, outline } = this;
    const members = table
      .keys()
      .flatMap((key) => (key === "__index" ? [] : [[key as string, table.peek(key)] as const]));
    const functions = members.flatMap(([, value]) => (value instanceof Closure ? [value] : []));
    if (this.lessons.classBases.has(step.statement) || functions.length < members.length) return false;
    if (!functions.every(({ node }) => isReflective(node))) return false;
    const serves = (key: string, closure: Closure): boolean =>
      inspector.probes.recipe(child, `:${key}`, () => "") !== undefined ||
      (closure.node.params.length === 2 &&
        inspector.probes.answer(closure, child, undefined, [child])?.value.join() === "false");
    const isEvent = (key: string): boolean => key.startsWith("__") && !["__call", "__tostring"].includes(key);
    return members.every(
      ([key], at) =>
        !isEvent(key) &&
        (child.maker.ran.has(functions[at].node) ||
          !outline.isCalledOutside(key, functions) ||
          serves(key, functions[at])),
    );
  }

  /** A function of the cart's may make the class from a parent that the statement does not name. */
  private hiddenParent({ trace }: Use, handle: Table, roots: () => [Name, Value][]): [Name, Table] | undefined {
    const parents = [handle.meta, handle.meta?.peek("__index"), ...handle.keys().map((key) => handle.peek(key))].filter(
      (value): value is Table =>
        value instanceof Table &&
        value.maker !== trace &&
        (this.inspector.classes.has(value) || this.asBase(value, handle) !== undefined),
    );
    const [name] = (parents.length > 0 && roots().find(([, value]) => value === parents[0])) || [];
    return name ? [name, parents[0]] : undefined;
  }

  private adopt(table: Table, declaration: Declaration): LuaClass {
    const owner = this.newClass(table, undefined, declaration);
    const { family } = owner;
    family.evidence.add(table.maker);
    for (const [key, { value, writer }] of table.slots) {
      const step = this.steps.get(writer);
      family.evidence.add(writer);
      if (step && step.statement.start > family.lastStep.statement.start) family.lastStep = step;
      if (typeof key !== "string" || (key === "__index" && value === table)) continue;
      this.inspector.define(owner, key, value);
      if (step) owner.definitions.set(key, [step]);
    }
    if (table.meta) table.meta.isPrivate = true;
    for (const member of owner.own.values()) this.inspector.probes.basic.add(member as Value);
    const handsOver = (recipe: Recipe | undefined): boolean =>
      recipe !== undefined && (recipe.initialiser !== undefined || !recipe.isComplete);
    if (family.lesson.copiesMakers) owner.caller = this.inspector.callerOf(owner);
    owner.ways = (family.lesson.copiesMakers ? [] : this.inspector.waysOf(table)).filter(
      (way) => way === "" || handsOver(this.inspector.probes.recipe(table, way, () => "")),
    );
    owner.isExposed = true;
    this.inspector.learnRecipes(owner);
    return owner;
  }

  /** Gives undefined, and leaves no trace, unless the table is a class. */
  declare(
    use: Use,
    holder: Name | Index,
    handle: Table,
    roots: () => [Name, Value][],
  ): LuaClass | "refused" | undefined {
    const { inspector } = this;
    const { step, trace } = use;
    const { paths } = use;
    const isParent = (table: Table): boolean =>
      inspector.classes.has(table) || this.asBase(table, handle) !== undefined;
    const [heirOf, above] = paths.find(([, table]) => isParent(table)) ?? this.hiddenParent(use, handle, roots) ?? [];
    const found = above && this.asBase(above, handle);
    const helper =
      found && this.isOnlyHelper(above, found, handle) ? { table: above, statement: found.step.statement } : undefined;
    const [parentNode, parentTable, base] = helper ? [] : [heirOf, above, found];
    const origin = inspector.classes.get(parentTable)?.family.origin ?? base?.step ?? step;
    if (this.lessons.of(origin.statement).refusal !== undefined) return "refused";
    // Until it is known to be a class, its initialiser cannot be told from the helper.
    const given = [
      ...use.seen.values(),
      ...(base && parentTable ? parentTable.keys().map((key) => parentTable.peek(key)) : []),
    ];
    const guests = given.filter(
      (value) => value instanceof Closure && !inspector.probes.members.has(value) && !trace.ran.has(value.node),
    );
    for (const guest of guests) inspector.probes.members.add(guest);
    // An instance inherits its class's maker, and one that makes a metatable each time works for any table.
    const isOwn = (recipe: Recipe | undefined): boolean =>
      recipe?.metatable.maker === trace ||
      (recipe?.metatable.maker === recipe?.trace &&
        (recipe?.metatable.peek("__index") as Table | undefined)?.maker === trace &&
        this.outline.isGivenMethods(step.statement));
    const ways = inspector.waysOf(handle).filter((way) => isOwn(inspector.probes.recipe(handle, way, () => "")));
    for (const guest of guests) inspector.probes.members.delete(guest);
    // It is no root if it may descend from a class that stays as it is.
    const mayBeParent = (value: Value): boolean =>
      value === SECRET || (value instanceof Table && value !== handle && value.peek("__index") === value);
    const looksLikeClass = this.outline.isGivenMethods(step.statement) && ![...use.seen.values()].some(mayBeParent);
    if (ways.length === 0 && !(handle.peek("__index") === handle && (heirOf || looksLikeClass))) return undefined;
    const parent = base && parentTable ? this.adopt(parentTable, base) : inspector.classes.get(parentTable);
    for (const table of trace.made) table.isPrivate = true;
    const fields: TableField[] = [];
    const table = [...use.seen.keys()].findLast((node) => node.kind === "table");
    const owner = this.newClass(handle, parent, { step, holder, parentNode, table, fields });
    if (owner.family.lesson.copiesMakers) owner.caller = inspector.callerOf(owner);
    else owner.ways = [...new Set(["" as const, ...ways, ...(parent?.ways ?? [])])];
    owner.family.lastStep = step;
    owner.family.base ??= helper;
    for (const { key, member, node } of givenMembers(inspector, use, owner)) {
      const { start, line } = node as Expression;
      const spelled = table?.fields.find(({ value }) => value === node);
      const isNamed = spelled?.key?.kind === "string" && spelled.key.value === key;
      fields.push(
        isNamed
          ? spelled
          : { key: { kind: "string", value: key, start, end: start, line }, value: node as Expression, line },
      );
      inspector.define(owner, key, member);
    }
    if (!step.skipped.every((node) => fields.some(({ value }) => contains(value, node))))
      owner.family.obstacle = "the helper is given something computed";
    inspector.learnRecipes(owner);
    for (const [key, value] of inspector.constantsOf(owner)) owner.constants.set(key, value);
    this.commit(use, owner, suppliesFor(inspector, this.outline, use, owner));
    return owner;
  }

  private commit({ step, trace }: Use, owner: LuaClass, supplies: Supply[]): void {
    for (const { key, member, source } of supplies) {
      this.inspector.define(owner, key, member);
      if (source && member instanceof Opaque && member.node) trace.assumptions.push([member.node, "nil"]);
    }
    for (const table of trace.made) table.isPrivate = true;
    for (const { member, source, node } of supplies)
      if (member instanceof Table && !source && !node && !this.inspector.classes.has(member))
        for (const table of tablesIn(member)) table.isPrivate = false;
    this.inspector.rely(owner, { value: undefined, trace });
    this.inspector.noteWrites(trace);
    step.owner = owner;
    step.supplies = supplies;
    owner.family.lastStep = step;
  }

  /** Says whether the statement does no more than give a class the members of a mixin. */
  change(use: Use): boolean {
    const classes = use.paths.flatMap(([, table]) => this.inspector.classes.get(table) ?? []);
    const [owner] = classes;
    if (owner?.declaration.step.module !== use.step.module || use.step.skipped.length > 0) return false;
    if (use.trace.writes.some(([{ isPrivate }]) => !isPrivate)) return false;
    const given = givenMembers(this.inspector, use, owner).filter(
      ({ key, member }) => !isIdentical(owner.lookUp(key), member),
    );
    const supplies = [
      ...given,
      ...suppliesFor(this.inspector, this.outline, use, owner).filter(({ key }) =>
        given.every((other) => other.key !== key),
      ),
    ];
    if (!supplies.some(({ source, node }) => source ?? node)) return false;
    for (const { key } of supplies) owner.family.pinned.add(key);
    this.commit(use, owner, supplies);
    return true;
  }

  /** Notes a store that the cart spells, at the top level of the class's module. */
  store(step: Step, owner: LuaClass, key: string, value: Value): void {
    const { supplies } = owner.declaration.step;
    const unseen = owner.isExposed ? -1 : (supplies?.findIndex((supply) => supply.key === key) ?? -1);
    if (unseen >= 0) supplies?.splice(unseen, 1);
    // Nil would uncover the parent's member, which a helper that copies does not do.
    if (value instanceof Opaque && value.node && owner.parent?.lookUp(key) !== undefined)
      step.traces[0].assumptions.push([value.node, "nil"]);
    for (const keys of value === undefined || (owner.own.has(key) && unseen < 0) ? [] : owner.doubts.values())
      if (keys.delete(key)) owner.awaited.add(key);
    owner.definitions.set(key, [...(owner.definitions.get(key) ?? []), step]);
    owner.family.lastStep = step;
    this.inspector.define(owner, key, value);
  }
}
