/** Spells out what a helper stores into a register of its classes, such as `registry[name] = class`. */
import type { Module } from "../../analysis/source/program.js";
import type { Name, Statement } from "../../syntax/tree.js";
import { isScalar, Table, type Trace, type Value } from "./exact/heap.js";
import type { LuaClass, Step } from "./model.js";
import type { SetUp } from "./set-up.js";
import { isIdentifier, keyText, literalText, type Place, type Speller } from "./spelling.js";

type Write = Trace["writes"][number];
type Add = (step: Step, make: (place: Place) => Statement) => void;

/** With these a cart could come upon a global that it does not name. */
const DOORS = ["_G", "_ENV", "load"];

/** A variable, and perhaps a field of what it holds. */
interface Path {
  readonly root: Name;
  readonly key?: string;
}

export class Registers {
  /** The helper's stores that the new cart makes too. */
  readonly spelled = new Set<Write>();
  /** The globals that give a helper's own tables to other modules. */
  private readonly exports = new Map<Table, Name>();

  constructor(
    private readonly setUp: SetUp,
    private readonly speller: Speller,
    private readonly add: Add,
  ) {}

  private exported(table: Table): Name | undefined {
    const { cells, cart, stepOf } = this.setUp;
    const home = stepOf.get(table.maker);
    const [variable] =
      [...cells].find(([each, cell]) => each?.declaredBy === home?.statement && cell.peek(0) === table) ?? [];
    if (this.exports.has(table) || !home || !variable || variable.writes.length > 0) return this.exports.get(table);
    const name = `class_${variable.name}`;
    const isTaken = ({ scopes, chunk }: Module): boolean =>
      chunk.source.text.includes(name) || DOORS.some((door) => scopes.globals.has(door));
    if (cart.modules.some(isTaken)) return undefined;
    this.add(home, (place) => this.speller.statement(`${name} = __Table`, place, { __Table: [variable.declaration] }));
    this.exports.set(table, { ...variable.declaration, name });
    return this.exports.get(table);
  }

  private pathTo(table: Table, step: Step, trace: Trace): Path | undefined {
    // The helper has read the same way to it, so the proof covers that.
    const wasRead = (holder: Table, key: Value): boolean =>
      trace.reads.some(([read, at]) => read === holder && at === key);
    for (const [root, value] of this.setUp.rootsAt(step)) {
      if (value === table) return { root };
      const keys =
        value instanceof Table && (!value.isPrivate || this.setUp.inspector.classes.has(value))
          ? value.keys().filter((key) => value.peek(key) === table && wasRead(value, key))
          : [];
      if (typeof keys[0] === "string" && isIdentifier(keys[0])) return { root, key: keys[0] };
    }
    const root = this.exported(table);
    return root && { root };
  }

  addTo(step: Step, owner: LuaClass): void {
    const { lessons, bindings } = this.setUp;
    const textOf = (value: Value): string | undefined =>
      value === owner.handle ? "__Class" : isScalar(value) ? literalText(value) : undefined;
    for (const trace of step.traces.filter((each) => !bindings.has(each))) {
      for (const write of trace.writes.filter(([{ origin }]) => lessons.registers.has(origin))) {
        const [table, key] = write;
        const slot = table.slots.get(key);
        const [keySpelling, value] = [key as Value, slot?.value].map(textOf);
        const path =
          slot?.writer === trace && typeof key !== "symbol" && keySpelling && value
            ? this.pathTo(table, step, trace)
            : undefined;
        if (path === undefined) continue;
        const target = `__Root${path.key ? keyText(path.key) : ""}${typeof key === "string" ? keyText(key) : `[${keySpelling}]`}`;
        const holes = { __Root: [path.root], __Class: [owner.declaration.holder, owner] } as const;
        this.add(step, (place) => this.speller.statement(`${target} = ${value}`, place, holes));
        this.spelled.add(write);
      }
    }
  }
}
