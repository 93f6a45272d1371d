import { only, TABLE } from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import type { Block, Expression, If, LocalFunction, Repeat, Statement } from "../../syntax/tree.js";
import { lowerClassStatement } from "../classes/declarations.js";
import type { Context, Loop } from "../core/context.js";
import { toSlot } from "../core/convert.js";
import { evaluateAll } from "../core/values.js";
import { bind } from "../core/variables.js";
import { declareFunction } from "../expressions/definitions.js";
import { lowerCondition } from "../expressions/logical.js";
import { lowerAssign, lowerLocal } from "./assignments.js";
import { lowerStatements } from "./blocks.js";
import { lowerGenericFor } from "./generic-for.js";
import { lowerNumericFor } from "./numeric-for.js";
import { lowerReturn } from "./returns.js";

/** Engines parse `else if` by recursion, so a longer chain is laid out flat. */
const LONGEST_CHAIN = 200;

function lowerBlock(cx: Context, block: Block): ts.Statement[] {
  return cx.block(() => {
    if (!cx.handOvers.get(block)?.()) lowerStatements(cx, block);
  });
}

function lowerLocalFunction(cx: Context, { name, value }: LocalFunction): void {
  const variable = cx.facts.names.declared(name);
  const binding = bind(cx, variable);
  const title = `function '${name.name}'`;
  if (variable.writes.length === 0) {
    declareFunction(cx, value, binding.name, title);
  } else {
    const code = toSlot(cx, cx.expression(value, title), cx.facts.slotOf(variable));
    cx.add(ts.variable("let", binding.name, binding.declared, code));
  }
}

/** Whether it asks if `this`, which is always an object, is a number or the like. */
function isNeverSo({ facts }: Context, condition: Expression): boolean {
  if (condition.kind !== "binary" || condition.operator !== "==") return false;
  const { left: call, right: word } = condition;
  const variable = call.kind === "call" && call.args.length === 1 ? facts.names.local(call.args[0]) : undefined;
  if (call.kind !== "call" || !variable || !facts.classes.selves.has(variable) || variable.writes.length > 0)
    return false;
  const callee = facts.callee(call);
  const isType = callee.kind === "library" && callee.name === "type" && facts.isInert(call.callee);
  return isType && word.kind === "string" && word.value !== "table" && only(facts.typeOf(call.args[0]), TABLE);
}

function lowerIf(cx: Context, { clauses: all, otherwise: last }: If): void {
  const isDead = isNeverSo(cx, all[0].condition) && !cx.handOvers.has(all[0].body);
  const given = isDead ? all.slice(1) : all;
  if (isDead) cx.module.comments.before(all[0].body.end);
  if (given.length === 0) {
    if (last !== undefined) cx.add({ kind: "block", body: lowerBlock(cx, last) });
    return;
  }
  const clauses = given.map(({ condition, body }, index) =>
    ts.clause(lowerCondition(cx, condition), lowerBlock(cx, body), index === 0 ? undefined : condition.start),
  );
  const otherwise = last && lowerBlock(cx, last);
  if (clauses.length <= LONGEST_CHAIN) {
    const isShort = given.every(({ condition, body }) => cx.isOneLine(condition.start, body.statements.at(-1)?.end));
    cx.add({ kind: "if", clauses, otherwise, isShort });
    return;
  }
  const label = cx.fresh("choice");
  const choices = clauses.map(({ test, body }) => ts.when(test, ...body, { kind: "break", label }));
  cx.add({ kind: "block", label, body: [...choices, ...(otherwise ?? [])] });
}

function lowerRepeat(cx: Context, { body, condition }: Repeat): void {
  cx.loop({ kind: "for" }, true, (loop) => {
    const lowerLast = (): void =>
      cx.add({ ...ts.when(lowerCondition(cx, condition), cx.jump("break", loop)), position: condition.start });
    lowerStatements(cx, body, { lowerLast });
  });
}

export function lowerStatement(cx: Context, statement: Statement): void {
  if (lowerClassStatement(cx, statement)) return;
  switch (statement.kind) {
    case "local":
      lowerLocal(cx, statement);
      break;
    case "localFunction":
      lowerLocalFunction(cx, statement);
      break;
    case "assign":
      lowerAssign(cx, statement);
      break;
    case "callStatement":
      evaluateAll(cx, [cx.call(statement.call, 0).code]);
      break;
    case "do":
      if (cx.facts.classes.roles.has(statement)) lowerStatements(cx, statement.body);
      else cx.add({ kind: "block", body: lowerBlock(cx, statement.body) });
      break;
    case "while":
      cx.loop({ kind: "for", test: ts.nodeOf(lowerCondition(cx, statement.condition)) }, true, (loop) =>
        lowerStatements(cx, statement.body, { loop }),
      );
      break;
    case "repeat":
      lowerRepeat(cx, statement);
      break;
    case "if":
      lowerIf(cx, statement);
      break;
    case "numericFor":
      lowerNumericFor(cx, statement);
      break;
    case "genericFor":
      lowerGenericFor(cx, statement);
      break;
    case "return":
      lowerReturn(cx, statement);
      break;
    case "break":
      cx.add(cx.jump("break", cx.luaLoops.at(-1) as Loop));
      break;
    case "goto":
      for (const step of cx.module.jumps.get(statement)?.() ?? []) cx.add(step);
      break;
    case "label":
      break;
  }
}
