/**
 * Writes the common case of each dynamic operation out where it stands, in the code that is to be run. An engine learns
 * types for each place in the code, and inlines only a few calls into a function, so a shared helper is always slow. The
 * TypeScript that people read keeps the plain calls.
 */

import type { Site } from "../../runtime/lua/sites.js";
import * as ts from "../output/build.js";
import { canBeArrow } from "../output/precedence.js";
import { contains, forEachPart, withoutAssertions, withParts } from "../output/walk.js";
import { BIT_PATHS, MaskedChain } from "./bits.js";
import { indexable, positionAt, protectedBy, withReadyErrors } from "./failures.js";
import { withSumsPutOff } from "./float-chains.js";
import { withKeyRemembered } from "./joined-keys.js";
import { libraryCallAt } from "./library.js";
import { Linkage } from "./linkage.js";
import { withLiteralRead } from "./literals.js";
import { FLOAT_PATHS, NUMBER_PATHS } from "./numbers.js";
import { type FastPath, hasType, isRepeatable, NIL } from "./operation.js";
import { type Host, Sums } from "./sums.js";
import { isOnlyInTables, itemOr, propertyOfAny, TABLE_PATHS } from "./tables.js";
import { withOwnWalk } from "./walks.js";

const PATHS: ReadonlyMap<string, FastPath> = new Map(Object.entries({ ...NUMBER_PATHS, ...BIT_PATHS, ...TABLE_PATHS }));

/** An engine does not optimise a very long function, so one with more operations than this has them only in loops. */
const MOST_OPERATIONS = 400;

/** The owner of the sites in a chunk, which runs once. */
const CHUNK = "main chunk";

/** Writing their position out spares these a stack trace. */
const TAKE_POSITION: readonly (string | undefined)[] = ["raise", "assertAt"];

/** An operation as it was lowered. In a generator it is made through `yieldable`, and its outcome is looked at. */
interface Found {
  readonly name: string;
  readonly args: readonly ts.Expression[];
  readonly site: Site | undefined;
  rebuild(callee: ts.Expression | undefined, args: readonly ts.Expression[]): ts.Expression;
}

/** V8 parses an arrow function in full with each function around it, but skips any other until it is called. */
function skippable(node: ts.FunctionExpression): ts.FunctionExpression {
  const isBound = (part: ts.Node): boolean => part.kind === "name" && (part.name === "this" || part.name === "super");
  if (!canBeArrow(node) || contains(node, isBound)) return node;
  return { ...node, params: [{ name: "this", type: [] }, ...node.params] };
}

/** Rewrites the statements of one function, or of a module's top level. */
class Expansion implements Host {
  private readonly sums = new Sums(this);
  private spares = 0;
  /** How many of them hold the operands of operations around this one. */
  private held = 0;
  /** The counters of the numeric loops that are open, by the names of their ranges. */
  private readonly counters = new Map<string, ts.Name>();
  /** The function that is about to be met as the argument of `pcall`. */
  private underPcall: ts.Expression | undefined;

  constructor(
    readonly linkage: Linkage,
    private isWanted: boolean,
    private readonly expectsErrors = false,
  ) {}

  readonly nameOf = (callee: ts.Expression): string => this.linkage.exportOf(callee) ?? "";

  body(statements: readonly ts.Statement[]): ts.Statement[] {
    const given = this.isWanted ? withSumsPutOff(statements, this.nameOf) : statements;
    const body = this.sums.within(this.isWanted ? given : [], () => given.map((statement) => this.node(statement)));
    const spares = Array.from({ length: this.spares }, (_, number) => ts.declarator(`$$${number}`));
    return spares.length === 0 ? body : [ts.variables("let", ...spares), ...body];
  }

  private callOf(name: string, node: ts.Expression | undefined): ts.Call | undefined {
    const bare = node && withoutAssertions(node);
    return bare !== undefined && "callee" in bare && this.linkage.exportOf(bare.callee) === name ? bare : undefined;
  }

  private operationAt(node: ts.Node): Found | undefined {
    if (node.kind === "call") {
      const name = this.linkage.exportOf(node.callee);
      const rebuild: Found["rebuild"] = (callee = node.callee, args) => ({ ...node, callee, args });
      return name === undefined ? undefined : { name, args: node.args, site: node.site, rebuild };
    }
    if (node.kind !== "conditional") return undefined;
    const test = this.callOf("isPending", node.test);
    const saving = test?.args[0];
    if (test === undefined || saving?.kind !== "assignment") return undefined;
    const call = this.callOf("yieldable", saving.value);
    if (call === undefined) return undefined;
    const [operator, ...args] = call.args;
    const rebuild: Found["rebuild"] = (callee = operator, given) => ({
      ...node,
      test: { ...test, args: [{ ...saving, value: { ...call, args: [callee, ...given] } }] },
    });
    return { name: this.linkage.exportOf(operator) as string, args, site: call.site, rebuild };
  }

  spare(): ts.Name {
    this.spares = Math.max(this.spares, ++this.held);
    return ts.name(`$$${this.held - 1}`);
  }

  freeing(write: () => ts.Expression): ts.Expression {
    const { held } = this;
    const result = write();
    this.held = held;
    return result;
  }

  /** Evaluates the values in order, and then what `use` makes of names and literals that stand for them. */
  private holding(values: readonly ts.Expression[], use: (operands: ts.Expression[]) => ts.Expression): ts.Expression {
    const lastLoud = values.findLastIndex((value) => !isRepeatable(value) || this.sums.splitOf(value));
    const steps: ts.Expression[] = [];
    const evaluated = (value: ts.Expression, position: number): ts.Expression => {
      if (value.kind === "literal" || position > lastLoud) return value;
      const expanded = this.node(value);
      const variable = this.spare();
      steps.push(ts.assignment(variable, expanded));
      return variable;
    };
    return this.freeing(() => {
      const result = use(values.map(evaluated));
      return ts.chain(",", [...steps, result]);
    });
  }

  private operation({ name, args, site, rebuild }: Found, path: FastPath): ts.Expression {
    const boxes = args.map((arg) => (Object.hasOwn(FLOAT_PATHS, name) ? this.callOf("box", arg) : undefined));
    const values = args.map((arg, position) => withoutAssertions(boxes[position]?.args[0] ?? arg));
    return this.holding(values, (operands) => {
      const boxed = operands.map((operand, position) => {
        const box = boxes[position];
        return box === undefined ? operand : { ...box, args: [operand] };
      });
      return path({
        operands,
        indexed: this.expectsErrors && site ? indexable(this.linkage, operands[0], site) : operands[0],
        areFloats: boxes.map((box) => box !== undefined),
        slow: (callee, given = boxed) => rebuild(callee, given),
        spare: () => this.spare(),
        module: this.linkage,
      });
    });
  }

  /** A numeric `for` counts in a variable, and makes a range only for floats and large integers. */
  private countingLoop(node: ts.For, name: string, made: ts.Call): ts.For {
    const [range, counter, last, step] = ["", "$counter", "$last", "$step"].map((suffix) => ts.name(name + suffix));
    const bounds = [counter, last, step];
    const starts = bounds.map((bound, position) =>
      ts.declarator(bound.name, undefined, this.node(made.args[position])),
    );
    const rare = ts.declarator(name, undefined, ts.call(this.linkage.use("rareRange"), bounds, made.site));
    const given = withoutAssertions(made.args[2]);
    const known = given.kind === "literal" && typeof given.value === "number" ? given : undefined;
    const [up, down] = [ts.binary(counter, "<=", last), ts.binary(counter, ">=", last)];
    const either = ts.conditional(ts.binary(step, ">", ts.literal(0)), up, down);
    const goesOn = known === undefined ? either : (known.value as number) > 0 ? up : down;
    const isCounted = ts.binary(range, "===", NIL);
    this.counters.set(name, counter);
    const body = node.body.map((statement) => this.node(statement));
    this.counters.delete(name);
    return {
      ...node,
      start: ts.variables("let", ...starts, rare),
      test: ts.conditional(isCounted, goesOn, node.test as ts.Expression),
      advance: ts.chain("&&", [isCounted, { ...ts.assignment(counter, known ?? step), operator: "+" }]),
      body,
    };
  }

  private loop(node: ts.Loop): ts.Node {
    if (!this.isWanted) {
      this.isWanted = true;
      const result = this.sums.within([node], () => this.loop(node));
      this.isWanted = false;
      return result;
    }
    const start = node.kind === "for" ? node.start?.declarators[0] : undefined;
    const range = this.callOf("Range", start?.value);
    return start && range ? this.countingLoop(node as ts.For, start.name, range) : this.parts(node);
  }

  private member(node: ts.Member): ts.Node {
    const counter = node.object.kind === "name" ? this.counters.get(node.object.name) : undefined;
    if (counter !== undefined) return ts.conditional(ts.binary(node.object, "===", NIL), counter, node);
    const value = isOnlyInTables(node.property) ? this.callOf("fields", node.object)?.args[0] : undefined;
    return value === undefined ? this.parts(node) : propertyOfAny(this.node(value), node.property);
  }

  /** `type(value) == "name"`. */
  private typeTest(node: ts.Binary): ts.Node {
    const value = this.callOf("typeOf", node.left)?.args[0];
    const right = withoutAssertions(node.right);
    const type = right.kind === "literal" ? right.value : undefined;
    const isNative = type === "string" || type === "function" || type === "boolean";
    const helper = type === "table" ? "isTable" : type === "number" ? "isNumber" : undefined;
    if (value === undefined || !(isNative || helper) || !node.operator.endsWith("==")) return this.parts(node);
    const operand = this.node(value);
    const test = helper ? ts.call(this.linkage.use(helper), [operand]) : hasType(operand, type as string);
    return node.operator === "===" ? test : ts.unary("!", test);
  }

  /** Lowering reads a key of a known type in place, and calls `index` only if that finds nothing. */
  private chain(node: ts.Chain): ts.Node {
    const [own, rest, more] = node.operands;
    if (node.operator !== "??" || own.kind !== "element" || more || this.callOf("index", rest) !== rest)
      return this.parts(node);
    const written = (): [ts.Element, ts.Expression] => [this.parts(own) as ts.Element, this.parts(rest) as ts.Call];
    if (!own.isOptional || !this.isWanted) return ts.chain("??", written());
    return this.freeing(() => {
      const spare = this.spare();
      return itemOr([], ...written(), spare);
    });
  }

  private operationsIn(node: ts.Node, operations: Found[] = []): Found[] {
    const found = this.operationAt(node);
    if (found !== undefined && PATHS.has(found.name)) operations.push(found);
    forEachPart(node, (part) => part.kind !== "function" && this.operationsIn(part, operations));
    return operations;
  }

  private function(node: ts.FunctionExpression): ts.FunctionExpression {
    // In a script, each cart is a function that names the exports it needs.
    if (this.linkage.exports.size === 0) return { ...node, body: withFastPaths(node.body) };
    const operations = this.operationsIn(node);
    const isWanted = operations.length <= MOST_OPERATIONS && operations[0]?.site?.owner !== CHUNK;
    return { ...node, body: new Expansion(this.linkage, isWanted, node === this.underPcall).body(node.body) };
  }

  private parts(node: ts.Node): ts.Node {
    const hasBlock = this.isWanted && (node.kind === "for" || node.kind === "forOf" || node.kind === "clause");
    const whole = hasBlock ? { ...node, body: withSumsPutOff(node.body, this.nameOf) } : node;
    return withParts(whole, (part) => this.node(part));
  }

  node<Kind extends ts.Node>(node: Kind): Kind {
    if (node.kind === "call") this.underPcall = protectedBy(node) ?? this.underPcall;
    const read = node.kind === "call" ? withLiteralRead(this.linkage, node) : node;
    const keyed = read.kind === "call" && this.isWanted ? withKeyRemembered(this.linkage, read) : read;
    return this.changed(withReadyErrors(this.linkage, keyed, this.expectsErrors)) as Kind;
  }

  private changed(node: ts.Node): ts.Node {
    if (node.kind === "function") return skippable(this.function(node));
    if (node.kind === "declaration" || node.kind === "method") return { ...node, value: this.function(node.value) };
    // It runs for each new instance, so it cannot share this function's variables.
    if (node.kind === "field") return new Expansion(this.linkage, false).parts(node);
    if (node.kind === "for") return this.loop(node);
    if (node.kind === "forOf") return withOwnWalk(this.linkage, this.loop(node) as ts.ForOf);
    if (node.kind === "member") return this.member(node);
    if (node.kind === "binary") return this.typeTest(node);
    if (node.kind === "chain") return this.chain(node);
    if (node.kind === "call" && node.site && TAKE_POSITION.includes(this.linkage.exportOf(node.callee)))
      return this.parts({ ...node, args: [...node.args, positionAt(node.site)] });
    if (!this.isWanted) return this.parts(node);
    const chain = node.kind === "call" ? MaskedChain.at(node, (callee) => this.linkage.exportOf(callee)) : undefined;
    if (chain) return this.holding(chain.leaves, (operands) => chain.written(operands, this.linkage.use("isInt")));
    const sum = this.sums.changed(node);
    if (sum) return sum;
    const call = node.kind === "call" ? libraryCallAt(this.linkage, node) : undefined;
    if (call)
      return this.holding(call.values.map(withoutAssertions), (operands) => call.written(operands, () => this.spare()));
    const found = this.operationAt(node);
    const path = found && !(node.kind === "call" && node.missesItems) && PATHS.get(found.name);
    return found && path ? this.operation(found, path) : this.parts(node);
  }
}

/** A chunk runs once, so it has fast paths only in its loops. */
export function withFastPaths(module: readonly ts.Statement[]): readonly ts.Statement[] {
  const linkage = new Linkage(module);
  const body = new Expansion(linkage, false).body(module);
  return [...linkage.header(), ...body];
}
