/** Leaves out the statements that only served a helper, and makes the new cart. */
import type { Cart, Module, Variable } from "../../analysis/source/program.js";
import type { Call, Chunk, Statement } from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import { withChunks } from "../trees/rebuild.js";
import type { Table, Trace } from "./exact/heap.js";
import { runsChunks } from "./loading.js";
import type { Helpers } from "./makers.js";
import type { Step } from "./model.js";
import type { Rewriter } from "./rewriter.js";
import type { SetUp } from "./set-up.js";

/** The names through which a cart can reach a global, or a module, without spelling it. */
const DOORS = ["_G", "_ENV", "package", "require"];

const CALLED_BY_HOST = ["init", "update"];

/** The traces, and all whose stores they have read. */
export function withSources(traces: Iterable<Trace>): Set<Trace> {
  const all = new Set(traces);
  for (const trace of all) for (const source of trace.sources) all.add(source);
  return all;
}

export class Sweep {
  readonly live = new Set<Step>();
  /** The helpers that are left out of their tables, unless the flow analysis finds them read. */
  readonly entries = new Map<Step, readonly [Table, string]>();
  /** By what they write to: the step that made a table or variable, or the name of a global. */
  private readonly writers = new Map<Step | string, Step[]>();
  private readonly importers = new Map<Module, Step[]>();
  private readonly returns = new Map<Module, Step>();
  /** The modules that do something besides giving a value. */
  private readonly busy = new Set<Module>();
  /** Those that the code which stays requires. */
  private readonly named = new Set<Module>();
  private readonly shared: ReadonlyMap<string, Variable>;
  private isOpen = false;

  constructor(
    private readonly setUp: SetUp,
    private readonly rewriter: Rewriter,
    helpers: Helpers,
  ) {
    const { steps, stepOf, declarations, cart } = setUp;
    this.shared = new Map(Array.from(setUp.lessons.shared, ([variable, name]) => [name, variable]));
    const used = new Set(
      Array.from(withSources(declarations.families.flatMap(({ evidence }) => [...evidence])), (trace) =>
        stepOf.get(trace),
      ),
    );
    const declaring = new Set(
      declarations.families.flatMap(({ classes }) =>
        classes.flatMap(({ declaration, making }) => [declaration.step, making?.after]),
      ),
    );
    const spare = new Set<Step | string | undefined>();
    for (const step of steps) {
      const { statement, module, traces, owner, skipped } = step;
      const places = traces.flatMap(({ writes }) =>
        writes.map(([table, key]) =>
          table === setUp.lua.globals && typeof key === "string" ? key : this.makerOf(table),
        ),
      );
      const isHelpers = used.has(step) || helpers.modules.has(module);
      const isFunction =
        statement.kind === "localFunction" && module.scopes.variables.get(statement.name)?.reads.length !== 0;
      const imports = traces.flatMap(({ required }) => [...required]);
      const isImport =
        statement.kind === "local" && imports.length > 0 && imports.every((each) => helpers.modules.has(each));
      const isSpare =
        isHelpers || isImport || isFunction || (places.length > 0 && places.every((place) => spare.has(place)));
      const mayGo =
        traces.length > 0 && !owner && !declaring.has(step) && skipped.length === 0 && !places.includes(undefined);
      if (statement.kind === "return") this.returns.set(module, step);
      if (!(isSpare && mayGo) || (statement.kind === "return" && module === cart.main)) this.live.add(step);
      else spare.add(step);
      const entry = spare.has(step) ? this.entryOf(step, helpers) : undefined;
      if (entry !== undefined) this.entries.set(step, entry);
      for (const place of owner || entry ? [] : places) if (place !== undefined) this.note(this.writers, place, step);
      for (const required of traces.flatMap((trace) => [...trace.required])) this.note(this.importers, required, step);
    }
    for (const name of CALLED_BY_HOST) this.keep(this.writers.get(name));
    if (runsChunks(cart)) this.open();
    for (const step of this.live) this.follow(step);
  }

  /** For a step like `function util.class() end`, which defines a helper in a table that the cart may still use. */
  private entryOf({ statement, traces: [{ writes }] }: Step, helpers: Helpers): readonly [Table, string] | undefined {
    const [value] = statement.kind === "assign" && statement.targets.length === 1 ? statement.values : [];
    if (value?.kind !== "function" || !helpers.functions.has(value) || writes.length !== 1) return undefined;
    const [[table, key, old]] = writes;
    const isPlain = typeof table.origin === "object" && !table.variable && !table.isPrivate && old === undefined;
    const isEntry =
      isPlain && typeof key === "string" && !key.startsWith("__") && !this.setUp.lessons.entries.has(statement);
    return isEntry ? [table, key] : undefined;
  }

  private makerOf({ maker }: Table): Step | undefined {
    return this.setUp.stepOf.get(maker);
  }

  private note<Key>(map: Map<Key, Step[]>, key: Key, step: Step): void {
    const steps = map.get(key) ?? [];
    if (steps.at(-1) !== step) steps.push(step);
    map.set(key, steps);
  }

  private keep(steps: Iterable<Step | undefined> = []): void {
    for (const step of steps) if (step !== undefined) this.live.add(step);
  }

  private open(): void {
    if (this.isOpen) return;
    this.isOpen = true;
    for (const [place, steps] of this.writers) if (typeof place === "string") this.keep(steps);
    for (const steps of this.importers.values()) this.keep(steps);
    this.keep(this.returns.values());
  }

  private importOf(call: Call): Module | undefined {
    return this.setUp.cart.imports.get(this.rewriter.speller.originalOf(call));
  }

  /** A `require` that is left over from a helper's call, of a module that does nothing. */
  private isIdle(step: Step, statement: Statement): boolean {
    const module =
      step.supplies && statement.kind === "callStatement" ? this.importOf(statement.call as Call) : undefined;
    return module !== undefined && !this.busy.has(module) && !this.isOpen;
  }

  private follow(step: Step): void {
    const { module } = step;
    const { speller } = this.rewriter;
    this.keep(this.writers.get(step));
    if (!this.busy.has(module)) this.keep([...(this.importers.get(module) ?? []), this.returns.get(module)]);
    this.busy.add(module);
    for (const statement of this.rewriter.output.get(step) ?? []) {
      if (step.supplies && statement.kind === "callStatement") continue;
      walk(statement, (node) => {
        const required = node.kind === "call" ? this.importOf(node) : undefined;
        if (required) this.keep([this.returns.get(required)]);
        if (required) this.named.add(required);
        if (
          required &&
          node.kind === "call" &&
          node.callee.kind === "name" &&
          node.callee.name === "require" &&
          !module.scopes.variables.has(speller.originalOf(node.callee))
        )
          return false;
        if (node.kind !== "name") return true;
        const variable = module.scopes.variables.get(speller.originalOf(node)) ?? this.shared.get(node.name);
        const cell = this.setUp.cells.get(variable);
        if (variable !== undefined) this.keep([cell && this.makerOf(cell)]);
        if (variable === undefined) this.keep(this.writers.get(node.name));
        if (variable === undefined && DOORS.includes(node.name)) this.open();
        return true;
      });
    }
  }

  private chunkOf(module: Module, steps: readonly Step[]): Chunk {
    const { chunk } = module;
    const statements: Statement[] = [];
    const gone: [from: number, to: number][] = [];
    let end = 0;
    for (const step of steps) {
      const output = this.live.has(step) ? (this.rewriter.output.get(step) ?? []) : [];
      statements.push(...output.filter((statement) => !this.isIdle(step, statement)));
      // A comment goes with the statement that it stands in or above, but the main file keeps its heading.
      const from = end === 0 && module === this.setUp.cart.main ? step.statement.start : end;
      const isReplaced = step.supplies === undefined && output[0]?.start !== step.statement.start;
      if (output.length === 0 || isReplaced)
        gone.push([output.length === 0 ? from : step.statement.start, step.statement.end]);
      end = step.statement.end;
    }
    const { body } = chunk.main;
    if (
      statements.length === body.statements.length &&
      statements.every((statement, at) => statement === body.statements[at])
    )
      return chunk;
    let at = 0;
    const comments = chunk.comments.filter(({ start }) => {
      while (at < gone.length && gone[at][1] <= start) at++;
      return at === gone.length || start < gone[at][0];
    });
    return { ...chunk, comments, main: { ...chunk.main, body: { ...body, statements } } };
  }

  cart(): Cart {
    const { cart, steps } = this.setUp;
    const byModule = new Map<Module, Step[]>();
    for (const step of steps) this.note(byModule, step.module, step);
    const chunks = new Map<Module, Chunk | undefined>();
    for (const [module, own] of byModule) {
      const isNeeded = this.isOpen || module === cart.main || this.busy.has(module) || this.named.has(module);
      chunks.set(module, isNeeded ? this.chunkOf(module, own) : undefined);
    }
    return withChunks(cart, chunks, (call) => this.rewriter.speller.originalOf(call));
  }
}
