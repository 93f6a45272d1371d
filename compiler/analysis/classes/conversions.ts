/** Finds the tables that get a class, or change it, after they are made. */
import { type Conversion, type LuaClass, obstruct } from "../facts/classes.js";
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
    if (own) obstruct(own, "its metatable is changed", conversion.call);
    for (const owner of own || typeof site.origin === "string" ? classes : [])
      obstruct(owner, "it is given to a table that is not made as its instance", conversion.call);
    refuseWithOthers(classes);
    for (const { family } of classes) family.hasConverts = true;
    if (classes.some(({ family }) => !family.obstacle)) instances.set(site, classes);
  }
}
