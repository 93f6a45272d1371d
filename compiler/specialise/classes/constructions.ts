/** Turns a call of a class into a call of its maker. */
import type { Module } from "../../analysis/source/program.js";
import type { Call, Expression, FunctionExpression } from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import type { Others } from "./model.js";
import type { Speller } from "./spelling.js";

export interface MakerKey {
  readonly key: string;
  readonly isMethod: boolean;
}

function ownerAt(module: Module, { start }: Expression): FunctionExpression {
  let owner = module.chunk.main;
  walk(owner, (node) => {
    const isAround = node.start <= start && start < node.end;
    if (isAround && node.kind === "function") owner = node;
    return isAround;
  });
  return owner;
}

/** The new call, and the expression in it that gives the class. */
export function makerCall(
  speller: Speller,
  module: Module,
  [node, original]: readonly [Call, Call],
  maker: MakerKey,
  others: Others,
): [call: Expression, target: Expression] {
  const { line, callee, args } = node;
  const place = { offset: original.callee.end - 0.5, line };
  const text = (rest: string): string => `__Target${maker.isMethod ? ":" : "."}${maker.key}(${rest})`;
  if (others === "nothing") {
    const target = { ...callee, calledAs: { line } };
    speller.originals.set(target, original.callee);
    const call = speller.expression(text(""), place, { __Target: target }) as Call;
    return [{ ...call, args, start: node.start, end: node.end }, target];
  }
  const variable = callee.kind === "name" ? module.scopes.variables.get(callee) : undefined;
  const isLocal = variable !== undefined && ownerAt(module, callee) === variable.owner;
  const name = isLocal ? variable.name : "class";
  const target = {
    ...speller.expression(name, { offset: place.offset + 0.25, line }),
    calledAs: { callee: isLocal ? undefined : callee, line },
  };
  const plainly = others === "functions" ? `if type(${name}) == "function" then return ${name}(...) end` : "";
  const through = speller.expression(`function(${name}, ...) ${plainly} return ${text("...")} end`, place, {
    __Target: target,
  });
  return [{ ...node, callee: through, args: [callee, ...args] }, target];
}
