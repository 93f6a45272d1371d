/** A module may return a class that it gives no name, as in `return class("Object")`. It gets one, to be declared by. */
import type { Cart, Module } from "../../analysis/source/program.js";
import { type Chunk, isCall, type Name, type Statement } from "../../syntax/tree.js";
import { withChunks } from "../trees/rebuild.js";
import { isPath } from "./loading.js";
import { isIdentifier } from "./spelling.js";

function withNamedResult(cart: Cart, { chunk, scopes, requireNames, dofileNames, loaded }: Module): Chunk {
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
  const name = [title?.kind === "string" ? title.value : "", file].find((each) => isIdentifier(each) && !taken.has(each));
  if (name === undefined) return chunk;
  const { start, end, line } = last;
  const at = (offset: number): Name => ({ kind: "name", name, start: offset, end: offset, line });
  const steps: Statement[] = [
    { kind: "local", names: [at(start)], attributes: [undefined], values: [call], start, end: call.end, line },
    { ...last, values: [at(end)], start: end },
  ];
  return { ...chunk, main: { ...chunk.main, body: { ...body, statements: [...body.statements.slice(0, -1), ...steps] } } };
}

export function withNamedResults(cart: Cart): Cart {
  const chunks = new Map(cart.modules.map((module) => [module, module === cart.main ? module.chunk : withNamedResult(cart, module)]));
  return [...chunks].every(([{ chunk }, named]) => named === chunk) ? cart : withChunks(cart, chunks, (call) => call);
}
