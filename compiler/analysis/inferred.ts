/** The facts with inference on: the findings of the flow analysis, and the layout chosen from them. */

import type {
  Block,
  Call,
  Expression,
  FunctionExpression,
  Index,
  MethodCall,
  SyntaxNode,
  TableConstructor,
} from "../syntax/tree.js";
import { findClasses } from "./classes/index.js";
import { findPlainNumbers } from "./demand/index.js";
import type { Classes } from "./facts/classes.js";
import {
  type Access,
  type Callable,
  type Callee,
  type Facts,
  type LibraryParts,
  type Pending,
  type Shape,
  type Signature,
  Slot,
  type TailCall,
} from "./facts/facts.js";
import { Findings } from "./facts/findings.js";
import type { World } from "./flow/world.js";
import { Effects } from "./layout/effects.js";
import { neededFunctions, usedKeys } from "./layout/library-keys.js";
import { libraryParts } from "./layout/library-parts.js";
import { pinSlots } from "./layout/pins.js";
import { SignatureLayout } from "./layout/signatures.js";
import { TableLayout } from "./layout/tables.js";
import { Weakness } from "./layout/weakness.js";
import { mentionsGetinfo } from "./library/debug.js";
import type { Variable } from "./source/program.js";
import type { Closure, TableSite } from "./values/objects.js";
import { LOST, may, objectsOf, onlyOrNil, TEXT, type Type } from "./values/types.js";

export class InferredFacts extends Findings implements Facts {
  readonly isInferred = true;
  readonly areCallsNamed = mentionsGetinfo(this.world.cart);
  readonly shapes: readonly Shape[];
  private needed: ReadonlySet<string | undefined> | undefined;
  readonly globalVariables = new Map<string, Slot>();
  private readonly effects = new Effects(this);
  readonly classes: Classes = findClasses(this, this.effects);
  private readonly tables = new TableLayout(this, this.effects, this.classes);
  private readonly conventions = new SignatureLayout(this, this.effects, this.classes.kin);
  private readonly weakness = new Weakness(this.world);
  private readonly slots = new Map<Variable, Slot>();
  private readonly plain: ReadonlySet<SyntaxNode>;

  /** `isPruned` is for code that is only to be run. */
  constructor(
    world: World,
    private readonly isPruned = false,
  ) {
    super(world);
    this.shapes = [...new Set(this.tables.shapes.values())];
    pinSlots(this);
    this.plain = findPlainNumbers(this);
    const { main, modules } = this.cart;
    if (world.areGlobalsOpen || !objectsOf(world.chunks.get(main) as Type, "closure")[0].isSingle) return;
    const globals = world.libraryTable("_G");
    for (const name of main.scopes.globals.keys()) {
      const [cell, slot] = [globals.cells.get(name), this.shapeOfSite(globals).fields.get(name)];
      const isShared = modules.some((module) => module !== main && module.scopes.globals.has(name));
      if (cell && slot && !isShared && !(cell.initial && cell.isReadEarly)) this.globalVariables.set(name, slot);
    }
  }

  isPlain(node: SyntaxNode): boolean {
    return this.plain.has(node);
  }

  slotOf(variable: Variable): Slot {
    const { declaredBy, declaration } = variable;
    const position = declaredBy.kind === "function" ? declaredBy.params.indexOf(declaration) : -1;
    if (declaredBy.kind === "function" && position >= 0) return this.signatureOf(declaredBy).params[position];
    if (!this.slots.has(variable)) this.slots.set(variable, new Slot(this.variableType(variable)));
    return this.slots.get(variable) as Slot;
  }

  shapeOfSite(site: TableSite): Shape {
    return this.tables.shapes.get(site) as Shape;
  }

  shapeOf(type: Type): Shape | undefined {
    return this.tables.shapeOf(type);
  }

  constructed(node: TableConstructor): Shape | undefined {
    return this.shapeOf(this.typeOf(node));
  }

  hasWeakKeys(node: TableConstructor): boolean {
    return this.weakness.hasWeakKeys(objectsOf(this.typeOf(node), "table"));
  }

  isDescribed(node: FunctionExpression): boolean {
    const { described } = this.world;
    const mayBeAsked = (closure: Closure): boolean =>
      described.objects.includes(closure) || (closure.hasEscaped && may(described, LOST));
    return this.areCallsNamed && objectsOf(this.typeOf(node), "closure").some(mayBeAsked);
  }

  libraryShape(name: string): Shape {
    return this.shapeOfSite(this.world.libraryTable(name));
  }

  reading(node: Index): Access {
    return this.tables.reading(node);
  }

  writing(node: Index): Access {
    return this.tables.writing(node);
  }

  usedKeys(table: string): string[] {
    // Strings lead to this one, so it is made even where the cart names each function that it calls.
    return usedKeys(this.world, table, table === "string" ? (node) => this.namesLibraryFunction(node) : undefined);
  }

  isNeeded(libraryFunction: string): boolean {
    if (!this.isPruned) return true;
    this.needed ??= neededFunctions(
      this.world,
      (node) =>
        node?.kind === "call"
          ? this.libraryName(node.callee) !== undefined
          : node?.kind === "method" && this.namesLibraryFunction(node),
      (node) => this.libraryName(node),
    );
    return this.needed.has(libraryFunction);
  }

  libraryParts(): LibraryParts {
    return libraryParts(this);
  }

  private namesLibraryFunction(node: SyntaxNode | undefined): boolean {
    if (node?.kind === "index") return this.libraryName(node) !== undefined;
    return node?.kind === "method" && this.callee(node).kind === "library" && onlyOrNil(this.typeOf(node.object), TEXT);
  }

  signatureOf(node: FunctionExpression): Signature {
    return this.conventions.signatures.get(node) as Signature;
  }

  callee(node: Callable): Callee {
    const name = this.libraryFunction(this.calleeType(node));
    if (name !== undefined) return { kind: "library", name };
    const signature = this.conventions.signatureOfCall(node);
    return signature === undefined ? { kind: "dynamic" } : { kind: "lua", signature };
  }

  listOf(node: Call): Shape | undefined {
    return this.tables.listOf(node);
  }

  isGenerator(node: FunctionExpression): boolean {
    return this.effects.generators.has(node);
  }

  hasTwin(node: FunctionExpression): boolean {
    return this.effects.hasTwin(node);
  }

  isCalledOutside(node: FunctionExpression): boolean {
    return this.effects.calledOutside.has(node);
  }

  mayMeetSteps(node: FunctionExpression): boolean {
    return this.effects.mayMeetSteps(node);
  }

  yieldingBlocks(node: FunctionExpression): readonly Block[] {
    return this.effects.yieldingBlocks.get(node) ?? [];
  }

  pending(node: SyntaxNode): Pending {
    return this.effects.pending(node);
  }

  mayYield(node: SyntaxNode): boolean {
    return this.effects.mayYield(node);
  }

  tailCall(node: Call | MethodCall): TailCall | undefined {
    return this.effects.tailCalls.get(node);
  }

  mayAssign(node: Expression, variable: Variable): boolean {
    return this.effects.mayAssign(node, variable);
  }
}
