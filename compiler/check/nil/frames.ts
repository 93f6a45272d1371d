/** The chains of calls by which the console can come to run each function, and what each chain passes. */
import { append } from "../../analysis/flow/world.js";
import { firstValueOf, GLOBALS } from "../../analysis/source/names.js";
import type { Variable } from "../../analysis/source/program.js";
import type { Action, Instance } from "../../analysis/values/objects.js";
import { argumentsOf, type Expression, type FunctionExpression, isCall, type SyntaxNode } from "../../syntax/tree.js";
import type { Knowledge } from "../values/knowledge.js";
import { type AnyCall, valueAt } from "../values/places.js";
import { parameterOf } from "../values/sources.js";

import type { Budget } from "./budget.js";

/** One run of a function. */
export interface Frame {
  readonly id: number;
  readonly instance: Instance;
  readonly owner: FunctionExpression;
  readonly depth: number;
  /** Absent where the console is the caller. */
  readonly caller?: Frame;
  /** What in the caller sets it off. */
  readonly cause?: SyntaxNode;
  /** What to add to an argument's position to get its parameter's. Absent where the runtime passes the arguments. */
  readonly shift?: number;
  /** The run that made the function, where that is known. */
  readonly outer?: Frame;
  readonly paths: Map<SyntaxNode, string>;
}

/** One of the values of an expression, in the run that evaluates it. */
export interface Spot {
  readonly node: Expression;
  readonly result: number;
  readonly frame: Frame;
}

const DEEPEST_CHAIN = 24;
const DEEPEST_PATH = 12;
/** For one call, where its arguments depend on those of the caller. */
const MOST_VARIANTS = 12;
const MOST_CHAINS = 40;

export function rootOf(frame: Frame): Frame {
  return frame.caller === undefined ? frame : rootOf(frame.caller);
}

function isRunning(instance: Instance, frame: Frame | undefined): boolean {
  return frame !== undefined && (frame.instance === instance || isRunning(instance, frame.caller));
}

/** A function that `pcall` runs is allowed to fail. */
function isProtected({ links }: Action): boolean {
  return [...(links?.keys() ?? [])].some((target) => target.kind === "builtin" && /^x?pcall$/.test(target.name));
}

export class Frames {
  private readonly known = new Map<string, Frame>();
  private readonly ids = new Map<object, number>();
  private readonly incoming = new Map<Instance, Action[]>();
  private readonly runs = new Map<FunctionExpression, Frame[]>();
  private readonly chains = new Map<Instance, Frame[]>();

  constructor(
    private readonly review: Knowledge,
    readonly budget: Budget,
  ) {
    const { host, instances } = review.facts.world;
    for (const owner of [host, ...instances.filter(({ reached }) => reached.bits !== 0)]) {
      for (const action of owner.actions) {
        for (const target of action.links?.keys() ?? [])
          if (target.kind === "instance" && !isProtected(action)) append(this.incoming, target, action);
      }
    }
  }

  idOf(thing: object): number {
    if (!this.ids.has(thing)) this.ids.set(thing, this.ids.size);
    return this.ids.get(thing) as number;
  }

  frame(instance: Instance, caller?: Frame, cause?: SyntaxNode, shift?: number): Frame {
    const key = `${this.idOf(instance)} ${caller?.id} ${cause && this.idOf(cause)}`;
    let frame = this.known.get(key);
    this.budget.spend();
    if (frame === undefined) {
      const [owner, depth] = [instance.closure?.node as FunctionExpression, (caller?.depth ?? 0) + 1];
      frame = { id: this.known.size, instance, owner, depth, caller, cause, shift, paths: new Map() };
      this.known.set(key, frame);
    }
    return frame;
  }

  /** The run, for the function as one run of the code around it has made it. */
  enclosed(run: Frame, outer: Frame): Frame {
    const key = `${run.id} in ${outer.id}`;
    if (!this.known.has(key)) this.known.set(key, { ...run, id: this.known.size, outer, paths: new Map() });
    return this.known.get(key) as Frame;
  }

  private entered(instance: Instance, { node, links }: Action, caller: Frame): Frame {
    if (node === undefined || !isCall(node) || !links?.get(instance)?.includes("direct"))
      return this.frame(instance, caller, node);
    const isNamed = this.review.facts.calleeType(node).objects.some((callee) => callee === instance.closure);
    return this.frame(instance, caller, node, isNamed ? 0 : 1);
  }

  /** The runs that a call may start. A recursive one is not followed. */
  calledBy(call: AnyCall, caller: Frame): Frame[] {
    if (caller.depth >= DEEPEST_CHAIN) return [];
    const called: Frame[] = [];
    for (const action of this.review.facts.actions.get(call) ?? []) {
      for (const [target, hows] of action.owner === caller.instance ? (action.links ?? []) : [])
        if (target.kind === "instance" && hows.includes("direct")) called.push(this.entered(target, action, caller));
    }
    return called.some(({ instance }) => isRunning(instance, caller)) ? [] : called;
  }

  private relays({ node, owner }: Action): boolean {
    const { names } = this.review;
    const isGiven = (arg: Expression): boolean =>
      arg.kind === "vararg" ||
      (owner.kind === "instance" && parameterOf(names.local(arg))?.owner === owner.closure?.node);
    return node !== undefined && isCall(node) && node.args.some(isGiven);
  }

  private chainsTo(instance: Instance, depth: number): Frame[] {
    let chains = this.chains.get(instance);
    if (chains !== undefined || depth > DEEPEST_CHAIN) return chains ?? [];
    // A recursive call finds none.
    this.chains.set(instance, []);
    chains = (this.incoming.get(instance) ?? []).flatMap((action) => {
      const caller = action.owner as Instance;
      if (caller.closure === undefined) return [this.frame(instance)];
      const all = this.chainsTo(caller, depth + 1);
      // The first from each function that the console calls.
      const firsts = all.filter((frame) => all.find((other) => rootOf(other) === rootOf(frame)) === frame);
      const callers = this.relays(action) ? new Set([...firsts, ...all.slice(0, MOST_VARIANTS)]) : firsts;
      return action.node === undefined ? [] : [...callers].map((frame) => this.entered(instance, action, frame));
    });
    // Each call keeps one, however many the others have.
    if (chains.length > MOST_CHAINS)
      chains = [...new Map(chains.toReversed().map((it) => [it.cause, it])).values()].reverse();
    this.chains.set(instance, chains);
    return chains;
  }

  /** At least one for each call of the function that a run of the cart may make. */
  runsOf(owner: FunctionExpression): Frame[] {
    if (!this.runs.has(owner))
      this.runs.set(
        owner,
        (this.review.facts.instances.get(owner) ?? []).flatMap((instance) => this.chainsTo(instance, 0)),
      );
    return this.runs.get(owner) as Frame[];
  }

  runsAround(node: SyntaxNode): Frame[] {
    return this.runsOf(this.review.outline.ownerOf(node));
  }

  /** The run in the chain that has the variable. */
  holderOf({ owner }: Variable, frame: Frame | undefined): Frame | undefined {
    let holder = frame;
    while (holder !== undefined && holder.owner !== owner) holder = holder.outer ?? holder.caller;
    return holder;
  }

  /** What a run is given at a position, followed through `...`. Gives the call itself where that passes nothing. */
  argumentOf({ caller, cause, shift }: Frame, position: number): Spot | AnyCall | undefined {
    if (caller === undefined || shift === undefined) return undefined;
    const call = cause as AnyCall;
    if (position < shift) return call.kind === "call" ? { node: call.callee, result: 0, frame: caller } : undefined;
    const { value, result } = valueAt(argumentsOf(call), position - shift);
    if (value?.kind === "vararg") return this.argumentOf(caller, caller.owner.params.length + result);
    return value === undefined ? call : { node: value, result, frame: caller };
  }

  /** What a local stands for, if it keeps the value that it starts with. */
  definitionOf(node: Expression, frame: Frame, isUntouched = false): Spot | AnyCall | undefined {
    const variable = this.review.names.local(node);
    if (variable === undefined || (variable.writes.length > 0 && !isUntouched)) return undefined;
    const [holder, parameter] = [this.holderOf(variable, frame), parameterOf(variable)];
    if (parameter !== undefined) return holder && this.argumentOf(holder, parameter.position);
    const value = firstValueOf(variable);
    if (value?.kind === "vararg") return holder && this.argumentOf(holder, holder.owner.params.length);
    return value && holder && { node: value, result: 0, frame: holder };
  }

  /** A text that is the same for expressions that give the same value, though under another name or in a callee. */
  pathOf(node: Expression, frame: Frame, depth = 0): string {
    let path = frame.paths.get(node);
    if (path === undefined) {
      path = depth > DEEPEST_PATH ? `#${this.idOf(node)}@${frame.id}` : this.spell(node, frame, depth + 1);
      frame.paths.set(node, path);
    }
    return path;
  }

  private spell(node: Expression, frame: Frame, depth: number): string {
    const { names, places } = this.review;
    const inner = (part: Expression): string => this.pathOf(part, frame, depth);
    const variable = names.local(node);
    if (variable !== undefined) {
      const isOfChunk = this.review.outline.parentOf(variable.owner) === undefined;
      const spot = isOfChunk ? undefined : this.definitionOf(node, frame);
      if (spot !== undefined && "frame" in spot && spot.result === 0) return this.pathOf(spot.node, spot.frame, depth);
      return `$${this.idOf(variable)}@${isOfChunk ? "" : this.holderOf(variable, frame)?.id}`;
    }
    if (node === GLOBALS) return "_G";
    const index = names.indexOf(node);
    if (index !== undefined) return `${inner(index.object)}[${inner(index.key)}]`;
    if (node.kind === "string") return JSON.stringify(node.value);
    if (node.kind === "nil") return "nil";
    if (node.kind === "integer" || node.kind === "float" || node.kind === "boolean") return `${node.value}`;
    if (node.kind === "paren") return inner(node.inner);
    if (node.kind === "unary") return `(${node.operator} ${inner(node.operand)})`;
    if (node.kind === "binary") return `(${inner(node.left)} ${node.operator} ${inner(node.right)})`;
    if (isCall(node) && !places.isCallOf(node, /^(?:rnd|math\.random|table\.remove)$/))
      return `${inner(node.kind === "call" ? node.callee : names.asIndex(node))}(${node.args.map(inner)})`;
    return `#${this.idOf(node)}@${frame.id}`;
  }
}
