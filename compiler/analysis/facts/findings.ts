/** The results of the flow analysis by syntax node, joined over all instances of its function. */
import type { Call, Expression, FunctionExpression, GenericFor, SyntaxNode, Vararg } from "../../syntax/tree.js";
import { isMultiValued } from "../../syntax/tree.js";
import { append, type World } from "../flow/world.js";
import { TABLES } from "../library/catalogue.js";
import { GLOBALS, type Names } from "../source/names.js";
import type { Cart, Variable } from "../source/program.js";
import { hasOneRound } from "../source/rounds.js";
import { literalType } from "../values/literals.js";
import type { Action, Cell, Flow, Instance, Pack } from "../values/objects.js";
import {
  ANY,
  FUNCTION,
  holding,
  may,
  NIL_TYPE,
  NOTHING,
  objectsOf,
  only,
  onlyOrNil,
  PRESENT,
  STRING,
  TABLE,
  TEXT,
  type Type,
  UNKNOWN,
  union,
} from "../values/types.js";
import type { Callable } from "./facts.js";
import { lineageOf } from "./inheritance.js";

export class Findings {
  readonly cart: Cart;
  readonly names: Names;
  readonly areGlobalsOpen: boolean;
  readonly instances = new Map<FunctionExpression, Instance[]>();
  readonly actions = new Map<SyntaxNode, Action[]>();
  readonly variables = new Map<Variable, Cell[]>();
  private readonly types = new Map<Expression, Type>();

  constructor(readonly world: World) {
    this.cart = world.cart;
    this.names = world.names;
    this.areGlobalsOpen = world.areGlobalsOpen;
    for (const instance of world.instances) {
      if (instance.closure) append(this.instances, instance.closure.node, instance);
      for (const action of instance.actions) if (action.node) append(this.actions, action.node, action);
      for (const [variable, cell] of instance.variables) append(this.variables, variable, cell);
    }
    this.types.set(GLOBALS, holding(TABLE, world.libraryTable("_G")));
  }

  typeOf(node: Expression): Type {
    if (node.kind === "string") return holding(STRING, this.world.literal(node.value));
    const flows = this.world.flows.get(node);
    if (flows?.length === 1) return flows[0];
    let type = literalType(node) ?? this.types.get(node);
    if (type === undefined) {
      type = union(flows ?? []);
      this.types.set(node, type);
    }
    return type;
  }

  /** Packs make their flows on demand, so asking may leave the solver a little to do. */
  fromPacks(packs: readonly Pack[], read: (pack: Pack) => Flow): Type {
    const flows = packs.map(read);
    this.world.solver.run();
    return union(flows);
  }

  resultType(node: Callable | Vararg, position: number): Type {
    return this.fromPacks(this.world.packs.get(node) ?? [], (pack) => pack.at(position));
  }

  resultCount(node: Callable | Vararg): Type {
    return this.fromPacks(this.world.packs.get(node) ?? [], (pack) => pack.count());
  }

  variableType(variable: Variable): Type {
    return union((this.variables.get(variable) ?? []).map((cell) => cell.value));
  }

  loopTypes(node: GenericFor): Type[] {
    return [0, 1, 2, 3].map((position) => union((this.world.loops.get(node) ?? []).map((flows) => flows[position])));
  }

  calleeType(node: Callable): Type {
    if (node.kind === "genericFor") return this.loopTypes(node)[0];
    return this.typeOf(node.kind === "call" ? node.callee : this.world.names.asIndex(node));
  }

  libraryName(node: Expression): string | undefined {
    const index = this.names.indexOf(node);
    if (index?.key.kind !== "string") return undefined;
    const { objects } = this.typeOf(index.object);
    const [site] = objects;
    if (objects.length !== 1 || site.kind !== "table" || typeof site.origin !== "string") return undefined;
    const name = TABLES.get(site.origin)?.get(index.key.value);
    const isUnchanged = site.cells.get(index.key.value)?.stored.bits === 0;
    return name !== undefined && !TABLES.has(name) && isUnchanged && this.isInert(node) ? name : undefined;
  }

  /** The one library function that a value always is. */
  libraryFunction(type: Type): string | undefined {
    const [target] = type.objects;
    const isOne = only(type, FUNCTION) && type.objects.length === 1 && target.kind === "builtin";
    return isOne && !target.name.startsWith("<") ? target.name : undefined;
  }

  /** The cart's own functions that a value is, unless it is nil. */
  luaFunctions(type: Type): FunctionExpression[] | undefined {
    const closures = objectsOf(type, "closure");
    return onlyOrNil(type, FUNCTION) && closures.length === type.objects.length
      ? closures.map(({ node }) => node)
      : undefined;
  }

  /** Whether a call passes as many arguments as it spells. */
  hasFixedArguments({ args }: Call): boolean {
    const last = args.at(-1);
    if (last === undefined || !isMultiValued(last)) return true;
    const count = this.resultCount(last);
    return count.low === 1 && count.high === 1;
  }

  /** Only knows of events that the cart can set off for these values, as no others have been looked up. */
  metamethod(type: Type, event: string): Type {
    if (may(type, UNKNOWN)) return ANY;
    const sites = [...objectsOf(type, "table"), ...(may(type, STRING) ? [this.world.strings] : [])];
    const handlers = sites.map((site) => site.queries.get(event)?.value ?? NIL_TYPE);
    return union([...handlers, may(type, ~(TABLE | TEXT)) ? NIL_TYPE : NOTHING]);
  }

  /** The loop's table, where it is plain `ipairs(table)`, `pairs(table)` or `next, table`. */
  loopSource(node: GenericFor): { how: "ipairs" | "pairs"; table: Expression } | undefined {
    const { values } = node;
    const [call, state] = values;
    if (values.length === 2 && this.libraryFunction(this.typeOf(call)) === "next") {
      const isPlain = this.isInert(call) && !isMultiValued(state) && onlyOrNil(this.typeOf(state), TABLE);
      // A walk lists all the keys first, which `next` has no need to.
      return isPlain && !hasOneRound(node) ? { how: "pairs", table: state } : undefined;
    }
    if (values.length !== 1 || call.kind !== "call" || call.args.length !== 1) return undefined;
    const how = this.libraryFunction(this.typeOf(call.callee));
    const [table] = call.args;
    if (isMultiValued(table) && this.resultCount(table).low === 0) return undefined;
    const type = this.typeOf(table);
    if ((how !== "ipairs" && how !== "pairs") || !onlyOrNil(type, TABLE) || !this.isInert(call.callee))
      return undefined;
    return how === "pairs" && may(this.metamethod(type, "__pairs"), PRESENT) ? undefined : { how, table };
  }

  /** Whether evaluating it can neither fail nor run any code, so that it can be left out. */
  isInert(node: Expression): boolean {
    const { names } = this.world;
    let part = node;
    for (let index = names.indexOf(part); index !== undefined; index = names.indexOf(part)) {
      const base = this.typeOf(index.object);
      if (!only(base, TABLE) || index.key.kind !== "string") return false;
      if (lineageOf(objectsOf(base, "table"), index.key.value).isComputed) return false;
      part = index.object;
    }
    return part.kind === "name";
  }
}
