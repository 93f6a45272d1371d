/** Writes out one call of a maker: the tables that it fills are followed, and all else is spelled again at the call. */
import type { Findings } from "../../analysis/facts/findings.js";
import { lineageOf } from "../../analysis/facts/inheritance.js";
import { isIndexing } from "../../analysis/source/adopters.js";
import type { Module, Variable } from "../../analysis/source/program.js";
import type { Closure } from "../../analysis/values/objects.js";
import { FUNCTION, may, objectsOf, only, PRESENT } from "../../analysis/values/types.js";
import {
  type Assign,
  argumentsOf,
  type Block,
  type Call,
  type Expression,
  isCall,
  isLogical,
  isMultiValued,
  type MethodCall,
  type Name,
  type Statement,
  type SyntaxNode,
  type TableConstructor,
} from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import { rebuilt } from "../trees/rebuild.js";
import { onlySite } from "./edits.js";

const DEEPEST = 8;
const UNSURE: unique symbol = Symbol("unsure");
const LITERALS = ["nil", "boolean", "integer", "float", "string"];

/** A table that is being filled. */
class Draft {
  readonly fields = new Map<string, Expression>();
  meta: Value | undefined;
}

type Value = Expression | Draft;
type Change = <Node extends SyntaxNode>(node: Node) => Node;

interface Frame {
  readonly module: Module;
  readonly values: Map<Variable | undefined, Value>;
  readonly rest: readonly Value[];
  readonly depth: number;
}

function giveUp(): never {
  throw UNSURE;
}

/** Whether evaluating it can neither fail, nor do or see anything. */
function isSpelledOut(node: Expression): boolean {
  if (node.kind === "table")
    return node.fields.every(({ key, value }) => (key?.kind ?? "string") === "string" && isSpelledOut(value));
  return node.kind === "function" || isLiteral(node);
}

function isLiteral(node: Expression): boolean {
  const isNegative = node.kind === "unary" && node.operator === "-" && /^(integer|float)$/.test(node.operand.kind);
  return isNegative || LITERALS.includes(node.kind);
}

/** Undefined where only the run can tell. */
function truthOf(value: Value): boolean | undefined {
  if (value instanceof Draft) return true;
  return isSpelledOut(value) ? value.kind !== "nil" && !(value.kind === "boolean" && !value.value) : undefined;
}

export class Unfolding {
  private readonly before: Statement[] = [];
  private readonly drafts: Draft[] = [];
  /** The values that may be evaluated only once, in the order in which the maker does so. */
  private readonly pending: Expression[] = [];
  /** The copies of the names that always mean the same. */
  private readonly constants = new Set<Expression>();

  constructor(
    private readonly findings: Findings,
    private readonly module: Module,
    private readonly call: Call | MethodCall,
  ) {}

  /** The statements that must come first, and what gives the table. */
  result(): ((changed: Change) => [Statement[], Expression]) | undefined {
    try {
      const made = this.value({ module: this.module, values: new Map(), rest: [], depth: 0 }, this.call);
      if (!(made instanceof Draft) || made.meta === undefined || !this.drafts.includes(made)) return undefined;
      const kept = [...made.fields.values()].filter((value) => !this.isRepeatable(value));
      const [all, loud] = [this.pending, kept].map((values) => values.filter((value) => !isSpelledOut(value)));
      if (all.length !== loud.length || all.some((value, at) => value !== loud[at])) return undefined;
      if (new Set(kept).size < kept.length) return undefined;
      const meta = made.meta instanceof Draft ? this.spell(made.meta) : made.meta;
      const callee = this.free({ ...this.place, kind: "name", name: "setmetatable" }, undefined);
      const link: Call = { ...this.span, kind: "call", callee, args: [this.spell(made), meta] };
      return (changed) => [this.before, changed(link)];
    } catch (error) {
      if (error !== UNSURE) throw error;
      return undefined;
    }
  }

  private get span(): Pick<SyntaxNode, "start" | "end" | "line"> {
    const { start, end, line } = this.call;
    return { start, end, line };
  }

  /** New code stands within the last byte of the call. */
  private get place(): Pick<SyntaxNode, "start" | "end" | "line"> {
    const { end, line } = this.call;
    return { start: end - 0.5, end: end - 0.5, line };
  }

  private spell({ fields }: Draft): TableConstructor {
    const present = [...fields].filter(([, value]) => value.kind !== "nil");
    return {
      ...this.span,
      kind: "table",
      fields: present.map(([key, value]) => ({
        key: { kind: "string", value: key, start: value.start, end: value.start, line: value.line },
        value: this.isRepeatable(value) ? this.copy(value, value) : value,
        line: value.line,
      })),
    };
  }

  private isRepeatable(value: Expression): boolean {
    return isLiteral(value) || this.constants.has(value);
  }

  private copy<Node extends SyntaxNode>(
    root: Node,
    { start, end }: Pick<SyntaxNode, "start" | "end"> = this.place,
  ): Node {
    return rebuilt(root, (node) => ({ ...node, start, end }));
  }

  /** A name from outside the maker must mean the same at the call. */
  private free(node: Name, variable: Variable | undefined): Name {
    const { variables, environments } = this.module.scopes;
    const rivals = [...new Set(variables.values())].filter(
      ({ name, owner, declaration }) =>
        name === node.name && owner === this.module.chunk.main && declaration.start < this.call.start,
    );
    const statements: readonly SyntaxNode[] = this.module.chunk.main.body.statements;
    const isSeen =
      variable === undefined
        ? rivals.length === 0
        : rivals.length === 1 && rivals[0] === variable && statements.includes(variable.declaredBy);
    return isSeen && environments.size === 0 ? node : giveUp();
  }

  private constant(frame: Frame, node: Expression): Expression | undefined {
    const { findings } = this;
    const variable = findings.names.local(node);
    const writes =
      node.kind === "name" && !variable
        ? findings.cart.modules.flatMap(({ scopes }) => scopes.globals.get(node.name)?.writes ?? [])
        : undefined;
    const isFixed = variable?.writes.length === 0 || writes?.length === 0 || onlySite(findings, node)?.isSingle;
    if (!isFixed || !findings.isInert(node)) return undefined;
    const copy = frame.depth === 0 ? node : this.respelled(frame, node);
    this.constants.add(copy);
    return copy;
  }

  /** The same code, with what the maker's variables hold in their places. */
  private respelled<Node extends SyntaxNode>(frame: Frame, root: Node): Node {
    const { variables, environments } = frame.module.scopes;
    walk(root, ({ kind }) => (kind === "function" || kind === "vararg" || environments.size > 0 ? giveUp() : true));
    const line = frame.module === this.module ? {} : { line: this.call.line };
    return rebuilt(root, (node, original) => {
      if (this.findings.cart.imports.has(original as Call)) giveUp();
      if (node.kind !== "name") return { ...node, ...this.place, line: node.line, ...line };
      const value = frame.values.get(variables.get(node));
      if (value === undefined) return this.copy(this.free(node, variables.get(node)));
      return value instanceof Draft || !this.isRepeatable(value) ? giveUp() : this.copy(value);
    });
  }

  private other(frame: Frame, node: Expression): Expression {
    const spelled = frame.depth === 0 ? node : this.respelled(frame, node);
    if (isLiteral(spelled)) return spelled;
    // An error would name another file.
    if (frame.module !== this.module && !isSpelledOut(spelled) && !this.findings.isInert(node)) giveUp();
    this.pending.push(spelled);
    return spelled;
  }

  private nil(): Expression {
    return { ...this.place, kind: "nil" };
  }

  private draftOf(frame: Frame, node: TableConstructor): Draft | undefined {
    if (!node.fields.every(({ key }) => key?.kind === "string")) return undefined;
    const draft = new Draft();
    this.drafts.push(draft);
    for (const { key, value } of node.fields)
      if (key?.kind === "string") this.put(draft, key.value, this.value(frame, value));
    return draft;
  }

  /** A table that goes into another is finished. */
  private put({ fields }: Draft, key: string, value: Value): void {
    fields.delete(key);
    if (!(value instanceof Draft)) return void fields.set(key, value);
    if (value.meta !== undefined || !this.drafts.includes(value)) giveUp();
    this.drafts.splice(this.drafts.indexOf(value), 1);
    const table = { ...this.spell(value), ...this.place };
    fields.set(
      key,
      isSpelledOut(table) || [...value.fields.values()].every((each) => this.isRepeatable(each)) ? table : giveUp(),
    );
  }

  private read(draft: Draft, key: string): Value {
    const own = this.drafts.includes(draft) ? draft.fields.get(key) : giveUp();
    if (own !== undefined && own.kind !== "nil")
      return truthOf(own) || isLiteral(own) || draft.meta === undefined ? own : giveUp();
    if (draft.meta === undefined) return this.nil();
    if (lineageOf(objectsOf(this.findings.typeOf(this.call), "table"), key).isComputed) giveUp();
    const isShared = this.findings.world.sites.some(
      (site) =>
        site.servesOthers &&
        site !== onlySite(this.findings, this.call) &&
        may(site.cells.get(key)?.stored ?? site.unnamed, PRESENT),
    );
    if (!isShared) return this.nil();
    const parent = draft.meta instanceof Draft ? draft.meta.fields.get("__index") : draft.meta;
    const inherited: Expression = {
      ...this.place,
      kind: "index",
      object: this.copy(parent ?? giveUp()),
      key: { ...this.place, kind: "string", value: key },
    };
    this.pending.push(inherited);
    return inherited;
  }

  private value(frame: Frame, node: Expression): Value {
    const { names } = this.findings;
    const known = frame.values.get(names.local(node));
    if (known !== undefined) return known;
    if (node.kind === "table") return this.draftOf(frame, node) ?? this.other(frame, node);
    if (isLogical(node)) {
      const { length } = this.pending;
      const left = this.value(frame, node.left);
      const truth = truthOf(left);
      if (truth !== undefined) return truth === (node.operator === "or") ? left : this.value(frame, node.right);
      if (left instanceof Draft || this.pending.length > length + 1) return giveUp();
      this.pending.length = length;
      const right = this.other(frame, node.right);
      this.pending.length = length;
      const joined = { ...node, ...this.place, left: this.isRepeatable(left) ? this.copy(left) : left, right };
      if (this.pending.includes(left)) giveUp();
      this.pending.push(joined);
      return joined;
    }
    const object = node.kind === "index" ? frame.values.get(names.local(node.object)) : undefined;
    if (node.kind === "index" && object instanceof Draft)
      return node.key.kind === "string" ? this.read(object, node.key.value) : giveUp();
    return (isCall(node) ? this.called(frame, node) : this.constant(frame, node)) ?? this.other(frame, node);
  }

  /** Follows a call that may give a table its metatable, or is handed one that is being filled. */
  private called(frame: Frame, node: Call | MethodCall): Value | undefined {
    const { findings } = this;
    const given = argumentsOf(node);
    const made = onlySite(findings, this.call);
    const isOurs = (part: Expression): boolean => objectsOf(findings.typeOf(part), "table").includes(made as never);
    if (!isOurs(node) && !given.some(isOurs)) return undefined;
    const args = given.flatMap((arg, at) => {
      if (at < given.length - 1 || !isMultiValued(arg)) return this.value(frame, arg);
      const { low, high } = findings.resultCount(arg);
      return arg.kind === "vararg" ? frame.rest : low === 1 && high === 1 ? this.value(frame, arg) : giveUp();
    });
    const [first, second] = args;
    if (node.kind === "call" && findings.libraryName(node.callee) === "setmetatable") {
      const isPlain =
        second instanceof Draft ? [...second.fields.keys()].join() === "__index" : this.constants.has(second);
      if (!(first instanceof Draft) || !isPlain || !made) return giveUp();
      const { meta } = made;
      if (
        objectsOf(meta, "table").some(({ cells }) =>
          ["__newindex", "__metatable"].some((key) => cells.get(key)?.stored.bits),
        )
      )
        giveUp();
      first.meta = second instanceof Draft ? second : this.copy(second);
      return first;
    }
    const callee = this.calleeOf(node);
    const values = new Map(
      callee.node.params.map((name, at) => [findings.names.declared(name), args[at] ?? this.nil()]),
    );
    const inner = {
      module: callee.module,
      values,
      rest: args.slice(callee.node.params.length),
      depth: frame.depth + 1,
    };
    return inner.depth > DEEPEST ? giveUp() : (this.run(inner, callee.node.body) ?? this.nil());
  }

  /** The one function that a call reaches in the readings that serve our table. */
  private calleeOf(node: Call | MethodCall): Closure {
    const { findings } = this;
    const index = node.kind === "method" ? findings.names.asIndex(node) : node.callee;
    const flows = findings.world.flows.get(index) ?? [];
    const [callee, ...others] = flows.flatMap((flow) => objectsOf(flow, "closure"));
    const isSure = flows.every((flow) => only(flow, FUNCTION) && objectsOf(flow, "builtin").length === 0);
    return callee?.isSingle && isSure && others.every((other) => other === callee) && findings.isInert(index)
      ? callee
      : giveUp();
  }

  private assign(frame: Frame, statement: Assign): void {
    const { names } = this.findings;
    const { targets, values } = statement;
    const rootOf = (target: Expression): Value | undefined =>
      frame.values.get(names.local(target.kind === "index" ? target.object : target));
    const isOwn = (target: Expression): boolean =>
      target.kind === "index" ? rootOf(target) instanceof Draft : rootOf(target) !== undefined;
    if (!targets.some(isOwn)) {
      const isIndex = isIndexing(names, statement, values[0]);
      // What is still to be evaluated would see the store.
      if (!isIndex && (frame.module !== this.module || !this.pending.every(isSpelledOut))) giveUp();
      const { start } = this.call;
      this.before.push(this.copy(this.respelled(frame, statement), { start, end: start }));
      return;
    }
    if (targets.length !== values.length || !targets.every(isOwn)) giveUp();
    const given = values.map((value) => this.value(frame, value));
    for (const [at, target] of targets.entries()) {
      const draft = rootOf(target);
      if (target.kind !== "index") frame.values.set(names.local(target), given[at]);
      else if (draft instanceof Draft && this.drafts.includes(draft) && target.key.kind === "string")
        this.put(draft, target.key.value, given[at]);
      else giveUp();
    }
  }

  /** Gives what the block returns, if it does. */
  private run(frame: Frame, { statements }: Block): Value | undefined {
    for (const statement of statements) {
      if (statement.kind === "return")
        return statement.values.length > 1
          ? giveUp()
          : statement.values[0]
            ? this.value(frame, statement.values[0])
            : this.nil();
      if (statement.kind === "assign") this.assign(frame, statement);
      else if (statement.kind === "callStatement") this.called(frame, statement.call) ?? giveUp();
      else if (
        statement.kind === "local" &&
        statement.names.length === statement.values.length &&
        !statement.attributes.includes("close")
      ) {
        const given = statement.values.map((value) => this.value(frame, value));
        for (const [at, name] of statement.names.entries())
          frame.values.set(this.findings.names.declared(name), given[at]);
      } else if (statement.kind === "if") {
        const taken = statement.clauses.find(({ condition }) => truthOf(this.value(frame, condition)) ?? giveUp());
        const body = taken?.body ?? statement.otherwise;
        const result = body && this.run(frame, body);
        if (result !== undefined) return result;
      } else giveUp();
    }
    return undefined;
  }
}
