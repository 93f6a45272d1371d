/** Follows a new object through its maker and its initialisers, to find the fields that it gets before any is read. */
import {
  type Call,
  type Expression,
  isCall,
  type MethodCall,
  type Statement,
  type SyntaxNode,
} from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import type { Names } from "../source/names.js";
import type { Variable } from "../source/program.js";
import type { Action, Instance, TableSite } from "../values/objects.js";

/** The keys that may be read of each site, or undefined if that is too much work to tell. */
export type Reads = ReadonlyMap<TableSite | undefined, readonly string[]> | undefined;

/** The call graph as it stands. */
export interface CallGraph {
  readonly names: Names;
  actionsAt(instance: Instance, node: SyntaxNode): readonly Action[];
  readsOf(action: Action): Reads;
}

/** What holds on every path to a point. Undefined where no path leads. */
export type Progress = { readonly assigned: ReadonlySet<string>; readonly isShared: boolean } | undefined;

/** A function that is running, and the variable in which it has the object. */
interface Holder {
  readonly instance: Instance;
  readonly variable: Variable;
  readonly exits: Progress[];
  readonly depth: number;
}

const DEEPEST_INITIALISER = 8;
const MOST_STATEMENTS = 2000;

function meet(all: readonly Progress[]): Progress {
  const live = all.filter((each) => each !== undefined);
  if (live.length < 2) return live[0];
  const assigned = new Set([...live[0].assigned].filter((key) => live.every((each) => each.assigned.has(key))));
  return { assigned, isShared: live.some(({ isShared }) => isShared) };
}

/** Whether it can neither fail nor run any code. */
function isQuiet(names: Names, node: Expression): boolean {
  if (node.kind === "table")
    return node.fields.every(({ key, value }) => (key?.kind ?? "string") === "string" && isQuiet(names, value));
  return (
    ["nil", "boolean", "integer", "float", "string", "function"].includes(node.kind) || names.local(node) !== undefined
  );
}

export class FirstSteps {
  /** For each point where any code may see the object, what it has there. */
  private readonly sightings = new Set<ReadonlySet<string>>();
  private readonly early = new Set<string>();
  private steps = 0;

  constructor(
    private readonly graph: CallGraph,
    private readonly site: TableSite,
    /** Whether an error or a yield may leave the object half made, and the cart go on. */
    private readonly mayBeAbandoned: boolean,
  ) {}

  /** The keys that no read can find unset, once the object has come this far. */
  present(progress: Progress): (key: string) => boolean {
    const all = [...this.sightings, ...(progress ? [progress.assigned] : [])];
    return (key) => !this.early.has(key) && all.every((assigned) => assigned.has(key));
  }

  /** Runs through the rest of a function, in which the variable holds the object. */
  follow(
    instance: Instance,
    variable: Variable,
    statements: readonly Statement[],
    start: Progress,
    depth = 0,
  ): Progress {
    const holder: Holder = { instance, variable, exits: [], depth };
    const end = this.block(holder, statements, start);
    return meet([...holder.exits, end]);
  }

  private block(holder: Holder, statements: readonly Statement[], start: Progress): Progress {
    let progress = start;
    for (const statement of statements) {
      if (progress === undefined) break;
      progress = this.statement(holder, statement, progress);
    }
    return progress;
  }

  private isObject({ variable }: Holder, node: Expression | undefined): boolean {
    return node !== undefined && this.graph.names.local(node) === variable;
  }

  private keyOf(holder: Holder, node: SyntaxNode): string | undefined {
    return node.kind === "index" && node.key.kind === "string" && this.isObject(holder, node.object)
      ? node.key.value
      : undefined;
  }

  private read(key: string, { assigned }: NonNullable<Progress>): void {
    if (!assigned.has(key)) this.early.add(key);
    // A function as `__index` gets the object.
    if (!assigned.has(key) && this.mayCompute()) this.sightings.add(assigned);
  }

  private mayCompute(): boolean {
    const seen = new Set([this.site]);
    for (const site of seen) {
      for (const handler of site.queries.get("__index")?.value.objects ?? []) {
        if (handler.kind !== "table") return true;
        seen.add(handler);
      }
    }
    return false;
  }

  /** Takes in code that assigns nothing for sure. */
  private evaluate(holder: Holder, roots: readonly SyntaxNode[], before: NonNullable<Progress>): NonNullable<Progress> {
    const { graph, site } = this;
    const acting: SyntaxNode[] = [];
    let { isShared } = before;
    for (const root of roots) {
      walk(root, (node) => {
        const key = this.keyOf(holder, node);
        if (node.kind === "function")
          isShared ||= holder.variable.reads.some(({ start }) => start > node.start && start < node.end);
        else if (key !== undefined) this.read(key, before);
        else if (node.kind === "name") isShared ||= this.isObject(holder, node);
        acting.push(node.kind === "name" ? (graph.names.indexOf(node) ?? node) : node);
        return key === undefined && node.kind !== "function";
      });
    }
    if (!isShared) return before;
    const mayFail = roots.some((root) => !isQuiet(graph.names, root as Expression));
    if (mayFail && this.mayBeAbandoned) this.sightings.add(before.assigned);
    for (const action of acting.flatMap((node) => graph.actionsAt(holder.instance, node))) {
      const reads = graph.readsOf(action);
      if (reads === undefined) this.sightings.add(before.assigned);
      else for (const key of reads.get(site) ?? []) this.read(key, before);
    }
    return { ...before, isShared };
  }

  /** A call that gives the object to a function as its first argument. */
  private handOver(holder: Holder, call: Call | MethodCall, before: NonNullable<Progress>): Progress {
    const { graph, site } = this;
    const others = call.kind === "method" ? call.args : [call.callee, ...call.args.slice(1)];
    const links = graph.actionsAt(holder.instance, call).flatMap((action) => [...(action.links ?? [])]);
    const own = call.kind === "method" ? site.queries.get(`.${call.method.value}`)?.value.objects : undefined;
    const targets = links.flatMap(([target, hows]) => (hows.includes("direct") ? [target] : []));
    if (targets.length > 0 && targets.every((target) => target.kind === "builtin" && target.name === "setmetatable"))
      return this.evaluate(holder, others, before);
    const callees = targets.filter(
      (target) => target.kind !== "instance" || own === undefined || own.includes(target.closure as never),
    );
    const parameterOf = ({ closure }: Instance): Variable | undefined =>
      closure?.node.params[0] && graph.names.declared(closure.node.params[0]);
    const isFollowed =
      holder.depth < DEEPEST_INITIALISER &&
      (own ?? []).every(({ kind }) => kind === "closure") &&
      (call.kind === "method" || links.every(([, hows]) => hows.includes("direct"))) &&
      callees.every((target) => target.kind === "instance" && parameterOf(target)?.writes.length === 0);
    if (!isFollowed) return this.evaluate(holder, [call], before);
    if (call.kind === "method") this.read(call.method.value, before);
    const progress = this.evaluate(holder, others, before);
    // The callee may be nil, or the stack full.
    if (progress.isShared && this.mayBeAbandoned) this.sightings.add(progress.assigned);
    return meet(
      (callees as Instance[]).map((callee) =>
        this.follow(
          callee,
          parameterOf(callee) as Variable,
          callee.closure?.node.body.statements ?? [],
          progress,
          holder.depth + 1,
        ),
      ),
    );
  }

  private isHandOver(holder: Holder, node: Expression | undefined): node is Call | MethodCall {
    return (
      node !== undefined && isCall(node) && this.isObject(holder, node.kind === "method" ? node.object : node.args[0])
    );
  }

  private leave(holder: Holder, progress: Progress): undefined {
    holder.exits.push(progress);
  }

  private statement(holder: Holder, statement: Statement, before: NonNullable<Progress>): Progress {
    if (++this.steps > MOST_STATEMENTS || statement.kind === "goto" || statement.kind === "label") {
      this.sightings.add(before.assigned);
      return undefined;
    }
    switch (statement.kind) {
      case "assign": {
        const keys = statement.targets.flatMap((target) => this.keyOf(holder, target) ?? []);
        const others = statement.targets.filter((target) => this.keyOf(holder, target) === undefined);
        const after = this.evaluate(holder, [...others, ...statement.values], before);
        return { ...after, assigned: new Set([...after.assigned, ...keys]) };
      }
      case "local":
        return this.evaluate(holder, statement.attributes.includes("close") ? [statement] : statement.values, before);
      case "callStatement":
        return this.isHandOver(holder, statement.call)
          ? this.handOver(holder, statement.call, before)
          : this.evaluate(holder, [statement.call], before);
      case "return": {
        const [value, other] = statement.values;
        // Only a call statement is followed, so what an initialiser returns is lost.
        if (other === undefined && (this.isObject(holder, value) || value === undefined))
          return this.leave(holder, before);
        const isTail = other === undefined && this.isHandOver(holder, value);
        return this.leave(
          holder,
          isTail ? this.handOver(holder, value, before) : this.evaluate(holder, statement.values, before),
        );
      }
      case "break":
        return this.leave(holder, before);
      case "do":
        return this.block(holder, statement.body.statements, before);
      case "if": {
        let progress = before;
        const ends = statement.clauses.map(({ condition, body }) => {
          progress = this.evaluate(holder, [condition], progress);
          return this.block(holder, body.statements, progress);
        });
        return meet([...ends, this.block(holder, statement.otherwise?.statements ?? [], progress)]);
      }
      default: {
        const after = this.evaluate(holder, [statement], before);
        walk(statement, (node) => {
          if (node.kind === "return") holder.exits.push(after);
          if (node.kind === "goto") this.sightings.add(after.assigned);
          return node.kind !== "function";
        });
        return after;
      }
    }
  }
}
