/** Reads from tables. */

import { propertyOf } from "../../runtime/lua/keys.js";
import type { Shape } from "../analysis/facts.js";
import { GLOBALS } from "../analysis/names.js";
import { isSafeInteger, may, NIL, objectsOf, only, STRING, TABLE, type Type, UNKNOWN } from "../analysis/types.js";
import type { Index } from "../syntax/tree.js";
import {
  after,
  applied,
  asserted,
  at,
  atom,
  type Code,
  dynamic,
  firstPresent,
  infix,
  joinedUnion,
  POSTFIX,
  SUM,
  type Text,
} from "./code.js";
import type { Emitter } from "./context.js";
import { fromSlot, toDynamic } from "./convert.js";
import { describe } from "./describe.js";
import { emitExpression, isReadLate } from "./expressions.js";
import { readInherited } from "./inheritance.js";
import { member, numeral } from "./literals.js";
import { dynamicOperation } from "./runtime-calls.js";

/** The table as something that a `.` or `[` can follow. */
export function asShape(e: Emitter, table: Code, shape: Shape): string {
  return at(POSTFIX, asserted(table, [e.types.ofShape(shape)]));
}

/** The same, with the site that reports a nil. */
export function readable(
  e: Emitter,
  table: Code,
  shape: Shape,
  line: number,
  description: string,
  message?: string,
): string {
  return asShape(e, table, shape) + (may(table.type, NIL) ? e.readSite(line, description, message) : "");
}

/** The array index for a key. */
export function listIndex(e: Emitter, key: Code, base: number): Text {
  if (!isSafeInteger(key.type)) return base === 1 ? e.helper("slot", key) : e.helper("slotFrom", key, numeral(base));
  const index = asserted(key, ["Int"]);
  if (base === 0) return index;
  if (/^\d+$/.test(key.text)) return numeral(Number(key.text) - base);
  const [, operator, right = ""] = key.operation ?? [];
  const endsInConstant = (operator === "+" || operator === "-") && /^\d+$/.test(right);
  const stem = endsInConstant ? { text: key.text.slice(0, -` + ${right}`.length), precedence: SUM } : index;
  const offset = (endsInConstant ? Number(`${operator}${right}`) : 0) - base;
  return offset === 0 ? stem : infix(stem, offset < 0 ? "-" : "+", numeral(Math.abs(offset)), SUM);
}

export function mapKey(e: Emitter, key: Code, shape: Shape): Code {
  return asserted(key, e.types.of(shape.keys, false));
}

/** Whether the key is surely a string that is its own property name. */
export function isPropertyKey({ type }: Code): boolean {
  return only(type, STRING) && objectsOf(type, "literal").every(({ value }) => propertyOf(value) === value);
}

/** What to read first from a table in the general form, at this place in the code, before asking the runtime. */
function shortcut(e: Emitter, node: Index, key: Code): ((key: Code) => string) | undefined {
  const type = e.facts.typeOf(node.object);
  if (!may(type, TABLE | UNKNOWN)) return undefined;
  const name = node.key.kind === "string" ? node.key.value : undefined;
  if (name !== undefined) return () => member(name);
  if (e.facts.shapeOf(type)?.form !== "object") return undefined;
  if (isPropertyKey(key)) return (known) => `[${asserted(known, ["string"]).text}]`;
  return isSafeInteger(key.type) ? (known) => `.$array?.[${listIndex(e, known, 1).text}]` : undefined;
}

function readDynamic(e: Emitter, node: Index, table: Code, key: Code): Code {
  const type = e.facts.typeOf(node);
  const read = (from: Code, by: Code): Code =>
    dynamicOperation(e, node, "index", [from, by], [describe(e, node.object)], type);
  const suffix = shortcut(e, node, key);
  if (suffix === undefined) return read(table, key);
  const [firstKey, keyAgain] = node.key.kind === "string" ? [key, key] : e.shared(key);
  const [first, again] = firstKey === keyAgain ? e.shared(toDynamic(e, table)) : e.saved(toDynamic(e, table));
  const holder = node.object === GLOBALS && !e.facts.isInferred ? first.text : e.helper("fields", first).text;
  // An optional chain would skip the key, so that is evaluated beforehand.
  const steps = firstKey === keyAgain ? [] : [first, firstKey];
  const own = atom((steps.length === 0 ? holder : e.helper("fields", again).text) + suffix(keyAgain));
  return after(steps, dynamic(firstPresent([own, read(again, keyAgain)]), type));
}

/** Where a nil table is reported. `message` stands in for Lua's usual one. */
export interface Blame {
  readonly line: number;
  readonly description: string;
  readonly message?: string;
}

/** Reads an item of a list or a map. */
export function readElement(e: Emitter, table: Code, key: Code, shape: Shape, type: Type, blame: Blame): Code {
  const { line, description, message } = blame;
  const orNil = joinedUnion(e.types.ofSlot(shape.items), ["undefined"]);
  if (shape.form === "list" && shape.density === "wide") {
    const site = may(table.type, NIL) ? e.site(line, [description, message ?? ""]) : "";
    return fromSlot(
      e,
      applied(e.use("wideGet"), [atom(asShape(e, table, shape)), key], site),
      shape.items,
      type,
      orNil,
    );
  }
  const from = readable(e, table, shape, line, description, message);
  if (shape.form === "map")
    return fromSlot(e, applied(`${from}.get`, [mapKey(e, key, shape)]), shape.items, type, orNil);
  return fromSlot(e, atom(`${from}[${listIndex(e, key, shape.base).text}]`), shape.items, type);
}

/** Reads from a table that has been emitted. */
export function readFrom(e: Emitter, node: Index, table: Code): Code {
  const access = e.facts.reading(node);
  const name = node.key.kind === "string" ? node.key.value : "";
  if (node.object === GLOBALS) e.module.cart.globalFields.add(name);
  if (access.kind === "inherited") return readInherited(e, node, table, access, name);
  const from = (shape: Shape): string => readable(e, table, shape, node.line, describe(e, node.object));
  if (access.kind === "field")
    return fromSlot(
      e,
      atom(from(access.shape) + member(name)),
      access.slot,
      e.facts.typeOf(node),
      e.types.ofField(access.slot),
    );
  const [emitted, hasEffects] = e.watching(() => emitExpression(e, node.key));
  const [step, key] =
    hasEffects && isReadLate(e, node.object, node.key, true) ? e.saved(emitted) : [undefined, emitted];
  const value =
    access.kind === "element"
      ? readElement(e, table, key, access.shape, e.facts.typeOf(node), {
          line: node.line,
          description: describe(e, node.object),
        })
      : readDynamic(e, node, table, key);
  return after(step ? [step] : [], value);
}

export function emitRead(e: Emitter, node: Index): Code {
  return readFrom(e, node, emitExpression(e, node.object));
}
