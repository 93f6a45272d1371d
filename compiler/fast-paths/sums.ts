/** Rewrites the arithmetic of one function so that its numbers stay `Split` between operations. */
import * as ts from "../output/build.js";
import { withoutAssertions } from "../output/walk.js";
import { type FloatChain, floatChainAt } from "./float-chains.js";
import type { Linkage } from "./linkage.js";
import { constantOf, guarded, isRepeatable, NIL } from "./operation.js";
import { localsToSplit, type NumberUse, storeAt } from "./split-locals.js";
import {
  type Arithmetic,
  arithmeticOf,
  computed,
  copied,
  joined,
  type NumberOperand,
  ORDERS,
  ordered,
  type Split,
  splitOperand,
  takenApart,
  wholeOperand,
} from "./split-numbers.js";

/** The rewriting of everything else. */
export interface Host {
  readonly linkage: Linkage;
  nameOf(callee: ts.Expression): string;
  node<Kind extends ts.Node>(node: Kind): Kind;
  spare(): ts.Name;
  /** Frees the spares that `write` takes. */
  freeing(write: () => ts.Expression): ts.Expression;
}

function variablesFor(name: string): Split {
  return { tag: ts.name(`${name}$$tag`), number: ts.name(name) };
}

/** What is evaluated first, for its effects, and what then gives the value. */
function stepsOf<Kind extends ts.Node>(node: Kind): [steps: readonly ts.Expression[], last: Kind | ts.Expression] {
  if (node.kind !== "chain" || node.operator !== ",") return [[], node];
  return [node.operands.slice(0, -1), withoutAssertions(node.operands[node.operands.length - 1])];
}

export class Sums {
  private locals: ReadonlySet<string> = new Set();

  constructor(private readonly host: Host) {}

  /** Splits the locals of these statements while `write` rewrites them. */
  within<Result>(statements: readonly ts.Statement[], write: () => Result): Result {
    const outer = this.locals;
    this.locals = localsToSplit(statements, (node) => this.useAt(node));
    const result = write();
    this.locals = outer;
    return result;
  }

  splitOf(node: ts.Node): Split | undefined {
    return node.kind === "name" && this.locals.has(node.name) ? variablesFor(node.name) : undefined;
  }

  /** Undefined where it has nothing to change. */
  changed(node: ts.Node): ts.Node | undefined {
    const { host } = this;
    const split = this.splitOf(node);
    if (split !== undefined) return joined(host.linkage, split);
    if (node.kind === "variables") return this.declaration(node);
    const store = storeAt(node);
    if (store !== undefined && this.locals.has(store.name)) {
      const { tag, number } = variablesFor(store.name);
      return { ...(node as ts.Evaluation), value: ts.assignment(tag, this.into(number, store.value, false)) };
    }
    const chain = this.chainAt(node);
    if (chain !== undefined)
      return this.holding(chain.leaves, (operands) =>
        chain.written(operands, () => host.spare(), host.linkage.use("floatOrNaN")),
      );
    if (!this.takesNumbers(node) || !node.args.some((arg) => this.givesSplit(arg))) return undefined;
    if (!this.arithmeticAt(node)) return this.holding(node.args, (operands) => this.ending(node, operands));
    return host.freeing(() => {
      const result = { tag: host.spare(), number: host.spare() };
      const tag = this.into(result.number, node, true);
      return ts.chain(",", [ts.assignment(result.tag, tag), joined(host.linkage, result)]);
    });
  }

  private chainAt(node: ts.Node): FloatChain | undefined {
    return node.kind === "call" ? floatChainAt(node, this.host.nameOf) : undefined;
  }

  /** An operation that may yield is no plain call, and is left alone: each variable makes a yield slower. */
  private takesNumbers(node: ts.Node): node is ts.Call {
    const name = node.kind === "call" ? this.host.nameOf(node.callee) : "";
    return name === "toFloat" || ORDERS.has(name) || this.arithmeticAt(node) !== undefined;
  }

  private useAt(node: ts.Node): NumberUse | undefined {
    const chain = this.chainAt(node);
    if (chain !== undefined) return { args: chain.leaves, isSum: false };
    const [steps, last] = stepsOf(node);
    const use = steps.length > 0 ? this.useAt(last) : undefined;
    if (use !== undefined) return { ...use, steps };
    if (!this.takesNumbers(node)) return undefined;
    const isStep = constantOf(node.args[1] ?? NIL) === 1;
    return { args: node.args, isSum: !isStep && this.arithmeticAt(node) !== undefined };
  }

  private arithmeticAt(node: ts.Node): Arithmetic | undefined {
    return node.kind === "call" ? arithmeticOf(this.host.nameOf(node.callee), node.args) : undefined;
  }

  private givesSplit(node: ts.Expression): boolean {
    const bare = withoutAssertions(node);
    return (this.splitOf(bare) ?? this.arithmeticAt(stepsOf(bare)[1])) !== undefined;
  }

  private declaration(node: ts.Variables): ts.Variables | undefined {
    if (!node.declarators.some(({ name }) => this.locals.has(name))) return undefined;
    const declarators = node.declarators.flatMap((declarator) => {
      const { name, value } = declarator;
      if (!this.locals.has(name)) return this.host.node(declarator);
      const { tag, number } = variablesFor(name);
      return [
        ts.declarator(name, undefined, ts.literal(Number.NaN)),
        ts.declarator(tag.name, undefined, value && this.into(number, value, true)),
      ];
    });
    return { ...node, keyword: "let", declarators };
  }

  /** A comparison, or a conversion to a float. */
  private ending(call: ts.Call, operands: readonly NumberOperand[]): ts.Expression {
    const slow = { ...call, args: operands.map(({ value }) => value) };
    const order = ORDERS.get(this.host.nameOf(call.callee));
    if (order !== undefined) return ordered(order, operands, slow);
    const [{ number }] = operands;
    return guarded([ts.binary(number, "===", number)], number, ts.binary(slow, "-", ts.literal(0)));
  }

  /** Stores the number of a value, and gives its tag. `isNew` tells that the value cannot read `number`. */
  private into(number: ts.Name, value: ts.Expression, isNew: boolean): ts.Expression {
    const { host } = this;
    const bare = withoutAssertions(value);
    const [steps, last] = stepsOf(bare);
    if (steps.length > 0)
      return ts.chain(",", [...steps.map((step) => host.node(step)), this.into(number, last, isNew)]);
    const arithmetic = this.arithmeticAt(bare);
    const call = arithmetic && (bare as ts.Call);
    return this.holding(call?.args ?? [bare], (operands) => {
      const [spare, args] = [host.spare(), operands.map((operand) => operand.value)];
      const slow = takenApart(host.linkage, number, call ? { ...call, args } : args[0], spare);
      if (arithmetic === undefined) return copied(number, operands[0], slow);
      return computed(arithmetic, operands, [number, isNew ? number : spare], slow);
    });
  }

  /** Evaluates the operands in order, and then what `use` makes of them. */
  private holding(args: readonly ts.Expression[], use: (operands: NumberOperand[]) => ts.Expression): ts.Expression {
    const { host } = this;
    const bare = args.map(withoutAssertions);
    const boxes = bare.map((arg) => (arg.kind === "call" && host.nameOf(arg.callee) === "box" ? arg : undefined));
    const values = bare.map((arg, position) => withoutAssertions(boxes[position]?.args[0] ?? arg));
    const lastLoud = values.findLastIndex((value) => !isRepeatable(value));
    const steps: ts.Expression[] = [];
    const evaluated = (value: ts.Expression, position: number): NumberOperand => {
      const [box, local] = [boxes[position], this.splitOf(value)];
      if (box === undefined && this.givesSplit(value)) {
        const split = local ?? { tag: host.spare(), number: host.spare() };
        if (local === undefined) steps.push(ts.assignment(split.tag, this.into(split.number, value, true)));
        return splitOperand(host.linkage, split);
      }
      if (value.kind === "literal" || (position > lastLoud && !local)) return wholeOperand(host.linkage, value, box);
      const expanded = host.node(value);
      const variable = host.spare();
      steps.push(ts.assignment(variable, expanded));
      return wholeOperand(host.linkage, variable, box);
    };
    return host.freeing(() => {
      const result = use(values.map(evaluated));
      return ts.chain(",", [...steps, result]);
    });
  }
}
