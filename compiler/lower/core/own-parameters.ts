/**
 * Functions that one expression may call share a signature, whose parameters take what any of them is given. This finds
 * those that can declare narrower types of their own, those that give back the very argument that they got, and what
 * their `...` takes.
 */
import { commonBases, type LuaClass, type Member, memberIn, subtreeOf } from "../../analysis/facts/classes.js";
import type { Callable, Facts, Signature } from "../../analysis/facts/facts.js";
import { isSpelledOut } from "../../analysis/flow/packs.js";
import { append } from "../../analysis/flow/world.js";
import { tailCallsOf } from "../../analysis/source/tail-positions.js";
import {
  BOOLEAN,
  FUNCTION,
  isSafeInteger,
  masked,
  may,
  NUMBER,
  objectsOf,
  only,
  PRESENT,
  STRING,
  TABLE,
  THREAD,
  type Type,
  UNKNOWN,
  union,
} from "../../analysis/values/types.js";
import { type FunctionExpression, isCall, isMultiValued, type Vararg } from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";

/** By position: the values of each parameter that takes fewer kinds than its signature's. */
export type Narrower = readonly (Type | undefined)[];

const LONGEST_REST = 6;

export class OwnParameters {
  /** The functions that are written in the body of a class. A constructor has no member. */
  private readonly places = new Map<FunctionExpression, readonly [LuaClass, Member?]>();
  private readonly narrower = new Map<Signature, ReadonlyMap<FunctionExpression, Narrower>>();
  private readonly passed = new Map<Signature, number | undefined>();
  private readonly rests = new Map<Signature, Type[]>();
  private calls: Map<Signature, Callable[]> | undefined;

  constructor(
    private readonly facts: Facts,
    private readonly isSpecific: (type: Type) => boolean,
  ) {
    const { members, constructors } = facts.classes;
    for (const member of [...members.values()].flatMap((own) => [...own.values()]))
      for (const [owner, node] of member.functions) this.places.set(node, [owner, member]);
    for (const { node, owner } of constructors.values()) this.places.set(node, [owner]);
  }

  of(node: FunctionExpression): Narrower | undefined {
    const signature = this.facts.signatureOf(node);
    if (!this.narrower.has(signature)) this.narrower.set(signature, this.choose(signature));
    return this.narrower.get(signature)?.get(node);
  }

  /** Whether it is a value, rather than a member of a class, and has types of its own. */
  isSpecialValue(node: FunctionExpression): boolean {
    return !this.places.has(node) && this.of(node) !== undefined;
  }

  /** The position of the parameter that is the function's result, if some call can then know more of that. */
  passedOn(signature: Signature): number | undefined {
    if (!this.passed.has(signature)) this.passed.set(signature, this.findPassed(signature));
    return this.passed.get(signature);
  }

  /** What `...` takes at each position, if all calls spell out a few values, and those are specific. */
  restOf(signature: Signature): readonly Type[] {
    if (!this.rests.has(signature)) this.rests.set(signature, this.findRest(signature));
    return this.rests.get(signature) as Type[];
  }

  private findRest(signature: Signature): Type[] {
    const { facts } = this;
    const [node, other] = signature.functions;
    if (!facts.isInferred || !node.isVararg || other) return [];
    let varargs: Vararg | undefined;
    walk(node.body, (part) => {
      if (part.kind === "vararg") varargs ??= part;
      return part.kind !== "function";
    });
    const isSpelled = (call: Callable): boolean => {
      const last = call.kind === "genericFor" ? undefined : call.args.at(-1);
      return last === undefined || !isMultiValued(last) || isSpelledOut(facts.resultCount(last));
    };
    const calls = this.callsOf(signature);
    if (!varargs || calls.length === 0 || !calls.every(isSpelled) || facts.resultCount(varargs).high > LONGEST_REST)
      return [];
    const read = varargs;
    const types = Array.from({ length: facts.resultCount(read).high }, (_, at) => facts.resultType(read, at));
    return types.every((type) => may(type, PRESENT) && this.isSpecific(type)) ? types : [];
  }

  callsOf(signature: Signature): readonly Callable[] {
    const { facts } = this;
    if (this.calls === undefined) {
      const calls = new Map<Signature, Callable[]>();
      for (const { chunk } of facts.cart.modules)
        walk(chunk.main.body, (node) => {
          if (!isCall(node) && node.kind !== "genericFor") return true;
          const callee = facts.callee(node);
          const made = node.kind === "genericFor" ? undefined : facts.classes.constructions.get(node)?.callee;
          if (made) append(calls, facts.signatureOf(made.node), node);
          else if (callee.kind === "lua") append(calls, callee.signature, node);
          return true;
        });
      this.calls = calls;
    }
    return this.calls.get(signature) ?? [];
  }

  /** All that tells its TypeScript type from another, apart from nil. */
  private traitsOf(type: Type): unknown[] {
    const { classes } = this.facts;
    const sites = objectsOf(type, "table");
    return [
      ...[NUMBER, STRING, BOOLEAN, FUNCTION, THREAD, UNKNOWN].filter((bits) => may(type, bits)),
      ...(may(type, NUMBER) && !isSafeInteger(masked(type, NUMBER)) ? ["wide"] : []),
      ...commonBases(sites.flatMap((site) => classes.instances.get(site) ?? [])),
      ...sites.flatMap((site) =>
        classes.instances.has(site) ? [] : classes.tables.has(site) ? site : this.facts.shapeOfSite(site),
      ),
    ];
  }

  private differs(part: Type, whole: Type): boolean {
    const own = new Set(this.traitsOf(part));
    return this.traitsOf(whole).some((trait) => !own.has(trait));
  }

  private narrowerIn(node: FunctionExpression, { params }: Signature): Narrower {
    const { facts } = this;
    const isPlain = tailCallsOf(node).every((call) => (facts.tailCall(call) ?? "plain") === "plain");
    return node.params.map((name, position) => {
      const variable = facts.names.declared(name);
      if (!isPlain || variable.writes.length > 0 || facts.classes.selves.has(variable)) return undefined;
      const type = union(variable.reads.map((read) => facts.typeOf(read)));
      // TypeScript is strict about the parameters of a callback, even in a method.
      const isUsable = may(type, NUMBER | STRING | BOOLEAN | TABLE) && !may(type, FUNCTION) && this.isSpecific(type);
      return isUsable && this.differs(type, params[position].type) ? type : undefined;
    });
  }

  /** A constructor need not agree with its parent's, and a method may take less than the one that it overrides. */
  private isFreeMember(node: FunctionExpression, { functions }: Signature): boolean {
    const [owner, member] = this.places.get(node) ?? [];
    if (owner === undefined || member === undefined) return owner !== undefined;
    const isOneMethod = functions.every((other) => this.places.get(other)?.[1] === member);
    const isLast = subtreeOf(owner).every((heir) => heir === owner || !member.functions.has(heir));
    const isCovered = owner.parent !== undefined && memberIn(this.facts.classes, owner.parent, member.key) === member;
    return member.form === "method" && !member.isEvent && isOneMethod && isLast && isCovered;
  }

  private choose(signature: Signature): Map<FunctionExpression, Narrower> {
    const { functions, isVararg } = signature;
    if (!this.facts.isInferred || isVararg || functions.length < 2) return new Map();
    const areValues = !functions.some((node) => this.places.has(node));
    const found = functions
      .filter((node) => areValues || this.isFreeMember(node, signature))
      .map((node) => [node, this.narrowerIn(node, signature)] as const)
      .filter(([, types]) => types.some(Boolean));
    // Values with different types can only be called through a cast, which must spare at least as many.
    const spared = found.flatMap(([, types]) => types.filter(Boolean)).length;
    return new Map(areValues && spared > 0 && spared < this.callsOf(signature).length ? [] : found);
  }

  private findPassed(signature: Signature): number | undefined {
    const { facts } = this;
    const [node, other] = signature.functions;
    if (!facts.isInferred || other || signature.resultCount !== 1 || facts.isGenerator(node)) return undefined;
    const last = node.body.statements.at(-1);
    const variable =
      last?.kind === "return" && last.values.length === 1 ? facts.names.local(last.values[0]) : undefined;
    const position = variable ? node.params.indexOf(variable.declaration) : -1;
    if (!variable || position < 0 || variable.writes.length > 0 || facts.classes.selves.has(variable)) return undefined;
    const [{ type }, member] = [signature.params[position], this.places.get(node)?.[1]];
    const isPromised = [...facts.classes.promises.values()].flat().some((plan) => plan.member === member);
    if (!only(type, TABLE) || !this.isSpecific(type) || position >= signature.leastArguments || isPromised)
      return undefined;
    let isSimple = true;
    walk(node.body, (part) => {
      if (part.kind === "return")
        isSimple &&= part.values.length === 1 && facts.names.local(part.values[0]) === variable;
      // A copy would have the parameter's open type, which no cast can narrow.
      if (part.kind === "local") isSimple &&= part.values.every((value) => facts.names.local(value) !== variable);
      isSimple &&= part.kind !== "function";
      return isSimple;
    });
    const gains = (call: Callable): boolean => {
      const given = call.kind === "genericFor" ? undefined : call.args[position - (call.kind === "method" ? 1 : 0)];
      return given !== undefined && this.differs(facts.typeOf(given), type);
    };
    return isSimple && this.callsOf(signature).some(gains) ? position : undefined;
  }
}
