/** Stores into variables and tables. */
import { propertyOf } from "../../runtime/lua/keys.js";
import type { Shape, Slot } from "../analysis/facts.js";
import { GLOBALS } from "../analysis/names.js";
import {
  FLOAT,
  isSafeInteger,
  may,
  NIL,
  NOTHING,
  only,
  PRESENT,
  STRAY,
  STRING_TYPE,
  TABLE,
} from "../analysis/types.js";
import type { Index, Name } from "../syntax/tree.js";
import {
  ASSIGN,
  applied,
  asserted,
  assignment,
  atom,
  COMMA,
  type Code,
  joinedUnion,
  list,
  reworded,
  type Text,
  typed,
  type Union,
} from "./code.js";
import type { Binding, Emitter } from "./context.js";
import { toDynamic, toSlot } from "./convert.js";
import { describe } from "./describe.js";
import { asShape, isPropertyKey, listIndex, mapKey, readable } from "./indexing.js";
import { member, quoted } from "./literals.js";
import { hasSite } from "./marks.js";
import { dynamicOperation } from "./runtime-calls.js";

function assigned(target: string, value: Code): Text {
  const [left, operator, right] = value.operation ?? [];
  // An engine does not say which half of a `+=` failed.
  const isCompound = left === target && !hasSite(target) && !target.includes("(");
  return isCompound ? { text: `${target} ${operator}= ${right}`, precedence: ASSIGN } : assignment(target, value);
}

/** Keeps the bare operator, if the value needs no conversion. */
function stored(e: Emitter, value: Code, slot: Slot, declared: Union): Code {
  const converted = toSlot(e, value, slot, declared);
  return converted.text === value.text ? value : converted;
}

/** The variable that a name stands for, if it is not a field of a table. */
export function variableOf(e: Emitter, name: Name): { readonly slot: Slot; readonly binding: Binding } | undefined {
  const { names, globalVariables } = e.facts;
  const variable = names.local(name);
  const slot = variable
    ? e.facts.slotOf(variable)
    : names.asIndex(name).object === GLOBALS
      ? globalVariables.get(name.name)
      : undefined;
  return slot && { slot, binding: e.module.bindings.get(variable ?? name.name) as Binding };
}

export function storeVariable(
  e: Emitter,
  { slot, binding }: { readonly slot: Slot; readonly binding: Binding },
  value: Code,
): Text {
  return assigned(binding.name, stored(e, value, slot, binding.declared));
}

/** A store into a list or a map. */
export function storeElement(
  e: Emitter,
  shape: Shape,
  table: Code,
  key: Code,
  value: Code,
  line: number,
  description: string,
): Text {
  const declared = e.types.ofSlot(shape.items);
  const checked = (helper: string, index: Code): Text => {
    const target = atom(asShape(e, table, shape));
    return applied(
      e.use(helper),
      [target, index, toSlot(e, value, shape.items, joinedUnion(declared, ["undefined"]))],
      e.site(line, may(table.type, NIL) ? [description] : []),
    );
  };
  if (shape.form === "map") {
    // Lua runs the key and the value before it finds that the table is nil.
    const failsEarly = may(table.type, NIL) && hasSite(key.text + value.text);
    if (may(key.type, NIL) || may(value.type, NIL) || failsEarly)
      return checked("mapSet", asserted(key, joinedUnion(e.types.of(shape.keys, false), ["undefined"])));
    return applied(`${readable(e, table, shape, line, description)}.set`, [
      mapKey(e, key, shape),
      toSlot(e, value, shape.items),
    ]);
  }
  const isPlain =
    shape.density === "unmeasured" || (shape.density === "dense" && isSafeInteger(key.type) && !may(value.type, NIL));
  if (!isPlain)
    return checked(shape.density === "wide" ? "wideSet" : "listSet", asserted(toDynamic(e, key), ["Num", "undefined"]));
  const valid = may(key.type, NIL | FLOAT | STRAY)
    ? reworded(key, applied(e.use("storable"), [key], e.site(line)))
    : key;
  const site = may(table.type, NIL) ? e.site(line, [description]) : "";
  return assigned(
    `${asShape(e, table, shape)}[${listIndex(e, valid, shape.base).text}]${site}`,
    stored(e, value, shape.items, declared),
  );
}

function storeDynamic(e: Emitter, node: Index, table: Code, key: Code, value: Code, isValueQuiet: boolean): Text {
  const descriptions = [describe(e, node.object)];
  const isPlainObject =
    only(table.type, TABLE) &&
    e.facts.shapeOf(table.type)?.form === "object" &&
    !may(e.facts.metamethod(table.type, "__newindex"), PRESENT);
  if (node.key.kind !== "string" && isPlainObject && isPropertyKey(key) && !may(value.type, NIL)) {
    return assignment(`${e.helper("fields", table).text}[${asserted(key, ["string"]).text}]`, toDynamic(e, value));
  }
  if (node.key.kind !== "string")
    return dynamicOperation(e, node, "setIndex", [table, key, value], descriptions, NOTHING, ["void"]);
  if (e.isGenerator && e.facts.mayYield(node)) {
    const property = typed(atom(quoted(propertyOf(node.key.value))), STRING_TYPE, ["string"]);
    return dynamicOperation(e, node, "setField", [table, property, value], descriptions, NOTHING, ["void"]);
  }
  e.effects++;
  // The value's own code may give the table a metatable, so it runs before that is looked at.
  const [tableStep, target] = isValueQuiet || node.object === GLOBALS ? [undefined, table] : e.saved(table);
  const [valueStep, result] = isValueQuiet ? [undefined, toDynamic(e, value)] : e.saved(toDynamic(e, value));
  const store = assignment(
    e.helper("assignable", target).text + member(node.key.value) + e.site(node.line, descriptions),
    result,
  );
  return isValueQuiet
    ? store
    : { text: list([tableStep, valueStep, store].filter((step) => step !== undefined)), precedence: COMMA };
}

export function storeInto(e: Emitter, node: Index, table: Code, key: Code, value: Code, isValueQuiet: boolean): Text {
  const access = e.facts.writing(node);
  const name = node.key.kind === "string" ? node.key.value : "";
  const description = describe(e, node.object);
  if (node.object === GLOBALS) e.module.cart.globalFields.add(name);
  if (access.kind === "element") return storeElement(e, access.shape, table, key, value, node.line, description);
  if (access.kind !== "field") return storeDynamic(e, node, table, key, value, isValueQuiet);
  const site = may(table.type, NIL) ? e.site(node.line, [description]) : "";
  return assigned(
    asShape(e, table, access.shape) + member(name) + site,
    stored(e, value, access.slot, e.types.ofField(access.slot)),
  );
}
