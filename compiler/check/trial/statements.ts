/** Turns statements and functions into functions that run them. */
import { machine } from "../../../runtime/console/machine.js";
import { callable, isPending, type Steps } from "../../../runtime/lua/calls.js";
import { setIndex } from "../../../runtime/lua/indexing.js";
import { countedItems } from "../../../runtime/lua/lib/base.js";
import { Range } from "../../../runtime/lua/range.js";
import { all, first, NONE, nth, type Results, results } from "../../../runtime/lua/results.js";
import { truthy, type Value } from "../../../runtime/lua/value.js";
import {
  type Assign,
  type Block,
  type Expression,
  type FunctionExpression,
  type GenericFor,
  type If,
  isCall,
  type NumericFor,
  type Statement,
  type SyntaxNode,
} from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import { environmentOf, expression, list, outcomeOf } from "./expressions.js";
import { abandon } from "./monitor.js";
import { type Activation, after, type Evaluate, type Execute, type Exit, Paused, type Put, Scope } from "./scope.js";

/** Well within the engine's stack. */
const DEEPEST_CALL = 400;
const CALL_COST = 4;
const DRAWING_PER_FRAME = 200;
const LONGEST_GAP = 48;
const NO_VALUES: readonly Value[] = [];

/** Works the values out, and waits for them if they are those of one call. */
function withResults(
  nodes: readonly Expression[],
  scope: Scope,
  use: (call: Activation, given: Results) => Exit,
): Execute {
  const [node] = nodes;
  if (nodes.length === 1 && isCall(node)) {
    const outcome = outcomeOf(node, scope);
    return (call) => {
      const given = outcome(call);
      return typeof given === "object" && isPending(given)
        ? new Paused(given as Steps, (later) => use(call, later))
        : use(call, given);
    };
  }
  if (nodes.length === 1 && node.kind !== "vararg") {
    const value = expression(node, scope);
    return (call) => use(call, value(call));
  }
  const values = list(nodes, scope);
  return (call) => use(call, results(values(call, [])));
}

function putAll(puts: readonly Put[], call: Activation, given: Results): undefined {
  for (let position = puts.length - 1; position >= 0; position--) puts[position](call, nth(given, position));
}

function storing(puts: readonly Put[], values: readonly Expression[], scope: Scope): Execute {
  if (puts.length !== 1 || values.length !== 1 || isCall(values[0]))
    return withResults(values, scope, (call, given) => putAll(puts, call, given));
  const [[put], value] = [puts, expression(values[0], scope)];
  return (call) => void put(call, value(call));
}

/** The tables and keys of the targets are worked out before the values, unless Lua reads them as it stores. */
function assignment({ targets, values }: Assign, scope: Scope): Execute {
  const { monitor } = scope.stage;
  const preparations: ((call: Activation) => void)[] = [];
  const prepared = (node: Expression): Evaluate => {
    const [evaluate, slot] = [expression(node, scope), scope.spareSlot()];
    preparations.push((call) => {
      call.slots[slot] = evaluate(call);
    });
    return ({ slots }) => slots[slot];
  };
  const puts = targets.map((target, position): Put => {
    const variable = scope.variableOf(target);
    if (variable !== undefined) return scope.writer(variable);
    if (target.kind === "name" && target.name === "_ENV") return abandon;
    const operand = (node: Expression, isLate: boolean): Evaluate => {
      const isReplaced = targets.some(
        (other, at) => at > position && scope.variableOf(other) === scope.variableOf(node),
      );
      return node.kind === "string" || (isLate && !isReplaced) ? expression(node, scope) : prepared(node);
    };
    let [object, key]: Evaluate[] = [];
    if (target.kind === "name") [object, key] = [environmentOf(target, scope), () => target.name];
    else if (scope.variableOf(target.object) === undefined)
      [object, key] = [prepared(target.object), operand(target.key, scope.isOwn(target.key))];
    else
      [key, object] = [
        operand(target.key, scope.isOwn(target.key)),
        operand(target.object, scope.isOwn(target.object) || target.key.kind === "string"),
      ];
    return (call, value) => {
      monitor.at = target;
      setIndex(object(call), key(call), value);
    };
  });
  const store = storing(puts, values, scope);
  if (preparations.length === 0) return store;
  return (call) => {
    for (const prepare of preparations) prepare(call);
    return store(call);
  };
}

function choice({ clauses, otherwise }: If, scope: Scope): Execute {
  const tests = clauses.map(({ condition }) => expression(condition, scope));
  const bodies = clauses.map(({ body }) => block(body, scope));
  const last = otherwise && block(otherwise, scope);
  return (call) => {
    for (let position = 0; position < tests.length; position++)
      if (truthy(tests[position](call))) return bodies[position](call);
    return last?.(call);
  };
}

function rounds(call: Activation, advance: (call: Activation) => boolean, body: Execute): Exit {
  while (advance(call)) {
    const exit = body(call);
    if (exit !== undefined)
      return after(exit, (end) =>
        end === undefined ? rounds(call, advance, body) : end === "break" ? undefined : end,
      );
  }
  return undefined;
}

function counting(node: NumericFor, scope: Scope): Execute {
  const [start, limit, step] = [node.first, node.limit, node.step].map((part) => part && expression(part, scope));
  const [declare, body] = [scope.declarer(node.variable), block(node.body, scope)];
  return (call) => {
    const bounds = [start?.(call), limit?.(call), step ? step(call) : 1] as const;
    scope.stage.monitor.at = node;
    const range = new Range(...bounds);
    const advance = (): boolean => {
      if (!range.step()) return false;
      declare(call, range.value);
      return true;
    };
    return rounds(call, advance, body);
  };
}

function iteration(node: GenericFor, scope: Scope): Execute {
  const { monitor } = scope.stage;
  const [puts, body] = [node.names.map((name) => scope.declarer(name)), block(node.body, scope)];
  return withResults(node.values, scope, (call, given) => {
    const [iterator, state, start, closing] = all(given);
    const items = countedItems(iterator, state, start);
    let control = start;
    const advance = (): boolean => {
      const item = items?.[control as number];
      if (item !== undefined) {
        control = (control as number) + 1;
        for (let position = 0; position < puts.length; position++)
          puts[position](call, position === 0 ? control : position === 1 ? item : undefined);
        return true;
      }
      monitor.at = node;
      const found = callable(iterator)(state, control);
      control = isPending(found) ? abandon() : first(found);
      putAll(puts, call, found);
      return control !== undefined;
    };
    // A file from `io.lines` is one, and needs no closing.
    return typeof closing === "object" && !("$type" in closing) ? abandon() : rounds(call, advance, body);
  });
}

function statement(node: Statement, scope: Scope): Execute {
  switch (node.kind) {
    case "local": {
      const puts = node.names.map((name) => scope.declarer(name));
      if (node.attributes.includes("close")) return abandon;
      return storing(puts, node.values, scope);
    }
    case "localFunction": {
      const declare = scope.declarer(node.name);
      const define = assignment({ ...node, kind: "assign", targets: [node.name], values: [node.value] }, scope);
      return (call) => {
        declare(call, undefined);
        return define(call);
      };
    }
    case "assign":
      return assignment(node, scope);
    case "callStatement":
      scope.stage.monitor.dropped.add(node.call);
      return withResults([node.call], scope, () => undefined);
    case "do":
      return block(node.body, scope);
    case "if":
      return choice(node, scope);
    case "while": {
      const [test, body] = [expression(node.condition, scope), block(node.body, scope)];
      return (call) => rounds(call, () => truthy(test(call)), body);
    }
    case "repeat": {
      const [body, test] = [block(node.body, scope), expression(node.condition, scope)];
      const round: Execute = (call) => after(body(call), (exit) => exit ?? (truthy(test(call)) ? "break" : undefined));
      return (call) => rounds(call, () => true, round);
    }
    case "numericFor":
      return counting(node, scope);
    case "genericFor":
      return iteration(node, scope);
    case "return":
      return withResults(node.values, scope, (call, given) => {
        call.results = given;
        return "return";
      });
    case "break":
      return () => "break";
    case "goto": {
      const label = scope.module.scopes.labels.get(node);
      return () => label;
    }
    case "label":
      return () => undefined;
  }
}

/** The dearer a drawing, the more frames it is left out of. */
function seldom(draw: Execute, { stage: { monitor } }: Scope): Execute {
  let [play, drawn, cost] = [0, 0, 0];
  return (call) => {
    const { frame } = machine;
    if (
      monitor.maySkim &&
      play === monitor.plays &&
      frame !== drawn &&
      frame < drawn + Math.min(cost / DRAWING_PER_FRAME, LONGEST_GAP)
    ) {
      monitor.hasSkimmed = true;
      return undefined;
    }
    if (play !== monitor.plays || frame !== drawn) [play, drawn, cost] = [monitor.plays, frame, 0];
    const { fuel } = monitor;
    const exit = draw(call);
    cost += fuel - monitor.fuel;
    return exit;
  };
}

function observed(node: Statement, scope: Scope): Execute {
  const { observer } = scope.stage.monitor;
  const isDrawing = !scope.isDrawing && scope.stage.drawing.isOnlyFor(node);
  scope.isDrawing ||= isDrawing;
  const execute = isDrawing ? seldom(statement(node, scope), scope) : statement(node, scope);
  if (isDrawing) scope.isDrawing = false;
  if (observer === undefined) return execute;
  return (call) =>
    after(execute(call), (exit) => {
      observer.ran(node);
      return exit;
    });
}

/** What is worked out each time that a statement is come to. */
function headsOf(node: Statement): readonly SyntaxNode[] {
  if (node.kind === "if") return node.clauses.map(({ condition }) => condition);
  if (node.kind === "genericFor") return node.values;
  return "condition" in node ? [node.condition] : "body" in node ? [] : [node];
}

/** The nodes that one run of a block goes through at most, without those of the blocks in it. */
function weightOf({ statements }: Block): number {
  let weight = 2 + statements.length;
  for (const head of statements.flatMap(headsOf))
    walk(head, ({ kind }) => {
      weight += kind === "string" || kind === "integer" ? 0 : 1;
      return kind !== "function";
    });
  return weight;
}

function block(node: Block, scope: Scope): Execute {
  const { monitor } = scope.stage;
  const [parts, weight] = [node.statements.map((part) => observed(part, scope)), weightOf(node)];
  const from = (call: Activation, start: number): Exit => {
    for (let position = start; position < parts.length; position++) {
      const exit = parts[position](call);
      if (exit === undefined) continue;
      if (typeof exit === "string") return exit;
      if (exit instanceof Paused) return after(exit, (end) => onward(call, position, end));
      position = node.statements.indexOf(exit);
      if (position < 0) return exit;
      monitor.spend(weight);
    }
    return undefined;
  };
  const onward = (call: Activation, position: number, exit: Exit): Exit => {
    const next = exit === undefined ? position : node.statements.indexOf(exit as Statement);
    monitor.spend(weight);
    return next < 0 ? exit : from(call, next + 1);
  };
  return (call) => {
    monitor.spend(weight);
    return from(call, 0);
  };
}

export function closure(node: FunctionExpression, outer: Scope): Evaluate {
  const { monitor } = outer.stage;
  const scope = new Scope(outer.stage, outer.module, node);
  const [params, body] = [node.params.map((name) => scope.declarer(name)), block(node.body, scope)];
  const cells = scope.captures.map((variable) => outer.cellOf(variable));

  function* finish(call: Activation, paused: Paused): Steps {
    try {
      for (let exit: Exit = paused; exit instanceof Paused; ) exit = exit.resume(yield* exit.steps);
    } catch (thrown) {
      monitor.note(thrown);
      throw thrown;
    }
    return call.results;
  }

  return (maker) => {
    const captured = cells.map((cell) => cell(maker));
    return (...args: Value[]): Results => {
      const { at, depth, observer } = monitor;
      const rest = node.isVararg ? args.slice(params.length) : NO_VALUES;
      const call: Activation = { slots: new Array(scope.size), captured, rest, results: NONE };
      if (depth > DEEPEST_CALL) abandon();
      monitor.spend(CALL_COST + args.length);
      for (let position = 0; position < params.length; position++) params[position](call, args[position]);
      observer?.entered(node, args, at);
      monitor.depth++;
      try {
        const exit = body(call);
        observer?.left(node);
        monitor.at = at;
        return exit instanceof Paused ? finish(call, exit) : call.results;
      } catch (thrown) {
        monitor.note(thrown);
        throw thrown;
      } finally {
        monitor.depth = depth;
      }
    };
  };
}
