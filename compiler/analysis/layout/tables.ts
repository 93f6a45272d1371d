/** Decides how each access to a table is made. */
import type { Call, Index } from "../../syntax/tree.js";
import type { Classes } from "../facts/classes.js";
import type { Access, Shape } from "../facts/facts.js";
import type { Findings } from "../facts/findings.js";
import { lineageOf } from "../facts/inheritance.js";
import type { TableSite } from "../values/objects.js";
import { FALSE, may, objectsOf, only, onlyOrNil, PRESENT, TABLE, type Type } from "../values/types.js";
import type { Effects } from "./effects.js";
import { chooseShapes, withoutFalse } from "./shapes.js";

const DYNAMIC: Access = { kind: "dynamic" };
/** The calls that need not pin the items of a list, by their numbers of arguments. */
const LIST_CALLS: ReadonlyMap<string | undefined, readonly number[]> = new Map([
  ["table.insert", [2, 3]],
  ["table.remove", [1, 2]],
  ["table.sort", [1]],
  ["table.concat", [1, 2]],
  ["table.unpack", [1]],
]);

function isOwnIndex(site: TableSite): boolean {
  const handlers = site.cells.get("__index")?.value;
  return (
    site.isSingle &&
    handlers !== undefined &&
    only(handlers, TABLE) &&
    handlers.objects.length === 1 &&
    handlers.objects[0] === site
  );
}

export class TableLayout {
  readonly shapes: Map<TableSite, Shape>;
  private readonly reads = new Map<Index, Access>();

  constructor(
    private readonly findings: Findings,
    effects: Effects,
    private readonly classes: Classes,
  ) {
    const { world } = findings;
    this.shapes = chooseShapes(findings, effects, classes.together);
    for (const node of world.reads) this.reads.set(node, this.planRead(node));
  }

  private commonShape(sites: readonly TableSite[]): Shape | undefined {
    const shape = this.shapes.get(sites[0]);
    return sites.every((site) => this.shapes.get(site) === shape) ? shape : undefined;
  }

  shapeOf(type: Type): Shape | undefined {
    return onlyOrNil(type, TABLE) ? this.commonShape(objectsOf(type, "table")) : undefined;
  }

  listOf(node: Call): Shape | undefined {
    const name = this.findings.libraryFunction(this.findings.typeOf(node.callee));
    const isListCall = LIST_CALLS.get(name)?.includes(node.args.length);
    if (!isListCall || !this.findings.hasFixedArguments(node) || !this.findings.isInert(node.callee)) return undefined;
    const shape = this.shapeOf(this.findings.typeOf(node.args[0]));
    const isCopied = name === "table.concat" || name === "table.unpack";
    return shape?.form === "list" && !(isCopied && shape.density === "hashed") ? shape : undefined;
  }

  reading(node: Index): Access {
    return this.reads.get(node) ?? DYNAMIC;
  }

  private direct({ key }: Index, base: Type): Access {
    const shape = this.shapeOf(base);
    if (shape === undefined || shape.isUnknown) return DYNAMIC;
    if (shape.form !== "object") return key.kind === "string" ? DYNAMIC : { kind: "element", shape };
    const slot = key.kind === "string" ? shape.fields.get(key.value) : undefined;
    return slot === undefined ? DYNAMIC : { kind: "field", shape, slot };
  }

  private planRead(node: Index): Access {
    const base = this.findings.typeOf(node.object);
    const access = this.planReadFrom(node, withoutFalse(base));
    return may(base, FALSE) && access.kind !== "field" ? DYNAMIC : access;
  }

  private planReadFrom(node: Index, base: Type): Access {
    const access = this.direct(node, base);
    if (access.kind !== "field" || node.key.kind !== "string") return access;
    // A prototype holds its numbers as those that inherit them do.
    if ((this.classes.accesses.get(node)?.target ?? "mixed") !== "mixed") return access;
    const lineage = lineageOf(objectsOf(base, "table"), node.key.value);
    if (lineage.isComputed) return DYNAMIC;
    if (!lineage.mayBeInParent && !lineage.mayBeFurther) return access;
    const parent = lineage.mayBeInParent ? this.commonShape(lineage.parents) : undefined;
    const metatable = this.commonShape(lineage.metatables);
    const isInline = parent !== undefined && !parent.isUnknown && metatable !== undefined && !metatable.isUnknown;
    return {
      kind: "inherited",
      shape: access.shape,
      mayBeOwn: lineage.mayBeOwn,
      parent: isInline ? parent : undefined,
      metatable,
      isSelfIndexed: lineage.metatables.every(isOwnIndex),
      mayBeFurther: lineage.mayBeFurther || !isInline,
    };
  }

  writing(node: Index): Access {
    const base = this.findings.typeOf(node.object);
    return may(this.findings.metamethod(base, "__newindex"), PRESENT) ? DYNAMIC : this.direct(node, base);
  }
}
