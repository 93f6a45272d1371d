/**
 * Finds the fields that an instance always has, because its maker or an initialiser sets them before anything reads
 * them. The flow analysis assumes it of each likely field, and this check takes back what is not so.
 */
import { type Block, type Expression, isCall, type Local, type Statement, type SyntaxNode } from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import type { Names } from "../source/names.js";
import type { Cart, Variable } from "../source/program.js";
import { PRESENT } from "../values/kinds.js";
import {
  type Action,
  type Cell,
  calleesOf,
  type Flow,
  type Instance,
  type Query,
  type Routine,
  type TableSite,
} from "../values/objects.js";
import { type CallGraph, FirstSteps, type Progress, type Reads } from "./first-steps.js";
import { append } from "./maps.js";

/** A statement that takes a value into a local or returns it, and the statements after it. */
interface Place {
  readonly statement: Statement;
  readonly block: Block;
}

interface Subject {
  readonly instances: readonly Instance[];
  readonly sites: readonly TableSite[];
  readonly outside: Query;
  readonly errors: Flow;
}

const LONGEST_SEARCH = 3000;
/** Each check walks the call graph, so after this many nothing more is assumed. */
const MOST_CHECKS = 24;
const MOST_MAKERS = 8;

function isSetmetatable(node: Expression): node is Expression & { kind: "call" } {
  return (
    node.kind === "call" && node.callee.kind === "name" && node.callee.name === "setmetatable" && node.args.length === 2
  );
}

/** The call graph, indexed for one check. */
class Snapshot implements CallGraph {
  readonly callers = new Map<Routine, Action[]>();
  /** What may be cut short by an error or a yield, with the cart going on. */
  readonly interruptible = new Set<Routine>();
  private readonly actions = new Map<Instance, Map<SyntaxNode | undefined, Action[]>>();
  private readonly targets = new Map<Routine, readonly Routine[]>();
  private readonly reads = new Map<Action, Reads>();

  constructor(
    readonly names: Names,
    { instances, outside }: Subject,
  ) {
    this.interruptible.add(outside);
    for (const { actions } of [...instances, outside]) for (const action of actions) this.note(action);
    for (const routine of this.interruptible)
      for (const target of this.targetsOf(routine)) this.interruptible.add(target);
  }

  private note(action: Action): void {
    action.links?.forEach((hows, target, links) => {
      if (hows.includes("body")) this.interruptible.add(target);
      if (target.kind === "builtin" && (target.name === "pcall" || target.name === "xpcall"))
        for (const caught of links.keys()) this.interruptible.add(caught);
      if (target.kind === "instance") append(this.callers, target, action);
    });
  }

  private targetsOf(routine: Routine): readonly Routine[] {
    if (routine.kind === "cell" || routine.kind === "builtin") return [];
    let targets = this.targets.get(routine);
    if (targets === undefined) {
      targets = [...calleesOf(routine.actions)];
      this.targets.set(routine, targets);
    }
    return targets;
  }

  actionsAt(instance: Instance, node: SyntaxNode): readonly Action[] {
    let byNode = this.actions.get(instance);
    if (byNode === undefined) {
      byNode = new Map();
      this.actions.set(instance, byNode);
      for (const action of instance.actions) append(byNode, action.node, action);
    }
    return byNode.get(node) ?? [];
  }

  readsOf(action: Action): Reads {
    if (!this.reads.has(action)) this.reads.set(action, this.searchReads(action));
    return this.reads.get(action);
  }

  private searchReads(action: Action): Reads {
    const reached = new Set(action.links?.keys());
    const reads = new Map<TableSite | undefined, string[]>();
    for (const routine of reached) {
      // Another coroutine may go on with anything.
      const switches = routine.kind === "builtin" && /^coroutine\.|^<wrapped>/.test(routine.name);
      if (switches || reached.size >= LONGEST_SEARCH) return undefined;
      if (routine.kind === "cell") append(reads, routine.site, routine.key);
      for (const target of this.targetsOf(routine)) reached.add(target);
    }
    return reads;
  }
}

export class Presence {
  /** By the table constructor or the call that gives the value, with any `setmetatable` around it looked through. */
  private readonly places = new Map<Expression, Place>();
  /** The table constructors whose tables are given a metatable where they are made. */
  private readonly instanceTables = new Set<SyntaxNode>();
  /** The keys that are stored through a local anywhere in a function. */
  private readonly likelyKeys = new Set<string>();
  private readonly awaited = new Map<TableSite, Set<Cell>>();
  private readonly makers = new Map<TableSite, Instance>();
  private readonly verdicts = new Map<TableSite, (key: string) => boolean>();
  private checks = 0;

  constructor(
    cart: Cart,
    private readonly names: Names,
  ) {
    for (const { chunk } of names.isMentioned("setmetatable") ? cart.modules : []) {
      const top = new Set<SyntaxNode>(chunk.main.body.statements);
      walk(chunk.main, (node) => {
        this.note(node, top.has(node));
        return true;
      });
    }
  }

  private note(node: SyntaxNode, isAtTop: boolean): void {
    const blocks =
      node.kind === "if"
        ? [...node.clauses.map(({ body }) => body), node.otherwise]
        : "body" in node
          ? [node.body]
          : [];
    for (const block of blocks) {
      for (const statement of block?.statements ?? []) {
        const isOne = (statement.kind === "local" && statement.names.length === 1) || statement.kind === "return";
        const [value, other] = isOne ? statement.values : [];
        if (value && !other)
          this.places.set(isSetmetatable(value) ? value.args[0] : value, { statement, block: block as Block });
      }
    }
    if (node.kind === "assign" && !isAtTop)
      for (const target of node.targets)
        if (target.kind === "index" && target.key.kind === "string" && this.names.local(target.object))
          this.likelyKeys.add(target.key.value);
    if (!isCall(node) || !isSetmetatable(node)) return;
    const declaredBy = this.names.local(node.args[0])?.declaredBy;
    this.instanceTables.add(declaredBy?.kind === "local" ? (declaredBy.values[0] ?? node) : node.args[0]);
  }

  noteSite(site: TableSite, node: Expression, maker: Instance): void {
    if (this.instanceTables.has(node) && this.places.has(node) && maker.closure?.parent !== undefined)
      this.makers.set(site, maker);
  }

  /** Whether the cell counts as set before it is read. From the first time that it says so, that is checked. */
  awaits(cell: Cell): boolean {
    const { site } = cell;
    if (site === undefined || !this.makers.has(site)) return false;
    const cells = this.awaited.get(site) ?? new Set();
    if (!cell.isRead && this.checks < MOST_CHECKS && this.likelyKeys.has(cell.key))
      this.awaited.set(site, cells.add(cell));
    return cells.has(cell);
  }

  isAwaited(cell: Cell): boolean {
    return this.awaited.get(cell.site as TableSite)?.has(cell) === true;
  }

  private variableOf({ names: [name], attributes }: Local): Variable | undefined {
    const variable = this.names.declared(name);
    return variable.writes.length === 0 && attributes[0] !== "close" ? variable : undefined;
  }

  /** Goes on in the caller, where a subclass's maker takes the object from its parent's. */
  private judge(site: TableSite, graph: Snapshot, mayBeAbandoned: boolean): (key: string) => boolean {
    const steps = new FirstSteps(graph, site, mayBeAbandoned);
    const given = [...site.cells.values()].filter(({ isGiven }) => isGiven).map(({ key }) => key);
    const node = typeof site.origin === "string" ? undefined : site.origin.node;
    const spelled =
      node?.kind === "table" ? node.fields.flatMap(({ key }) => (key?.kind === "string" ? [key.value] : [])) : [];
    let progress: Progress = { assigned: new Set(given.filter((key) => spelled.includes(key))), isShared: false };
    let [instance, value] = [this.makers.get(site) as Instance, node];
    for (let count = 0; count < MOST_MAKERS; count++) {
      const place = this.places.get(value as Expression);
      const variable = place?.statement.kind === "local" ? this.variableOf(place.statement) : undefined;
      if (place === undefined || (place.statement.kind === "local" && variable === undefined)) break;
      const { statements } = place.block;
      const given =
        place.statement.kind === "local" || place.statement.kind === "return" ? place.statement.values[0] : undefined;
      const isLibrary = (action: Action): boolean =>
        [...(action.links?.keys() ?? [])].every(
          (target) => target.kind !== "instance" && (target.kind !== "builtin" || target.name === "setmetatable"),
        );
      if (given !== value && (progress?.isShared || !graph.actionsAt(instance, given as Expression).every(isLibrary)))
        break;
      if (variable)
        progress = steps.follow(
          instance,
          variable,
          statements.slice(statements.indexOf(place.statement) + 1),
          progress,
        );
      const [caller, other] = graph.callers.get(instance) ?? [];
      const isHandedOn = progress?.isShared === false && place.block === instance.closure?.node.body;
      if (
        !isHandedOn ||
        other ||
        caller?.owner.kind !== "instance" ||
        !caller.links?.get(instance)?.every((how) => how === "direct")
      )
        break;
      [instance, value] = [caller.owner, caller.node];
    }
    return steps.present(progress);
  }

  /** Gives the awaited cells that may be read early after all. They are awaited no longer. */
  check(subject: Subject): Cell[] {
    if (this.makers.size === 0) return [];
    const graph = new Snapshot(this.names, subject);
    const closes = subject.sites.some(({ cells }) => cells.get("__close")?.stored.bits);
    const early: Cell[] = [];
    for (const [site, maker] of this.makers) {
      const isTaken = ((site.queries.get("__newindex")?.value.bits ?? 0) & PRESENT) !== 0 || site.hasEscaped;
      const mayBeAbandoned = closes || graph.interruptible.has(maker) || subject.errors.objects.includes(site);
      const isPresent = isTaken ? (): boolean => false : this.judge(site, graph, mayBeAbandoned);
      const cells = this.awaited.get(site) ?? new Set();
      this.verdicts.set(site, isPresent);
      for (const cell of cells) if (!isPresent(cell.key) && cells.delete(cell)) early.push(cell);
    }
    if (early.length > 0) this.checks++;
    return early;
  }

  /** Once the last check has passed. */
  finish(): void {
    for (const [{ cells }, isPresent] of this.verdicts)
      for (const cell of cells.values())
        cell.isGiven ||= !cell.isReadEarly && cell.stored.bits !== 0 && isPresent(cell.key);
  }
}
