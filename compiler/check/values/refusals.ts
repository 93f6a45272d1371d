/** Follows a value forward, to an operation that is sure to refuse it. */
import type { Variable } from "../../analysis/source/program.js";
import {
  BOOLEAN,
  FALSY,
  may,
  NIL,
  NIL_TYPE,
  objectsOf,
  TEXT,
  type Type,
  UNKNOWN,
  union,
} from "../../analysis/values/types.js";
import {
  argumentsOf,
  type Expression,
  type FunctionExpression,
  isCall,
  isEquality,
  isLogical,
  type SyntaxNode,
} from "../../syntax/tree.js";
import { hasNode } from "../outline.js";
import { type Condition, conditionsOf, isTested, mentions, otherSide, type TypeOf, truthOf } from "./conditions.js";
import { type Demand, describeDemand, type Fault, faultOf, isMeantToWrap, type Value } from "./demands.js";
import { kindsOf } from "./kinds.js";
import type { Knowledge } from "./knowledge.js";
import { type AnyCall, type Store, valueAt } from "./places.js";
import { isFixed, originsOf, parameterOf } from "./sources.js";

export interface Refusal {
  readonly demand: Demand;
  readonly fault: Fault;
}

export const NIL_VALUE: Value = { type: NIL_TYPE };
const LONGEST_TRAIL = 5;

/** "`+` needs a number on line 3" */
export function describeRefusal({ outline }: Knowledge, { demand, fault }: Refusal, seenFrom: SyntaxNode): string {
  return `${describeDemand(demand, fault)} on ${outline.placeOf(demand.operand, seenFrom)}`;
}

/** The type of the argument that a call passes at a position. */
export function argumentType({ facts }: Knowledge, call: AnyCall, position: number): Type {
  const { value, result } = valueAt(argumentsOf(call), position);
  if (value === undefined) return NIL_TYPE;
  return result === 0 ? facts.typeOf(value) : facts.resultType(value as AnyCall, result);
}

export class Trail {
  /** The calls that the value has gone into. */
  private readonly entered = new Map<FunctionExpression, { readonly call: AnyCall; readonly shift: number }>();
  private readonly seen = new Set<Variable | Store>();
  private depth = 0;

  constructor(
    private readonly review: Knowledge & { readonly demands: ReadonlyMap<SyntaxNode, Demand> },
    private readonly value: Value,
  ) {}

  /** For the value as an expression gives it. */
  from(node: Expression): Refusal | undefined {
    const { demands, outline, places } = this.review;
    const demand = demands.get(node);
    const fault = demand && faultOf(this.review, demand.need, this.value);
    if (demand && fault)
      return fault.kind === "range" && isMeantToWrap(demand, this.value) ? undefined : { demand, fault };
    const parent = outline.parentOf(node);
    const store = places.storesByValue.get(node)?.find(({ result }) => result === 0);
    if (store !== undefined) return this.fromStore(store);
    // No table holds anything under nil.
    const isNilKey =
      parent?.kind === "index" &&
      parent.key === node &&
      this.value.type.bits === NIL &&
      objectsOf(this.review.facts.typeOf(parent.object), "table").every(({ meta }) => meta.bits === NIL);
    if (parent?.kind === "paren" || isNilKey) return this.from(parent);
    const position = parent && isCall(parent) ? argumentsOf(parent).indexOf(node) : -1;
    return position < 0 ? undefined : this.fromArgument(parent as AnyCall, position);
  }

  /** Every function that the call may run must refuse it. */
  fromArgument(call: AnyCall, position: number): Refusal | undefined {
    let refusal: Refusal | undefined;
    const receivers = new Map(this.review.places.receiversOf(call).map(({ callee, shift }) => [callee, shift]));
    for (const [callee, shift] of receivers) {
      const name = callee.params[position + shift];
      this.entered.set(callee, { call, shift });
      refusal = name && this.fromVariable(this.review.names.declared(name), name);
      if (refusal === undefined) break;
    }
    return refusal;
  }

  fromStore(store: Store): Refusal | undefined {
    const { places, outline } = this.review;
    const { variable, tables, key, statement, target } = store;
    if (variable !== undefined) return this.fromVariable(variable, statement);
    if (tables === undefined || key === undefined || this.seen.has(store)) return undefined;
    this.seen.add(store);
    const reads = places.readsUnder(tables, key).flatMap(({ node }) => (node.kind === "method" ? [] : [node]));
    // Another store may come in time, unless its own function needs the old value first.
    const mayRescue = (other: Store): boolean =>
      other.statement.kind === "assign" &&
      other !== store &&
      !reads.some(
        (read) => outline.ownerOf(read) === outline.ownerOf(other.target) && read.start < other.statement.end,
      );
    const isOverwrite =
      statement.kind === "assign" &&
      objectsOf(tables, "table").every((site) => site.isSingle && site.cells.get(key)?.isGiven);
    if (!places.isGlobal(target) && !isOverwrite && places.storesUnder(tables, key).some(mayRescue)) return undefined;
    return this.fromReads(reads, (read) => read.kind !== "index" || this.mayHold(read.object, store));
  }

  /** Whether an expression may give the very table that a store went into, and not just one from the same function. */
  private mayHold(object: Expression, store: Store): boolean {
    const { places, outline } = this.review;
    const owner = outline.ownerOf(object);
    const isDispatched =
      !owner.isMethod && places.callers.get(owner)?.some((call) => places.luaCallees(call).length > 1);
    const rivals = new Set<Expression>([...this.entered.keys()].flatMap((maker) => places.callers.get(maker) ?? []));
    const met: Expression[] = [];
    originsOf(this.review, object, (node) => {
      if (!rivals.has(node)) return undefined;
      met.push(node);
      return [];
    });
    const isOwn = met.length === 0 || [...this.entered.values()].some(({ call }) => met.includes(call));
    return !isDispatched && isOwn && !may(store.tables as Type, UNKNOWN);
  }

  private fromVariable(variable: Variable, after: SyntaxNode): Refusal | undefined {
    if (this.seen.has(variable)) return undefined;
    this.seen.add(variable);
    const later = variable.writes.find(({ start }) => start >= after.end);
    const end = later === undefined ? Infinity : (this.review.outline.parentOf(later) as SyntaxNode).end;
    const start = after.kind === "name" ? 0 : after.end;
    return this.fromReads(variable.reads, (read) => read.start >= start && read.start < end);
  }

  private fromReads(reads: readonly Expression[], isReached: (read: Expression) => boolean): Refusal | undefined {
    if (this.depth >= LONGEST_TRAIL || reads.some((read) => this.isExpectedAt(read))) return undefined;
    let refusal: Refusal | undefined;
    this.depth++;
    for (const read of reads) {
      const found = may(this.review.facts.typeOf(read), this.value.type.bits) ? this.from(read) : undefined;
      if (found === undefined || !isReached(read) || !this.isSureToRun(read)) continue;
      refusal = found;
      break;
    }
    this.depth--;
    return refusal;
  }

  /** Whether a read shows that the code reckons with such a value. */
  private isExpectedAt(read: Expression): boolean {
    const { outline, places, facts } = this.review;
    const { type } = this.value;
    const parent = outline.parentOf(read);
    if (places.isCallOf(parent, /^(?:type|math\.type|tonumber|getmetatable)$/)) return true;
    if (isEquality(parent) && kindsOf(facts.typeOf(otherSide(parent, read))) & type.bits & (TEXT | BOOLEAN))
      return true;
    return may(type, FALSY) && isTested(this.review, read);
  }

  private isSureToRun(read: Expression): boolean {
    return conditionsOf(this.review, read).every((condition) => {
      const truth = truthOf(this.review, condition.test, this.typeInCall);
      return truth === undefined ? !this.maySelect(condition, read) : truth === condition.holds;
    });
  }

  /** Whether a condition may be there to keep this value away: it asks for a tag, a flag, or the value itself. */
  private maySelect({ test }: Condition, read: Expression): boolean {
    const { facts, names, outline } = this.review;
    const isOwnTest = (node: SyntaxNode): boolean =>
      node === test || isLogical(outline.parentOf(node)) || outline.parentOf(node)?.kind === "unary";
    const isArgument = names.local(read)?.owner === outline.ownerOf(read);
    const isSelector = (node: SyntaxNode): boolean => {
      if (isEquality(node)) {
        const isTag =
          may(facts.typeOf(node.right), TEXT) || (node.right.kind !== "integer" && isFixed(this.review, node.right));
        // The state of the game tells nothing of an argument.
        const root = node.left.kind === "index" ? node.left.object : node.left;
        const isState = isArgument && root.kind === "name" && names.local(root)?.owner !== outline.ownerOf(read);
        return (isTag && !isState) || (read.kind === "index" && mentions(this.review, node, read.object));
      }
      // Values that are stored together may be absent together.
      if (
        (node.kind === "name" || node.kind === "index") &&
        !isArgument &&
        isTested(this.review, node) &&
        may(facts.typeOf(node), NIL) &&
        !may(facts.typeOf(node), BOOLEAN)
      )
        return true;
      if (node.kind === "index" && read.kind === "index")
        return isOwnTest(node) && names.isSamePath(node.object, read.object) && !this.isSetLater(node);
      return node.kind === "name" && isOwnTest(node) && parameterOf(names.local(node)) !== undefined;
    };
    return mentions(this.review, test, read) || hasNode(test, isSelector);
  }

  /** A flag such as `alive` changes over time, where one that tells a kind is set once. */
  private isSetLater(flag: Expression): boolean {
    return this.review.places
      .storesTo(flag)
      .some(({ statement, value }) => statement.kind === "assign" && value?.kind === "boolean");
  }

  /** A parameter has the type of this call's argument, and not that of all calls. */
  private readonly typeInCall: TypeOf = (node) => {
    const { facts, names } = this.review;
    if (node.kind === "index" && node.key.kind === "string" && node.object.kind === "name") {
      const key = `.${node.key.value}`;
      const fields = objectsOf(this.typeInCall(node.object), "table").map((site) => site.queries.get(key)?.value);
      if (fields.length > 0 && !fields.includes(undefined)) return union(fields as Type[]);
    }
    const variable = names.local(node);
    const parameter = variable?.writes.length === 0 ? parameterOf(variable) : undefined;
    const entry = parameter && this.entered.get(parameter.owner);
    const isGiven = entry !== undefined && parameter !== undefined && parameter.position >= entry.shift;
    return isGiven ? argumentType(this.review, entry.call, parameter.position - entry.shift) : facts.typeOf(node);
  };
}
