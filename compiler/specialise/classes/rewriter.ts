/** Gives each statement at the top level of a chunk the statements that take its place. */
import type { Module } from "../../analysis/source/program.js";
import type {
  Assign,
  Call,
  CallStatement,
  Expression,
  FunctionExpression,
  Index,
  Local,
  MethodCall,
  Statement,
  SyntaxNode,
  TableConstructor,
} from "../../syntax/tree.js";
import { rebuilt } from "../trees/rebuild.js";
import { makerCall } from "./constructions.js";
import { Copy } from "./copies.js";
import { Closure, Table, type Value } from "./exact/heap.js";
import { Idiom } from "./idiom.js";
import { sureImports } from "./loading.js";
import { forwardedBy } from "./mixins.js";
import type { Family, Lessons, LuaClass, Step } from "./model.js";
import { Registers } from "./registers.js";
import type { SetUp } from "./set-up.js";
import { withShared } from "./sharing.js";
import { keyText, type Place, placeAfter, Speller } from "./spelling.js";

function aliasIn(node: Index | Call, value: string): Index {
  const { start, end, line } = node;
  const object = node.kind === "index" ? node.object : node.args[0];
  return { kind: "index", object, key: { kind: "string", value, start: end, end, line }, start, end, line };
}

export class Rewriter {
  readonly speller = new Speller();
  readonly output = new Map<Step, Statement[]>();
  readonly tables = new Map<TableConstructor, LuaClass>();
  /** The calls of makers that were calls of classes, each with the expression that gives the class. */
  readonly constructions = new Map<
    SyntaxNode,
    { readonly original: Call; readonly target: Expression; readonly family: Family }
  >();
  readonly makers = new Map<LuaClass, FunctionExpression>();
  readonly registers: Registers;
  readonly lessons: Lessons;
  private readonly relays: Family["relays"];
  private readonly idiom: Idiom;
  private readonly families: ReadonlyMap<Statement, Family>;
  private readonly places = new Map<Step, Place>();
  private readonly registries = new Map<Table, LuaClass | undefined>();
  /** How many variables of a module have each name. */
  private readonly declared = new Map<Module, Map<string, number>>();

  constructor(private readonly setUp: SetUp) {
    const { families } = setUp.declarations;
    const classes = families.flatMap((family) => family.classes);
    this.lessons = setUp.lessons;
    this.families = new Map(families.map((family) => [family.origin.statement, family]));
    this.relays = new Map(families.flatMap(({ relays }) => [...relays]));
    this.idiom = new Idiom(
      this.speller,
      classes.some(({ own, children }) => own.has("__eq") && children.length > 0),
    );
    for (const step of setUp.steps)
      this.output.set(step, step.supplies ? [] : [this.changed(step.module, step.statement)]);
    for (const family of families) this.trimBase(family);
    for (const owner of classes) this.declare(owner);
    for (const step of setUp.steps) this.supply(step);
    this.registers = new Registers(setUp, this.speller, (step, make) => this.add(step, make));
    for (const owner of classes) this.registers.addTo(owner.declaration.step, owner);
    for (const owner of classes) {
      const { making } = owner;
      if (making === undefined) continue;
      this.add(making.after, (place) => {
        const maker = this.idiom.maker(owner, making.recipe, place) as Assign;
        this.makers.set(owner, maker.values[0] as FunctionExpression);
        return maker;
      });
    }
  }

  private add(step: Step, make: (place: Place) => Statement): void {
    const place = this.places.get(step) ?? placeAfter(step.statement);
    this.places.set(step, place);
    this.output.get(step)?.push(make(place));
  }

  private addCopy(step: Step, owner: LuaClass, key: string, closure: Closure): void {
    const { speller } = this;
    this.add(step, (place) => {
      const { offset: start } = place;
      const holes = { __Class: [owner.declaration.holder, owner] } as const;
      const statement = speller.statement(`__Class${keyText(key)} = nil`, place, holes) as Assign;
      const copy = new Copy(this.setUp, speller, owner, closure).of(
        this.changed(closure.scope.module, closure.node),
        place,
      );
      if (copy === undefined) owner.family.obstacle = `the helper has its own '${key}'`;
      return copy ? { ...statement, start, end: place.offset, values: [copy] } : statement;
    });
  }

  private trimBase({ classes: [root], spent, tests, maker }: Family): void {
    const { step, link } = root.declaration;
    for (const [key, [definition]] of root.definitions) {
      const isTest = tests.has(key) && root.own.get(key) instanceof Closure;
      if (!spent.has(key) && !isTest) continue;
      const { statement } = definition;
      const isAlone =
        statement.kind === "assign" && statement.targets.length === 1 && statement.values[0].kind === "function";
      if (isAlone) this.output.set(definition, []);
      if (isAlone && isTest) this.add(definition, (place) => this.idiom.kinTest(root, key, place));
      if (!isAlone) tests.delete(key);
      if (!isAlone && definition !== step) spent.delete(key);
      if (key === maker?.key && !spent.has(key)) root.family.obstacle = "its maker is defined in no plain way";
    }
    const linking =
      link && this.setUp.steps.find(({ statement }) => statement.kind === "callStatement" && statement.call === link);
    if (linking) this.output.set(linking, []);
  }

  private declare(owner: LuaClass): void {
    const { step, holder, fields, table: spelled, isIndexed } = owner.declaration;
    const { spent, emptyInitialiser } = owner.family;
    const statement = step.statement as Local | Assign | CallStatement;
    const kept = (fields ?? spelled?.fields ?? []).filter(
      ({ value }) => ![...spent.values()].some(({ node }) => node === value),
    );
    const changed = kept.map((field) => ({ ...field, value: this.changed(step.module, field.value) }));
    const [table, value] = this.idiom.table(
      owner,
      statement.kind === "callStatement" ? statement.call : statement.values[0],
      changed,
    );
    if (fields === undefined) this.speller.originals.set(table, spelled as TableConstructor);
    this.tables.set(table, owner);
    const { start, end, line } = statement;
    const naming =
      statement.kind === "callStatement"
        ? ({ kind: "assign", targets: [holder], start, end, line } as const)
        : statement;
    this.output.set(step, [{ ...naming, values: [value] }]);
    if (!isIndexed) this.add(step, (place) => this.idiom.indexing(owner, place));
    for (const [key, member] of owner.constants)
      this.add(step, (place) => this.idiom.supply(owner, { key, member }, undefined, place));
    if (owner.caller instanceof Closure && owner.caller !== owner.parent?.caller)
      this.addCopy(step, owner, owner.family.maker?.key ?? "", owner.caller);
    if (!owner.parent && emptyInitialiser)
      this.add(step, (place) => this.idiom.emptyMethod(owner, emptyInitialiser, place));
  }

  private supply(step: Step): void {
    const { owner, supplies, statement } = step;
    if (owner === undefined || supplies === undefined) return;
    for (const supply of supplies.filter(({ key, member }) => owner.family.spent.get(key) !== member)) {
      if (supply.member instanceof Closure && !supply.source && !supply.node) {
        this.addCopy(step, owner, supply.key, supply.member);
        continue;
      }
      const mixed = forwardedBy(this.setUp, step, owner, supply);
      this.add(step, (place) =>
        mixed
          ? this.idiom.forwarder(owner, supply, mixed, place)
          : this.idiom.supply(owner, supply, supply.node && this.changed(step.module, supply.node), place),
      );
    }
    // What the helper's call required must still be loaded, and in the same order.
    const calls = sureImports(this.setUp.cart, statement);
    const left = calls.filter((call) => !this.isInParent(owner, call) || calls.length > 1);
    const loads = left.map(
      (call): Statement => ({
        kind: "callStatement",
        call: this.speller.copy([call], call) as Call,
        start: statement.start,
        end: statement.start,
        line: call.line,
      }),
    );
    this.output.get(step)?.unshift(...loads);
  }

  private isInParent({ declaration: { parentNode } }: LuaClass, { start, end }: Call): boolean {
    return parentNode !== undefined && parentNode.start <= start && end <= parentNode.end;
  }

  /** What a path holds once the set-up is over. The flow analysis has the last word. */
  private guess(module: Module, node: Expression): Value {
    const { lua, cells } = this.setUp;
    if (node.kind === "index") {
      const table = node.key.kind === "string" ? this.guess(module, node.object) : undefined;
      return table instanceof Table && !table.isPrivate && node.key.kind === "string"
        ? table.peek(node.key.value)
        : undefined;
    }
    if (node.kind !== "name") return undefined;
    const variable = module.scopes.variables.get(node);
    if (variable === undefined) return lua.globals.peek(node.name);
    return variable.writes.length <= 1 ? cells.get(variable)?.peek(0) : undefined;
  }

  private classAt(module: Module, node: Expression): LuaClass | undefined {
    return this.setUp.inspector.classes.get(this.guess(module, node));
  }

  /** One of the classes that a callee gives, if it is a class or is taken from a table of nothing else. */
  private calledAt(module: Module, node: Expression): LuaClass | undefined {
    const table = node.kind === "index" && node.key.kind !== "string" ? this.guess(module, node.object) : undefined;
    if (!(table instanceof Table)) return this.classAt(module, node);
    if (!this.registries.has(table)) {
      const owners = table.keys().map((key) => this.setUp.inspector.classes.get(table.peek(key)));
      this.registries.set(table, owners.includes(undefined) ? undefined : owners[0]);
    }
    return this.registries.get(table);
  }

  /** `Parent` for `Class.super`, in the code that follows the class's declaration. */
  private parentFor(module: Module, node: Expression): Expression | undefined {
    if (node.kind !== "index" || node.key.kind !== "string" || node.object.kind !== "name") return undefined;
    const owner = this.classAt(module, node.object);
    if (!owner?.parentKeys?.has(node.key.value) || owner.own.has(node.key.value)) return undefined;
    const { step, holder, parentNode } = owner.declaration;
    const { variables, globals } = module.scopes;
    if (
      step.module !== module ||
      holder.kind !== "name" ||
      parentNode?.kind !== "name" ||
      node.start < step.statement.end
    )
      return undefined;
    const variable = variables.get(node.object);
    const writes = variable ? variable.writes : globals.get(holder.name)?.writes;
    const isFixed =
      holder.name === node.object.name &&
      variables.get(holder) === variable &&
      writes?.every((write) => write === holder);
    if (!isFixed || this.isShadowed(module, parentNode.name)) return undefined;
    owner.family.pinned.add(node.key.value);
    return this.speller.copy([parentNode, owner.parent], node);
  }

  private isShadowed(module: Module, name: string): boolean {
    let counts = this.declared.get(module);
    if (counts === undefined) {
      counts = new Map(Array.from(module.scopes.globals.keys(), (global) => [global, 1]));
      for (const variable of new Set(module.scopes.variables.values()))
        counts.set(variable.name, (counts.get(variable.name) ?? 0) + 1);
      this.declared.set(module, counts);
    }
    return counts.get(name) !== 1;
  }

  private access(module: Module, node: Index, original: Index): Index {
    const { stores, lessons } = this.setUp;
    const isUnwrapped = (stores.get(original) ?? lessons.unwrapped.get(original)) !== undefined;
    const object = isUnwrapped
      ? (node.object as Index).object
      : stores.has(original)
        ? undefined
        : this.parentFor(module, original.object);
    return object ? { ...node, object } : node;
  }

  private construction(module: Module, node: Call, original: Call): Expression {
    const known = this.setUp.lessons.constructions.get(original);
    const guessed = known ? undefined : this.calledAt(module, original.callee);
    const family = known ? this.families.get(known.family) : guessed?.isCallable ? guessed.family : undefined;
    if (family?.maker === undefined) return node;
    const [call, target] = makerCall(this.speller, module, [node, original], family.maker, known?.others ?? "nothing");
    this.constructions.set(call, { original, target, family });
    return call;
  }

  private relayed({ object, args, start, end, line }: MethodCall, original: MethodCall): Call {
    const { owner, key } = this.relays.get(original) as { owner: LuaClass; key: string };
    const callee = this.speller.expression(
      `__Parent${keyText(key)}`,
      { offset: start, line },
      { __Parent: [owner.declaration.parentNode, owner.parent] },
    );
    return { kind: "call", callee, args: [object, ...args], start, end, line };
  }

  private changed<Root extends SyntaxNode>(module: Module, root: Root): Root {
    return rebuilt(root, (node, original) => {
      let result = node;
      const alias = this.lessons.aliased.get(original as Index);
      if (alias !== undefined) result = aliasIn(node as Index | Call, alias);
      else if (node.kind === "index") result = this.access(module, node, original as Index);
      else if (node.kind === "call") result = this.construction(module, node, original as Call);
      else if (node.kind === "method" && this.relays.has(original as MethodCall))
        result = this.relayed(node, original as MethodCall);
      else if (node.kind === "method") {
        const object = this.parentFor(module, (original as MethodCall).object);
        if (object) result = { ...node, object };
      }
      result = withShared(this.setUp, module, result, original);
      if (result !== original) this.speller.originals.set(result, original);
      return result;
    });
  }
}
