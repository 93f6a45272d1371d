/** Spells out what a helper stores into a register of its classes, such as `registry[name] = class`. */
import type { Name, Statement } from "../../syntax/tree.js";
import { isScalar, Table, type Trace, type Value } from "./exact/heap.js";
import type { LuaClass, Step } from "./model.js";
import type { SetUp } from "./set-up.js";
import { sharedName } from "./sharing.js";
import { isIdentifier, keyText, literalText, type Place, type Speller } from "./spelling.js";

type Write = Trace["writes"][number];
type Add = (step: Step, make: (place: Place) => Statement) => void;

/** A variable, and perhaps a field of what it holds. */
interface Path {
  readonly root: Name;
  readonly key?: string;
}

export class Registers {
  /** The helper's stores that the new cart makes too. */
  readonly spelled = new Set<Write>();

  constructor(
    private readonly setUp: SetUp,
    private readonly speller: Speller,
    private readonly add: Add,
  ) {}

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
    const [variable] =
      [...this.setUp.cells].find(([each, cell]) => each?.writes.length === 0 && cell.peek(0) === table) ?? [];
    const root = variable && sharedName(this.setUp, variable);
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
