import { argumentsOf, type Expression, type FunctionExpression, type Index } from "../../syntax/tree.js";
import type { Link } from "../facts/classes.js";
import { asAdopter } from "../source/adopters.js";
import { isRecord, type Survey } from "./survey.js";

/** A maker that only gives a class to the table that it is passed. */
export interface Adoptions {
  readonly adopter: FunctionExpression;
  /** Its calls that pass a table constructor or nothing, and can do without it. */
  readonly links: readonly Link[];
  /** Its other uses. If there are any, it stays a function. */
  readonly others: readonly Index[];
}

export function findAdoptions(survey: Survey): Adoptions[] {
  const { findings } = survey;
  return [...survey.mentions].flatMap(([adopter, reads]) => {
    const maker = asAdopter(findings.world.names, adopter, (call) => survey.links.has(call));
    if (maker === undefined) return [];
    const linkAt = (index: Index): Link | undefined => {
      const call = survey.calls.get(index);
      if (call === undefined || (call.kind === "call" && !findings.isInert(index))) return undefined;
      const [meta, table = maker.empty, extra]: readonly (Expression | undefined)[] = argumentsOf(call);
      const isSure = findings.luaFunctions(findings.typeOf(index))?.every((node) => node === adopter);
      // Only a colon fails for a class that is nil, as `new` does.
      if (!meta || extra || !table || !isRecord(table) || !isSure || (call.kind === "call" && !survey.isTable(meta)))
        return undefined;
      return { call, object: table, meta, adopter, isIndexed: maker.indexes };
    };
    const links = reads.map(linkAt);
    return [{ adopter, links: links.flatMap((link) => link ?? []), others: reads.filter((_, at) => !links[at]) }];
  });
}
