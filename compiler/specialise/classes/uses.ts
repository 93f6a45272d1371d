/** Checks what the cart does with its classes and instances, besides reading and storing members. */

import { isQuiet } from "../../analysis/classes/reach.js";
import { tailCallsOf } from "../../analysis/source/tail-positions.js";
import type { TableSite } from "../../analysis/values/objects.js";
import {
  FUNCTION,
  may,
  NIL,
  objectsOf,
  only,
  PRESENT,
  TABLE,
  type Type,
  UNKNOWN,
} from "../../analysis/values/types.js";
import {
  type Call,
  type FunctionExpression,
  isCall,
  isEquality,
  isLogical,
  type SyntaxNode,
} from "../../syntax/tree.js";
import { aliasesText } from "./aliases.js";
import { EVENTS } from "./inspector.js";
import type { LuaClass } from "./model.js";
import { checkNames } from "./names.js";

import type { SetUp } from "./set-up.js";
import type { AnyCall, Survey } from "./survey.js";

/** The library's functions that only hand their arguments on, from this position. */
const PASSES: ReadonlyMap<string, number> = new Map([
  ...["assert", "type", "rawequal", "table.pack", "coroutine.yield", "<wrapped>"].map((name) => [name, 0] as const),
  ...["select", "pcall", "table.insert", "coroutine.resume"].map((name) => [name, 1] as const),
  ...["xpcall", "rawset"].map((name) => [name, 2] as const),
]);

/** Whether the class is its instances' metatable, and that is all there is to them. */
function isOwnMetatable({ handle, sample, declaration }: LuaClass): boolean {
  const isIndexed = handle.peek("__index") === handle && declaration.isIndexed !== false;
  return isIndexed && (sample === undefined || sample.metatable === handle);
}

function isBare(owner: LuaClass): boolean {
  return isOwnMetatable(owner) && !owner.sample?.fields.size && !owner.sample?.registers.size;
}

export class Uses {
  private readonly everyClass: readonly LuaClass[];
  /** By the initialisers, as the original cart has them. */
  private readonly initialised = new Map<SyntaxNode, LuaClass>();

  constructor(
    private readonly setUp: SetUp,
    private readonly survey: Survey,
  ) {
    const { world } = survey.findings;
    this.everyClass = [...survey.sites.keys()];
    for (const owner of this.everyClass) {
      const { recipe, isLate } = owner.making ?? {};
      if (recipe?.initialiser) this.initialised.set(recipe.initialiser.closure.node, owner);
      const cell = survey.sites.get(owner)?.cells.get(owner.family.maker?.key ?? "");
      if (isLate && cell?.isReadEarly)
        survey.refuseRecipes([owner], "an instance may be made before its initialiser is defined");
    }
    checkNames(survey);

    for (const site of world.sites) this.checkSite(site);
    for (const node of survey.nodes) this.checkNode(node);
    survey.refuse(survey.classesIn(world.errors), "it is thrown as an error");
    for (const { action, tables, what } of world.inspections) {
      if (what !== "reads") survey.refuse(survey.classesIn(tables), "it is walked or filled as a table", action.node);
      if (["walks", "resumes", "dumps"].includes(what)) survey.seeFields(survey.instancesIn(tables));
    }
  }

  private checkSite(site: TableSite): void {
    const { survey } = this;
    const own = survey.classes.get(site);
    const node = typeof site.origin === "string" ? undefined : site.origin.node;
    if (site.hasEscaped || may(site.meta, UNKNOWN))
      survey.refuse(
        own ? [own] : (survey.instances.get(site) ?? []),
        "it meets code that the analysis does not follow",
        node,
      );
    for (const meta of objectsOf(site.meta, "table")) {
      for (const [key, { stored }] of meta.cells) {
        if (
          !(EVENTS.has(key) || ["__index", "__newindex", "__metatable"].includes(key)) ||
          (key === "__index" && survey.classes.has(meta))
        )
          continue;
        survey.refuse(survey.classesIn(stored), `it is the '${key}' of a table`, node);
        const isData = survey.instances.has(meta) && meta.unnamed.bits !== 0;
        if (!isData && (key === "__index" || key === "__newindex"))
          survey.refuse(survey.instancesIn(stored), `an instance is the '${key}' of a table`, node);
      }
    }
  }

  private checkNode(node: SyntaxNode): void {
    const { survey } = this;
    const { findings } = survey;
    if (isCall(node)) this.checkCall(node);
    if (survey.isAdded(node)) return;
    const refuse = (type: Type): void => survey.refuse(survey.classesIn(type), "it is an operand", node);
    if (isEquality(node)) {
      const sides = [node.left, node.right].map((side) => findings.typeOf(side));
      const hasHandler = ({ handle, parent }: LuaClass): boolean =>
        handle.meta?.peek("__eq") !== parent?.own.get("__eq");
      if (sides.every((side) => may(side, TABLE | UNKNOWN)))
        survey.refuse(
          sides.flatMap((side) => survey.classesIn(side)).filter(hasHandler),
          "it is compared by '__eq'",
          node,
        );
    } else if (node.kind === "binary" && !isLogical(node)) {
      for (const side of [node.left, node.right]) refuse(findings.typeOf(side));
    } else if (node.kind === "unary" && node.operator !== "not") {
      refuse(findings.typeOf(node.operand));
    } else if (node.kind === "genericFor") {
      for (const position of [0, 3]) refuse(findings.loopTypes(node)[position]);
    } else if (node.kind === "local" && node.attributes.includes("close")) {
      for (const name of node.names) refuse(findings.variableType(findings.world.names.declared(name)));
    }
  }

  private checkCall(call: AnyCall): void {
    const { survey } = this;
    const { findings, rewriter } = survey;
    const construction = rewriter.constructions.get(call);
    if (construction !== undefined)
      this.checkConstruction(call, construction.original, findings.typeOf(construction.target));
    else if (call.kind === "call" && survey.classesIn(findings.calleeType(call)).length > 0)
      this.checkConstruction(call, rewriter.speller.originalOf(call), findings.calleeType(call));
    else survey.refuse(survey.classesIn(findings.calleeType(call)), "it is called as a method", call);
    if (survey.isAdded(call)) return;
    for (const [name, args] of survey.libraryCallsOf(call)) this.checkLibraryCall(call, name, args);
  }

  private checkConstruction(call: AnyCall, original: Call, type: Type): void {
    const { survey } = this;
    const { constructions } = this.setUp.lessons;
    const owners = survey.classesIn(type);
    const known = constructions.get(original);
    const isRewritten = survey.rewriter.constructions.get(call);
    const family = isRewritten?.family ?? owners[0].family;
    const fits = ({ making, isCallable, family: { maker, lesson } }: LuaClass): boolean =>
      (making !== undefined || lesson.copiesMakers) &&
      isCallable &&
      maker?.key === family.maker?.key &&
      maker?.isMethod === family.maker?.isMethod;
    const isMixed =
      may(type, PRESENT & ~(TABLE | FUNCTION)) ||
      owners.length + objectsOf(type, "closure").length < type.objects.length;
    if (isMixed) survey.refuse([family.classes[0], ...owners], "it is called where something else may be", call);
    else if (!owners.every(fits))
      survey.refuseRecipes([family.classes[0], ...owners], "no maker can stand for a call of it", call);
    if (isMixed || !owners.every(fits)) return;
    const isDelayed = may(type, NIL) && !call.args.every((arg) => isQuiet(survey.findings, arg));
    const others = may(type, FUNCTION) ? "functions" : isDelayed ? "nil" : "nothing";
    if (isRewritten && (others === "nothing" || others === known?.others || known?.others === "functions")) {
      // The test of its type has kept the functions from the maker.
      if (others === "functions") survey.refuse(owners, "it is called where something else may be", call);
      return;
    }
    constructions.set(original, { family: family.origin.statement, others });
    survey.hasLearnt = true;
  }

  private checkLibraryCall(call: AnyCall, name: string, args: readonly Type[]): void {
    const { survey } = this;
    const refuse = (owners: readonly LuaClass[]): void => survey.refuse(owners, `it is given to '${name}'`, call);
    const classesAt = (at: number): LuaClass[] => (at < args.length ? survey.classesIn(args[at]) : []);
    const instancesAt = (at: number): LuaClass[] => (at < args.length ? survey.instancesIn(args[at]) : []);
    if (name === "tostring" && call.kind === "call" && aliasesText(survey, call)) return;
    if (name.endsWith("getmetatable")) {
      // The chain of metatables would end before the base.
      for (const owner of classesAt(0)) if (owner.parent === undefined) survey.keepBase(owner);
      refuse(instancesAt(0).filter((owner) => !isOwnMetatable(owner)));
      refuse(classesAt(0).filter(({ handle, parent }) => handle.meta !== parent?.handle));
    } else if (name.endsWith("setmetatable")) {
      refuse([...classesAt(0), ...[...instancesAt(0), ...classesAt(1)].filter((owner) => !isBare(owner))]);
    } else {
      for (let at = 0; at < Math.min(args.length, PASSES.get(name) ?? Infinity); at++) refuse(classesAt(at));
    }
    if (name === "rawget" || name === "rawset") survey.seeFields(instancesAt(0));
    if (name === "rawset") refuse(instancesAt(0).filter(({ family }) => family.pinnedInInstances.size > 0));
    if (name === "string.gsub") refuse(instancesAt(2));
    const level = name === "error" ? args[1] : name === "debug.getinfo" ? args[0] : undefined;
    if (level && !only(level, NIL) && level.high > 1 && survey.isReached(call)) this.checkLevel(call, level.high);
  }

  /** An initialiser's caller is now a maker, and no longer a line of the helper. */
  private checkLevel(call: AnyCall, level: number): void {
    const { survey } = this;
    const owner = survey.rewriter.speller.originalOf(survey.owners.get(call) as FunctionExpression);
    const mayBlame = (node: SyntaxNode): boolean =>
      level > 2 || node === owner || tailCallsOf(node as FunctionExpression).length > 0;
    survey.refuseRecipes(
      [...this.initialised].flatMap(([node, each]) => (mayBlame(node) ? [each] : [])),
      "the cart may ask who called an initialiser",
      call,
    );
  }
}
