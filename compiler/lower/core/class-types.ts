/** The names and the TypeScript types of classes, and the names of their members. */

import { propertyOf } from "../../../runtime/lua/keys.js";
import { stepsOf } from "../../analysis/classes/named-tables.js";
import {
  commonBases,
  type FieldPlan,
  FUNCTION_PROPERTIES,
  hasStaticFunctions,
  type LuaClass,
  lineOf,
  type Member,
  memberIn,
} from "../../analysis/facts/classes.js";
import { Declarations } from "../../analysis/facts/declarations.js";
import { type Facts, type Shape, type Signature, Slot } from "../../analysis/facts/facts.js";
import { append } from "../../analysis/flow/maps.js";
import type { Module } from "../../analysis/source/program.js";
import type { TableSite } from "../../analysis/values/objects.js";
import { may, NIL, NOTHING, PRESENT } from "../../analysis/values/types.js";
import type * as ts from "../../output/tree.js";
import { namedType } from "../../output/types.js";
import type { Expression, FunctionExpression, Name } from "../../syntax/tree.js";
import { isReserved, pascalCase, unused } from "./naming.js";

/** Names that say nothing of the class, such as `M`. */
const VAGUE_NAME = /^(?:.|_.*|mt|meta|class|module|self)$/;
const TYPE_KEYWORDS = "any bigint boolean never number object string symbol type unknown Error Generator Set".split(
  " ",
);

function nameIn({ holder, module }: LuaClass, annotated: () => string | undefined): string {
  const own = holder.kind === "name" ? holder.name : holder.key.kind === "string" ? holder.key.value : "";
  const file = pascalCase(module.chunk.source.path.replace(/(?:\/init)?\.lua$/i, "").replace(/^.*\//, ""));
  const given = own.length < 3 || VAGUE_NAME.test(own) ? pascalCase(annotated() ?? "") : "";
  if (given !== "") return given;
  const isUsable = /^[A-Za-z_]\w*$/.test(own);
  return isUsable && (/^[A-LN-Z]$/.test(own) || !VAGUE_NAME.test(own) || file === "") ? own : file || "Instance";
}

export class ClassTypes {
  /** By name. */
  readonly classes = new Map<string, LuaClass>();
  private readonly instanceTypes = new Map<LuaClass, ts.NamedType>();
  private readonly locals = new Map<Module, Map<string, Name[]>>();
  private readonly owners = new Map<Expression, LuaClass>();
  private readonly records = new Map<Shape, Shape>();

  constructor(
    private readonly facts: Facts,
    takenTypes: readonly string[],
  ) {
    let declarations: Declarations | undefined;
    for (const owner of facts.classes.all) {
      const isTaken = (name: string): boolean =>
        this.classes.has(name) ||
        this.hasRival(owner, name) ||
        isReserved(name) ||
        [takenTypes, TYPE_KEYWORDS].some((names) => names.includes(name));
      const own = nameIn(owner, () => {
        declarations ??= new Declarations(facts);
        return declarations.siteNames.get(owner.site);
      });
      const folder = pascalCase(owner.module.chunk.source.path.replace(/\.lua$/i, "")).replace(
        new RegExp(`${own}$`, "i"),
        "",
      );
      const wanted = [own, ...(this.classes.has(own) ? [folder + own] : [])].find((name) => !isTaken(name));
      const name = wanted ?? unused(`${pascalCase(own)}Class`, isTaken);
      this.classes.set(name, owner);
      for (const { value } of [...owner.definitions, ...(owner.carrier?.definitions ?? [])])
        this.owners.set(value, owner);
      this.instanceTypes.set(owner, {
        ...namedType("cart", name),
        parent: owner.parent && this.instanceTypes.get(owner.parent),
      });
    }
  }

  /** The locals at the top level of a module, by name. */
  private localsOf(module: Module): ReadonlyMap<string, readonly Name[]> {
    let locals = this.locals.get(module);
    if (locals === undefined) {
      locals = new Map();
      for (const statement of stepsOf(module.chunk.main.body)) {
        const names =
          statement.kind === "local" ? statement.names : statement.kind === "localFunction" ? [statement.name] : [];
        for (const name of names) append(locals, name.name, name);
      }
      this.locals.set(module, locals);
    }
    return locals;
  }

  /** Whether another variable of this name shares a scope with the class. */
  private hasRival({ module, holder, variable }: LuaClass, name: string): boolean {
    const { names, globalVariables } = this.facts;
    const locals = this.localsOf(module).get(name) ?? [];
    const global = globalVariables.get(name);
    const isOwnGlobal =
      holder.kind === "name" &&
      holder.name === name &&
      !names.local(holder) &&
      module.scopes.globals.get(name)?.writes.length === 1 &&
      !may(global?.type ?? NOTHING, NIL);
    if (isOwnGlobal && locals.length === 0) return false;
    return global !== undefined || locals.some((local) => local !== variable?.declaration);
  }

  nameOf(owner: LuaClass): string {
    return this.instanceOf(owner)[0].name;
  }

  instanceOf(owner: LuaClass): readonly ts.NamedType[] {
    return [this.instanceTypes.get(owner) as ts.NamedType];
  }

  valueOf(owner: LuaClass): readonly ts.NamedType[] {
    return [{ ...namedType("cart", this.nameOf(owner)), isOfValue: true }];
  }

  /** The class that a type is of, or with `isOfValue`, is. */
  behind(type: ts.Type, isOfValue: boolean): LuaClass | undefined {
    return type.kind === "named" && type.home === "cart" && !type.isOfValue === !isOfValue
      ? this.classes.get(type.name)
      : undefined;
  }

  /** Whether its functions are methods, whose first parameter is `this`. */
  isOfMethods({ functions }: Signature): boolean {
    const { classes } = this.facts;
    return functions.some((node) => {
      const owner = this.owners.get(node);
      const key = owner?.definitions.find(({ value }) => value === node)?.key;
      return owner !== undefined && key !== undefined && memberIn(classes, owner, key)?.form === "method";
    });
  }

  isOurs(site: TableSite): boolean {
    return this.facts.classes.instances.has(site) || this.facts.classes.tables.has(site);
  }

  /** The types of the instances among the tables, one for each family. */
  ofInstances(sites: readonly TableSite[]): ts.Union {
    return commonBases(sites.flatMap((site) => this.facts.classes.instances.get(site) ?? [])).flatMap((owner) =>
      this.instanceOf(owner),
    );
  }

  ofValues(sites: readonly TableSite[]): ts.NamedType[] {
    const classes = new Set(sites.map((site) => this.facts.classes.tables.get(site)));
    return classes.size === 0
      ? []
      : this.facts.classes.all.filter((owner) => classes.has(owner)).flatMap((owner) => this.valueOf(owner));
  }

  /** The shape without what only classes and their instances bring to it. Its slots stay the same. */
  recordOf(shape: Shape): Shape {
    if (this.facts.classes.all.length === 0) return shape;
    let record = this.records.get(shape);
    if (record === undefined) {
      const sites = shape.sites.filter((site) => !this.isOurs(site));
      const keys = new Set(sites.flatMap(({ cells }) => [...cells.keys()]));
      const fields = new Map([...shape.fields].filter(([key]) => keys.has(key)));
      const meta = sites.some((site) => may(site.meta, PRESENT)) ? shape.meta : new Slot(NOTHING);
      record = sites.length === shape.sites.length ? shape : { ...shape, sites, fields, meta };
      this.records.set(shape, record).set(record, record);
    }
    return record;
  }

  /** The declaration that covers a field of the class's instances, or a static one. */
  fieldOf(owner: LuaClass, key: string, isStatic: boolean): FieldPlan | undefined {
    const { fields } = this.facts.classes;
    for (const each of lineOf(owner)) {
      const field = fields.get(each)?.find((plan) => plan.key === key && plan.isStatic === isStatic);
      if (field !== undefined) return field;
    }
    return undefined;
  }

  staticName(key: string): string {
    return FUNCTION_PROPERTIES.includes(key) ? `${key}$` : propertyOf(key);
  }

  /** Where a function overrides one that it need not agree with, it gets a name of its own. */
  private suffixOf({ key, isSeparable }: Member, signature: Signature): string {
    const agrees = (owner: LuaClass): boolean => {
      const node = memberIn(this.facts.classes, owner, key)?.functions.get(owner);
      return node === undefined || this.facts.signatureOf(node) === signature;
    };
    const owners = isSeparable ? signature.functions.flatMap((node) => this.owners.get(node) ?? []) : [];
    const first = owners.find((owner) => !lineOf(owner).every(agrees));
    if (first === undefined) return "";
    const word = pascalCase(this.nameOf(first));
    return this.facts.shapes.some(({ fields }) => fields.has(key + word)) || word === ""
      ? `$${this.nameOf(first)}`
      : word;
  }

  /** The property of a function that is written in the body of a class. */
  functionName(member: Member, node: FunctionExpression): string {
    const { key, word } = member;
    const name = word ?? (hasStaticFunctions(member) ? this.staticName(key) : propertyOf(key));
    return name + this.suffixOf(member, this.facts.signatureOf(node));
  }
}
