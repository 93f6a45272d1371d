/** Whether a value fits a declared type. It does unless nothing that it may be fits. */
import type { Declarations } from "../../analysis/facts/declarations.js";
import {
  BOOLEAN,
  EVERYTHING,
  FUNCTION,
  may,
  NIL,
  NUMBER,
  objectsOf,
  onlyOrNil,
  PRESENT,
  TABLE,
  TEXT,
  THREAD,
  type Type,
  UNKNOWN,
} from "../../analysis/values/types.js";
import type { TypeSyntax } from "../../syntax/annotation-types.js";
import type { Expression, TableConstructor } from "../../syntax/tree.js";
import { hasFraction } from "./evidence.js";
import { constantOf, describeKinds, listedStrings, quoteString } from "./kinds.js";
import type { Knowledge } from "./knowledge.js";

export const BUILT_IN_TYPES: ReadonlyMap<string, number> = new Map([
  ["any", EVERYTHING],
  ["unknown", EVERYTHING],
  ["self", EVERYTHING],
  ["userdata", EVERYTHING],
  ["lightuserdata", EVERYTHING],
  ["file*", EVERYTHING],
  ["nil", NIL],
  ["void", NIL],
  ["boolean", BOOLEAN],
  ["true", BOOLEAN],
  ["false", BOOLEAN],
  ["number", NUMBER],
  ["integer", NUMBER],
  ["string", TEXT],
  ["table", TABLE],
  ["function", FUNCTION],
  ["thread", THREAD],
]);

/** The innermost value that is at fault, with what it should be and what it is. */
export interface Misfit {
  readonly node: Expression;
  readonly declared: TypeSyntax;
  readonly problem: string;
}

export function spellType(type: TypeSyntax): string {
  switch (type.kind) {
    case "name":
      return type.name;
    case "literal":
      return typeof type.value === "string" ? quoteString(type.value) : `${type.value}`;
    case "collection":
      return type.item.kind === "union" ? `(${spellType(type.item)})[]` : `${spellType(type.item)}[]`;
    case "record":
      return `{ ${type.fields.map((field) => `${field.name}: ${spellType(field.type)}`).join(", ")} }`;
    case "union":
      return type.members.map(spellType).join("|");
  }
}

export class Conformity {
  private readonly lacks = new Set<object>();

  constructor(
    private readonly review: Knowledge,
    private readonly declarations: Declarations,
  ) {}

  /** The kinds of value that a type admits. */
  bitsOf(declared: TypeSyntax): number {
    const bitsOfMember = (type: TypeSyntax): number => {
      if (type.kind === "literal") return typeof type.value === "string" ? TEXT : NUMBER;
      if (type.kind !== "name") return TABLE;
      const parents = this.declarations.classes.get(type.name)?.parents;
      const base = parents
        ?.map((parent) => (parent.kind === "name" ? BUILT_IN_TYPES.get(parent.name) : 0))
        .find(Boolean);
      return BUILT_IN_TYPES.get(type.name) ?? (parents ? (base ?? TABLE) : EVERYTHING);
    };
    return this.declarations.membersOf(declared).reduce((bits, member) => bits | bitsOfMember(member), 0) || EVERYTHING;
  }

  misfit(declared: TypeSyntax, node: Expression): Misfit | undefined {
    const type = this.review.facts.typeOf(node);
    if (type.bits === 0 || may(type, UNKNOWN) || (type.bits === NIL && node.kind !== "nil")) return undefined;
    const bits = type.bits === NIL ? NIL : type.bits & PRESENT;
    const members = this.declarations.membersOf(declared).filter((member) => this.bitsOf(member) & bits);
    if ((this.bitsOf(declared) & bits) === 0) return { node, declared, problem: `is ${describeKinds(type)}` };
    const misfits = members.map((member) => this.closerMisfit(member, node, type));
    const [first] = misfits;
    return first && !misfits.includes(undefined)
      ? { ...first, declared: first.node === node ? declared : first.declared }
      : undefined;
  }

  /** For a member of the right kind. */
  private closerMisfit(declared: TypeSyntax, node: Expression, type: Type): Misfit | undefined {
    const fails = (problem: string): Misfit => ({ node, declared, problem });
    if (declared.kind === "literal") {
      const values = typeof declared.value === "string" ? listedStrings(type) : [constantOf(type) ?? declared.value];
      return values?.some((value) => value === declared.value) === false ? fails("is none of those") : undefined;
    }
    if (declared.kind === "name" && declared.name === "integer")
      return hasFraction(this.review, node) ? fails("has a fraction") : undefined;
    if (!onlyOrNil(type, TABLE)) return undefined;
    const inner = node.kind === "table" ? this.fieldMisfit(declared, node) : undefined;
    const isOpen = objectsOf(type, "table").some(
      (site) =>
        // A class goes by the name of its instances.
        site.servesOthers ||
        site.unnamed.bits !== 0 ||
        site.queries.get("__index")?.value.objects.some(({ kind }) => kind !== "table"),
    );
    const isLacking = (name: string): boolean =>
      this.review.places.storesUnder(type, name).length === 0 &&
      objectsOf(type, "table").every(
        (site) =>
          !site.cells.get(name)?.stored.bits &&
          !objectsOf(site.meta, "table").some((meta) => meta.cells.get(name)?.stored.bits),
      );
    const lacking = this.declarations
      .fieldsOf(declared)
      .find((field) => (this.bitsOf(field.type) & NIL) === 0 && isLacking(field.name));
    if (inner !== undefined || lacking === undefined || isOpen) return inner;
    // One table that is handed on and on, or one field that is out of use, is one mistake.
    const isUnused = !this.review.places.reads.has(lacking.name) && node.kind !== "table";
    if (isUnused || (this.lacks.has(lacking) && node.kind !== "table")) return undefined;
    this.lacks.add(lacking);
    return fails(`lacks the field \`${lacking.name}\``);
  }

  private fieldMisfit(declared: TypeSyntax, { fields }: TableConstructor): Misfit | undefined {
    const known = this.declarations.fieldsOf(declared);
    for (const { key, value } of fields) {
      const type =
        declared.kind === "collection"
          ? declared.item
          : known.find(({ name }) => key?.kind === "string" && name === key.value)?.type;
      const misfit = type && value.kind !== "nil" ? this.misfit(type, value) : undefined;
      if (misfit !== undefined) return misfit;
    }
    return undefined;
  }
}
