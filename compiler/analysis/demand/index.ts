/**
 * Finds the places and operations that may use plain JavaScript numbers for both integers and floats, since nothing can
 * tell 2 from 2.0 in what comes of them. A use that is not known here sees everything, which is always right.
 */
import {
  type ArithmeticOperator,
  type Binary,
  type Call,
  type Expression,
  type FunctionExpression,
  type GenericFor,
  type Index,
  isMultiValued,
  type MethodCall,
  type Name,
  type NumericFor,
  type SyntaxNode,
  type TableConstructor,
  type Vararg,
} from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import type { Callable, Facts, Signature, Slot } from "../facts/facts.js";
import type { Findings } from "../facts/findings.js";
import { slotsUnder } from "../layout/pins.js";
import { functionsOf } from "../source/tail-positions.js";
import { counterType } from "../values/numbers.js";
import {
  FLOAT,
  fitsNumber,
  INT,
  isMixed,
  isSafeInteger,
  masked,
  may,
  NUMBER,
  objectsOf,
  onlyOrNil,
  PRESENT,
  ranged,
  STRAY,
  STRING,
  TABLE,
  type Type,
} from "../values/types.js";
import { Demand, Demands, SIGN, type Sink, SUBTYPE, VALUE } from "./levels.js";
import { blindness, fixedLevels, isRounding, planChoice } from "./library.js";
import { exactFrom, type Plan, planArithmetic, planNegation, type Showing } from "./operators.js";

/** Where each value of a list goes, by its position. */
type Sinks = (position: number) => Sink;

const ALL_SEEN: Sinks = () => SUBTYPE;
const ARITHMETIC: readonly string[] = ["+", "-", "*", "/", "//", "%", "^"];
/** All is seen of the later values of a `...`. */
const FOLLOWED_VARARGS = 8;
/** Of numbers, these see only what they equal. */
const BY_VALUE: readonly string[] = ["<", "<=", ">", ">=", "&", "|", "~", "<<", ">>"];

class Finder {
  readonly plain = new Set<SyntaxNode>();
  private readonly demands = new Demands();
  private readonly places = new Map<Slot, Demand>();
  private readonly varargs = new Map<FunctionExpression, Demand[]>();
  /** Set by a node's parent, which is visited first. */
  private readonly sinks = new Map<Expression, Sinks>();
  private readonly targets = new Set<Expression>();

  /** Whether the function that is being visited never runs. */
  private isDead = false;

  constructor(private readonly facts: Facts & Findings) {
    for (const owner of functionsOf(facts.cart)) {
      this.isDead = facts.instances.get(owner)?.every(({ reached }) => reached.bits === 0) === true;
      walk(owner.body, (node) => {
        this.visit(node, owner);
        return node.kind !== "function";
      });
    }
    this.demands.settle();
    for (const [slot, { level }] of this.places) slot.isPlain = isMixed(slot.type) && level < SUBTYPE;
  }

  private place(slot: Slot): Demand {
    let demand = this.places.get(slot);
    if (demand === undefined) {
      demand = new Demand();
      this.places.set(slot, demand);
      const mayBePlain = !slot.isPinned && may(slot.type, FLOAT | STRAY) && fitsNumber(slot.type);
      if (!mayBePlain) this.demands.raise(demand, SUBTYPE);
    }
    return demand;
  }

  private varargsOf(owner: FunctionExpression): Demand[] {
    const demands = this.varargs.get(owner) ?? Array.from({ length: FOLLOWED_VARARGS }, () => new Demand());
    this.varargs.set(owner, demands);
    return demands;
  }

  /** Where an argument goes. Those past the parameters travel in the dynamic form, a plain number as a float. */
  private argument({ params, functions }: Signature, position: number): Sink {
    if (position < params.length) return this.place(params[position]);
    const demand = new Demand();
    for (const callee of functions)
      if (callee.isVararg)
        this.demands.pass(this.varargsOf(callee)[position - callee.params.length] ?? SUBTYPE, demand);
    return demand;
  }

  private visitVararg(node: Vararg, owner: FunctionExpression): void {
    const sinks = this.sinks.get(node) ?? ALL_SEEN;
    this.varargsOf(owner).forEach((demand, position) => {
      const type = this.facts.resultType(node, position);
      const mayBeBoxed = may(type, FLOAT) && fitsNumber(type);
      if (may(type, NUMBER)) this.demands.pass(mayBeBoxed ? this.seen(sinks(position), type) : SUBTYPE, demand);
    });
  }

  /** What has to be right in a value of this type, for the sink to see it right. */
  private seen(sink: Sink, type: Type): Sink {
    if (isMixed(type)) return sink;
    if (!may(type, INT)) return may(type, NUMBER) ? this.demands.signOnly(sink) : VALUE;
    // An `Int` is never -0, and a `Long` may have to be a bigint.
    return isSafeInteger(masked(type, NUMBER)) ? SIGN : SUBTYPE;
  }

  private read(slot: Slot, type: Type, sink: Sink): void {
    if (may(type, NUMBER)) this.demands.pass(this.seen(sink, type), this.place(slot));
  }

  private send(node: Expression, sink: Sink): void {
    this.sinks.set(node, (position) => (position === 0 ? sink : VALUE));
  }

  private sendAll(nodes: readonly Expression[], sinks: Sinks): void {
    nodes.forEach((node, start) => {
      if (start === nodes.length - 1 && isMultiValued(node))
        this.sinks.set(node, (position) => sinks(start + position));
      else this.send(node, sinks(start));
    });
  }

  /** The slots, and then `rest` for any further values. */
  private into(slots: readonly Slot[], rest: Sink): Sinks {
    return (position) => (position < slots.length ? this.place(slots[position]) : rest);
  }

  private variable(name: Name): Slot {
    return this.facts.slotOf(this.facts.names.declared(name));
  }

  private sign(showing: Showing, result: Sink): Sink {
    return showing === "with result" ? this.demands.signOnly(result) : showing === "always" ? SIGN : VALUE;
  }

  /** Makes an operation plain until too much is seen of its result, and then all is seen of its operands. */
  private operate(node: SyntaxNode, operands: readonly Expression[], plan: Plan, result: Sink): void {
    const sinks = operands.map((operand, position) => {
      const demand = new Demand();
      this.demands.pass(this.sign(plan.signs[position] ?? "always", result), demand);
      this.send(operand, demand);
      return demand;
    });
    this.plain.add(node);
    if (plan.exactFrom === undefined) return;
    this.demands.when(result, plan.exactFrom, () => {
      this.plain.delete(node);
      for (const sink of sinks) this.demands.raise(sink, SUBTYPE);
    });
  }

  private areNumbers(nodes: readonly Expression[]): boolean {
    return nodes.every((node) => onlyOrNil(this.facts.typeOf(node), NUMBER));
  }

  private isSame(a: Expression, b: Expression): boolean {
    const { facts } = this;
    const isField = a.kind === "index" && a.object.kind === "name" && facts.reading(a).kind === "field";
    return (facts.names.local(a) !== undefined || isField) && facts.names.isSamePath(a, b);
  }

  private visitBinary(node: Binary, result: Sink): void {
    const { operator, left, right } = node;
    const [type, a, b] = [node, left, right].map((part) => this.facts.typeOf(part));
    if (operator === "and" || operator === "or") {
      const from = may(type, FLOAT | STRAY) && fitsNumber(type) ? SUBTYPE : VALUE;
      this.operate(node, [left, right], { exactFrom: from, signs: ["with result", "with result"] }, result);
      if (operator === "and") this.send(left, VALUE);
    } else if (
      operator === "==" ||
      operator === "~=" ||
      (BY_VALUE.includes(operator) && this.areNumbers([left, right]))
    ) {
      for (const side of [left, right]) this.send(side, VALUE);
    } else if (ARITHMETIC.includes(operator) && may(type, FLOAT | STRAY) && this.areNumbers([left, right])) {
      const isSquare = operator === "*" && this.isSame(left, right);
      this.operate(node, [left, right], planArithmetic(operator as ArithmeticOperator, a, b, type, isSquare), result);
    }
  }

  /** The slot that a read or a store goes straight to. */
  private slotAt(node: Index, isStore: boolean): Slot | undefined {
    const access = isStore ? this.facts.writing(node) : this.facts.reading(node);
    if (access.kind !== "element") return access.kind === "field" ? access.slot : undefined;
    this.send(node.key, VALUE);
    return access.shape.items;
  }

  private visitRead(node: Name | Index, sink: Sink): void {
    const { facts } = this;
    const [variable, index] = [facts.names.local(node), facts.names.indexOf(node)];
    const slot = variable ? facts.slotOf(variable) : index && this.slotAt(index, false);
    const type = facts.typeOf(node);
    // A `__tostring` that nothing calls must not make every position pay for its subtype.
    if (this.isDead && index !== undefined) return;
    if (slot !== undefined) this.read(slot, type, sink);
    if (slot !== undefined || index === undefined || !may(type, NUMBER)) return;
    for (const field of this.fieldsUnder(index)) this.read(field, type, index.key.kind === "string" ? SUBTYPE : sink);
  }

  /** The slots that an access may come to by way of the runtime. */
  private fieldsUnder({ object, key }: Index): Slot[] {
    const { facts } = this;
    const shapes = new Set(objectsOf(facts.typeOf(object), "table").map((site) => facts.shapeOfSite(site)));
    return [...shapes].flatMap((shape) => (shape.form === "object" ? slotsUnder(shape, facts.typeOf(key)) : []));
  }

  /** Where the value goes in `object[key] = value`, which is to one of the fields if the keys are known. */
  private computedTarget(node: Index): Sink {
    const { facts } = this;
    const [tables, key] = [facts.typeOf(node.object), facts.typeOf(node.key)];
    const isKnown =
      node.key.kind !== "string" &&
      onlyOrNil(key, STRING) &&
      onlyOrNil(tables, TABLE) &&
      !may(facts.metamethod(tables, "__newindex"), PRESENT) &&
      objectsOf(tables, "table").every((site) => facts.shapeOfSite(site).form === "object");
    if (!isKnown) return SUBTYPE;
    const demand = new Demand();
    for (const field of this.fieldsUnder(node)) this.demands.pass(this.place(field), demand);
    return demand;
  }

  private target(node: Name | Index): Sink {
    const [variable, index] = [this.facts.names.local(node), this.facts.names.indexOf(node)];
    this.targets.add(node);
    const slot = variable ? this.facts.slotOf(variable) : index && this.slotAt(index, true);
    return slot ? this.place(slot) : index ? this.computedTarget(index) : SUBTYPE;
  }

  private visitConstructor(node: TableConstructor): void {
    const shape = this.facts.constructed(node);
    if (shape === undefined) return;
    for (const { key, value } of node.fields) {
      const slot = shape.form !== "object" ? shape.items : key?.kind === "string" && shape.fields.get(key.value);
      if (slot) this.sinks.set(value, () => this.place(slot));
    }
  }

  private visitLibraryCall(node: Call, name: string, sink: Sink): void {
    const { facts } = this;
    const { args } = node;
    const type = facts.resultType(node, 0);
    const result = this.seen(sink, type);
    const last = args.at(-1);
    const isFixed = last === undefined || !isMultiValued(last) || facts.resultCount(last).high <= 1;
    const types = args.map((arg) => facts.typeOf(arg));
    const choice = isFixed && this.areNumbers(args) ? planChoice(name, types, type) : undefined;
    const [list, showing] = [facts.listOf(node), blindness(name)];
    if (choice !== undefined && may(type, FLOAT | STRAY)) {
      this.operate(node, args, choice, result);
    } else if (list !== undefined && name === "table.insert") {
      this.send(args[args.length - 1], this.place(list.items));
    } else if (list !== undefined && name === "table.remove") {
      this.read(list.items, type, sink);
    } else if (list !== undefined) {
      if (name !== "table.sort") this.read(list.items, list.items.type, SUBTYPE);
    } else if (name === "assert") {
      this.sendAll(args, (position) => (position === 0 ? result : SUBTYPE));
    } else if (name === "select" && args[0]?.kind === "string" && args[0].value === "#") {
      this.sendAll(args, () => VALUE);
    } else if (showing !== undefined) {
      this.sendAll(args, () => this.sign(showing, result));
      if (!isRounding(name) || !isMixed(type) || !fitsNumber(type)) return;
      this.plain.add(node);
      this.demands.when(result, SIGN, () => this.plain.delete(node));
    } else {
      const levels = fixedLevels(name, args, types);
      this.sendAll(args, (position) => levels[position] ?? SUBTYPE);
    }
  }

  private takeResults(node: Callable, results: readonly Slot[], sinks: Sinks): void {
    results.forEach((slot, position) => {
      this.read(slot, this.facts.resultType(node, position), sinks(position));
    });
  }

  private visitCall(node: Call | MethodCall, sinks: Sinks): void {
    const callee = this.facts.callee(node);
    if (callee.kind === "library" && node.kind === "call") this.visitLibraryCall(node, callee.name, sinks(0));
    if (callee.kind === "library" && node.kind === "method") {
      const levels = fixedLevels(callee.name, [node.object.kind === "paren" ? node.object.inner : node.object], []);
      this.sendAll(node.args, (position) => levels[position + 1] ?? SUBTYPE);
    }
    if (callee.kind !== "lua") return;
    const { signature } = callee;
    this.sendAll(node.args, (position) => this.argument(signature, node.kind === "method" ? position + 1 : position));
    this.takeResults(node, signature.results, sinks);
  }

  private visitNumericFor(node: NumericFor): void {
    const { first, limit, step } = node;
    const parts = step === undefined ? [first] : [first, step];
    const [start, stride = ranged(INT, 1, 1)] = parts.map((part) => this.facts.typeOf(part));
    const type = counterType(start, this.facts.typeOf(limit), stride);
    this.send(limit, VALUE);
    if (!this.areNumbers([...parts, limit]) || !may(type, FLOAT) || !(stride.low > 0 || stride.high < 0)) return;
    const plan: Plan = { exactFrom: exactFrom(type, [start, stride], false), signs: ["with result", "never"] };
    this.operate(node, parts, plan, this.seen(this.place(this.variable(node.variable)), type));
  }

  private visitGenericFor(node: GenericFor): void {
    const { facts } = this;
    const variables = this.into(
      node.names.map((name) => this.variable(name)),
      VALUE,
    );
    const source = facts.loopSource(node);
    const shape = source && facts.shapeOf(facts.typeOf(source.table));
    if (shape !== undefined) this.read(shape.items, facts.resultType(node, 1), variables(1));
    const callee = facts.callee(node);
    // The first result goes back to the iterator.
    if (callee.kind === "lua")
      this.takeResults(node, callee.signature.results, (position) => (position === 0 ? SUBTYPE : variables(position)));
  }

  private visitExpression(node: Expression): void {
    const sinks = this.sinks.get(node) ?? ALL_SEEN;
    const result = (): Sink => this.seen(sinks(0), this.facts.typeOf(node));
    this.sinks.delete(node);
    if (node.kind === "name" || node.kind === "index") {
      if (!this.targets.delete(node)) this.visitRead(node, sinks(0));
    } else if (node.kind === "call" || node.kind === "method") {
      this.visitCall(node, sinks);
    } else if (node.kind === "binary") {
      this.visitBinary(node, result());
    } else if (node.kind === "table") {
      this.visitConstructor(node);
    } else if (node.kind === "paren") {
      this.send(node.inner, sinks(0));
    } else if (node.kind === "unary" && node.operator === "not") {
      this.send(node.operand, VALUE);
    } else if (node.kind === "unary" && node.operator === "-" && this.areNumbers([node.operand])) {
      const [operand, type] = [node.operand, node].map((part) => this.facts.typeOf(part));
      if (may(type, FLOAT | STRAY)) this.operate(node, [node.operand], planNegation(operand, type), result());
    }
  }

  private visit(node: SyntaxNode, owner: FunctionExpression): void {
    switch (node.kind) {
      case "local":
      case "assign": {
        const sinks = (node.kind === "local" ? node.names : node.targets).map((target) => this.target(target));
        this.sendAll(node.values, (position) => sinks[position] ?? VALUE);
        break;
      }
      case "return": {
        const { resultCount, results } = this.facts.signatureOf(owner);
        if (resultCount !== "many") this.sendAll(node.values, this.into(results, VALUE));
        break;
      }
      case "vararg":
        this.visitVararg(node, owner);
        break;
      case "callStatement":
        this.send(node.call, VALUE);
        break;
      case "if":
        for (const { condition } of node.clauses) this.send(condition, VALUE);
        break;
      case "while":
      case "repeat":
        this.send(node.condition, VALUE);
        break;
      case "numericFor":
        this.visitNumericFor(node);
        break;
      case "genericFor":
        this.visitGenericFor(node);
        break;
      case "localFunction":
      case "do":
      case "break":
      case "goto":
      case "label":
        break;
      default:
        this.visitExpression(node);
    }
  }
}

/** Marks the plain slots, and gives the plain operations. */
export function findPlainNumbers(facts: Facts & Findings): ReadonlySet<SyntaxNode> {
  return new Finder(facts).plain;
}
