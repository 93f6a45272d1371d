/** Reads from tables. */

import { propertyOf } from "../../runtime/lua/keys.js";
import type { Access, Shape } from "../analysis/facts.js";
import { GLOBALS } from "../analysis/names.js";
import { isSafeInteger, masked, may, NIL, PRESENT, TABLE, type Type, UNKNOWN } from "../analysis/types.js";
import type { Index } from "../syntax/tree.js";
import {
  after,
  applied,
  asserted,
  at,
  atom,
  BIT_OR,
  type Code,
  dynamic,
  infix,
  joinedUnion,
  NULLISH,
  POSTFIX,
  SUM,
  type Text,
  typed,
} from "./code.js";
import type { Emitter } from "./context.js";
import { fromSlot, required, toDynamic } from "./convert.js";
import { describe, nilMessage } from "./describe.js";
import { emitExpression, isReadLate } from "./expressions.js";
import { member, numeral, quoted } from "./literals.js";
import { typeSyntax } from "./marks.js";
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
export function listIndex(e: Emitter, key: Code, shape: Shape): Text {
  if (!isSafeInteger(key.type)) return e.helper(shape.base === 0 ? "slot0" : "slot", key);
  const index = asserted(key, ["Int"]);
  if (shape.base === 0) return index;
  if (/^\d+$/.test(key.text)) return numeral(Number(key.text) - 1);
  const [left, operator, right] = key.operation ?? [];
  if (left === undefined || (operator !== "+" && operator !== "-") || !/^\d+$/.test(right as string))
    return infix(index, "-", atom("1"), SUM);
  const offset = Number(`${operator}${right}`) - 1;
  const stem = { text: key.text.slice(0, -` + ${right}`.length), precedence: SUM };
  return offset === 0 ? stem : infix(stem, offset < 0 ? "-" : "+", numeral(Math.abs(offset)), SUM);
}

export function mapKey(e: Emitter, key: Code, shape: Shape): Code {
  return asserted(key, e.types.of(shape.keys, false));
}

function firstPresent(options: readonly Text[]): Text {
  return options.length === 1
    ? options[0]
    : { text: options.map((option) => at(BIT_OR, option)).join(" ?? "), precedence: NULLISH };
}

/** The field in the table one step up the chain of `__index`. */
function parentField(
  e: Emitter,
  table: string,
  access: Extract<Access, { kind: "inherited" }>,
  key: string,
  type: Type,
): Code | undefined {
  const { shape, metatable, parent, isSelfIndexed } = access;
  const slot = parent?.fields.get(key);
  const link = metatable?.fields.get("__index");
  if (parent === undefined || metatable === undefined || slot === undefined || link === undefined) return undefined;
  let mayBeNil = false;
  const step = (holder: Code, next: Shape, property: string): Text => {
    mayBeNil ||= holder.declared.includes("undefined") || holder.declared.includes("Value");
    return atom(
      at(POSTFIX, asserted(holder, [e.types.ofShape(next), ...(mayBeNil ? ["undefined"] : [])])) +
        member(property, mayBeNil),
    );
  };
  const meta = typed(atom(`${table}.$meta`), shape.meta.type, e.types.ofField(shape.meta));
  const holder = isSelfIndexed ? meta : typed(step(meta, metatable, "__index"), link.type, e.types.ofField(link));
  const text = step(holder, parent, key);
  return typed(text, type, joinedUnion(e.types.ofField(slot), mayBeNil ? ["undefined"] : []));
}

function readInherited(
  e: Emitter,
  node: Index,
  table: Code,
  access: Extract<Access, { kind: "inherited" }>,
  key: string,
): Code {
  const { shape, mayBeOwn, mayBeFurther } = access;
  const type = e.facts.typeOf(node);
  const isOneStep = !mayBeOwn && (!mayBeFurther || access.parent === undefined);
  const [first, again] = isOneStep ? [table, table] : e.shared(table);
  const description = describe(e, node.object);
  const own = mayBeOwn ? shape.fields.get(key) : undefined;
  const options: Code[] = [];
  const source = (): string =>
    options.length === 0 ? readable(e, first, shape, node.line, description) : asShape(e, again, shape);
  if (own !== undefined) options.push(typed(atom(source() + member(key)), type, e.types.ofField(own)));
  const inParent = access.parent && parentField(e, source(), access, key, type);
  if (inParent !== undefined) options.push(inParent);
  if (mayBeFurther) {
    const present = e.types.of(masked(type, PRESENT), false);
    const callee = e.use("inherited") + e.site(node.line) + typeSyntax(`<${e.types.named(present)}>`);
    const heir = options.length > 0 ? again : required(e, table, node.line, nilMessage("index", description));
    options.push(
      typed(
        applied(callee, [atom(asShape(e, heir, shape)), atom(quoted(propertyOf(key)))]),
        type,
        joinedUnion(present, ["undefined"]),
      ),
    );
  }
  const declared = options.map((option, index) =>
    option.declared.filter((name) => name !== "undefined" || index === options.length - 1),
  );
  return typed(firstPresent(options), type, joinedUnion(...declared));
}

function readDynamic(e: Emitter, node: Index, table: Code, key: Code): Code {
  const type = e.facts.typeOf(node);
  const read = (from: Code): Code => dynamicOperation(e, node, "index", [from, key], [describe(e, node.object)], type);
  if (node.key.kind !== "string" || !may(table.type, TABLE | UNKNOWN)) return read(table);
  const [first, again] = e.shared(toDynamic(e, table));
  const own = atom(
    (node.object === GLOBALS && !e.facts.isInferred ? first.text : e.helper("fields", first).text) +
      member(node.key.value),
  );
  return dynamic(firstPresent([own, read(again)]), type);
}

/** Reads an item of a list or a map. */
export function readElement(e: Emitter, from: string, key: Code, shape: Shape, type: Type): Code {
  if (shape.form === "list") return fromSlot(e, atom(`${from}[${listIndex(e, key, shape).text}]`), shape.items, type);
  return fromSlot(
    e,
    applied(`${from}.get`, [mapKey(e, key, shape)]),
    shape.items,
    type,
    joinedUnion(e.types.ofSlot(shape.items), ["undefined"]),
  );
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
      ? readElement(e, from(access.shape), key, access.shape, e.facts.typeOf(node))
      : readDynamic(e, node, table, key);
  return after(step ? [step] : [], value);
}

export function emitRead(e: Emitter, node: Index): Code {
  return readFrom(e, node, emitExpression(e, node.object));
}
