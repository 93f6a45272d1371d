/**
 * Functions that may yield. The value is a plain function, which hands the call over to a generator where a yield is
 * possible. Elsewhere it runs a plain twin of the body, so that code outside coroutines never meets a generator.
 */
import { TAIL_CALL } from "../../runtime/lua/sites.js";
import type { Variable } from "../analysis/source/program.js";
import { tailCallsOf } from "../analysis/source/tail-positions.js";
import * as ts from "../output/build.js";
import type { Block, FunctionExpression, Statement } from "../syntax/tree.js";
import { walk } from "../syntax/walk.js";
import { type Argument, accessorsOf, throughAccessors } from "./accessors.js";
import { type Binding, Context } from "./core/context.js";
import { stepsOf, T } from "./core/unions.js";
import { lowerBody, lowerWhole } from "./functions.js";
import { CALLER } from "./statements/returns.js";

/** Twins double the functions inside them, so those that lie deeper than this have only the generator. */
const DEEPEST_TWIN = 3;

/** The variables that a block uses and does not declare. */
function freeVariables({ facts: { names } }: Context, block: Block): Variable[] {
  const free = new Set<Variable>();
  walk(block, (node) => {
    const variable = node.kind === "name" ? names.local(names.indexOf(node)?.object ?? node) : undefined;
    const start = variable?.declaration.start ?? block.start;
    if (variable !== undefined && (start < block.start || start >= block.end)) free.add(variable);
    return true;
  });
  return [...free];
}

/** A branch, and what follows its `if`. */
function remainder({ body }: FunctionExpression, branch: Block): Block {
  const { start, end } = branch;
  if (branch.statements.at(-1)?.kind === "return") return branch;
  const first: Statement = { kind: "do", body: branch, start, end, line: branch.statements[0].line };
  return { start, end: body.end, statements: [first, ...body.statements.filter((later) => later.start >= end)] };
}

function chunkOf(cx: Context): Context {
  return cx.outer === undefined ? cx : chunkOf(cx.outer);
}

function mayChange({ writes }: Variable): boolean {
  return writes.length > 0;
}

/** What a block needs of the variables that are made anew for each closure, if it is worth passing them to it. */
function variablesAround(cx: Context, block: Block): Variable[] | undefined {
  const chunk = chunkOf(cx);
  const repeated = freeVariables(cx, block).filter(
    ({ owner, declaration }) =>
      owner !== cx.node && (owner !== chunk.node || declaration.start >= (chunk.outermostLoop?.start ?? Infinity)),
  );
  // Those that change need accessors for each call. A function with no name is seldom called more than once.
  return cx.title.startsWith("function <") || !repeated.some(mayChange) ? repeated : undefined;
}

/** A function with no name goes by the one that it stands in. */
function wordFor({ title, outer }: Context): string {
  return /([a-zA-Z_]\w*)'$/.exec(title)?.[1] ?? (outer ? wordFor(outer) : "script");
}

/** The generator that runs a block of a function. */
class Twin {
  private readonly name: string;
  private readonly bindings: [Variable, Binding][];
  private readonly args: Argument[];
  /** The variables that it reaches through accessors. */
  private readonly shared = new Set<string>();
  /** An engine takes long over the first call of each generator closure, so it is made once if it can be. */
  private readonly isHoisted: boolean;

  constructor(
    private readonly cx: Context,
    private readonly block: Block,
  ) {
    const { module, node } = cx;
    const around = variablesAround(cx, block);
    const own = freeVariables(cx, block).filter(({ owner }) => owner === node);
    // A jump back to the start assigns every parameter.
    const params = block === node.body ? node.params.map((name) => cx.facts.names.declared(name)) : own;
    this.bindings = [...params, ...(around ?? [])].map((variable) => [
      variable,
      module.bindings.get(variable) as Binding,
    ]);
    this.args = this.bindings.flatMap(([variable, binding]) => {
      const { name, declared } = binding;
      if (variable.owner === node || !mayChange(variable))
        return { param: { name, type: declared }, value: ts.name(name) };
      this.shared.add(name);
      return accessorsOf(
        binding,
        variable.writes.some(({ start }) => start >= block.start && start < block.end),
      );
    });
    if (node.isVararg)
      this.args.push({ param: { name: cx.varargs, type: cx.types.ofRest(cx.signature) }, value: ts.name(cx.varargs) });
    this.isHoisted = around !== undefined;
    this.name = module.cart.constantName(`${wordFor(cx)}Steps`);
  }

  /** Callers in generators look at the outcome, and no others can get one, so it goes by the plain result's type. */
  handOver(finisher: "yielding" | undefined): ts.Statement {
    const { cx } = this;
    const args = this.args.map(({ value }) => value);
    const started = ts.call(ts.name(this.name), args);
    const steps = bounces(cx) ? cx.helper("driven", CALLER, started) : started;
    const isDeclared = !bounces(cx) && !cx.facts.hasTwin(cx.node);
    if (finisher === undefined) return ts.returning(isDeclared ? steps : ts.cast(steps, []));
    const finished = ts.call(cx.use(finisher), [steps], cx.site(cx.node.line, [], TAIL_CALL));
    return ts.returning(ts.cast(finished, []));
  }

  declare(): void {
    const { module, node, title, varargs, signature, types } = this.cx;
    const outer = this.cx.outer as Context;
    const cx = new Context(module, node, title, outer, true);
    cx.varargs = varargs;
    cx.twinDepth = this.cx.twinDepth;
    const statements = cx.block(() => {
      for (const [variable, binding] of this.bindings) {
        module.bindings.set(variable, binding);
        module.scopes.declare(binding.name);
      }
      lowerBody(cx, this.block);
    });
    const result = stepsOf(signature.resultCount === "many" ? T.Results : types.ofResults(signature));
    const body = [...cx.temporaryDeclarations(), ...throughAccessors(statements, this.shared)];
    const params = this.args.map(({ param }) => param);
    const value: ts.FunctionExpression = { kind: "function", params, result, body, isGenerator: true };
    const chunk = chunkOf(cx);
    if (!this.isHoisted) outer.add(ts.variable("const", this.name, undefined, value));
    else (chunk.outermostLoop?.before ?? chunk.statements).push({ kind: "declaration", name: this.name, value });
  }
}

function bounces({ facts, node }: Context): boolean {
  return tailCallsOf(node).some((call) => facts.tailCall(call) === "bounce");
}

function lowerWithTwins(cx: Context, blocks: readonly Block[]): ts.FunctionExpression {
  const { facts, node } = cx;
  const isCalledOutside = facts.isCalledOutside(node);
  const hasPlainBody = isCalledOutside && cx.twinDepth < DEEPEST_TWIN;
  if (hasPlainBody) cx.twinDepth++;
  const twins: Twin[] = [];
  for (const block of blocks) {
    cx.handOvers.set(block, () => {
      const twin = new Twin(cx, block === node.body ? block : remainder(node, block));
      twins.push(twin);
      const handOver = twin.handOver(isCalledOutside && !hasPlainBody ? "yielding" : undefined);
      cx.add(hasPlainBody ? ts.when(cx.helper("canYield"), handOver) : handOver);
      return !hasPlainBody;
    });
  }
  // The plain body comes first, and so gets the comments.
  return lowerWhole(cx, undefined, () => {
    for (const twin of twins) twin.declare();
  });
}

export function lowerFunction(outer: Context, node: FunctionExpression, title: string): ts.FunctionExpression {
  const { facts, module } = outer;
  const cx = new Context(module, node, title, outer, false);
  const blocks = facts.yieldingBlocks(node);
  const isMadeOnce = outer.outer === undefined && outer.outermostLoop === undefined;
  const needsFront = (): boolean =>
    facts.hasTwin(node) || bounces(cx) || (!isMadeOnce && variablesAround(cx, node.body) !== undefined);
  if (blocks.length > 0 && !needsFront()) return lowerWhole(new Context(module, node, title, outer, true));
  const value = lowerWithTwins(cx, blocks);
  return bounces(cx) ? { ...value, params: [{ name: CALLER.name, type: T.unknown }, ...value.params] } : value;
}
