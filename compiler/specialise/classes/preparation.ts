/** Puts every class that a chunk makes into a statement of its own at the top level, where the set-up looks for it. */
import type { Cart, Module, Variable } from "../../analysis/source/program.js";
import { type Chunk, isCall, type Name, type Statement } from "../../syntax/tree.js";
import { withChunks } from "../trees/rebuild.js";
import { isPath, mayReturn } from "./loading.js";
import { declaresClass } from "./outline.js";
import { isIdentifier } from "./spelling.js";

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
  return {
    ...chunk,
    main: { ...chunk.main, body: { ...body, statements: [...body.statements.slice(0, -1), ...steps] } },
  };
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
  const statements = body.statements.flatMap(open);
  const isSame = statements.every((statement, at) => statement === body.statements[at]);
  return isSame ? chunk : { ...chunk, main: { ...chunk.main, body: { ...body, statements } } };
}

export function prepared(cart: Cart): Cart {
  const chunks = new Map<Module, Chunk>();
  for (const module of cart.modules) {
    const opened = withOpenBlocks(cart, module);
    const chunk = module === cart.main ? opened : withNamedResult(cart, module, opened);
    if (chunk !== module.chunk) chunks.set(module, chunk);
  }
  return chunks.size === 0 ? cart : withChunks(cart, chunks, (call) => call);
}
