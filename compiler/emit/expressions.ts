import { FUNCTIONS, runtimeNameOf, VALUES } from "../analysis/library/catalogue.js";
import type { Variable } from "../analysis/program.js";
import { cutsOf } from "../syntax/chains.js";
import type { Expression, Name } from "../syntax/tree.js";
import { int } from "./arithmetic.js";
import { after, atom, type Code, NIL_CODE, type Text, typed } from "./code.js";
import { emitConstructor } from "./constructors.js";
import type { Binding, Emitter, Unit } from "./context.js";
import { fromSlot, rawFloat } from "./convert.js";
import { emitFunction } from "./functions.js";
import { emitRead } from "./indexing.js";
import { integerLiteral, numeral, quoted } from "./literals.js";
import { unnarrowed } from "./narrowing.js";
import { emitBinary, emitUnary } from "./operators.js";
import { emitValues } from "./values.js";

/** JavaScript for a function or a constant of the library. */
export function libraryText(unit: Unit, name: string): string {
  const constant = VALUES.get(name);
  return constant?.code ?? unit.use(runtimeNameOf(name)) + (constant?.isMade ? "()" : "");
}

function emitLibraryValue(e: Emitter, node: Expression, name: string): Code {
  const type = e.facts.typeOf(node);
  const text = atom(libraryText(e.module, name));
  if (FUNCTIONS.has(name)) return typed(text, type, ["AnyFunction"]);
  return typed(text, type, e.types.of(type, true), name === "math.pi" || name === "math.huge");
}

export function emitGlobalsTable(e: Emitter, node: Expression): Code {
  const shape = e.facts.libraryShape("_G");
  e.module.usesGlobalsTable = true;
  return typed(atom("_G"), e.facts.typeOf(node), shape === undefined ? ["Table"] : [e.types.ofShape(shape)]);
}

export function emitVariable(e: Emitter, variable: Variable, node: Expression): Code {
  const { name, declared } = e.module.bindings.get(variable) as Binding;
  return fromSlot(e, atom(name), e.facts.slotOf(variable), e.facts.typeOf(node), declared);
}

function emitName(e: Emitter, node: Name): Code {
  const { names, globalVariables } = e.facts;
  const variable = names.local(node);
  if (variable !== undefined) return emitVariable(e, variable, node);
  if (names.isGlobalsTable(node)) return emitGlobalsTable(e, node);
  const slot = names.isGlobalsTable(names.asIndex(node).object) ? globalVariables.get(node.name) : undefined;
  if (slot === undefined) return emitRead(e, names.asIndex(node));
  const { name, declared } = e.module.bindings.get(node.name) as Binding;
  return fromSlot(e, atom(name), slot, e.facts.typeOf(node), declared);
}

/**
 * Lua works on a function's own locals in place. So it reads one only when the operator runs, after the operands that
 * follow it, and sees what their calls assign. With `orUpvalue`, the same goes for the local of an outer function.
 */
export function isReadLate(e: Emitter, operand: Expression, following: Expression, orUpvalue = false): boolean {
  const variable = e.facts.names.local(operand);
  if (variable === undefined) return false;
  const mayChange =
    variable.owner === e.node ? variable.isWrittenByInnerFunction : orUpvalue && variable.writes.length > 0;
  return mayChange && e.facts.mayAssign(following, variable);
}

/** Evaluates the start of a long chain of reads and calls in steps, which must come before the rest. */
export function emitAhead(e: Emitter, node: Expression): Text[] {
  return cutsOf(node, (part) => e.evaluated.has(part)).map((cut) => {
    const [step, value] = e.saved(emitExpression(e, cut));
    e.evaluated.set(cut, value);
    return step;
  });
}

/** The first value of an expression. `title` names it in tracebacks, if it is a function. */
export function emitExpression(e: Emitter, node: Expression, title?: string): Code {
  const evaluated = e.evaluated.size > 0 ? e.evaluated.get(node) : undefined;
  if (evaluated !== undefined) return evaluated;
  const library = node.kind === "name" || node.kind === "index" ? e.facts.libraryName(node) : undefined;
  if (library !== undefined) return emitLibraryValue(e, node, library);
  switch (node.kind) {
    case "nil":
      return NIL_CODE;
    case "boolean":
      return typed(atom(String(node.value)), e.facts.typeOf(node), ["boolean"]);
    case "integer": {
      const text = integerLiteral(node.value, e.module.module.chunk.source.text.slice(node.start, node.end));
      return text.text.endsWith("n") ? typed(text, e.facts.typeOf(node), ["Long"]) : int(text, e.facts.typeOf(node));
    }
    case "float":
      return rawFloat(numeral(node.value), e.facts.typeOf(node));
    case "string":
      return typed(atom(quoted(node.value)), e.facts.typeOf(node), ["string"]);
    case "name":
      return unnarrowed(emitName(e, node), e.narrowedReads.get(node));
    case "index":
      return after(emitAhead(e, node), unnarrowed(emitRead(e, node), e.narrowedReads.get(node)));
    case "binary":
      return emitBinary(e, node);
    case "unary":
      return emitUnary(e, node);
    case "table":
      return emitConstructor(e, node);
    case "function":
      return emitFunction(e, node, title);
    default:
      return emitValues(e, node.kind === "paren" ? node.inner : node, 1).items[0];
  }
}
