/** Reads of a constant key through a chain of `__index` tables. */
import { propertyOf } from "../../runtime/lua/keys.js";
import type { Access, Shape } from "../analysis/facts.js";
import { masked, PRESENT, type Type } from "../analysis/types.js";
import type { Index } from "../syntax/tree.js";
import {
  applied,
  asserted,
  at,
  atom,
  type Code,
  firstPresent,
  joinedUnion,
  POSTFIX,
  PREFIX,
  type Text,
  typed,
} from "./code.js";
import type { Emitter } from "./context.js";
import { required } from "./convert.js";
import { describe, nilMessage } from "./describe.js";
import { asShape, readable } from "./indexing.js";
import { member, quoted } from "./literals.js";
import { typeSyntax } from "./marks.js";

type Inherited = Extract<Access, { kind: "inherited" }>;

/** Past this many steps the chain may be a loop, and the runtime takes over to report that. */
const LONGEST_QUICK_CHAIN = 32;

/** The field in the table one step up the chain. */
function parentField(e: Emitter, table: string, access: Inherited, key: string, type: Type): Code | undefined {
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
  // Whatever follows an optional chain would be skipped with it.
  const text = { ...step(holder, parent, key), precedence: mayBeNil ? PREFIX : POSTFIX };
  return typed(text, type, joinedUnion(e.types.ofField(slot), mayBeNil ? ["undefined"] : []));
}

/** Each key gets a function of its own, since the engine learns from each place in the code separately. */
function finderOf(e: Emitter, key: string, result: string): string {
  const [table, cast] = [typeSyntax(" as Table | undefined"), typeSyntax(` as ${result} | undefined`)];
  const definition = `(table${typeSyntax(": object")})${typeSyntax(`: ${result} | undefined`)} => {
  let holder = table${table};
  for (let depth = 0; holder && depth < ${LONGEST_QUICK_CHAIN}; depth++) {
    holder = holder.$meta?.__index${table};
    if (holder${member(key, true)} !== undefined) return holder${member(key)}${cast};
  }
  return holder && (${e.use("inherited")}(holder, ${quoted(propertyOf(key))})${cast});
}`;
  return e.module.prepare(definition, `inherited_${key.replace(/\W/g, "_")}`);
}

export function readInherited(e: Emitter, node: Index, table: Code, access: Inherited, key: string): Code {
  const { shape, mayBeOwn, mayBeFurther } = access;
  const type = e.facts.typeOf(node);
  const [first, again] = mayBeOwn ? e.shared(table) : [table, table];
  const description = describe(e, node.object);
  const own = mayBeOwn ? shape.fields.get(key) : undefined;
  const options: Code[] = [];
  const source = (): string =>
    options.length === 0 ? readable(e, first, shape, node.line, description) : asShape(e, again, shape);
  if (own !== undefined) options.push(typed(atom(source() + member(key)), type, e.types.ofField(own)));
  const inParent = mayBeFurther ? undefined : parentField(e, source(), access, key, type);
  if (inParent === undefined) {
    const present = e.types.of(masked(type, PRESENT), false);
    const heir = options.length > 0 ? again : required(e, table, node.line, nilMessage("index", description));
    const found = applied(finderOf(e, key, e.types.named(present)), [atom(asShape(e, heir, shape))], e.site(node.line));
    options.push(typed(found, type, joinedUnion(present, ["undefined"])));
  } else {
    options.push(inParent);
  }
  const declared = options.map((option, index) =>
    option.declared.filter((name) => name !== "undefined" || index === options.length - 1),
  );
  return typed(firstPresent(options), type, joinedUnion(...declared));
}
