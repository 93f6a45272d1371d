/** Table constructors. */

import { propertyOf } from "../../../runtime/lua/keys.js";
import { DYNAMIC_SLOT, type Shape } from "../../analysis/facts/facts.js";
import { COUNTLESS } from "../../analysis/flow/packs.js";
import { countsFromZero, isLookupTable } from "../../analysis/layout/shapes.js";
import { literalType } from "../../analysis/values/literals.js";
import { INT, may, NIL, NOTHING, objectsOf, PRESENT, ranged } from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import { namedType } from "../../output/types.js";
import { contains } from "../../output/walk.js";
import { type Expression, isMultiValued, type TableConstructor, type TableField } from "../../syntax/tree.js";
import { after, asserted, type Code, dynamic, field, int, isNilLiteral, reworded, typed } from "../core/code.js";
import type { Context } from "../core/context.js";
import { toDynamic, toSlot } from "../core/convert.js";
import { isReadLate } from "../core/order.js";
import { arrayOf, isAssignable, T } from "../core/unions.js";
import { lowerValues } from "../core/values.js";
import { mapKey } from "./access.js";
import { described } from "./described.js";
import { emptyValue, placeholder, plannedKeys } from "./placeholders.js";
import { storeElement } from "./stores.js";

class Builder {
  private readonly declared: ts.Union;
  private readonly isMultiline: boolean;

  constructor(
    private readonly cx: Context,
    private readonly node: TableConstructor,
    private readonly shape: Shape | undefined,
    /** Whether the table may be given a class later. It then has only the fields that the cart spells. */
    private readonly isConvert: boolean,
  ) {
    this.declared = isConvert ? T.object : shape === undefined ? T.Value : cx.types.ofShape(shape);
    const { text } = cx.module.module.chunk.source;
    const [first] = node.fields;
    this.isMultiline = first !== undefined && text.slice(node.start, (first.key ?? first.value).start).includes("\n");
  }

  private result(operand: ts.Operand, declared = this.declared): Code {
    return typed(operand, this.cx.facts.typeOf(this.node), declared);
  }

  /** Breaks the lines where the cart does, and keeps the comments between its fields. */
  private laidOut<Item>(
    fields: readonly TableField[],
    lower: (field: TableField) => Item[],
    extra = (): Item[] => [],
  ): { items: Item[]; spacing?: ts.Spacing[] } {
    if (!this.isMultiline) return { items: [...fields.flatMap(lower), ...extra()] };
    const { comments, module } = this.cx.module;
    const items: Item[] = [];
    const spacing: ts.Spacing[] = [];
    let end = this.node.start;
    let mustBreak = true;
    for (const field of fields) {
      const { start } = field.key ?? field.value;
      const breaks = mustBreak || module.chunk.source.text.slice(end, start).includes("\n");
      const above = breaks ? comments.before(start) : undefined;
      const parts = lower(field);
      const remark = comments.after(field.value.end);
      parts.forEach((part, index) => {
        items.push(part);
        spacing.push({
          above: index === 0 ? above : undefined,
          remark: index === parts.length - 1 ? remark : undefined,
        });
      });
      mustBreak = remark !== undefined;
      end = field.value.end;
    }
    const added = extra();
    return { items: [...items, ...added], spacing: [...spacing, ...added.map(() => ({ above: [] }))] };
  }

  private array(fields: readonly TableField[], lower: (field: TableField) => ts.Operand[]): ts.ArrayLiteral {
    return { kind: "array", ...this.laidOut(fields, (field) => lower(field).map(ts.nodeOf)) };
  }

  private item(field: TableField): ts.Operand[] {
    const { cx, node } = this;
    const slot = this.shape?.items ?? DYNAMIC_SLOT;
    if (field !== node.fields.at(-1) || !isMultiValued(field.value))
      return [toSlot(cx, cx.expression(field.value), slot)];
    const declared = cx.types.ofSlot(slot);
    const [own] = field.value.kind === "vararg" && !slot.isRaw ? cx.types.ofRest(cx.signature) : [];
    // Code that is written later may pass more values than the cart does.
    if (own?.kind === "array" && own.item !== T.Value && isAssignable(own.item, declared))
      return [ts.unary("...", ts.name(cx.varargs))];
    const { items, rest, leftover } = lowerValues(cx, field.value, COUNTLESS);
    const stored = rest && (slot.isRaw ? ts.call(ts.member(rest, "map"), [cx.use("plainOf")]) : rest);
    const tails = [
      ...(stored === undefined ? [] : [declared === T.Value ? stored : ts.cast(stored, arrayOf(declared))]),
      ...(leftover.length === 0 ? [] : [cx.helper("discard", ...leftover)]),
    ];
    return [...items.map((code) => toSlot(cx, code, slot)), ...tails.map((tail) => ts.unary("...", tail))];
  }

  private items(fields: readonly TableField[]): ts.Expression {
    const array = this.array(fields, (field) => this.item(field));
    const last = fields.at(-1)?.value;
    const mayEndInNil =
      last !== undefined &&
      may((this.shape?.items ?? DYNAMIC_SLOT).type, NIL) &&
      (isMultiValued(last) || may(this.cx.facts.typeOf(last), NIL));
    return mayEndInNil ? this.cx.helper("trimmed", array) : array;
  }

  private fieldValue({ value }: TableField, key: string): Code {
    const { cx } = this;
    const slot = this.shape?.isUnknown ? undefined : this.shape?.fields.get(key);
    const code = cx.expression(value, `field '${key}'`);
    return slot === undefined ? toDynamic(cx, code) : toSlot(cx, code, slot, cx.types.ofField(slot));
  }

  /** The key and the value of a field that has a key. */
  private entry({ key, value }: TableField): [key: Code, value: Code] {
    const { cx } = this;
    const [keyCode, valueCode] = [cx.expression(key ?? value), cx.expression(value)];
    if (key === undefined || !isReadLate(cx, key, value)) return [keyCode, valueCode];
    const [step, saved] = cx.saved(valueCode);
    return [after([step], keyCode), saved];
  }

  private dynamicEntry(field: TableField): Code[] {
    return this.entry(field).map((part) => toDynamic(this.cx, part));
  }

  /** A list or a map that is filled one store at a time. */
  private storedOneByOne(shape: Shape, empty: ts.Operand): Code {
    const { cx } = this;
    const [start, table] = cx.saved(this.result(empty));
    // Items come only after a key of 0.
    const entry = (field: TableField, position: number): [Code, Code] =>
      field.key
        ? this.entry(field)
        : [int(ts.literal(position), ranged(INT, position, position)), cx.expression(field.value)];
    const stores = this.node.fields.map((field, at) => storeElement(cx, shape, table, ...entry(field, at), field));
    return after([start, ...stores], table);
  }

  lookupTable(): Code {
    const { cx, node, shape } = this;
    const empty = asserted(dynamic(shape?.form === "list" ? ts.array([]) : ts.object([])), this.declared);
    const entries = this.array(node.fields, (field) => this.dynamicEntry(field));
    return this.result(ts.call(cx.use("withEntries"), [empty, entries], cx.site(node.line)));
  }

  list(shape: Shape): Code {
    const { fields } = this.node;
    const made = (...items: ts.Operand[]): ts.Operand =>
      shape.density === "wide"
        ? { ...this.cx.helper("wideList", ...items), typeArgs: [this.cx.types.ofSlot(shape.items)] }
        : (items[0] ?? ts.array([]));
    if (shape.base === 0 && countsFromZero(this.node, (value) => this.cx.facts.typeOf(value)))
      return this.result(this.items(fields));
    if (fields.some(({ key }) => key !== undefined)) return this.storedOneByOne(shape, made());
    return this.result(fields.length === 0 ? made() : made(this.items(fields)));
  }

  map(shape: Shape): Code {
    const { cx } = this;
    const { fields } = this.node;
    const typeArgs = [cx.types.of(shape.keys, false), cx.types.ofSlot(shape.items)];
    const made = (...args: ts.Operand[]): ts.Call => ({ ...ts.construct(ts.name("Map"), args), typeArgs });
    const mayHaveNil = fields.some(({ key, value }) =>
      [key ?? value, value].some((part) => may(cx.facts.typeOf(part), NIL)),
    );
    if (mayHaveNil) return this.storedOneByOne(shape, made());
    const entry = (field: TableField): ts.Operand[] => {
      const [key, value] = this.entry(field);
      return [ts.array([mapKey(cx, key, shape), toSlot(cx, value, shape.items)])];
    };
    return this.result(fields.length === 0 ? made() : made(this.array(fields, entry)));
  }

  private complete(literal: ts.ObjectLiteral, keys: ReadonlySet<string>, hasMetatable: boolean): Code {
    const { shape, cx, declared } = this;
    const lacking = [...(shape?.fields ?? [])].flatMap(([key, slot]) =>
      !keys.has(key) && cx.types.isRequired(slot) ? [key] : [],
    );
    const lacksMetatable = shape !== undefined && !hasMetatable && cx.types.isRequired(shape.meta);
    if (this.isConvert || (lacking.length === 0 && !lacksMetatable)) return this.result(literal);
    // An assertion alone would give an empty array no type. It would refuse a placeholder, which is `never`, and a
    // function whose type is not the field's own.
    const needsPartial =
      contains(literal, (node) => node.kind === "array" || (node.kind === "assertion" && isNilLiteral(node))) ||
      this.node.fields.some(({ value }) => objectsOf(cx.facts.typeOf(value), "builtin").length > 0);
    const whole = ts.cast(
      needsPartial ? ts.cast(literal, [namedType("builtin", "Partial", declared)]) : literal,
      declared,
    );
    return this.result({ ...whole, lacks: [...lacking.map(propertyOf), ...(lacksMetatable ? ["$meta"] : [])] });
  }

  /** For computed or repeated keys, or items that alternate with fields. */
  private objectOneByOne(metatable: (() => Code) | undefined): Code {
    const { cx, node } = this;
    const [start, table] = cx.saved(this.result(ts.object([]), T.Table));
    const hasItems = node.fields.some(({ key }) => key === undefined);
    const [array, items] = hasItems ? cx.saved(typed(ts.array([]), NOTHING, arrayOf(T.Value))) : [];
    const steps = node.fields.map((each): ts.Operand => {
      const { key, line } = each;
      if (key === undefined) return ts.call(ts.member(items as Code, "push"), this.item(each));
      if (key.kind === "string") return ts.assignment(field(table, key.value), this.fieldValue(each, key.value));
      return ts.call(cx.use("setIndex"), [table, ...this.dynamicEntry(each)], cx.site(line));
    });
    if (items !== undefined) steps.push(cx.helper("withItems", table, items));
    if (metatable !== undefined) steps.push(ts.assignment(ts.member(table, "$meta"), asserted(metatable(), T.Table)));
    return after([start, ...(array ? [array] : []), ...steps], table);
  }

  object(metatable: (() => Code) | undefined): Code {
    const { cx, node, shape } = this;
    const items = node.fields.filter(({ key }) => key === undefined);
    const firstItem = node.fields.indexOf(items[0]);
    const keys = new Set(node.fields.flatMap(({ key }) => (key?.kind === "string" ? [key.value] : [])));
    const isLiteral =
      keys.size + items.length === node.fields.length && node.fields[firstItem + items.length - 1] === items.at(-1);
    if (!isLiteral) return this.objectOneByOne(metatable);
    const property = (each: TableField): ts.Property[] => [
      each.key?.kind === "string"
        ? ts.property(propertyOf(each.key.value), this.fieldValue(each, each.key.value))
        : ts.property("$array", this.items(items)),
    ];
    const properties = node.fields.filter((each) => each.key !== undefined || each === items[0]);
    const sites = objectsOf(cx.facts.typeOf(node), "table");
    const planned = shape === undefined || shape.isUnknown || this.isConvert ? [] : plannedKeys(shape, sites);
    const blank = (key: string): ts.Property =>
      ts.property(propertyOf(key), placeholder(cx, shape as Shape, sites, key));
    const link = (): ts.Property[] => {
      if (shape === undefined) return [];
      if (metatable !== undefined) return [ts.property("$meta", asserted(metatable(), cx.types.ofField(shape.meta)))];
      return planned.length > 0 && may(shape.meta.type, PRESENT)
        ? [ts.property("$meta", emptyValue(cx, shape.meta))]
        : [];
    };
    const given = new Map(properties.map((each) => [each.key?.kind === "string" ? each.key.value : undefined, each]));
    const mayReorder =
      !this.isMultiline &&
      properties.every(({ value }) => this.isConstant(value)) &&
      [...keys].every((key) => planned.includes(key));
    const allKeys = new Set([...keys, ...planned]);
    if (mayReorder && planned.length > 0 && items.length === 0) {
      const parts = planned.flatMap((key) => (given.has(key) ? property(given.get(key) as TableField) : [blank(key)]));
      return this.complete(ts.object([...parts, ...link()]), allKeys, true);
    }
    const extra = (): ts.Property[] => [...planned.filter((key) => !keys.has(key)).map(blank), ...link()];
    const literal: ts.ObjectLiteral = { kind: "object", ...this.laidOut(properties, property, extra) };
    return this.complete(literal, allKeys, metatable !== undefined || planned.length > 0);
  }

  /** Whether it gives the same, and does nothing else, whenever it is evaluated within the constructor. */
  private isConstant(value: Expression): boolean {
    const operand =
      value.kind === "unary" && value.operator === "-" && value.operand.kind !== "name" ? value.operand : value;
    return (
      operand.kind === "string" ||
      literalType(operand) !== undefined ||
      this.cx.facts.names.local(operand) !== undefined
    );
  }
}

function build(cx: Context, node: TableConstructor, metatable?: () => Code): Code {
  const stored = cx.facts.constructed(node);
  const type = cx.facts.typeOf(node);
  const isConvert = objectsOf(type, "table").some((site) => cx.facts.classes.instances.has(site));
  const shape = stored && !isConvert ? cx.types.classes.recordOf(stored) : stored;
  const builder = new Builder(cx, node, shape, isConvert);
  const keyed = (made: Code): Code => {
    const table = cx.facts.hasWeakKeys(node) ? reworded(made, cx.helper("withWeakKeys", made)) : made;
    const declared = isConvert && cx.types.of(type, false);
    if (!declared) return table;
    const owner = cx.facts.classes.earlyBirths.get(node);
    const call = owner ? cx.helper("instanceWith", cx.expression(owner), table) : cx.helper("unclassed", table);
    return reworded(table, { ...call, typeArgs: [declared] }, declared);
  };
  if (metatable === undefined && isLookupTable(node)) return keyed(builder.lookupTable());
  if (shape === undefined || shape.form === "object") return keyed(builder.object(metatable));
  return shape.form === "list" ? builder.list(shape) : builder.map(shape);
}

/** `{}` where the analysis never gets to, in the form of the tables that it stands in for. */
export function lowerEmpty(cx: Context, node: TableConstructor, shape: Shape): Code | undefined {
  const builder = new Builder(cx, node, shape, false);
  if (shape.form === "object")
    return cx.types.mayBeEmpty(shape) ? typed(ts.object([]), NOTHING, cx.types.ofShape(shape)) : undefined;
  return shape.form === "list" ? builder.list(shape) : builder.map(shape);
}

/** `metatable` lowers the one that the table is to be made with. */
export function lowerConstructor(cx: Context, node: TableConstructor, metatable?: () => Code): Code {
  return described(cx, cx.facts.constructed(node), build(cx, node, metatable));
}
