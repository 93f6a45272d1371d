/** The constraints of statements. */
import type {
  Assign,
  Block,
  Call,
  Expression,
  GenericFor,
  If,
  Local,
  MethodCall,
  Name,
  NumericFor,
  Repeat,
  Statement,
  SyntaxNode,
  While,
} from "../../syntax/tree.js";
import { isIndexing } from "../source/adopters.js";
import { firstValueOf, GLOBALS } from "../source/names.js";
import { counterType } from "../values/numbers.js";
import { Action, type Closure, Flow, type Instance, type TableSite } from "../values/objects.js";
import { FALSY, INT, PRESENT, ranged, TRUTHY } from "../values/types.js";
import { markShifted, writeKey } from "./access.js";
import { invoke, triggerEvent } from "./calls.js";
import { noteFirstStores } from "./constructors.js";
import { readComputedKey, readExpression, readList, readPack } from "./expressions.js";
import { cellOf } from "./heap.js";
import { readByKey } from "./keyed-loops.js";
import { metamethods } from "./metatables.js";
import { listPack } from "./packs.js";
import { type Readers, Scope, type State } from "./scope.js";
import { verdictOf } from "./verdicts.js";
import { append, type World } from "./world.js";

/** Whether the assignment is `t[#t] = nil`, which leaves no hole. */
export function isPop(names: World["names"], { targets, values }: Assign): boolean {
  return (
    targets.length === 1 &&
    targets[0].kind === "index" &&
    values.length === 1 &&
    values[0].kind === "nil" &&
    names.isAtEnd(targets[0], 0)
  );
}

/** Reads the table and the key of a target, and gives the store that is to follow. */
function prepareStore(scope: Scope, statement: Assign, position: number): (value: Flow) => void {
  const { world } = scope;
  const { names, solver } = world;
  const target = names.indexOf(statement.targets[position]);
  if (target === undefined) return (value) => scope.assign(names.declared(statement.targets[position] as Name), value);
  const isGlobal = target.object === GLOBALS;
  const table = isGlobal ? solver.single(world.libraryTable("_G")) : readExpression(scope, target.object);
  const key = readComputedKey(scope, target.key);
  return (given) => {
    const value = scope.gated(given);
    const name = target.key.kind === "string" ? target.key.value : undefined;
    let store: ((site: TableSite) => void) | undefined;
    if (name !== undefined) store = (site) => solver.connect(value, cellOf(world, site, name).stored);
    const actor = scope.actor(target);
    // Each class that passes `self.__index = self` gets itself, unless a `__newindex` leads the store elsewhere.
    if (names.local(target.object) && isIndexing(names, statement, target.object)) {
      const handlers = metamethods(actor, table, "__newindex");
      store = (site) => {
        const { stored } = cellOf(world, site, "__index");
        solver.when(value, PRESENT, () => solver.addObject(stored, site));
        solver.when(handlers, PRESENT, () => solver.connect(value, stored));
      };
    }
    if (names.isAtEnd(target, 1)) world.appends.set(target, statement);
    if (isPop(names, statement)) {
      store = (site) => markShifted(world, site);
      world.removals.push({ action: actor.action, tables: table });
    }
    writeKey(actor, table, name === undefined ? scope.gated(key) : key, value, store);
    append(world.writes, target, isPop(names, statement) ? new Flow() : given);
    if (statement.targets.length === 1) scope.noteIndexed(target.object);
    if (name === undefined) return;
    world.stores.push({ table, key: name });
    scope.pass({ store: { table, key: name } });
  };
}

function readAssign(scope: Scope, statement: Assign): void {
  const stores = statement.targets.map((_, position) => prepareStore(scope, statement, position));
  const values = readList(scope, statement.values);
  for (let position = stores.length - 1; position >= 0; position--) stores[position](values.at(position));
}

function willClose(scope: Scope, node: SyntaxNode, value: Flow): void {
  triggerEvent(scope.actor(node), "__close", value, [
    value,
    scope.world.solver.joined([scope.world.errors, scope.world.nil]),
  ]);
}

function readLocal(scope: Scope, statement: Local): void {
  const values = readList(scope, statement.values);
  statement.names.forEach((name, position) => {
    const value = statement.values.length === 0 ? undefined : values.at(position);
    const variable = scope.world.names.declared(name);
    scope.declare(variable, value);
    const first = firstValueOf(variable);
    if (first?.kind === "call" || first?.kind === "method") scope.cellOf(variable).tested = verdictOf(scope, first);
    if (statement.attributes[position] === "close" && value !== undefined) willClose(scope, statement, value);
  });
}

/** Reads a condition, goes on where it holds, and gives the state where it does not. */
function branch(scope: Scope, condition: Expression, holds = true): State {
  readExpression(scope, condition);
  const verdict = verdictOf(scope, condition);
  const before = scope.state;
  const [otherwise] = [!holds, holds].map((outcome) => {
    scope.state = before;
    scope.gateOn(verdict, outcome ? TRUTHY : FALSY);
    scope.assume(condition, outcome);
    return scope.state;
  });
  return otherwise;
}

function readIf(scope: Scope, statement: If): void {
  const endings = statement.clauses.map(({ condition, body }) => {
    const otherwise = branch(scope, condition);
    readBlock(scope, body);
    const ending = scope.state;
    scope.state = otherwise;
    return ending;
  });
  if (statement.otherwise !== undefined) readBlock(scope, statement.otherwise);
  scope.state = scope.merge([...endings, scope.state]);
}

function readNumericFor(scope: Scope, statement: NumericFor): void {
  const { world } = scope;
  const first = readExpression(scope, statement.first);
  const limit = readExpression(scope, statement.limit);
  const step = statement.step ? readExpression(scope, statement.step) : world.constant(ranged(INT, 1, 1));
  const counter = world.solver.derived([first, limit, step], () => counterType(first, limit, step));
  scope.loop(statement, () => {
    const ending = scope.state;
    scope.declare(world.names.declared(statement.variable), counter);
    readBlock(scope, statement.body);
    return [ending];
  });
}

function readGenericFor(scope: Scope, statement: GenericFor): void {
  const { world } = scope;
  const { solver } = world;
  const values = readList(scope, statement.values);
  const [iterator, state, start, closing] = [0, 1, 2, 3].map((position) => values.at(position));
  const control = new Flow(true);
  const action = new Action(scope.instance, statement, scope.state.moment);
  const results = invoke(iterator, {
    world,
    args: listPack(solver, [state, control]),
    action,
    how: "direct",
    depth: 0,
  });
  solver.connect(start, control);
  solver.connect(results.at(0), control, PRESENT);
  append(world.loops, statement, [iterator, state, control, closing]);
  append(world.packs, statement, results);
  willClose(scope, statement, closing);
  if (readByKey(scope, statement, results)) return;
  scope.loop(statement, () => {
    const ending = scope.state;
    statement.names.forEach((name, position) => {
      scope.declare(
        world.names.declared(name),
        position === 0 ? solver.filtered(results.at(0), PRESENT) : results.at(position),
      );
    });
    readBlock(scope, statement.body);
    return [ending];
  });
}

function leave(scope: Scope, to?: State[]): void {
  to?.push(scope.state);
  scope.state = { ...scope.state, isDead: true };
}

function readReturn(scope: Scope, values: readonly Expression[]): void {
  const given = readList(scope, values);
  scope.whenReached(() => scope.instance.results.add(given));
  leave(scope, scope.exits);
}

function readCallStatement(scope: Scope, call: Call | MethodCall): void {
  readPack(scope, call);
  if (call.kind !== "call") return;
  if (scope.world.isLibrary(call.callee, "error")) leave(scope);
  else if (call.args.length > 0 && scope.world.isLibrary(call.callee, "assert")) scope.assume(call.args[0], true);
}

function readConditionalLoop(scope: Scope, statement: While | Repeat): void {
  scope.loop(statement, () => {
    if (statement.kind === "repeat") readBlock(scope, statement.body);
    const ending = branch(scope, statement.condition, statement.kind === "while");
    if (statement.kind === "while") readBlock(scope, statement.body);
    return [ending];
  });
}

function readStatement(scope: Scope, statement: Statement): void {
  switch (statement.kind) {
    case "local":
      readLocal(scope, statement);
      break;
    case "localFunction":
      scope.declare(scope.world.names.declared(statement.name), readExpression(scope, statement.value));
      break;
    case "assign":
      readAssign(scope, statement);
      break;
    case "callStatement":
      readCallStatement(scope, statement.call);
      break;
    case "do":
      readBlock(scope, statement.body);
      break;
    case "while":
    case "repeat":
      readConditionalLoop(scope, statement);
      break;
    case "if":
      readIf(scope, statement);
      break;
    case "numericFor":
      readNumericFor(scope, statement);
      break;
    case "genericFor":
      readGenericFor(scope, statement);
      break;
    case "return":
      readReturn(scope, statement.values);
      break;
    case "break":
      leave(scope, scope.breaks.at(-1));
      break;
    case "goto":
      leave(scope);
      break;
    case "label":
      break;
  }
}

function readBlock(scope: Scope, block: Block): void {
  const start = scope.state;
  const { loopDepth } = scope;
  block.statements.forEach((statement, position) => {
    if (statement.kind === "label") {
      scope.atLabel(start);
      scope.loopDepth++;
    }
    noteFirstStores(scope.world, block, position);
    readStatement(scope, statement);
  });
  scope.loopDepth = loopDepth;
}

const READERS: Readers = { expression: readExpression, pack: readPack, block: readBlock };

export function readBody(world: World, instance: Instance): void {
  const scope = new Scope(world, instance, READERS);
  const { node, module, parent } = instance.closure as Closure;
  const environment = parent === undefined ? world.names.chunkEnvironments.get(module) : undefined;
  if (environment !== undefined) scope.declare(environment, world.tableFlow(world.libraryTable("_G")));
  node.params.forEach((name, position) => {
    scope.declare(world.names.declared(name), instance.args.at(position));
  });
  readBlock(scope, node.body);
  if (!scope.state.isDead) readReturn(scope, []);
  instance.exit = scope.merge(scope.exits).moment;
}
