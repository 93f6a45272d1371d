/** `Vec.__add = Vec.add` becomes a function of its own that calls the other, so that both can be methods. */
import { isEvent } from "../../analysis/facts/classes.js";
import type { Findings } from "../../analysis/facts/findings.js";
import type { TableSite } from "../../analysis/values/objects.js";
import { FUNCTION, objectsOf, only } from "../../analysis/values/types.js";
import type { Expression, Statement } from "../../syntax/tree.js";
import { type Edits, onlySite } from "./edits.js";

type Definition = readonly [table: Expression, key: Expression | undefined, value: Expression];

function definitionsIn(statement: Statement): Definition[] {
  if ((statement.kind !== "assign" && statement.kind !== "local") || statement.values.length !== 1) return [];
  const [value] = statement.values;
  if (value.kind === "table") return value.fields.map((field) => [value, field.key, field.value]);
  const [target] = statement.kind === "assign" ? statement.targets : [];
  return target?.kind === "index" ? [[target.object, target.key, value]] : [];
}

/** Whether the expression gives the same function whenever it is evaluated. */
function isSteady(findings: Findings, node: Expression): boolean {
  const { names } = findings;
  const index = names.indexOf(node);
  if (index === undefined) return names.local(node)?.writes.length === 0;
  const stored = index.key.kind === "string" && onlySite(findings, index.object)?.cells.get(index.key.value)?.stored;
  return !!stored && only(stored, FUNCTION) && stored.objects.length === 1 && findings.isInert(node);
}

export function addHandlers(findings: Findings, edits: Edits): void {
  const { cart, reads, sites } = findings.world;
  const metatables = new Set(sites.flatMap(({ meta }) => objectsOf(meta, "table")));
  const isCompared = (key: string): boolean =>
    [...reads].some((read) => read.key.kind === "string" && read.key.value === key && !isCopied.has(read));
  const definitions = cart.modules.flatMap(({ chunk }) => chunk.main.body.statements.flatMap(definitionsIn));
  const isCopied = new Set(definitions.map(([, , value]) => value));
  for (const [table, key, value] of definitions) {
    if (key?.kind !== "string" || !isEvent(key.value) || (value.kind !== "name" && value.kind !== "index")) continue;
    const site = onlySite(findings, table) as TableSite;
    const type = findings.typeOf(value);
    const [handler, other] = findings.luaFunctions(type) ?? [];
    const isInherited = value.kind === "index" && value.key.kind === "string" && value.key.value === key.value;
    if (!metatables.has(site) || site.views.size > 0 || !handler || other || isInherited) continue;
    if (!only(type, FUNCTION) || !isSteady(findings, value) || isCompared(key.value)) continue;
    let root = value as Expression;
    while (root.kind === "index") root = root.object;
    const names = [...handler.params.map(({ name }) => name), ...(handler.isVararg ? ["..."] : [])];
    if (root.kind !== "name" || new Set([...names, root.name, "_ENV"]).size < names.length + 2) continue;
    const text = `function(${names.join(", ")}) return __Handler(${names.join(", ")}) end`;
    edits.expressions.set(value, () =>
      edits.speller.expression(text, { offset: value.start, line: value.line }, { __Handler: [value] }),
    );
  }
}
