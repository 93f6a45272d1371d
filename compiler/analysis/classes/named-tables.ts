/** Finds the tables that a chunk makes once and fills with plain stores, as it does a class. */
import { type Assign, type Block, type Expression, isCall, type Local, type Statement } from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import type { Link, NamedTable } from "../facts/classes.js";
import type { Module, Variable } from "../source/program.js";
import type { TableSite } from "../values/objects.js";
import { only, TABLE } from "../values/types.js";
import { isRecord, keysIn, linkOf, type Survey } from "./survey.js";

/** By their calls. */
type Links = ReadonlyMap<Expression, Link>;

/** Whether the statement may run some of the cart's code, which could look at a table that is half filled. */
function runsCode(survey: Survey, links: Links, statement: Statement): boolean {
  let isFound = false;
  walk(statement, (node) => {
    const isLoud = isCall(node) ? !links.has(node) : survey.findings.actions.has(node);
    if (isLoud && node.kind !== "table") isFound ||= node.kind !== "index" || survey.findings.world.reads.has(node);
    return !isFound && node.kind !== "function";
  });
  return isFound;
}

/** Whether it is declared ahead with no value, and is stored once, before anything reads it. */
function isForward({ findings }: Survey, variable: Variable | undefined): boolean {
  if (variable?.declaredBy.kind !== "local" || variable.declaredBy.values.length > 0) return false;
  const isSettled = variable.writes.length === 1 && variable.reads.every((read) => only(findings.typeOf(read), TABLE));
  return isSettled && variable.owner.body.statements.includes(variable.declaredBy);
}

function tablesIn(survey: Survey, links: Links, module: Module, statement: Local | Assign): NamedTable[] {
  const holders = statement.kind === "local" ? statement.names : statement.targets;
  const { names } = survey.findings.world;
  if (holders.length !== statement.values.length) return [];
  const made = holders.flatMap((holder, position): NamedTable[] => {
    const value = statement.values[position];
    const link = holders.length === 1 ? links.get(value) : undefined;
    const table = link?.object ?? value;
    const site = survey.onlySite(value);
    const isFixed = statement.kind === "local" ? names.local(holder)?.writes.length === 0 : holders.length === 1;
    if (!isRecord(table) || !site?.isSingle || !isFixed) return [];
    const definitions = keysIn(table).map((key, at) => ({ key, value: table.fields[at].value, isEarly: false }));
    const local = names.local(holder);
    const variable = statement.kind === "local" || isForward(survey, local) ? local : undefined;
    return [{ site, module, statement, holder, variable, table, value, link, definitions }];
  });
  return made.length === holders.length && (made.length === 1 || made.every(({ table }) => table.fields.length === 0))
    ? made
    : [];
}

/** A label or a `<close>` puts what follows into an inner block. */
function isFlat({ statements }: Block): boolean {
  return !statements.some(
    (each) => each.kind === "label" || (each.kind === "local" && each.attributes.includes("close")),
  );
}

/** The statements of a block, with those of each plain `do` in its place. */
export function stepsOf({ statements }: Block): Statement[] {
  const isPlain = (block: Block): boolean => isFlat(block) && block.statements.at(-1)?.kind !== "return";
  return statements.flatMap((each) => (each.kind === "do" && isPlain(each.body) ? stepsOf(each.body) : [each]));
}

function scanChunk(survey: Survey, links: Links, module: Module, found: Map<TableSite, NamedTable>): void {
  const { body } = module.chunk.main;
  const statements = isFlat(body) ? stepsOf(body) : [];
  const named = (node: Expression): NamedTable | undefined => {
    const table = found.get(survey.onlySite(node) as TableSite);
    return table?.module === module && survey.findings.isInert(node) ? table : undefined;
  };
  /** Where the last statement that may have run some code starts. */
  let lastLoud = -1;
  for (const statement of statements) {
    if (runsCode(survey, links, statement)) lastLoud = statement.start;
    if (statement.kind === "local" || statement.kind === "assign")
      for (const table of tablesIn(survey, links, module, statement)) found.set(table.site, table);
    const call = statement.kind === "callStatement" ? survey.asLink(statement.call) : undefined;
    const linked = call && named(call.args[0]);
    if (call && linked && linked.link === undefined && lastLoud <= linked.statement.start)
      linked.link = { ...linkOf(call), statement };
    if (statement.kind !== "assign" || statement.targets.length !== 1 || statement.values.length !== 1) continue;
    const [target] = statement.targets;
    if (target.kind !== "index" || target.key.kind !== "string") continue;
    const table = named(target.object);
    const key = target.key.value;
    const isLate = lastLoud > (table?.statement.start ?? 0);
    const isEarly = isLate && table?.site.cells.get(key)?.isReadEarly === true;
    table?.definitions.push({ key, value: statement.values[0], statement, isEarly, isLate });
  }
}

export function findNamedTables(survey: Survey, links: Links): Map<TableSite, NamedTable> {
  const found = new Map<TableSite, NamedTable>();
  for (const module of survey.findings.world.cart.modules) scanChunk(survey, links, module, found);
  return found;
}
