/** Writes a class in the plain idiom: its declaration, the members that the helper gave it, and its maker. */
import type { Scalar } from "../../analysis/setup/values.js";
import type { Assign, Expression, FunctionExpression, Statement, TableConstructor } from "../../syntax/tree.js";
import { isScalar, Table, type Trace, type Value } from "./exact/heap.js";
import { Constant, KIN_TEST, type LuaClass, type Recipe, type Supply } from "./model.js";
import { type Hole, isIdentifier, keyText, literalText, type Place, type Speller } from "./spelling.js";

export class Idiom {
  constructor(
    private readonly speller: Speller,
    /** Whether comparing two classes may run an `__eq`. */
    private readonly comparesRaw: boolean,
  ) {}

  private holes(owner: LuaClass): Record<string, Hole> {
    const { holder, parentNode } = owner.declaration;
    return { __Class: [holder, owner], __Parent: [parentNode, owner.parent] };
  }

  private method(owner: LuaClass, key: string, params: string, body: string, place: Place): Statement {
    const head = isIdentifier(key)
      ? `function __Class:${key}(${params})`
      : `__Class${keyText(key)} = function(${params ? `self, ${params}` : "self"})`;
    return this.speller.statement(`${head} ${body} end`, place, this.holes(owner));
  }

  /** The value that replaces the call of the helper. */
  table(owner: LuaClass, call: Expression, fields: TableConstructor["fields"]): [TableConstructor, Expression] {
    const { start, end, line } = owner.declaration.table ?? { ...call, end: call.start };
    const table: TableConstructor = { kind: "table", fields, start, end, line };
    if (owner.parent === undefined) return [table, table];
    const place = { offset: call.start, line: call.line };
    return [
      table,
      this.speller.expression("setmetatable(__Table, __Parent)", place, { ...this.holes(owner), __Table: table }),
    ];
  }

  indexing(owner: LuaClass, place: Place): Statement {
    return this.speller.statement("__Class.__index = __Class", place, this.holes(owner));
  }

  emptyMethod(owner: LuaClass, key: string, place: Place): Statement {
    return this.method(owner, key, "", "", place);
  }

  kinTest(owner: LuaClass, key: string, place: Place): Statement {
    const differs = this.comparesRaw ? "not rawequal(class, kind)" : "class ~= kind";
    const body = `local class = getmetatable(self) while class and ${differs} do class = getmetatable(class) end return class ~= nil`;
    const statement = this.method(owner, key, "kind", body, place) as Assign;
    Object.assign(statement.values[0], { isKinTest: true });
    return statement;
  }

  private valueText(owner: LuaClass, value: Value): string {
    if (isScalar(value)) return literalText(value);
    if (value instanceof Table && !value.isPrivate) return this.tableText(owner, value);
    if (value !== owner.handle && value !== owner.parent?.handle)
      owner.family.obstacle = "its instances hold a table of the helper's";
    return value === owner.parent?.handle ? "__Parent" : "__Class";
  }

  private tableText(owner: LuaClass, table: Table): string {
    const keys = table.keys() as Scalar[];
    const listed = keys.findIndex((key, at) => key !== at + 1);
    const fieldText = (key: Scalar, at: number): string =>
      `${listed < 0 || at < listed ? "" : `[${literalText(key)}] = `}${this.valueText(owner, table.peek(key))}`;
    return `{ ${keys.map(fieldText).join(", ")} }`;
  }

  /** Lets the checks find the sites of a table that the helper made, and of those in it. */
  private identify(node: Expression, table: Value): void {
    if (node.kind !== "table" || !(table instanceof Table)) return;
    this.speller.originals.set(node, table.origin as TableConstructor);
    for (const [at, key] of table.keys().entries()) this.identify(node.fields[at].value, table.peek(key));
  }

  /** A method that hands its call on to the function that a mixin has under the same key. */
  forwarder(
    owner: LuaClass,
    { key, source }: Supply,
    { params, isVararg }: FunctionExpression,
    place: Place,
  ): Statement {
    const names = [...params.slice(1).map(({ name }) => name), ...(isVararg ? ["..."] : [])];
    const text = `function __Class:${key}(${names.join(", ")}) return __Source.${key}(${["self", ...names].join(", ")}) end`;
    return this.speller.statement(text, place, { ...this.holes(owner), __Source: [source] });
  }

  /** `node` is the cart's own expression for the member. */
  supply(
    owner: LuaClass,
    { key, member, source, within }: Supply,
    node: Expression | undefined,
    place: Place,
  ): Statement {
    if (node !== undefined) {
      const statement = this.speller.statement(
        `__Class${keyText(key)} = __Value`,
        { ...place, offset: node.start - 0.5 },
        { ...this.holes(owner), __Value: node },
      );
      return Object.assign(statement, { end: node.end });
    }
    if (member === KIN_TEST) return this.kinTest(owner, key, place);
    if (member instanceof Constant)
      return this.method(
        owner,
        key,
        "",
        member.results.length > 0 ? `return ${member.results.map(literalText).join(", ")}` : "",
        place,
      );
    const value = source
      ? `__Source${within === undefined ? "" : keyText(within)}${keyText(key)}`
      : this.valueText(owner, member);
    const holes = { ...this.holes(owner), __Source: [source] as const };
    const statement = this.speller.statement(`__Class${keyText(key)} = ${value}`, place, holes) as Assign;
    this.identify(statement.values[0], member);
    return statement;
  }

  /** No constructor can stand for a table that all instances share. */
  private fieldText(owner: LuaClass, value: Value, trace: Trace): string {
    if (isScalar(value) || (value as Table).isPrivate || (value as Table).maker === trace)
      return this.valueText(owner, value);
    owner.family.obstacle = "its instances hold a table that has no name";
    return "nil";
  }

  /** It takes what the initialiser takes, by the same names. */
  maker(owner: LuaClass, { fields, initialiser, trace }: Recipe, place: Place): Statement {
    const { maker, lesson, emptyInitialiser } = owner.family;
    const { key, isMethod } = maker as NonNullable<typeof maker>;
    const { holder, parentNode } = owner.declaration;
    const self = isMethod ? "instance" : "self";
    const { params, isVararg } = initialiser?.closure.node ?? { params: [], isVararg: false };
    const roots = [holder, parentNode].map((path) => {
      let root = path;
      while (root?.kind === "index") root = root.object;
      return root?.kind === "name" ? root.name : "";
    });
    const taken = new Set([self, "self", "setmetatable", "__Class", "__Parent", "_ENV", ...roots]);
    const names = params.slice(1).map(({ name }) => {
      let free = name;
      while (taken.has(free)) free += "_";
      taken.add(free);
      return free;
    });
    const args = [...names, ...(isVararg ? ["..."] : [])].join(", ");
    const own = lesson.seesFields
      ? [...fields].map(([name, value]) => `[${literalText(name)}] = ${this.fieldText(owner, value, trace)}`)
      : [];
    const made = `setmetatable({ ${own.join(", ")} }, __Class)`;
    const start =
      initialiser?.key ??
      (emptyInitialiser && owner.lookUp(emptyInitialiser) === undefined ? emptyInitialiser : undefined);
    if (![key, start ?? key].every(isIdentifier)) owner.family.obstacle = "its maker has no plain name";
    const body =
      start === undefined
        ? `return ${made}`
        : `local ${self} = ${made} ${self}:${isIdentifier(start) ? start : "_"}(${args}) return ${self}`;
    const head = `function __Class${isMethod ? ":" : "."}${isIdentifier(key) ? key : "_"}(${args})`;
    return this.speller.statement(`${head} ${body} end`, place, this.holes(owner));
  }
}
