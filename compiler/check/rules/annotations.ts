/** Holds a cart to what its annotations declare. */
import { Declarations, typesOf, wholeType } from "../../analysis/facts/declarations.js";
import type { Module } from "../../analysis/source/program.js";
import { NIL, objectsOf, plain, type Type, UNKNOWN } from "../../analysis/values/types.js";
import type { TypeSyntax } from "../../syntax/annotation-types.js";
import type { AnnotatedCode, Annotation } from "../../syntax/annotations.js";
import { argumentsOf, type Expression, type FunctionExpression, isMultiValued, type Name } from "../../syntax/tree.js";
import { closest, didYouMean } from "../spelling.js";
import { conditionsOf, mentions } from "../values/conditions.js";
import { BUILT_IN_TYPES, Conformity, spellType } from "../values/conformity.js";
import { faultOf } from "../values/demands.js";
import { argumentCount, entrancesOf, receiversOf } from "./calls.js";
import { reportFault } from "./operands.js";
import type { Review } from "./review.js";

const HINT = "Change the value, or the annotation.";

function namesIn(type: TypeSyntax): string[] {
  if (type.kind === "name") return [type.name];
  if (type.kind === "collection") return namesIn(type.item);
  if (type.kind === "record") return type.fields.flatMap((field) => namesIn(field.type));
  return type.kind === "union" ? type.members.flatMap(namesIn) : [];
}

class AnnotationCheck {
  private readonly conformity: Conformity;

  constructor(
    private readonly review: Review,
    private readonly declarations: Declarations,
  ) {
    this.conformity = new Conformity(review, declarations);
  }

  private expect(declared: TypeSyntax, value: Expression, place: string): void {
    const misfit = this.conformity.misfit(declared, value);
    if (misfit === undefined) return;
    const subject = misfit.node === value ? place : `this part of ${place}`;
    const spelled = this.declarations.membersOf(misfit.declared).some(({ kind }) => kind === "literal")
      ? this.declarations.membersOf(misfit.declared)
      : [misfit.declared];
    const message = `${subject} is declared \`${spelled.map(spellType).join("|")}\`, but ${this.review.outline.quote(misfit.node)} ${misfit.problem}`;
    this.review.report(misfit.node, "annotation-mismatch", message, HINT);
  }

  typeNames(module: Module, annotation: Annotation): void {
    if (
      !["param", "return", "type", "field", "class", "alias"].includes(annotation.tag) ||
      annotation.hasProse ||
      annotation.name === "["
    )
      return;
    const known = [...BUILT_IN_TYPES.keys(), ...this.declarations.classes.keys(), ...this.declarations.aliases.keys()];
    for (const name of annotation.types
      .flatMap(namesIn)
      .filter((other) => !known.includes(other) && !other.includes("."))) {
      const meant = closest(name, known) ?? known.find((other) => name.length > 2 && other.startsWith(name));
      if (meant === undefined && !/^[A-Z]\w/.test(name)) continue;
      const hint = meant ? didYouMean(meant) : "Define it with `---@class` or `---@alias`.";
      this.review.reportIn(module, annotation, "bad-annotation", `there is no type \`${name}\``, hint);
    }
  }

  parameter(module: Module, annotation: Annotation, callee: FunctionExpression, hasOverloads: boolean): void {
    const { review } = this;
    const names = callee.params.map(({ name }) => name);
    const position = names.indexOf(annotation.name);
    const declared = wholeType(annotation);
    if (position < 0 && annotation.name !== "..." && annotation.name !== "self" && !callee.isVararg) {
      const meant = closest(annotation.name, names);
      review.reportIn(
        module,
        annotation,
        "bad-annotation",
        `the function has no parameter \`${annotation.name}\``,
        meant ? didYouMean(meant) : "Name one of its parameters.",
      );
    }
    if (position < 0 || hasOverloads) return;
    const place = `the parameter \`${annotation.name}\``;
    for (const { call, shift } of entrancesOf(review, callee)) {
      if (receiversOf(review, call).length !== 1 || position < shift) continue;
      const arg = argumentsOf(call)[position - shift];
      if (arg !== undefined) this.expect(declared, arg, place);
      else if (
        argumentCount(review, call) + shift <= position &&
        (this.conformity.bitsOf(declared) & NIL) === 0 &&
        !annotation.hasProse
      )
        review.report(
          call,
          "too-few-arguments",
          `the call gives nothing for ${place}`,
          `If it may be left out, declare it as \`${annotation.name}?\`.`,
        );
    }
    this.usesOf(callee.params[position], declared);
  }

  /** In a function that nothing calls yet, the annotation is all that is known of a parameter. */
  private usesOf(param: Name, declared: TypeSyntax): void {
    const { review } = this;
    const { reads, writes } = review.names.declared(param);
    const type = plain(this.conformity.bitsOf(declared) & ~NIL);
    const members = this.declarations.membersOf(declared).filter((member) => this.conformity.bitsOf(member) !== NIL);
    const fields = members.flatMap((member) => this.declarations.fieldsOf(member).map(({ name }) => name));
    for (const read of writes.length === 0 && (type.bits & UNKNOWN) === 0 ? reads : []) {
      if (
        review.facts.typeOf(read).bits !== 0 ||
        conditionsOf(review, read).some(({ test }) => mentions(review, test, read))
      )
        continue;
      const demand = review.demands.get(read);
      const fault =
        demand && !(demand.need.event && fields.length > 0)
          ? faultOf(review, { ...demand.need, range: undefined }, { type })
          : undefined;
      if (demand && fault) reportFault(review, { demand, fault });
      const user = review.outline.parentOf(read);
      const key =
        user?.kind === "index" && user.key.kind === "string" && !review.places.isTarget(user) ? user.key : undefined;
      const meant =
        key && !fields.includes(key.value) && !review.places.stores.has(key.value)
          ? closest(key.value, fields)
          : undefined;
      if (key && meant)
        review.report(
          key,
          "undefined-field",
          `\`${spellType(declared)}\` has no field \`${key.value}\``,
          ...review.suggest(key, meant),
        );
    }
  }

  results(module: Module, code: AnnotatedCode, callee: FunctionExpression): void {
    const types = typesOf(code, "return");
    const annotation = code.annotations.find(({ tag }) => tag === "return");
    if (
      annotation === undefined ||
      types.length === 0 ||
      (annotation.hasProse && this.conformity.bitsOf(types[0]) === NIL)
    )
      return;
    const statements = this.review.places.returns.get(callee) ?? [];
    const isRequired = (type: TypeSyntax): boolean => (this.conformity.bitsOf(type) & NIL) === 0;
    const isStub = callee.body.statements.every(
      (statement) => statement.kind === "callStatement" && this.review.places.libraryCallee(statement.call) === "error",
    );
    if (statements.length === 0 && !isStub && isRequired(types[0]))
      this.review.reportIn(
        module,
        annotation,
        "annotation-mismatch",
        `the function is declared to return \`${spellType(types[0])}\`, but has no \`return\``,
        HINT,
      );
    for (const statement of statements) {
      const { values } = statement;
      values.slice(0, types.length).forEach((value, position) => {
        this.expect(types[position], value, types.length > 1 ? `result ${position + 1}` : "the result");
      });
      const lacking = values.some(isMultiValued) ? undefined : types.slice(values.length).find(isRequired);
      if (lacking)
        this.review.report(
          statement,
          "annotation-mismatch",
          `this does not return the \`${spellType(lacking)}\` that is declared`,
          HINT,
        );
    }
  }

  /** Nil is let through, as that is how a variable waits for `init`. */
  variables(code: AnnotatedCode): void {
    const { outline, places } = this.review;
    typesOf(code, "type").forEach((declared, position) => {
      const target = code.targets[position];
      const values = target
        ? places.storesTo(target).flatMap(({ value, result }) => (result === 0 ? [value] : []))
        : [code.values[position]];
      for (const value of values)
        if (value && value.kind !== "nil") this.expect(declared, value, target ? outline.quote(target) : "the field");
    });
  }

  fields(): void {
    const { declarations } = this;
    for (const [key, stores] of this.review.places.stores) {
      for (const { tables, value, result } of stores) {
        const owners = new Set(objectsOf(tables as Type, "table").map((site) => declarations.nameOf(site)));
        const [name] = owners;
        if (name === undefined || owners.size > 1 || value === undefined || value.kind === "nil" || result > 0)
          continue;
        const members = declarations.membersOf({ kind: "name", name });
        const field = members.flatMap((member) => declarations.fieldsOf(member)).find((other) => other.name === key);
        if (field) this.expect(field.type, value, `\`${name}.${key}\``);
      }
    }
  }
}

export function checkAnnotations(review: Review): void {
  const declarations = new Declarations(review.facts);
  if (declarations.code.length === 0) return;
  const check = new AnnotationCheck(review, declarations);
  for (const code of declarations.code) {
    const { annotations, module, values } = code;
    const callee = values[0]?.kind === "function" ? values[0] : undefined;
    const hasOverloads = annotations.some(({ tag }) => tag === "overload");
    for (const annotation of annotations) {
      check.typeNames(module, annotation);
      if (callee && annotation.tag === "param") check.parameter(module, annotation, callee, hasOverloads);
    }
    if (callee && !hasOverloads) check.results(module, code, callee);
    check.variables(code);
  }
  check.fields();
}
