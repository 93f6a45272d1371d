/** What the call graph says: which functions become generators, and which tail calls must free the stack. */
import type { Block, Call, Expression, FunctionExpression, MethodCall, SyntaxNode } from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import type { Pending, TailCall } from "../facts/facts.js";
import type { Findings } from "../facts/findings.js";
import { append } from "../flow/world.js";
import type { Variable } from "../source/program.js";
import { tailCallsOf } from "../source/tail-positions.js";
import {
  type Action,
  calleesOf,
  type Instance,
  type Link,
  type Query,
  type Routine,
  type TableSite,
} from "../values/objects.js";
import { may, NIL, objectsOf } from "../values/types.js";
import { branchesAround } from "./branches.js";
import { stronglyConnected } from "./cycles.js";

const passesYields = (how: Link): boolean => how === "direct" || how === "nested";

function linksOf(actions: readonly Action[], accepts: (how: Link) => boolean): Routine[] {
  return [...calleesOf(actions, accepts)];
}

function closure<T>(roots: Iterable<T>, neighbours: (node: T) => Iterable<T>): Set<T> {
  const reached = new Set(roots);
  for (const node of reached) for (const next of neighbours(node)) reached.add(next);
  return reached;
}

function isYield(routine: Routine): boolean {
  return routine.kind === "builtin" && routine.name === "coroutine.yield";
}

function functionOf(routine: Routine): FunctionExpression | undefined {
  return routine.kind === "instance" ? routine.closure?.node : undefined;
}

function functionsAmong(routines: Iterable<Routine>): Set<FunctionExpression> {
  return new Set([...routines].flatMap((routine) => functionOf(routine) ?? []));
}

export class Effects {
  readonly generators = new Set<FunctionExpression>();
  readonly yieldingBlocks = new Map<FunctionExpression, readonly Block[]>();
  /** Functions that may run where nothing can yield. */
  readonly calledOutside: ReadonlySet<FunctionExpression>;
  private readonly calledInside: ReadonlySet<FunctionExpression>;
  /** Functions that may return a tail call instead of making it. */
  readonly bouncers = new Set<FunctionExpression>();
  readonly tailCalls = new Map<Call | MethodCall, TailCall>();
  private readonly callers = new Map<Routine, { readonly owner: Instance | Query; readonly hows: readonly Link[] }[]>();
  /** Reads through metatables, and calls of unknown values, that may reach a generator. */
  private readonly suspending: Set<Routine>;
  /** Switching coroutines may run anything. */
  private readonly switches: readonly Routine[];
  private readonly removals = new Map<TableSite, Action[]>();
  /** The routines that may lead to a change of a variable or a table. */
  private readonly leaders = new Map<Variable | TableSite, Set<Routine>>();

  constructor(private readonly findings: Findings) {
    const { world } = findings;
    const routines = closure<Routine>([...world.instances, world.outside], (routine) =>
      "actions" in routine ? linksOf(routine.actions, () => true) : [],
    );
    const bodies: Routine[] = [];
    const starts: Routine[] = [world.host];
    for (const owner of routines) {
      if (!("actions" in owner)) continue;
      const note = (hows: readonly Link[], target: Routine): void => {
        append(this.callers, target, { owner, hows });
        if (hows.includes("body")) bodies.push(target);
        if (hows.includes("barrier") || hows.includes("load")) starts.push(target);
      };
      for (const { links } of owner.actions) links?.forEach(note);
    }
    this.switches = [...routines].filter(
      (routine) => routine.kind === "builtin" && /^coroutine\.|^<wrapped>/.test(routine.name),
    );
    for (const { action, tables } of world.removals)
      for (const site of objectsOf(tables, "table")) append(this.removals, site, action);
    const yielding = closure([...routines].filter(isYield), (routine) => this.callersOf(routine, passesYields));
    for (const routine of closure(bodies, (body) => ("actions" in body ? linksOf(body.actions, passesYields) : []))) {
      const node = routine.kind === "instance" && yielding.has(routine) ? routine.closure?.node : undefined;
      if (node !== undefined && node !== world.cart.main.chunk.main) this.generators.add(node);
    }
    const sources = [...routines].filter((routine) => isYield(routine) || this.isGenerator(routine));
    this.suspending = closure(sources, (routine) =>
      this.callersOf(routine, passesYields).filter(({ kind }) => kind === "query"),
    );
    this.calledInside = functionsAmong(this.reached(bodies, () => true));
    this.calledOutside = functionsAmong(this.generators.size > 0 ? this.reached(starts, passesYields) : routines);
    this.classifyTailCalls();
    for (const node of this.generators) this.yieldingBlocks.set(node, this.yieldingBranches(node) ?? [node.body]);
  }

  /** The instances of a function share its code, so to reach one is to reach them all. */
  private reached(roots: readonly Routine[], accepts: (how: Link) => boolean): Set<Routine> {
    const seen = new Set<FunctionExpression>();
    return closure(roots, (routine) => {
      const node = functionOf(routine);
      const peers = node === undefined || seen.has(node) ? [] : (this.findings.instances.get(node) ?? []);
      if (node !== undefined) seen.add(node);
      return "actions" in routine ? [...peers, ...linksOf(routine.actions, accepts)] : [];
    });
  }

  private yieldingBranches(owner: FunctionExpression): Block[] | undefined {
    if (this.isChunk(owner) || tailCallsOf(owner).some((call) => this.tailCalls.get(call) === "loop")) return undefined;
    const places = (this.findings.instances.get(owner) ?? [])
      .flatMap(({ actions }) => actions)
      .filter((action) => {
        // Such a tail call passes its callee's generator on. Finding a method is another matter.
        const isPassedOn = action.node?.kind === "call" && this.tailCalls.get(action.node) === "bounce";
        return !isPassedOn && linksOf([action], passesYields).some((target) => this.suspending.has(target));
      });
    return branchesAround(
      owner,
      places.map(({ node }) => node),
    );
  }

  private isChunk(node: FunctionExpression): boolean {
    return this.findings.instances.get(node)?.[0].closure?.module.chunk.main === node;
  }

  hasTwin(node: FunctionExpression): boolean {
    const blocks = this.yieldingBlocks.get(node);
    return blocks !== undefined && !this.isChunk(node) && (this.calledOutside.has(node) || blocks[0] !== node.body);
  }

  mayMeetSteps(node: FunctionExpression): boolean {
    return !this.generators.has(node) && (this.calledInside.has(node) || !this.calledOutside.has(node));
  }

  private callersOf(routine: Routine, accepts: (how: Link) => boolean): Routine[] {
    return (this.callers.get(routine) ?? []).filter(({ hows }) => hows.some(accepts)).map(({ owner }) => owner);
  }

  private isGenerator(routine: Routine): boolean {
    return routine.kind === "instance" && routine.closure !== undefined && this.generators.has(routine.closure.node);
  }

  /** What the call that a node spells may run, `__call` handlers included. */
  directTargets(node: SyntaxNode): Routine[] {
    return linksOf(this.findings.actions.get(node) ?? [], (how) => how === "direct");
  }

  mayYield(node: SyntaxNode): boolean {
    return (
      this.suspending.size > 0 &&
      linksOf(this.findings.actions.get(node) ?? [], passesYields).some((target) => this.suspending.has(target))
    );
  }

  pending(node: SyntaxNode): Pending {
    if (!this.mayYield(node)) return "never";
    const targets = this.directTargets(node);
    const isSure = (target: Routine): boolean => {
      const callee = functionOf(target);
      return callee !== undefined && this.generators.has(callee) && !this.hasTwin(callee);
    };
    return targets.length > 0 && targets.every(isSure) ? "generator" : "maybe";
  }

  mayAssign(node: Expression, variable: Variable): boolean {
    return this.mayRun(node, variable, this.findings.world.writers.get(variable) ?? []);
  }

  /** Whether a path such as `a.b` may call an `__index` function, and so give another table each time. */
  mayRunCode(path: Expression): boolean {
    const { findings } = this;
    const index = findings.world.names.indexOf(path);
    if (index === undefined) return false;
    const reached = closure(
      linksOf(findings.actions.get(index) ?? [], () => true),
      (routine) => (routine.kind === "query" ? linksOf(routine.actions, () => true) : []),
    );
    return (
      [...reached].some(({ kind }) => kind === "instance") ||
      [index.object, index.key].some((part) => this.mayRunCode(part))
    );
  }

  /** Whether running the node may take an item off the end of such a table. */
  mayShorten(node: SyntaxNode, site: TableSite): boolean {
    const removals = this.removals.get(site);
    return (
      removals !== undefined &&
      this.mayRun(
        node,
        site,
        removals.map(({ owner }) => owner),
        removals,
      )
    );
  }

  /** Whether the node is, or may lead to, one of the places that change the subject. */
  private mayRun(
    node: SyntaxNode,
    subject: Variable | TableSite,
    changers: readonly Routine[],
    changes: readonly Action[] = [],
  ): boolean {
    const leaders =
      this.leaders.get(subject) ??
      closure([...changers, ...this.switches], (routine) => this.callersOf(routine, () => true));
    this.leaders.set(subject, leaders);
    let isFound = false;
    walk(node, (inner) => {
      const acting = inner.kind === "name" ? (this.findings.world.names.indexOf(inner) ?? inner) : inner;
      const actions = this.findings.actions.get(acting) ?? [];
      isFound ||=
        actions.some((action) => changes.includes(action)) ||
        linksOf(actions, () => true).some((target) => leaders.has(target));
      return !isFound && inner.kind !== "function";
    });
    return isFound;
  }

  private isSelfCall(owner: FunctionExpression, call: Call | MethodCall): boolean {
    const { names } = this.findings.world;
    const callee = this.findings.calleeType(call);
    const isSameCode = this.findings.luaFunctions(callee)?.every((node) => node === owner) && !may(callee, NIL);
    if (!isSameCode || owner.isVararg || owner.params.some((name) => names.declared(name).isCaptured)) return false;
    if (!this.findings.isInert(call.kind === "method" ? names.asIndex(call) : call.callee)) return false;
    const variable = call.kind === "call" ? names.local(call.callee) : undefined;
    const isOwnName =
      variable?.declaredBy.kind === "localFunction" &&
      variable.declaredBy.value === owner &&
      variable.writes.length === 0;
    return (
      isOwnName ||
      (objectsOf(callee, "closure").every(({ isSingle }) => isSingle) &&
        this.findings.instances.get(owner)?.every(({ closure: made }) => made === callee.objects[0]) === true)
    );
  }

  private classifyTailCalls(): void {
    const { instances, world } = this.findings;
    type Vertex = FunctionExpression | Query;
    const targetsOf = (routines: Routine[]): Vertex[] =>
      routines.flatMap((routine): Vertex[] =>
        routine.kind === "instance" && routine.closure
          ? [routine.closure.node]
          : routine === world.outside
            ? [routine]
            : [],
      );
    const edges = new Map<Vertex, Vertex[]>([[world.outside, targetsOf(linksOf(world.outside.actions, () => true))]]);
    const owners = new Map<Call | MethodCall, FunctionExpression>();
    for (const owner of instances.keys()) {
      edges.set(owner, []);
      for (const call of tailCallsOf(owner)) {
        if (this.isSelfCall(owner, call)) {
          this.tailCalls.set(call, "loop");
        } else {
          owners.set(call, owner);
          edges.get(owner)?.push(...targetsOf(this.directTargets(call)));
        }
      }
    }
    const components = stronglyConnected(edges);
    for (const [call, owner] of owners) {
      const isCyclic = targetsOf(this.directTargets(call)).some(
        (target) => components.get(target) === components.get(owner),
      );
      this.tailCalls.set(call, isCyclic ? "bounce" : "plain");
      if (isCyclic) this.bouncers.add(owner);
    }
  }
}
