/** Follows one value forward, through variables, calls and tables, to every place that it is shown to reach. */
import { GLOBALS } from "../../analysis/source/names.js";
import type { Variable } from "../../analysis/source/program.js";
import { FALSY, may, NIL, NIL_TYPE, objectsOf } from "../../analysis/values/types.js";
import {
  argumentsOf,
  type Expression,
  type FunctionExpression,
  isCall,
  isLogical,
  isMultiValued,
  type Return,
  type SyntaxNode,
} from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import { conditionsOf, mentions } from "../values/conditions.js";
import { type AnyCall, type Store, valueAt } from "../values/places.js";
import { isSole } from "./comparisons.js";
import { type Frame, rootOf } from "./frames.js";
import { admits, type Guide, MOST_RUNS, type Step } from "./guide.js";
import type { Inquiry } from "./inquiry.js";
import type { Hazards } from "./paths.js";
import { ABSENT, type Scene, type Value, withWary } from "./scenes.js";
import { type Point, Tenure } from "./spells.js";
import { type Slot, Takings } from "./takings.js";

export class Trail {
  readonly steps: Step[] = [];
  private readonly seen = new Set<string>();
  /** Stores into tables and shared variables, which wait until all that happens at a table's birth is known. */
  private readonly pending: (() => void)[] = [];
  private hops: readonly Point[] = [];
  private readonly inquiry: Inquiry;

  constructor(
    private readonly trails: Guide,
    private readonly value: Value,
  ) {
    this.inquiry = trails.inquiry;
  }

  finish(): void {
    while (this.pending.length > 0 && !this.inquiry.budget.isTurnOver) this.pending.shift()?.();
  }

  private later(point: Point, resume: () => void): void {
    const hops = [...this.hops, point];
    this.pending.push(() => {
      this.hops = hops;
      resume();
    });
  }

  private isNew(node: SyntaxNode, frame: Frame | undefined, role: number | string): boolean {
    const key = `${this.inquiry.frames.idOf(node)} ${frame?.id} ${role}`;
    return this.seen.size < this.seen.add(key).size;
  }

  private supposed(node: Expression, scene: Scene): Scene {
    return this.inquiry.judge.suppose(node, this.value, scene);
  }

  /** Goes on from an expression, if the guards before it let the value through. */
  visitIfLet(node: Expression, scene: Scene): void {
    const reached = this.inquiry.paths.arrive(node, this.supposed(node, scene));
    if (reached !== undefined) this.visit(node, 0, reached);
  }

  visit(node: Expression, result: number, start: Scene): void {
    const { outline, places } = this.inquiry.review;
    const parent = outline.parentOf(node) as SyntaxNode;
    if (!this.isNew(node, start.frame, result)) return;
    const scene = result === 0 ? this.supposed(node, start) : start;
    const store = places.storesByValue.get(node)?.find((it) => it.result === result);
    if (result === 0) this.steps.push({ node, scene, hops: this.hops });
    if (store !== undefined) this.store(store, scene);
    else if (parent.kind === "return") this.handBack(parent, parent.values.indexOf(node) + result, scene);
    else if (isCall(parent) && argumentsOf(parent).includes(node)) this.handOver(parent, node, result, scene);
    else if (result > 0) return;
    else if (parent.kind === "table") this.storeKey(parent, node, scene);
    else if (parent.kind === "paren") this.visit(parent, 0, scene);
    else if (parent.kind === "index") this.passIndex(parent, node, scene);
    else if (
      isLogical(parent) &&
      (node === parent.right || may(this.value.possible, FALSY) === (parent.operator === "and"))
    )
      this.visit(parent, 0, scene);
  }

  private passIndex(index: Expression & { kind: "index" }, part: Expression, scene: Scene): void {
    const { facts, places, outline } = this.inquiry.review;
    const { thing } = this.value;
    const isBare = (): boolean => objectsOf(facts.typeOf(index.object), "table").every(({ meta }) => meta.bits === NIL);
    if (!places.isTarget(index)) {
      // No table holds anything under nil.
      if (part === index.key && this.value.possible.bits === NIL && isBare()) this.visitIfLet(index, scene);
    } else if (thing && part === index.object && index.key.kind === "string" && this.hops.length === 0) {
      const statement = outline.parentOf(index);
      const store = places.stores.get(index.key.value)?.find((it) => it.statement === statement && it.target === index);
      if (store && !thing.fields.get(index.key.value)?.value) thing.fields.set(index.key.value, { store, scene });
    }
  }

  private storeKey(table: Expression & { kind: "table" }, key: Expression, scene: Scene): void {
    if (key.kind === "string") this.shelve(table, { key: key.value, isKey: true }, { node: table, scene });
  }

  /** Goes on in the caller, from one of the results. The others go with it, as in `ok, thing = find()`. */
  handBack(statement: Return | undefined, position: number, scene: Scene): void {
    const { review, judge, paths } = this.inquiry;
    const { caller, cause, shift } = scene.frame;
    if (caller === undefined || cause === undefined || !isCall(cause)) return;
    const isImport = cause.kind === "call" && review.facts.cart.imports.has(cause);
    if (shift === undefined && !isImport) return;
    if (judge.isPicked(scene.frame, scene) && !(this.value.thing && this.isFromRoster(cause))) return;
    let outer: Scene | undefined = withWary({ ...scene, frame: caller, isStrict: false }, scene.grounds ?? []);
    for (const { target, result } of review.places.storesByValue.get(cause) ?? []) {
      const at = valueAt(statement?.values ?? [], result);
      const given = at.value === undefined ? ABSENT : at.result === 0 ? judge.evaluate(at.value, scene) : undefined;
      if (given && result !== position && target.kind === "name")
        outer = judge.suppose(target, { ...given, isTied: true }, outer);
    }
    // `if find(x) then find(x).y end`
    if (position === 0 && this.value.possible.bits === NIL) outer = paths.arrive(cause, this.supposed(cause, outer));
    if (outer !== undefined) this.visit(cause, position, outer);
    if (isImport) this.later({ node: cause, scene }, () => this.visitImports(cause));
  }

  /** `add(MONSTERS[c](x, y))`: each maker in a table that is written out is there to be used, and they share what follows. */
  private isFromRoster(call: AnyCall): boolean {
    const { facts, outline, places } = this.inquiry.review;
    const callee = call.kind === "call" ? (places.soleValueOf(call.callee) ?? call.callee) : undefined;
    const sites =
      callee?.kind === "index" && callee.key.kind !== "string" ? objectsOf(facts.typeOf(callee.object), "table") : [];
    const isWrittenOut =
      sites.length === 1 && !!places.storesBySite.get(sites[0])?.every(({ statement }) => statement.kind === "table");
    const parent = outline.parentOf(call) as SyntaxNode;
    const isAdded = places.storesByValue.get(call)?.some(({ tables, key }) => tables && key === undefined);
    return isWrittenOut && (isAdded || (isCall(parent) && parent.args.includes(call)));
  }

  private visitImports(first: AnyCall & { kind: "call" }): void {
    const { imports } = this.inquiry.review.facts.cart;
    for (const [call, module] of imports)
      if (module === imports.get(first)) this.visitRuns(call, (frame) => ({ frame }));
  }

  private handOver(call: AnyCall, arg: Expression, result: number, scene: Scene): void {
    const { review, judge } = this.inquiry;
    const position = argumentsOf(call).indexOf(arg) + result;
    if (position === 0 && review.places.isCallOf(call, /^setmetatable$/)) this.visit(call, 0, scene);
    if (result > 0 && !isMultiValued(arg)) return;
    const runs = judge.calleesOf(call, scene);
    const isSelected = (): boolean =>
      call.kind === "call" ||
      this.value.possible.bits !== NIL ||
      conditionsOf(review, call).some(({ test }) => mentions(review, test, call.object));
    if (new Set(runs.map(({ owner }) => owner)).size > 1 && isSelected()) return;
    for (const frame of runs)
      if (!judge.isPicked(frame, scene, true)) this.receive(position + (frame.shift as number), { ...scene, frame });
  }

  /** Goes on from an argument of the scene's frame. */
  receive(position: number, scene: Scene): void {
    const { params, body, isVararg } = scene.frame.owner;
    if (position < params.length) {
      this.inVariable(this.inquiry.review.names.declared(params[position]), undefined, scene);
    } else if (isVararg) {
      walk(body, (node) => {
        const reached = node.kind === "vararg" ? this.inquiry.paths.reach(undefined, node, scene) : undefined;
        if (reached !== undefined) this.visit(node as Expression, position - params.length, reached);
        return node.kind !== "function";
      });
    }
  }

  /** Goes on from a local, which gets the value from a store, or else at the start of its scope. */
  inVariable(variable: Variable, store: Store | undefined, start: Scene, mayMiss?: Hazards["mayMiss"]): void {
    const { review, paths, subjects } = this.inquiry;
    const { outline, facts, places } = review;
    const rivals = places.storesTo(variable.declaration).filter((it) => it !== store && it.statement.kind === "assign");
    const hazards = {
      marks: subjects.marksOfStores(rivals, variable.owner),
      mayMiss: rivals.length > 0 ? mayMiss : undefined,
    };
    const scene = this.supposed(variable.declaration, start);
    const isOfChunk = outline.parentOf(variable.owner) === undefined;
    const isOwn = scene.frame.owner === variable.owner;
    const shared: Expression[] = [];
    for (const read of variable.reads) {
      if (!admits(this.value, facts.typeOf(read))) continue;
      const inner = outline.ownerOf(read);
      if (inner === variable.owner && isOwn) {
        const reached = paths.reach(store?.statement, read, scene, hazards);
        if (reached !== undefined) this.visit(read, 0, reached);
      } else if (isOfChunk || variable.isWrittenByInnerFunction) {
        shared.push(read);
      } else if (outline.ownerOf(inner) === variable.owner) {
        const isKept = rivals.every(({ statement }) => statement.end < inner.start);
        const made =
          isKept && !this.isCalledOnTerms(inner) ? paths.reach(store?.statement, inner, scene, hazards) : undefined;
        if (made !== undefined) this.later({ node: inner, scene: made }, () => this.enclose(read, made));
      }
    }
    if (shared.length > 0 && store !== undefined) this.share(store, rivals, shared, scene);
  }

  /** Goes on from a read in an inner function, when that is called. */
  private enclose(read: Expression, { frame: outer, beliefs }: Scene): void {
    const { frames, paths } = this.inquiry;
    const runs = frames.runsAround(read).filter(({ instance }) => instance.closure?.parent === outer.instance);
    for (const run of runs.slice(0, MOST_RUNS)) {
      const scene = paths.arrive(read, this.supposed(read, { frame: frames.enclosed(run, outer), beliefs }));
      if (scene !== undefined) this.visit(read, 0, scene);
    }
  }

  /** Whether each call of an inner function stands behind a test of its table, or of what is around it. */
  private isCalledOnTerms(inner: FunctionExpression): boolean {
    const { review } = this.inquiry;
    const calls = review.places.callers.get(inner) ?? [];
    const isGuarded = (call: AnyCall): boolean => {
      const holder =
        call.kind === "method" ? call.object : call.callee.kind === "index" ? call.callee.object : undefined;
      const tests = conditionsOf(review, call, review.outline.ownerOf(call));
      return holder ? tests.some(({ test }) => mentions(review, test, holder)) : tests.length > 0;
    };
    return calls.length > 0 && calls.every(isGuarded);
  }

  private visitRuns(node: Expression, premises: (frame: Frame) => Scene | undefined): void {
    const suppose = (frame: Frame): Scene | undefined => {
      const scene = premises(frame);
      return scene && this.supposed(node, scene);
    };
    for (const scene of this.inquiry.paths.arrivals(node, suppose, MOST_RUNS)) this.visit(node, 0, scene);
  }

  /** Goes on from reads that may come in any frame while a spell lasts. */
  during(spell: Tenure, reads: readonly Expression[]): void {
    const lasts = new Map<FunctionExpression, boolean>();
    for (const read of reads) {
      this.visitRuns(read, (frame) => {
        const { owner } = rootOf(frame);
        if (!lasts.has(owner)) lasts.set(owner, spell.lastsInto(owner));
        return lasts.get(owner) ? { frame, spell } : undefined;
      });
    }
  }

  private share(store: Store, others: readonly Store[], reads: readonly Expression[], scene: Scene): void {
    const point = { node: store.statement, scene };
    if (!this.isNew(store.target, undefined, "shared")) return;
    const rivals = others.filter(({ value }) => value?.kind !== "nil" || this.value.possible.bits !== NIL);
    this.later(point, () => {
      const subject = store.variable ?? (store.key as string);
      const isAlone = objectsOf(store.tables ?? NIL_TYPE, "table").every((site) => this.trails.shelves.isAlone(site));
      // A store that runs again may give another value.
      const varies =
        store.value !== undefined &&
        store.value.kind !== "table" &&
        !isSole(this.inquiry.review.facts.typeOf(store.value));
      const enders = varies && store.statement.kind === "assign" ? [...rivals, store] : rivals;
      if (enders.length === 0 && isAlone && this.value.possible.bits !== NIL) {
        for (const read of reads) this.visitRuns(read, (frame) => ({ frame }));
        return;
      }
      const spell = new Tenure(this.inquiry, subject, this.value, enders, point, undefined, store);
      const isKept = (read: Expression): boolean => {
        const holder = read.kind === "index" ? this.inquiry.subjects.of(read.object) : undefined;
        return holder === undefined || !spell.beginsWith(holder);
      };
      if (isAlone || !spell.beginsWithRemoval()) this.during(spell, reads.filter(isKept));
    });
  }

  private store(store: Store, scene: Scene): void {
    const { names } = this.inquiry.review;
    const { variable, statement, target, key, position } = store;
    const point = { node: statement, scene };
    const table = (statement.kind === "assign" && names.indexOf(target)?.object) || target;
    if (variable !== undefined) this.inVariable(variable, store, scene);
    else if (statement.kind === "table") this.shelve(statement, { key, position }, point, store);
    else if (key === undefined && this.value.possible.bits !== NIL) this.shelve(table, {}, point);
    else if (key === undefined) return;
    else if (table !== GLOBALS && this.trails.holdings.newborn(table, scene)?.fields.has(key) === false)
      this.shelve(table, { key }, point, store);
    else this.overwrite(store, table, key, scene);
  }

  private overwrite(store: Store, table: Expression, key: string, scene: Scene): void {
    const { review, judge } = this.inquiry;
    const { facts, names, places } = review;
    const { statement, target } = store;
    const tables = table === GLOBALS ? facts.typeOf(table) : judge.evaluate(table, scene).possible;
    const rivals = places.storesUnder(tables, key).filter((it) => it !== store && it.statement.kind === "assign");
    const reads = places.readsUnder(tables, key).flatMap(({ node, index: { object } }) => {
      const isSame = objectsOf(facts.typeOf(object), "table").every((site) => store.tables?.objects.includes(site));
      return isSame && node.kind !== "method" && admits(this.value, facts.typeOf(node)) ? [node] : [];
    });
    for (const read of reads) {
      const hazards = { marks: this.inquiry.subjects.marksOfStores(rivals) };
      const isNext = review.outline.ownerOf(read) === scene.frame.owner && names.isSamePath(read, target);
      const reached = isNext
        ? this.inquiry.paths.reach(statement, read, this.supposed(read, scene), hazards)
        : undefined;
      if (reached !== undefined) this.visit(read, 0, reached);
    }
    if (!places.hasUnnamedStores(tables)) this.share(store, rivals, reads, scene);
  }

  /** Goes on, in time, from whatever takes the value out of the table that it has been put in. */
  private shelve(table: Expression, slot: Slot, point: Point, store?: Store): void {
    if (this.isNew(point.node, store ? point.scene.frame : undefined, `${slot.key} ${slot.position} ${slot.isKey}`))
      this.later(point, () => new Takings(this.trails, this.value, this).from(table, slot, point, store));
  }
}
