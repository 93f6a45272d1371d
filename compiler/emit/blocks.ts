/**
 * The statements of a block. A forward `goto` leaves a labelled block that ends at its label, and a backward one
 * continues a loop that runs from its label to the end of the block.
 */
import { append } from "../analysis/flow/world.js";
import { ANY } from "../analysis/types.js";
import type { Block, Goto, Label, Statement } from "../syntax/tree.js";
import { guardClosing } from "./closing.js";
import type { Emitter, Loop } from "./context.js";
import { emitVariable } from "./expressions.js";
import { positionMark, typeSyntax } from "./marks.js";
import { emitStatement } from "./statements.js";

const gotoIndexes = new WeakMap<object, Map<Label, Goto[]>>();

function gotosTo(e: Emitter, label: Label): Goto[] {
  const { labels } = e.module.module.scopes;
  let index = gotoIndexes.get(labels);
  if (index === undefined) {
    index = new Map();
    for (const [jump, target] of labels) append(index, target, jump);
    gotoIndexes.set(labels, index);
  }
  return index.get(label) ?? [];
}

interface Ending {
  /** The loop whose body this block is, if a jump to its end may be `continue`. */
  readonly loop?: Loop;
  /** Emits something that needs the block's locals, such as the test of `repeat`. */
  readonly emitLast?: () => void;
}

class BlockEmitter {
  private readonly statements: readonly Statement[];
  /** By the index of a label: the labelled block that ends there. */
  private readonly skips = new Map<number, { readonly name: string; start: number }>();
  /** By the index of a label: the loop that starts there, and the jumps that pass through its head. */
  private readonly repeats = new Map<number, { loop?: Loop; readonly relays: string[] }>();
  /** The index from which there are only labels. Lua counts those as outside the scope of the block's locals. */
  private readonly end: number;

  constructor(
    private readonly e: Emitter,
    block: Block,
    private readonly ending: Ending,
  ) {
    this.statements = block.statements;
    this.end = ending.emitLast
      ? this.statements.length
      : this.statements.findLastIndex(({ kind }) => kind !== "label") + 1;
    const labels = [...this.statements.entries()].filter(
      (entry): entry is [number, Label] => entry[1].kind === "label",
    );
    for (const [index, label] of labels)
      if (gotosTo(e, label).some(({ start }) => start > label.start)) this.repeats.set(index, { relays: [] });
    for (const [index, label] of labels) for (const jump of gotosTo(e, label)) this.route(jump, label, index);
    // Labelled blocks must nest.
    const skips = [...this.skips].sort(([a], [b]) => a - b);
    skips.forEach(([, later], position) => {
      for (const [end, earlier] of skips.slice(0, position).reverse())
        if (earlier.start < later.start && later.start < end) later.start = earlier.start;
    });
  }

  private skip(from: number, to: number): string {
    const skip = this.skips.get(to) ?? { name: this.e.fresh((this.statements[to] as Label).name), start: from };
    skip.start = Math.min(skip.start, from);
    this.skips.set(to, skip);
    return `break ${skip.name};`;
  }

  private route(jump: Goto, label: Label, target: number): void {
    const { e, ending } = this;
    const { jumps } = e.module;
    if (jump.start > label.start) {
      jumps.set(jump, () => e.jump("continue", this.repeats.get(target)?.loop as Loop));
      return;
    }
    if (target >= this.end && ending.loop !== undefined) {
      jumps.set(jump, () => e.jump("continue", ending.loop as Loop));
      return;
    }
    const from = this.statements.findLastIndex(({ start }) => start <= jump.start);
    const entered =
      target >= this.end ? [] : [...this.repeats.keys()].filter((index) => from < index && index < target);
    const leave = this.skip(from, entered[0] ?? target);
    if (entered.length === 0) {
      jumps.set(jump, () => leave);
      return;
    }
    // JavaScript cannot jump into a loop, so a flag carries the jump on from each loop's head.
    const flag = e.fresh("jumping");
    e.line(`let ${flag}${typeSyntax(": boolean")} = false${typeSyntax(" as boolean")};`);
    jumps.set(jump, () => `${flag} = true; ${leave}`);
    entered.forEach((index, position) => {
      const next = entered[position + 1];
      this.repeats
        .get(index)
        ?.relays.push(
          `if (${flag}) { ${next === undefined ? `${flag} = false; ` : ""}${this.skip(index + 1, next ?? target)} }`,
        );
    });
  }

  /** The outermost labelled block that starts at the index and has not been opened. */
  private takeSkip(index: number, to: number): [end: number, name: string] | undefined {
    const [end] = [...this.skips]
      .filter(([at, { start }]) => start === index && at <= to)
      .map(([at]) => at)
      .sort((a, b) => b - a);
    const name = this.skips.get(end)?.name;
    this.skips.delete(end);
    return name === undefined ? undefined : [end, name];
  }

  /** `relays` are statements to emit first, inside the labelled blocks that they leave. */
  emitRange(from: number, to: number, isLast: boolean, relays: readonly string[] = []): void {
    const { e, statements } = this;
    for (let index = from; index < to || (index === from && relays.length > 0); index++) {
      const due = index === from ? relays : [];
      const skip = this.skips.size > 0 ? this.takeSkip(index, to) : undefined;
      if (skip !== undefined) {
        e.line(`${skip[1]}: {`);
        e.indented(() => this.emitRange(index, skip[0], false, due));
        e.line("}");
        this.emitRange(skip[0], to, isLast);
        return;
      }
      for (const relay of due) e.line(relay);
      if (index < to && this.emitOne(statements[index], index, Math.min(to, this.end), isLast)) return;
    }
    if (isLast) this.ending.emitLast?.();
  }

  /** Says whether it has emitted the rest of the range too. */
  private emitOne(statement: Statement, index: number, to: number, isLast: boolean): boolean {
    const { e } = this;
    const { comments } = e.module;
    for (const [position, line] of comments.before(statement.start).entries())
      if (line !== "" || index + position > 0) e.line(line);
    e.releaseTemporaries();
    const repeat = this.repeats.get(index);
    if (repeat !== undefined) {
      e.loop("for (;;) {", false, (loop) => {
        repeat.loop = loop;
        this.emitRange(index + 1, to, isLast, repeat.relays);
        e.line("break;");
      });
      return true;
    }
    const written = e.lines.length;
    emitStatement(e, statement, positionMark(statement.start));
    if (e.lines.length > written) e.lines[e.lines.length - 1] += comments.after(statement.end);
    const closing = statement.kind === "local" ? statement.names[statement.attributes.indexOf("close")] : undefined;
    if (closing === undefined) return false;
    const value = { ...emitVariable(e, e.facts.names.declared(closing), closing), type: ANY };
    guardClosing(e, statement, value, closing.name, () => this.emitRange(index + 1, to, isLast));
    return true;
  }
}

export function emitStatements(e: Emitter, block: Block, ending: Ending = {}): void {
  new BlockEmitter(e, block, ending).emitRange(0, block.statements.length, true);
  for (const line of e.module.comments.before(block.end)) if (line !== "") e.line(line);
}
