/** TypeScript types for what the analysis has found, and the declarations that they need. */

import type { Facts, Shape, Signature, Slot } from "../analysis/facts.js";
import { TABLES } from "../analysis/library/catalogue.js";
import {
  BOOLEAN,
  FLOAT,
  FUNCTION,
  INT,
  masked,
  may,
  NIL,
  NUMBER,
  objectsOf,
  only,
  PRESENT,
  SAFE,
  STRING,
  TABLE,
  THREAD,
  TRUE,
  type Type,
  UNKNOWN,
  within,
} from "../analysis/types.js";
import type { FunctionExpression } from "../syntax/tree.js";
import { isFunctionType, joinedUnion, type Union, unionText, VALUE } from "./code.js";
import { propertyName } from "./literals.js";
import { isReserved, unused } from "./naming.js";
import { suggestShapeNames } from "./shape-names.js";

export const RUNTIME_TYPES: ReadonlySet<string> = new Set(
  "AnyFunction CompiledProgram Coroutine Float Int List Long Num Results Steps Table Value WideList".split(" "),
);
const TAKEN_NAMES = [
  ...RUNTIME_TYPES,
  ..."Array Closer Function Map Multi Object Pairs Partial Range Record".split(" "),
];
const KINDS = [
  [NUMBER, "numbers"],
  [STRING, "strings"],
  [TRUE, "booleans"],
  [TABLE, "tables"],
  [FUNCTION, "functions"],
  [THREAD, "coroutines"],
] as const;
const MOST_KINDS = 2;
const MOST_MEMBERS = 6;
const LONGEST_INLINE_TYPE = 56;
/** Deeper types get a name, which also keeps the recursion here shallow. */
const DEEPEST_INLINE_TYPE = 8;

function numberName(type: Type, isRaw: boolean): string {
  if (isRaw) return "Float";
  if (only(masked(type, NUMBER), INT)) return within(type, -SAFE, SAFE) ? "Int" : "Long";
  return "Num";
}

export class TypeNames {
  private readonly suggestions: Map<Shape | Signature, string>;
  private readonly texts = new Map<Shape | Signature, string>();
  private readonly inProgress = new Set<Shape | Signature>();
  private readonly usedFields = new Set<Slot>();
  private readonly aliases = new Map<string, () => string>();
  private readonly slots = new Map<Slot, Union>();
  /** By name. They are written out last, as each may call for more. */
  private readonly declarations = new Map<string, () => string>();

  constructor(private readonly facts: Facts) {
    this.suggestions = facts.isInferred ? suggestShapeNames(facts) : new Map();
  }

  /** Why a value has no specific type, if it has none. */
  whyDynamic(type: Type): string | undefined {
    if (type.bits === 0) return "no code that can run gives it a value";
    if (may(type, UNKNOWN)) return "it comes from a file, or from more tables and functions than the analysis follows";
    const kinds = KINDS.filter(([bits]) => may(type, bits)).map(([, name]) => name);
    if (kinds.length > MOST_KINDS) return `it holds ${kinds.slice(0, -1).join(", ")} and ${kinds.at(-1)}`;
    const shapes = new Set(objectsOf(type, "table").map((site) => this.facts.shapeOfSite(site)));
    return shapes.size > MOST_MEMBERS ? `it holds ${shapes.size} unrelated kinds of table` : undefined;
  }

  of(type: Type, isRaw: boolean): Union {
    if (this.whyDynamic(type) !== undefined) return VALUE;
    const members = new Set<string>();
    if (may(type, NUMBER)) members.add(numberName(type, isRaw && may(type, FLOAT)));
    if (may(type, STRING)) members.add("string");
    if (may(type, BOOLEAN)) members.add("boolean");
    for (const site of objectsOf(type, "table")) members.add(this.ofShape(this.facts.shapeOfSite(site)));
    const functions = new Set(
      objectsOf(type, "closure").map(({ node }) => this.ofSignature(this.facts.signatureOf(node))),
    );
    if (objectsOf(type, "builtin").length > 0 || functions.size > MOST_MEMBERS) members.add("AnyFunction");
    else for (const text of functions) members.add(text);
    if (may(type, THREAD)) members.add("Coroutine");
    if (may(type, NIL)) members.add("undefined");
    return members.size === 0 ? VALUE : [...members];
  }

  ofSlot(slot: Slot): Union {
    const members = this.slots.get(slot) ?? this.of(slot.type, slot.isRaw);
    this.slots.set(slot, members);
    return members;
  }

  ofParam(signature: Signature, position: number): Union {
    const members = this.ofSlot(signature.params[position]);
    return position < signature.leastArguments ? members : joinedUnion(members, ["undefined"]);
  }

  /** A parameter's annotation, from its `?` on. */
  paramSuffix(signature: Signature, position: number): string {
    const members = this.ofParam(signature, position);
    if (position < signature.leastArguments) return `: ${unionText(members)}`;
    return `?: ${unionText(members.length > 1 ? members.filter((name) => name !== "undefined") : members)}`;
  }

  ofResults({ resultCount, results }: Signature): Union {
    if (resultCount === "many") return VALUE;
    if (resultCount < 2) return resultCount === 0 ? ["void"] : this.ofSlot(results[0]);
    return [`[${results.map((slot) => unionText(this.ofSlot(slot))).join(", ")}]`];
  }

  /** What a call of any of these functions evaluates to. */
  ofOutcome(signature: Signature, functions: readonly FunctionExpression[] = signature.functions): Union {
    const results = signature.resultCount === "many" ? ["Results"] : this.ofResults(signature);
    const kinds = new Set(functions.map((node) => this.facts.isGenerator(node)));
    return [...(kinds.has(false) ? results : []), ...(kinds.has(true) ? [`Steps<${unionText(results)}>`] : [])];
  }

  ofSignature(signature: Signature): string {
    return this.spelled(signature, this.suggestions.get(signature) ?? "AnonymousFunction", () => {
      const fullest = signature.functions.find(
        ({ params }) => params.length === signature.params.length,
      ) as FunctionExpression;
      const names = new Set(["rest"]);
      const params = fullest.params.map(({ name }, position) => {
        const free = unused(isReserved(name) ? `${name}_` : name, (candidate) => names.has(candidate));
        names.add(free);
        return free + this.paramSuffix(signature, position);
      });
      return `(${[...params, ...(signature.isVararg ? ["...rest: Value[]"] : [])].join(", ")}) => ${unionText(this.ofOutcome(signature))}`;
    });
  }

  ofShape(shape: Shape): string {
    if (shape.isUnknown) return "Table";
    const name = this.suggestions.get(shape) as string;
    if (shape.form === "object")
      return this.texts.get(shape) ?? this.declare(shape, name, (own) => this.interfaceOf(shape, own));
    return this.spelled(shape, name, () => {
      const items = unionText(this.ofSlot(shape.items));
      if (shape.form === "map") return `Map<${unionText(this.of(shape.keys, false))}, ${items}>`;
      if (shape.density === "sparse") return `List<${items}>`;
      if (shape.density === "wide") return `WideList<${items}>`;
      return /^[\w[\]]+$/.test(items) ? `${items}[]` : `Array<${items}>`;
    });
  }

  /** A short name for a type that has to be written in the middle of an expression. */
  named(members: Union): string {
    return unionText(members.map((member) => this.aliases.get(member)?.() ?? member));
  }

  /** Whether an object literal must have the field. */
  isRequired(slot: Slot): boolean {
    return slot.type.bits !== 0 && !may(slot.type, NIL);
  }

  ofField(slot: Slot): Union {
    this.usedFields.add(slot);
    return this.isRequired(slot) ? this.ofSlot(slot) : joinedUnion(this.ofSlot(slot), ["undefined"]);
  }

  /** Spells a type out where it is used, unless it is long or contains itself. */
  private spelled(subject: Shape | Signature, name: string, spell: () => string): string {
    const known = this.texts.get(subject);
    if (known !== undefined) return known;
    const alias = (): string =>
      this.texts.get(subject) ?? this.declare(subject, name, (own) => `type ${own} = ${spell()};`);
    if (this.inProgress.has(subject) || this.inProgress.size > DEEPEST_INLINE_TYPE) return alias();
    this.inProgress.add(subject);
    const text = spell();
    this.inProgress.delete(subject);
    if (text.length > LONGEST_INLINE_TYPE || this.texts.has(subject)) return alias();
    this.texts.set(subject, text);
    if ("params" in subject && !this.aliases.has(text)) {
      this.aliases.set(text, () => {
        const short = this.declare(undefined, name, (own) => `type ${own} = ${text};`);
        this.aliases.set(text, () => short);
        return short;
      });
    }
    return text;
  }

  private declare(subject: Shape | Signature | undefined, wanted: string, write: (name: string) => string): string {
    const isTable = subject !== undefined && "form" in subject;
    const isMisleading = TAKEN_NAMES.includes(wanted) || (isTable && isFunctionType(wanted));
    const stem = isMisleading ? (isTable ? `${wanted}Data` : `Own${wanted}`) : wanted;
    const name = unused(stem, (candidate) => this.declarations.has(candidate));
    if (subject !== undefined) this.texts.set(subject, name);
    this.declarations.set(name, () => write(name));
    return name;
  }

  private interfaceOf(shape: Shape, name: string): string {
    const isGlobals = shape === this.facts.libraryShape("_G");
    const field = (property: string, slot: Slot): string => {
      const members = this.ofSlot(slot);
      const present = members.length > 1 ? members.filter((member) => member !== "undefined") : members;
      return `  ${property}${this.isRequired(slot) ? "" : "?"}: ${unionText(present)};\n`;
    };
    // Calls of the library go straight to the runtime, and some globals are variables.
    const isElsewhere = (key: string): boolean =>
      isGlobals && (this.facts.globalVariables.has(key) || TABLES.get("_G")?.has(key) === true);
    const fields = [...shape.fields].filter(
      ([key, slot]) => this.usedFields.has(slot) || (may(slot.type, PRESENT) && !isElsewhere(key)),
    );
    const lines = fields.map(([key, slot]) => field(propertyName(key), slot));
    if (may(shape.keys, NUMBER)) lines.push(`  $array?: Array<${unionText(this.ofSlot(shape.items))}>;\n`);
    if (may(shape.meta.type, PRESENT)) lines.push(field("$meta", shape.meta));
    return `interface ${name} {${lines.length > 0 ? "\n" : ""}${lines.join("")}}`;
  }

  /** By name. */
  finish(): Map<string, string> {
    const written = new Map<string, string>();
    for (const [name, write] of this.declarations) written.set(name, write());
    return written;
  }
}
