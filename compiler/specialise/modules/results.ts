import type { Module } from "../../analysis/source/program.js";
import { mayReturn } from "../classes/loading.js";
import { definitionsIn } from "../trees/definitions.js";

/** `require` would run a module again if it had given false. */
export function givesObject({ chunk, scopes }: Module): boolean {
  const { statements } = chunk.main.body;
  const last = statements.at(-1);
  const [value] = last?.kind === "return" && !statements.slice(0, -1).some(mayReturn) ? last.values : [];
  if (value?.kind === "call") return value.callee.kind === "name" && value.callee.name === "setmetatable";
  if (value?.kind !== "name") return value?.kind === "table" || value?.kind === "function";
  const variable = scopes.variables.get(value);
  const isFilled = statements
    .flatMap(definitionsIn)
    .some(([target, given]) =>
      target.kind === "index"
        ? target.object.kind === "name" && scopes.variables.get(target.object) === variable
        : target === variable?.declaration && (given?.kind === "table" || given?.kind === "function"),
    );
  return variable?.writes.length === 0 && isFilled;
}

/** Whether a second `require` is sure to do nothing. */
export function loadsOnce(module: Module): boolean {
  return givesObject(module) || !module.chunk.main.body.statements.some(mayReturn);
}
