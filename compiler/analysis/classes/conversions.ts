/** Finds the tables that get a class, or change it, after they are made. */
import type { Expression, Statement, TableConstructor } from "../../syntax/tree.js";
import { type Conversion, type LuaClass, obstruct } from "../facts/classes.js";
import { isIndexing } from "../source/adopters.js";
import type { TableSite } from "../values/objects.js";
import { objectsOf } from "../values/types.js";
import type { Families } from "./families.js";
import type { Survey } from "./survey.js";

/** The tables that it is given. An adopter's calls that do without it bring it none. */
function objectsGiven(survey: Survey, families: Families, { call, object }: Conversion): TableSite[] {
  const { links = [] } = families.adoptions.find(({ adopter }) => adopter === survey.ownerOf(call)) ?? {};
  const spelled = new Set(links.flatMap((link) => survey.sitesOf(link.call)));
  const others = families.adoptions.flatMap((each) => (each.links === links ? each.others : []));
  const isCalledPlainly = others.every((read) => survey.calls.has(read));
  const passed = new Set(
    others.flatMap((read) => survey.calls.get(read)?.args ?? []).flatMap((arg) => survey.sitesOf(arg)),
  );
  return survey.sitesOf(object).filter((site) => !isCalledPlainly || !spelled.has(site) || passed.has(site));
}

/** Adds those tables to the instances, with every class that each may have. */
export function noteConverts(
  survey: Survey,
  families: Families,
  conversion: Conversion,
  instances: Map<TableSite, LuaClass[]>,
): void {
  const refuseWithOthers = (classes: readonly LuaClass[]): void => {
    for (const owner of classes.some(({ family }) => family.obstacle) ? classes : [])
      obstruct(owner, "its instances are made along with those of a class that stays a table", conversion.call);
  };
  if (!conversion.isLoose) refuseWithOthers(conversion.classes);
  for (const site of objectsGiven(survey, families, conversion)) {
    const classes = [...new Set(objectsOf(site.meta, "table").flatMap((meta) => families.classesBehind(meta)))];
    const own = families.classes.get(site) ?? families.carriers.get(site);
    const isLibrarys = typeof site.origin === "string" && site.origin !== "<data>";
    if (own) obstruct(own, "its metatable is changed", conversion.call);
    for (const owner of own || isLibrarys ? classes : [])
      obstruct(owner, "it is given to a table that is not made as its instance", conversion.call);
    refuseWithOthers(classes);
    for (const { family } of classes) family.hasConverts = true;
    if (classes.some(({ family }) => !family.obstacle)) instances.set(site, classes);
  }
}

/** For a maker that starts as that of _Programming in Lua_ does, and then goes on: the constructors of its tables. */
export function earlyBirthsOf(
  survey: Survey,
  { call, object, target, isLoose }: Conversion,
): [TableConstructor, Expression][] {
  const { findings } = survey;
  const { names } = findings.world;
  const maker = survey.ownerOf(call);
  const [self, given] = maker.params;
  const at = maker.body.statements.indexOf(survey.statements.get(call) as Statement);
  if (
    isLoose ||
    !target ||
    !given ||
    at < 0 ||
    !names.isSamePath(target, self) ||
    names.declared(self).writes.length > 0
  )
    return [];
  const [first, other] = maker.body.statements.slice(0, at).filter((step) => !isIndexing(names, step, self));
  const [holder, value] = first === undefined ? [] : (definitionOf(first) ?? []);
  if (other || (first && !(holder && names.isSamePath(holder, object)))) return [];
  const source = value ?? object;
  const hasDefault = source.kind === "binary" && source.operator === "or" && source.right.kind === "table";
  if (!names.isSamePath(hasDefault ? source.left : source, given)) return [];
  const passed = (survey.mentions.get(maker) ?? []).flatMap((read): [TableConstructor, Expression][] => {
    const use = survey.calls.get(read);
    const [type, table] = use?.kind === "method" ? [use.object, ...use.args] : (use?.args ?? []);
    const isSure = findings.luaFunctions(findings.typeOf(read))?.every((node) => node === maker);
    return isSure && table?.kind === "table" && survey.isTable(type) ? [[table, type]] : [];
  });
  return hasDefault ? [[source.right as TableConstructor, target], ...passed] : passed;
}

function definitionOf(statement: Statement): [holder: Expression, value: Expression] | undefined {
  const holders = statement.kind === "local" ? statement.names : statement.kind === "assign" ? statement.targets : [];
  return "values" in statement && holders.length === 1 && statement.values.length === 1
    ? [holders[0], statement.values[0]]
    : undefined;
}
