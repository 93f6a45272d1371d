/** Turns an expression into a function that works it out, with the runtime's own operations. */
import { negate } from "../../../runtime/lua/arithmetic.js";
import { bnot } from "../../../runtime/lua/bitwise.js";
import { callable, isPending } from "../../../runtime/lua/calls.js";
import { equals } from "../../../runtime/lua/compare.js";
import { beyond, fields, index, length } from "../../../runtime/lua/indexing.js";
import { propertyOf } from "../../../runtime/lua/keys.js";
import { fromBigInt } from "../../../runtime/lua/long.js";
import { all, first, type Results, results } from "../../../runtime/lua/results.js";
import { rawSet, withItems } from "../../../runtime/lua/table.js";
import { concat } from "../../../runtime/lua/text.js";
import { box, type Table, truthy, type Value } from "../../../runtime/lua/value.js";
import { NATIVE_OPERATORS } from "../../analysis/setup/native-operators.js";
import {
  type Binary,
  type Call,
  type Expression,
  type Index,
  isCall,
  isMultiValued,
  type MethodCall,
  type Name,
  type TableConstructor,
  type Unary,
} from "../../syntax/tree.js";
import { abandon } from "./monitor.js";
import type { Activation, Evaluate, Scope } from "./scope.js";

export const LONGEST_TEXT = 1 << 16;
/** A chain of operators may be longer than the stack is deep. */
const DEEPEST_NESTING = 200;

function joined({ stage: { monitor } }: Scope): (a: Value, b: Value) => Value {
  return (a, b) => {
    const text = concat(a, b);
    if (typeof text === "string") monitor.spend(text.length > LONGEST_TEXT ? abandon() : text.length >> 7);
    return text;
  };
}

const BINARY: Readonly<Record<Exclude<Binary["operator"], "and" | "or" | "..">, (a: Value, b: Value) => Value>> = {
  ...NATIVE_OPERATORS,
  "==": equals,
  "~=": (a, b) => !equals(a, b),
};

const UNARY: Readonly<Record<Unary["operator"], (value: Value) => Value>> = {
  "-": negate,
  not: (value) => !truthy(value),
  "#": length,
  "~": bnot,
};

/** The table that a free name is a field of. */
export function environmentOf(node: Name, scope: Scope): Evaluate {
  const { module, stage } = scope;
  const variable = module.scopes.environments.get(node);
  return variable ? scope.reader(variable) : () => stage.globals;
}

function field(node: Expression, object: Evaluate, key: string, { stage: { monitor } }: Scope): Evaluate {
  const property = propertyOf(key);
  return (call) => {
    const holder = object(call);
    const value = fields(holder)[property];
    if (value !== undefined) return value;
    monitor.at = node;
    return beyond(holder, key);
  };
}

function applied(node: Binary | Index, scope: Scope, apply: (a: Value, b: Value) => Value): Evaluate {
  const { monitor } = scope.stage;
  const sides = node.kind === "index" ? [node.object, node.key] : [node.left, node.right];
  const [left, right] = sides.map((side) => expression(side, scope));
  const isLate =
    node.kind === "index" ? !!scope.variableOf(node.object) : node.operator !== ".." && scope.isOwn(node.left);
  return (call) => {
    const a = isLate ? undefined : left(call);
    const b = right(call);
    monitor.at = node;
    return apply(isLate ? left(call) : a, b);
  };
}

function binary(node: Binary, scope: Scope): Evaluate {
  if (node.operator === "..") return applied(node, scope, joined(scope));
  if (node.operator !== "and" && node.operator !== "or") return applied(node, scope, BINARY[node.operator]);
  const [left, right, isOr] = [expression(node.left, scope), expression(node.right, scope), node.operator === "or"];
  return (call) => {
    const value = left(call);
    return truthy(value) === isOr ? value : right(call);
  };
}

function constructed(node: TableConstructor, scope: Scope): Evaluate {
  const { monitor } = scope.stage;
  const parts = node.fields.map(({ key, value }, position) => {
    const isOpen = key === undefined && position === node.fields.length - 1 && isMultiValued(value);
    return {
      key: key && expression(key, scope),
      value: (isOpen ? allOf : expression)(value, scope),
      isOpen,
      isLate: !!key && scope.isOwn(key),
    };
  });
  return (call) => {
    const table: Table = {};
    const items: Value[] = [];
    for (const { key, value, isOpen, isLate } of parts) {
      if (isOpen) for (const item of all(value(call))) items.push(item);
      else if (key === undefined) items.push(value(call));
      else {
        const name = isLate ? undefined : key(call);
        const held = value(call);
        monitor.at = node;
        rawSet(table, isLate ? key(call) : name, held);
      }
    }
    return items.length === 0 ? table : withItems(table, items);
  };
}

/** Adds the values of the expressions to an array. */
export function list(nodes: readonly Expression[], scope: Scope): (call: Activation, values: Value[]) => Value[] {
  const last = nodes.at(-1);
  const open = last && isMultiValued(last) ? allOf(last, scope) : undefined;
  const fixed = (open ? nodes.slice(0, -1) : nodes).map((node) => expression(node, scope));
  return (call, values) => {
    for (let position = 0; position < fixed.length; position++) values.push(fixed[position](call));
    if (open) values.push(...all(open(call)));
    return values;
  };
}

function invocation(node: Call | MethodCall, scope: Scope): Evaluate {
  const { monitor } = scope.stage;
  const head = expression(node.kind === "call" ? node.callee : node.object, scope);
  const last = node.args.at(-1);
  if (node.kind === "call" && node.args.length <= 3 && !(last && isMultiValued(last))) {
    const [a, b, c] = node.args.map((arg): Evaluate | undefined => expression(arg, scope));
    // The commonest calls need no array.
    return (call) => {
      const callee = callable(head(call));
      const first = a?.(call);
      const second = b?.(call);
      const third = c?.(call);
      monitor.at = node;
      return c ? callee(first, second, third) : b ? callee(first, second) : a ? callee(first) : callee();
    };
  }
  const args = list(node.args, scope);
  return (call) => {
    let callee = head(call);
    const values: Value[] = [];
    if (node.kind === "method") {
      values.push(callee);
      monitor.at = node;
      callee = index(callee, node.method.value);
    }
    args(call, values);
    monitor.at = node;
    return callable(callee)(...values);
  };
}

function observed(node: Expression, evaluate: Evaluate, { stage }: Scope): Evaluate {
  const { observer } = stage.monitor;
  if (observer === undefined) return evaluate;
  return (call) => {
    const outcome = evaluate(call);
    observer.evaluated(node, first(outcome));
    return outcome;
  };
}

/** The outcome of a call, which is pending if it has yielded. */
export function outcomeOf(node: Call | MethodCall, scope: Scope): Evaluate {
  return observed(node, invocation(node, scope), scope);
}

/** All its values. Only a statement can wait for a call that yields. */
function allOf(node: Expression, scope: Scope): (call: Activation) => Results {
  if (node.kind !== "call" && node.kind !== "method") return observed(node, ({ rest }) => results(rest), scope);
  const outcome = outcomeOf(node, scope);
  return (call) => {
    const given = outcome(call);
    return typeof given === "object" && isPending(given) ? abandon() : given;
  };
}

function single(node: Exclude<Expression, Call | MethodCall>, scope: Scope): Evaluate {
  const { stage, module } = scope;
  switch (node.kind) {
    case "nil":
      return () => undefined;
    case "boolean":
    case "string":
    case "integer":
    case "float": {
      const value = node.kind === "integer" ? fromBigInt(node.value) : box(node.value);
      return () => value;
    }
    case "vararg":
      return ({ rest }) => rest[0];
    case "name": {
      const variable = module.scopes.variables.get(node);
      if (variable !== undefined) return scope.reader(variable);
      const environment = environmentOf(node, scope);
      return node.name === "_ENV" ? environment : field(node, environment, node.name, scope);
    }
    case "index":
      if (node.key.kind !== "string") return applied(node, scope, index);
      return field(node, expression(node.object, scope), node.key.value, scope);
    case "paren":
      return expression(node.inner, scope);
    case "function":
      return stage.closure(node, scope);
    case "table":
      return constructed(node, scope);
    case "binary":
      return binary(node, scope);
    case "unary": {
      const [operand, apply] = [expression(node.operand, scope), UNARY[node.operator]];
      return (call) => {
        const value = operand(call);
        stage.monitor.at = node;
        return apply(value);
      };
    }
  }
}

function firstOf(outcome: Evaluate): Evaluate {
  return (call) => {
    const given = outcome(call);
    return typeof given !== "object" ? given : isPending(given) ? abandon() : first(given);
  };
}

/** Its first value. */
export function expression(node: Expression, scope: Scope): Evaluate {
  if (scope.nesting >= DEEPEST_NESTING) return abandon;
  scope.nesting++;
  const evaluate = isCall(node) ? firstOf(outcomeOf(node, scope)) : observed(node, single(node, scope), scope);
  scope.nesting--;
  return evaluate;
}
