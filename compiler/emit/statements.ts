import type { Block, If, LocalFunction, Statement } from "../syntax/tree.js";
import { bind, emitAssign, emitEffects, emitLocal } from "./assignments.js";
import { emitStatements } from "./blocks.js";
import { emitCall } from "./calls.js";
import { ASSIGN, annotation, at } from "./code.js";
import type { Emitter, Loop } from "./context.js";
import { toSlot } from "./convert.js";
import { emitFunction, emitFunctionDeclaration } from "./functions.js";
import { emitCondition } from "./logical.js";
import { emitGenericFor, emitNumericFor } from "./loops.js";
import { positionMark } from "./marks.js";
import { emitReturn } from "./returns.js";

/** Engines parse `else if` by recursion, so a longer chain is laid out flat. */
const LONGEST_CHAIN = 200;

function emitBlock(e: Emitter, block: Block): void {
  e.indented(() => emitStatements(e, block));
}

function emitLocalFunction(e: Emitter, { name, value }: LocalFunction, mark: string): void {
  const variable = e.facts.names.declared(name);
  const binding = bind(e, variable);
  const title = `function '${name.name}'`;
  if (variable.writes.length === 0) {
    emitFunctionDeclaration(e, value, binding.name, title, mark);
  } else {
    const code = toSlot(e, emitFunction(e, value, title), e.facts.slotOf(variable));
    e.line(`${mark}let ${binding.name}${annotation(binding.declared)} = ${at(ASSIGN, code)};`);
  }
}

function emitLongIf(e: Emitter, { clauses, otherwise }: If, mark: string): void {
  const label = e.fresh("choice");
  e.line(`${mark}${label}: {`);
  e.indented(() => {
    for (const { condition, body } of clauses) {
      e.line(`if (${emitCondition(e, condition).text}) {`);
      emitBlock(e, body);
      e.line(`  break ${label};`);
      e.line("}");
    }
    if (otherwise !== undefined) emitStatements(e, otherwise);
  });
  e.line("}");
}

/** Puts a short `if` on one line where the cart does. */
function joinShortIf(e: Emitter, { start, end, clauses, otherwise }: If, header: number): void {
  const isShort = clauses.length === 1 && otherwise === undefined && e.lines.length === header + 3 && end - start < 100;
  const body = e.lines[header + 1]?.trimStart();
  if (
    !isShort ||
    /\n|\/\/|; |^\W*\d*\W*(?:const|let|function)\b/.test(body) ||
    e.module.module.chunk.source.text.slice(start, end).includes("\n")
  )
    return;
  e.lines.splice(header, 3, e.lines[header].slice(0, -1) + body);
}

function emitIf(e: Emitter, statement: If, mark: string): void {
  const header = e.lines.length;
  statement.clauses.forEach(({ condition, body }, index) => {
    e.line(
      `${index === 0 ? mark : `} else ${positionMark(condition.start)}`}if (${emitCondition(e, condition).text}) {`,
    );
    emitBlock(e, body);
  });
  if (statement.otherwise !== undefined) {
    e.line("} else {");
    emitBlock(e, statement.otherwise);
  }
  e.line("}");
  joinShortIf(e, statement, header);
}

export function emitStatement(e: Emitter, statement: Statement, mark: string): void {
  switch (statement.kind) {
    case "local":
      emitLocal(e, statement, mark);
      break;
    case "localFunction":
      emitLocalFunction(e, statement, mark);
      break;
    case "assign":
      emitAssign(e, statement, mark);
      break;
    case "callStatement":
      emitEffects(e, [emitCall(e, statement.call, 0).code], mark);
      break;
    case "do":
      e.line("{");
      emitBlock(e, statement.body);
      e.line("}");
      break;
    case "while":
      e.loop(`${mark}while (${emitCondition(e, statement.condition).text}) {`, true, (loop) =>
        emitStatements(e, statement.body, { loop }),
      );
      break;
    case "repeat":
      e.loop(`${mark}for (;;) {`, true, (loop) => {
        const emitLast = (): void =>
          e.line(
            `${positionMark(statement.condition.start)}if (${emitCondition(e, statement.condition).text}) ${e.jump("break", loop)}`,
          );
        emitStatements(e, statement.body, { emitLast });
      });
      break;
    case "if":
      (statement.clauses.length > LONGEST_CHAIN ? emitLongIf : emitIf)(e, statement, mark);
      break;
    case "numericFor":
      emitNumericFor(e, statement, mark);
      break;
    case "genericFor":
      emitGenericFor(e, statement, mark);
      break;
    case "return":
      emitReturn(e, statement, mark);
      break;
    case "break":
      e.line(mark + e.jump("break", e.luaLoops.at(-1) as Loop));
      break;
    case "goto":
      e.line(mark + (e.module.jumps.get(statement) as () => string)());
      break;
    case "label":
      break;
  }
}
