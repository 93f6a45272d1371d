/**
 * Finds what would show that a class is no table: a `class` is a function to the runtime's generic code, and its
 * instances have a prototype in place of a metatable.
 */
import { type Expression, isCall, isEquality, type SyntaxNode } from "../../syntax/tree.js";
import { type AnyCall, isMetaKey, type LuaClass, obstruct, type Reflection } from "../facts/classes.js";
import type { TableSite } from "../values/objects.js";
import { may, objectsOf, PRESENT, TABLE, type Type, UNKNOWN, union } from "../values/types.js";
import type { Families } from "./families.js";
import { libraryCallsOf } from "./library-calls.js";
import type { Survey } from "./survey.js";

/** Library functions that only hand their arguments on, from this position. */
const PASSES: Readonly<Record<string, number>> = {
  assert: 0,
  rawequal: 0,
  "table.pack": 0,
  "coroutine.yield": 0,
  "<wrapped>": 0,
  select: 1,
  pcall: 1,
  "table.insert": 1,
  "coroutine.resume": 1,
  xpcall: 2,
};
const SEES_METATABLES = ["rawget", "getmetatable", "setmetatable", "debug.getmetatable", "debug.setmetatable"];

export class Uses {
  /** The calls that must be told of classes. */
  readonly reflections = new Map<AnyCall, Reflection>();

  /** The other side of each comparison. */
  private readonly partners = new Map<Expression, Expression>();

  constructor(
    private readonly survey: Survey,
    private readonly families: Families,
    private readonly instances: ReadonlyMap<TableSite, readonly LuaClass[]>,
    /** The calls that give instances their classes. */
    private readonly births: ReadonlySet<AnyCall>,
  ) {
    const { world } = survey.findings;
    for (const site of world.sites) this.checkSite(site);
    for (const node of survey.nodes) this.checkNode(node);
    this.refuseClasses(world.errors, "it is thrown as an error");
    for (const { action, tables, what } of world.inspections)
      if (what !== "reads") this.refuseClasses(tables, "it is walked or filled as a table", action.node);
  }

  private classesIn(type: Type): LuaClass[] {
    return objectsOf(type, "table").flatMap((site) => this.families.classes.get(site) ?? []);
  }

  private instancesIn(type: Type): LuaClass[] {
    return objectsOf(type, "table").flatMap((site) => this.instances.get(site) ?? []);
  }

  private refuseClasses(type: Type, reason: string, node?: SyntaxNode): void {
    for (const owner of this.classesIn(type)) obstruct(owner, reason, node);
  }

  private checkSite(site: TableSite): void {
    const { classes, carriers } = this.families;
    const own = classes.get(site) ?? carriers.get(site);
    const ours = own ? [own] : (this.instances.get(site) ?? []);
    const node = typeof site.origin === "string" ? undefined : site.origin.node;
    const refuse = (owners: readonly LuaClass[], reason: string): void => {
      for (const owner of owners) obstruct(owner, reason, node);
    };
    if (site.hasEscaped || may(site.meta, UNKNOWN)) refuse(ours, "it meets code that the analysis does not follow");
    const prefixes = [...(site.views.get("named")?.keys() ?? [])];
    if (own && prefixes.some((prefix) => carriers.has(site) || /^_?$|^__/.test(prefix)))
      refuse(ours, "its members are read under computed keys");
    for (const meta of objectsOf(site.meta, "table")) {
      const behind = classes.get(meta) ?? carriers.get(meta);
      if (behind && !ours.some(({ family }) => family === behind.family))
        refuse([behind], "it is given to a table that is not made as its instance");
      if (behind === undefined) refuse(ours, "it has another metatable");
      for (const [key, { stored }] of meta.cells) {
        if (!isMetaKey(key) || (behind && key === "__index")) continue;
        const isData = this.instances.has(meta) && meta.unnamed.bits !== 0;
        refuse(
          [...this.classesIn(stored), ...(isData ? [] : this.instancesIn(stored))],
          `it is the \`${key}\` of another table`,
        );
      }
    }
  }

  private checkCall(call: AnyCall): void {
    const { survey } = this;
    const { findings } = survey;
    this.refuseClasses(findings.calleeType(call), "it is called", call);
    if (this.births.has(call) || this.families.spent.has(call)) return;
    const sure = call.kind === "call" && findings.hasFixedArguments(call) && survey.libraryCallee(call);
    if (sure === "rawget" && call.args.length === 2) {
      const type = findings.typeOf(call.args[0]);
      this.refuseClasses(type, "it is given to `rawget`", call);
      if (this.instancesIn(type).length > 0) this.reflections.set(call, sure);
      return;
    }
    if ((sure === "getmetatable" || sure === "type") && call.args.length === 1) {
      const type = findings.typeOf(call.args[0]);
      const meets = this.classesIn(type).length + (sure === "type" ? 0 : this.instancesIn(type).length);
      if (meets > 0) this.reflections.set(call, sure);
      return;
    }
    for (const [name, args] of libraryCallsOf(findings, call)) {
      const type = union(args.slice(0, Object.hasOwn(PASSES, name) ? PASSES[name] : Infinity));
      this.refuseClasses(type, `it is given to \`${name}\``, call);
      for (const owner of SEES_METATABLES.includes(name) ? this.instancesIn(union(args.slice(0, 1))) : [])
        obstruct(owner, `an instance is given to \`${name}\``, call);
    }
  }

  /** The parts of a node whose kind of value matters to it. */
  private operandsOf(node: SyntaxNode): readonly (Expression | undefined)[] {
    const { findings } = this.survey;
    switch (node.kind) {
      case "binary": {
        const sides = [node.left, node.right];
        if (node.operator !== "==" && node.operator !== "~=") return ["and", "or"].includes(node.operator) ? [] : sides;
        const types = sides.map((side) => findings.typeOf(side));
        const hasHandler = (type: Type): boolean => may(findings.metamethod(type, "__eq"), PRESENT);
        return types.every((type) => may(type, TABLE | UNKNOWN)) && types.some(hasHandler) ? sides : [];
      }
      case "unary":
        return node.operator === "not" ? [] : [node.operand];
      case "numericFor":
        return [node.first, node.limit, node.step];
      case "local":
        return node.attributes.includes("close") ? node.values : [];
      default:
        return [];
    }
  }

  /** In `getmetatable(v) == mt` and `setmetatable(copy, getmetatable(v))` the class can stand for its metatable. */
  private standsFor(owner: LuaClass, node: Expression): boolean {
    const { survey } = this;
    const { carrier } = owner;
    const other = this.partners.get(node);
    const isRead = node.kind === "call" && survey.libraryCallee(node) === "getmetatable";
    const isName =
      carrier?.variable !== undefined &&
      survey.findings.names.local(node) === carrier.variable &&
      node.start > owner.statement.end;
    if (
      carrier === undefined ||
      !survey.sitesOf(node).includes(carrier.site) ||
      carrier.site !== this.families.metatableOf(owner)?.site
    )
      return false;
    if (other === undefined)
      return isRead && this.families.conversions.some(({ meta, call }) => meta === node && this.births.has(call));
    return (isRead || isName) && !survey.sitesOf(other).includes(owner.site) && owner.children.length === 0;
  }

  private checkNode(node: SyntaxNode): void {
    const { findings } = this.survey;
    if (isEquality(node)) this.partners.set(node.left, node.right).set(node.right, node.left);
    if (isCall(node)) this.checkCall(node);
    if (node.kind === "genericFor")
      for (const position of [0, 3]) this.refuseClasses(findings.loopTypes(node)[position], "it runs a loop", node);
    for (const operand of this.operandsOf(node))
      if (operand) this.refuseClasses(findings.typeOf(operand), "it is an operand", node);
    const { carriers, spent } = this.families;
    if (carriers.size === 0 || spent.has(node)) return;
    for (const flow of findings.world.flows.get(node as Expression) ?? []) {
      for (const site of objectsOf(flow, "table")) {
        const owner = carriers.get(site);
        if (owner && !this.standsFor(owner, node as Expression))
          obstruct(owner, "its metatable is used as a value", node);
      }
    }
  }
}
