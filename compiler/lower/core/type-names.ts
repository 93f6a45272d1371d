/** TypeScript types for what the analysis has found, and the declarations that they need. */
import { propertyOf } from "../../../runtime/lua/keys.js";
import { commonBases, type FieldPlan } from "../../analysis/facts/classes.js";
import type { Facts, Shape, Signature, Slot } from "../../analysis/facts/facts.js";
import { TABLES } from "../../analysis/library/catalogue.js";
import type { TableSite } from "../../analysis/values/objects.js";
import {
  BOOLEAN,
  FILE,
  FLOAT,
  FUNCTION,
  INT,
  LOST,
  masked,
  may,
  NIL,
  NUMBER,
  objectsOf,
  only,
  PRESENT,
  SAFE,
  STRAY,
  STRING,
  TABLE,
  TEXT,
  THREAD,
  TRUE,
  TRUTHY,
  type Type,
  within,
} from "../../analysis/values/types.js";
import type * as ts from "../../output/tree.js";
import { isSameUnion, namedType } from "../../output/types.js";
import { unionsIn } from "../../output/walk.js";
import type { FunctionExpression } from "../../syntax/tree.js";
import { ClassTypes } from "./class-types.js";
import { Guesses } from "./guesses.js";
import { isReserved, unused } from "./naming.js";
import { optionalFields } from "./optional-fields.js";
import { OwnParameters } from "./own-parameters.js";
import { suggestShapeNames } from "./shape-names.js";
import { arrayOf, has, isAssignable, joined, orUndefined, stepsOf, T, without } from "./unions.js";

type Subject = Shape | Signature | FunctionExpression;

const TAKEN_NAMES: readonly string[] = [
  ...Object.keys(T),
  ..."Array Closer CompiledProgram Function List Map Multi Object Pairs Partial Range Record Steps T WideList".split(
    " ",
  ),
];
const KINDS = [
  [NUMBER, "numbers"],
  [STRING, "strings"],
  [TRUE, "booleans"],
  [TABLE, "tables"],
  [FUNCTION, "functions"],
  [THREAD, "coroutines"],
  [FILE, "files"],
] as const;
const MOST_KINDS = 2;
const MOST_MEMBERS = 6;
const MOST_CLASSES = 3;
/** A type with more parts than this gets a name. */
const LARGEST_INLINE_TYPE = 9;
/** So does a deeper one, which also keeps the recursion here shallow. */
const DEEPEST_INLINE_TYPE = 8;

function numberType(type: Type, isRaw: boolean): ts.Union {
  if (isRaw) return may(type, INT) ? T.number : T.Float;
  if (only(masked(type, NUMBER), INT)) return within(type, -SAFE, SAFE) ? T.Int : T.Long;
  return T.Num;
}

function sizeOf(type: ts.Type): number {
  const own = type.kind === "function" ? type.params.length + 1 : 1;
  return unionsIn(type)
    .flat()
    .reduce((sum, part) => sum + sizeOf(part), own);
}

/** What follows the `?` of an optional parameter or field. */
function whenGiven(members: ts.Union): ts.Union {
  return members.length > 1 ? without(members, T.undefined) : members;
}

export class TypeNames {
  readonly classes: ClassTypes;
  readonly own: OwnParameters;
  readonly guesses: Guesses;
  private readonly dictionaries = new Map<Shape, ts.Union>();
  /** The fields that some tables of their shape never get. */
  private readonly lacking: ReadonlySet<Slot>;
  private readonly suggestions: Map<Subject, readonly string[]>;
  private readonly known = new Map<Subject, ts.Union>();
  private readonly inProgress = new Set<Subject>();
  private readonly usedFields = new Set<Slot>();
  private readonly slots = new Map<Slot, ts.Union>();
  private readonly classLists = new Map<string, ts.Union>();
  /** By name. They are made last, as each may call for more. */
  private readonly declarations = new Map<string, () => ts.TypeDeclaration>();

  constructor(private readonly facts: Facts) {
    this.classes = new ClassTypes(facts, TAKEN_NAMES);
    this.own = new OwnParameters(facts, (type) => this.whyDynamic(type) === undefined);
    this.guesses = new Guesses(facts);
    this.lacking = optionalFields(facts, (shape) => this.classes.recordOf(shape));
    this.suggestions = facts.isInferred ? suggestShapeNames(facts) : new Map();
  }

  /** Why a value has no specific type, if it has none. */
  whyDynamic(type: Type): string | undefined {
    if (type.bits === 0) return "no code that can run gives it a value";
    if (may(type, LOST)) return "it may be an object that the analysis has stopped following";
    const kinds = KINDS.filter(([bits]) => may(type, bits)).map(([, name]) => name);
    if (kinds.length > MOST_KINDS) return `it holds ${kinds.slice(0, -1).join(", ")} and ${kinds.at(-1)}`;
    const count = this.recordsIn(type).size + this.classes.ofInstances(objectsOf(type, "table")).length;
    return count > MOST_MEMBERS ? `it holds ${count} unrelated kinds of table` : undefined;
  }

  /** The shapes of the tables that are neither classes nor their instances. */
  private recordsIn(type: Type): Set<Shape> {
    return new Set(
      objectsOf(type, "table").flatMap((site) => (this.classes.isOurs(site) ? [] : this.facts.shapeOfSite(site))),
    );
  }

  of(type: Type, isRaw: boolean): ts.Union {
    if (this.whyDynamic(type) !== undefined) return T.Value;
    const sites = objectsOf(type, "table");
    const tables = Array.from(this.recordsIn(type), (shape) => this.ofShape(shape));
    const members = joined(
      may(type, NUMBER) ? numberType(type, isRaw && may(type, FLOAT | STRAY)) : [],
      may(type, STRING) ? T.string : [],
      !may(type, BOOLEAN) ? [] : may(type, TRUTHY) && !may(type, TRUE) ? T.false : T.boolean,
      this.classes.ofInstances(sites),
      this.ofClassValues(sites),
      ...tables,
      this.ofFunctions(type),
      may(type, FILE) ? T.LuaFile : [],
      may(type, THREAD) ? T.Coroutine : [],
      may(type, NIL) ? T.undefined : [],
    );
    return members.length === 0 ? T.Value : members;
  }

  private ofFunctions(type: Type): ts.Union {
    const nodes = [...new Set(objectsOf(type, "closure").map(({ node }) => node))];
    const signatures = new Set(nodes.map((node) => this.facts.signatureOf(node)));
    if (objectsOf(type, "builtin").length > 0 || signatures.size > MOST_MEMBERS) return T.AnyFunction;
    if (nodes.length === 1) return this.ofFunction(nodes[0]);
    return nodes.some((node) => this.own.isSpecialValue(node))
      ? T.AnyFunction
      : joined(...Array.from(signatures, (signature) => this.ofSignature(signature)));
  }

  ofSlot(slot: Slot): ts.Union {
    const members = this.slots.get(slot) ?? this.of(slot.type, slot.isRaw);
    this.slots.set(slot, members);
    return members;
  }

  ofParam(signature: Signature, position: number, node?: FunctionExpression): ts.Union {
    const slot = signature.params[position];
    const guess = this.guesses.of(signature.functions[0], position);
    if (guess) return position < signature.leastArguments ? this.of(guess, false) : orUndefined(this.of(guess, false));
    const own = node && this.own.of(node)?.[position];
    if (own && position < this.leastArguments(signature, node)) return this.of(own, slot.isRaw);
    const members = own ? this.of(own, slot.isRaw) : this.ofSlot(slot);
    return position < signature.leastArguments ? members : orUndefined(members);
  }

  /** `node` is one of the signature's functions, which may take less than the others. */
  parameter(signature: Signature, position: number, name: string, node?: FunctionExpression): ts.Parameter {
    const type = this.ofParam(signature, position, node);
    if (this.own.passedOn(signature) === position)
      return { name, type, generic: unused("T", (word) => this.classes.classes.has(word)) };
    return position < this.leastArguments(signature, node)
      ? { name, type }
      : { name, type: whenGiven(type), isOptional: true };
  }

  leastArguments({ leastArguments }: Signature, node?: FunctionExpression): number {
    const own = (node && this.own.of(node)) ?? [];
    return Math.max(leastArguments, own.findLastIndex((type) => type && !may(type, NIL)) + 1);
  }

  /** The type of one of the values that `...` takes. */
  ofRestItem(signature: Signature, position: number): ts.Union {
    const types = this.own.restOf(signature).map((type) => this.of(masked(type, PRESENT), false));
    if (types.length > 0 && types.every((type) => isSameUnion(type, types[0]))) return types[0];
    return position < types.length ? orUndefined(types[position]) : T.Value;
  }

  ofRest(signature: Signature): ts.Union {
    const { length } = this.own.restOf(signature);
    const [tail, ...items] = [length, ...Array(length).keys()].map((position) => this.ofRestItem(signature, position));
    return tail !== T.Value || length === 0
      ? arrayOf(tail)
      : [{ kind: "tuple", items: items.map(whenGiven), isOptional: true }];
  }

  /** What a record holds under any string, if that is `wanted`. Its interface then says so. */
  asDictionary(shape: Shape, wanted: ts.Union): ts.Union | undefined {
    const isPlain =
      shape.form === "object" && !shape.isUnknown && only(shape.keys, TEXT) && !may(shape.meta.type, PRESENT);
    if (!isPlain || shape.sites.some((site) => this.classes.isOurs(site) || typeof site.origin === "string"))
      return undefined;
    const slots = [...shape.fields.values(), shape.items].filter(({ type }) => may(type, PRESENT));
    const values = orUndefined(joined(...slots.map((slot) => this.ofSlot(slot))));
    const hasBlank = [...shape.fields.values()].some(({ type }) => type.bits === 0);
    if (has(wanted, T.Value) || hasBlank || !isAssignable(values, orUndefined(wanted))) return undefined;
    this.dictionaries.set(shape, values);
    return values;
  }

  /** A function that nothing calls may also give what it makes of its arguments, of which nothing is known. */
  ofResult(signature: Signature, position: number): ts.Union {
    const isUnread = signature.params.some(({ type }) => type.bits === 0) && this.own.callsOf(signature).length === 0;
    return isUnread &&
      only(signature.results[position].type, NIL | BOOLEAN) &&
      may(signature.results[position].type, NIL)
      ? T.Value
      : this.ofSlot(signature.results[position]);
  }

  ofResults(signature: Signature): ts.Union {
    const { resultCount, results } = signature;
    if (resultCount === "many") return T.Value;
    if (resultCount < 2) return resultCount === 0 ? T.void : this.ofResult(signature, 0);
    return [{ kind: "tuple", items: results.map((_, position) => this.ofResult(signature, position)) }];
  }

  /** What a call of any of these functions evaluates to. */
  ofOutcome(signature: Signature, functions: readonly FunctionExpression[] = signature.functions): ts.Union {
    const results = signature.resultCount === "many" ? T.Results : this.ofResults(signature);
    const kinds = new Set(functions.map((node) => this.facts.isGenerator(node) && !this.facts.hasTwin(node)));
    return [...(kinds.has(false) ? results : []), ...(kinds.has(true) ? stepsOf(results) : [])];
  }

  ofFunction(node: FunctionExpression): ts.Union {
    return this.ofSignature(this.facts.signatureOf(node), this.own.isSpecialValue(node) ? node : undefined);
  }

  ofSignature(signature: Signature, node?: FunctionExpression): ts.Union {
    return this.spelled(node ?? signature, () => {
      const fullest = signature.functions.find(
        ({ params }) => params.length === signature.params.length,
      ) as FunctionExpression;
      const names = new Set(["rest"]);
      const params = fullest.params.map(({ name }, position) => {
        const free = unused(isReserved(name) ? `${name}_` : name, (candidate) => names.has(candidate));
        names.add(free);
        return this.parameter(signature, position, free, node);
      });
      if (this.classes.isOfMethods(signature)) params.shift();
      if (signature.isVararg) params.push({ name: "rest", type: this.ofRest(signature), isRest: true });
      return { kind: "function", params, result: this.ofOutcome(signature) };
    });
  }

  ofShape(shape: Shape): ts.Union {
    if (shape.isUnknown) return T.Table;
    const record = this.classes.recordOf(shape);
    if (record.sites.length === 0) return T.object;
    if (shape.form === "object")
      return this.known.get(record) ?? this.declare(record, (name) => this.interfaceOf(record, name));
    return this.spelled(shape, () => {
      const items = this.ofSlot(shape.items);
      if (shape.form === "map") return namedType("builtin", "Map", this.of(shape.keys, false), items);
      if (shape.density === "sparse") return namedType("runtime", "List", items);
      return shape.density === "wide" ? namedType("runtime", "WideList", items) : arrayOf(items)[0];
    });
  }

  /** For a shape that has fields. */
  nameOf(shape: Shape): string {
    return (this.ofShape(shape)[0] as ts.NamedType).name;
  }

  /** Whether an object literal must have the field. */
  isRequired(slot: Slot): boolean {
    return slot.type.bits !== 0 && !may(slot.type, NIL) && !this.lacking.has(slot);
  }

  /** Whether `{}` is one of the shape's tables, to TypeScript. */
  mayBeEmpty({ sites, fields, meta, isUnknown }: Shape): boolean {
    const isRecord = !isUnknown && !sites.some((site) => this.classes.isOurs(site));
    return isRecord && ![meta, ...fields.values()].some((slot) => this.isRequired(slot));
  }

  ofField(slot: Slot): ts.Union {
    this.usedFields.add(slot);
    return this.isRequired(slot) ? this.ofSlot(slot) : orUndefined(this.ofSlot(slot));
  }

  ofClassField({ key, type, sites, isOptional }: FieldPlan): ts.Union {
    const isRaw = sites.every((site) => this.facts.shapeOfSite(site).fields.get(key)?.isRaw);
    return isOptional ? orUndefined(this.of(type, isRaw)) : this.of(type, isRaw);
  }

  /** Spells a type out where it is used, unless it is long or contains itself. */
  private spelled(subject: Subject, spell: () => ts.Type): ts.Union {
    const known = this.known.get(subject);
    if (known !== undefined) return known;
    const alias = (): ts.Union =>
      this.known.get(subject) ?? this.declare(subject, (name) => ({ kind: "alias", name, type: [spell()] }));
    if (this.inProgress.has(subject) || this.inProgress.size > DEEPEST_INLINE_TYPE) return alias();
    this.inProgress.add(subject);
    const type = [spell()];
    this.inProgress.delete(subject);
    if (sizeOf(type[0]) > LARGEST_INLINE_TYPE || this.known.has(subject)) return alias();
    this.known.set(subject, type);
    return type;
  }

  private freeName(wanted: readonly string[]): string {
    const isTaken = (name: string): boolean => this.declarations.has(name) || this.classes.classes.has(name);
    return wanted.find((name) => !isTaken(name)) ?? unused(wanted[0], isTaken);
  }

  /** The classes that a value may be. A long list gets a name. */
  private ofClassValues(sites: readonly TableSite[]): ts.Union {
    const members = this.classes.ofValues(sites);
    if (members.length <= MOST_CLASSES) return members;
    const key = members.map(({ name }) => name).join();
    if (!this.classLists.has(key)) {
      const [base] = commonBases(sites.flatMap((site) => this.facts.classes.tables.get(site) ?? []));
      const stem = this.classes.nameOf(base).replace(/Class$/, "");
      const name = this.freeName([`${stem}Class`, `${stem}Kind`, `${stem}Subclass`, `Any${stem}Class`]);
      this.declarations.set(name, () => ({ kind: "alias", name, type: members }));
      this.classLists.set(key, [{ ...namedType("cart", name), members }]);
    }
    return this.classLists.get(key) as ts.Union;
  }

  private declare(subject: Subject, make: (name: string) => ts.TypeDeclaration): ts.Union {
    const isFunction = "params" in subject;
    const suggested = this.suggestions.get(
      !isFunction
        ? this.facts.shapeOfSite(subject.sites[0])
        : "body" in subject
          ? this.facts.signatureOf(subject)
          : subject,
    );
    const wanted = (suggested ?? ["Callback", "Handler", "AnonymousFunction"]).map((name) =>
      TAKEN_NAMES.includes(name) ? (isFunction ? `Own${name}` : `${name}Data`) : name,
    );
    const name = this.freeName(wanted);
    const type = [{ ...namedType("cart", name), isFunction }];
    this.known.set(subject, type);
    this.declarations.set(name, () => make(name));
    return type;
  }

  private interfaceOf(shape: Shape, name: string): ts.Interface {
    const isGlobals = shape === this.facts.libraryShape("_G");
    const field = (property: string, slot: Slot): ts.Parameter => ({
      name: property,
      type: whenGiven(this.ofSlot(slot)),
      isOptional: !this.isRequired(slot),
    });
    // Calls of the library go straight to the runtime, and some globals are variables.
    const isElsewhere = (key: string): boolean =>
      isGlobals && (this.facts.globalVariables.has(key) || TABLES.get("_G")?.has(key) === true);
    const fields = [...shape.fields]
      .filter(([key, slot]) => this.usedFields.has(slot) || (may(slot.type, PRESENT) && !isElsewhere(key)))
      .map(([key, slot]) => field(propertyOf(key), slot));
    if (may(shape.keys, NUMBER))
      fields.push({ name: "$array", type: arrayOf(this.ofSlot(shape.items)), isOptional: true });
    if (may(shape.meta.type, PRESENT)) fields.push(field("$meta", shape.meta));
    return { kind: "interface", name, fields, others: this.dictionaries.get(shape) };
  }

  finish(): ts.TypeDeclaration[] {
    const made: ts.TypeDeclaration[] = [];
    for (const make of this.declarations.values()) made.push(make());
    return made;
  }
}
