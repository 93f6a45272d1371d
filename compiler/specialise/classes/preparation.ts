/** Puts every class that a chunk makes into a statement of its own at the top level, where the set-up looks for it. */
import type { Cart, Module, Variable } from "../../analysis/source/program.js";
import { type Chunk, isCall, type Name, type Statement } from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import { definitionsIn } from "../trees/definitions.js";
import { withChunks } from "../trees/rebuild.js";
import { isPath, mayReturn } from "./loading.js";
import { declaresClass } from "./outline.js";
import { isIdentifier } from "./spelling.js";

function withStatements(chunk: Chunk, statements: readonly Statement[]): Chunk {
  const { body } = chunk.main;
  const isSame = statements.every((statement, at) => statement === body.statements[at]);
  return isSame ? chunk : { ...chunk, main: { ...chunk.main, body: { ...body, statements } } };
}

/** A module may return a class that it gives no name, as in `return class("Object")`. */
function withNamedResult(cart: Cart, { scopes, requireNames, dofileNames, loaded }: Module, chunk: Chunk): Chunk {
  const { body } = chunk.main;
  const last = body.statements.at(-1);
  const [call, other] = last?.kind === "return" ? last.values : [];
  // Only `require` is sure to take just one result.
  const isRequired = requireNames.length === 1 && dofileNames.length === 0 && !loaded;
  if (!last || !call || other || !isCall(call) || isPath(cart, call) || !isRequired) return chunk;
  if (call.kind === "call" && call.callee.kind === "name" && call.callee.name === "setmetatable") return chunk;
  const [title] = call.args;
  const file = requireNames[0].replace(/^.*[./]/, "").replace(/(?:^|[\W_]+)(.?)/g, (_, first) => first.toUpperCase());
  const taken = new Set([...scopes.globals.keys(), ...Array.from(scopes.variables.values(), ({ name }) => name)]);
  const name = [title?.kind === "string" ? title.value : "", file].find(
    (each) => isIdentifier(each) && !taken.has(each),
  );
  if (name === undefined) return chunk;
  const { start, end, line } = last;
  const at = (offset: number): Name => ({ kind: "name", name, start: offset, end: offset, line });
  const steps: Statement[] = [
    { kind: "local", names: [at(start)], attributes: [undefined], values: [call], start, end: call.end, line },
    { kind: "return", values: [at(end)], start: end, end, line },
  ];
  return withStatements(chunk, [...body.statements.slice(0, -1), ...steps]);
}

/** Lua allows 200 in a function. */
const MOST_LOCALS = 150;

/** Opens each `do` block that makes a class, if its locals would hide nothing from the code after it. */
function withOpenBlocks(cart: Cart, { chunk, scopes }: Module): Chunk {
  const { body } = chunk.main;
  if (!body.statements.some(({ kind }) => kind === "do")) return chunk;
  const variables = [...new Set(scopes.variables.values())];
  if (variables.filter(({ owner }) => owner === chunk.main).length > MOST_LOCALS) return chunk;
  const open = (statement: Statement): readonly Statement[] => {
    if (statement.kind !== "do" || mayReturn(statement) || !declaresClass(cart, statement.body.statements))
      return [statement];
    const inner: readonly unknown[] = statement.body.statements;
    const hides = ({ name, attribute }: Variable): boolean =>
      attribute === "close" ||
      name === "_ENV" ||
      [
        scopes.globals.get(name),
        ...variables.filter((other) => other.name === name && other.declaration.start < statement.start),
      ]
        .flatMap((other) => [...(other?.reads ?? []), ...(other?.writes ?? [])])
        .some(({ start }) => start >= statement.end);
    return variables.some((each) => inner.includes(each.declaredBy) && hides(each))
      ? [statement]
      : statement.body.statements;
  };
  return withStatements(chunk, body.statements.flatMap(open));
}

/** `local kinds = { Bat = class(), Orc = class() }`, where those are given methods, as one store for each. */
function withOpenTables({ scopes }: Module, chunk: Chunk): Chunk {
  const { body } = chunk.main;
  const owners = body.statements
    .flatMap(definitionsIn)
    .flatMap(([target, value]) =>
      value?.kind === "function" && target.kind === "index" && target.object.kind === "index" ? [target.object] : [],
    );
  const open = (statement: Statement): Statement[] => {
    const [table, other] = statement.kind === "local" && statement.names.length === 1 ? statement.values : [];
    if (statement.kind !== "local" || table?.kind !== "table" || other || statement.attributes[0] === "close")
      return [statement];
    const [name] = statement.names;
    const keys = owners.flatMap(({ object, key }) =>
      object.kind === "name" && scopes.variables.get(object)?.declaration === name && key.kind === "string"
        ? [key.value]
        : [],
    );
    let isPlain = table.fields.some(
      ({ key, value }) => key?.kind === "string" && keys.includes(key.value) && isCall(value),
    );
    walk(table, (node) => (isPlain &&= node.kind !== "name" || (node.name !== name.name && name.name !== "_ENV")));
    if (!isPlain || !table.fields.every(({ key }) => key?.kind === "string")) return [statement];
    const stores = table.fields.map(({ key = name, value, line }): Statement => {
      const place = { start: key.start, end: key.end, line };
      return {
        ...place,
        kind: "assign",
        end: value.end,
        targets: [{ ...place, kind: "index", object: { ...name, ...place }, key }],
        values: [value],
      };
    });
    const end = table.start + 1;
    return [{ ...statement, end, values: [{ ...table, end, fields: [] }] }, ...stores];
  };
  return withStatements(chunk, body.statements.flatMap(open));
}

export function prepared(cart: Cart): Cart {
  const chunks = new Map<Module, Chunk>();
  for (const module of cart.modules) {
    const opened = withOpenTables(module, withOpenBlocks(cart, module));
    const chunk = module === cart.main ? opened : withNamedResult(cart, module, opened);
    if (chunk !== module.chunk) chunks.set(module, chunk);
  }
  return chunks.size === 0 ? cart : withChunks(cart, chunks, (call) => call);
}
