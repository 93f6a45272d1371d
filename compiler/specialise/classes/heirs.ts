/**
 * A subclass may be made as an instance of its parent, as in `Player = Entity:new(0, 0)`. The maker is then written out
 * in its place, so that the subclass has a table constructor of its own, and no longer passes through the instances' code.
 */
import type { Findings } from "../../analysis/facts/findings.js";
import { asAdopter } from "../../analysis/source/adopters.js";
import type { Module } from "../../analysis/source/program.js";
import type { TableSite } from "../../analysis/values/objects.js";
import { objectsOf } from "../../analysis/values/types.js";
import { type Assign, isCall, type Local, type Statement } from "../../syntax/tree.js";
import { type Edits, onlySite } from "./edits.js";
import { Unfolding } from "./unfolding.js";

function addHeir(
  findings: Findings,
  edits: Edits,
  module: Module,
  statement: Local | Assign,
  classes: ReadonlySet<TableSite>,
): void {
  const holders = statement.kind === "local" ? statement.names : statement.targets;
  const [call] = statement.values;
  if (holders.length !== 1 || statement.values.length !== 1 || !isCall(call)) return;
  const [holder] = holders;
  const [maker] = findings.luaFunctions(findings.calleeType(call)) ?? [];
  const isLink = (link: typeof call & { kind: "call" }): boolean =>
    findings.libraryName(link.callee) === "setmetatable";
  // One that only gives the table its class is as good as `setmetatable` already.
  if (!maker || !classes.has(onlySite(findings, call) as TableSite)) return;
  if (call.kind === "method" && asAdopter(findings.names, maker, isLink)) return;
  if (holder.kind === "index" && !findings.isInert(holder.object)) return;
  const unfolded = new Unfolding(findings, module, call).result();
  if (unfolded === undefined) return;
  edits.statements.set(statement, (changed): Statement[] => {
    const [before, value] = unfolded(changed);
    return [...before, { ...statement, values: [value] }];
  });
}

export function addHeirs(findings: Findings, edits: Edits): void {
  const { sites, cart } = findings.world;
  const classes = new Set([
    ...sites.flatMap(({ meta }) => objectsOf(meta, "table")),
    ...sites.filter(({ servesOthers }) => servesOthers),
  ]);
  for (const module of cart.modules)
    for (const statement of module.chunk.main.body.statements)
      if (statement.kind === "local" || statement.kind === "assign")
        addHeir(findings, edits, module, statement, classes);
}
