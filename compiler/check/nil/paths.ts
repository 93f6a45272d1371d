/** Whether control is shown to get from one place to another, past the guards and the stores between them. */
import { may, objectsOf, onlyOrNil, PRESENT, TABLE } from "../../analysis/values/types.js";
import {
  argumentsOf,
  type Expression,
  type GenericFor,
  type If,
  isCall,
  isLogical,
  type NumericFor,
  type Repeat,
  type Statement,
  type SyntaxNode,
  type While,
} from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import { hasNode } from "../outline.js";
import type { Knowledge } from "../values/knowledge.js";
import type { AnyCall } from "../values/places.js";
import { ORDERS, ordersOf } from "./comparisons.js";
import type { Frame, Frames } from "./frames.js";
import type { Judge } from "./judge.js";
import { isPlain, premisesOf, type Scene, withWary } from "./scenes.js";
import type { Marks, Subjects } from "./subjects.js";

export type Loop = NumericFor | GenericFor | While | Repeat;

/** The stores that must not run on the way. */
export interface Hazards {
  readonly marks: Marks;
  /** Judges a loop that looks for something, and then stores or returns it. */
  readonly mayMiss?: (loop: Loop, scene: Scene) => boolean;
}

const NO_HAZARDS: Hazards = { marks: new Set() };
const DEEPEST_DESCENT = 4;

export function isLoop(node: SyntaxNode): node is Loop {
  return node.kind === "numericFor" || node.kind === "genericFor" || node.kind === "while" || node.kind === "repeat";
}

/** What a `for` goes through. */
export function headOf(node: SyntaxNode): readonly Expression[] {
  return node.kind === "genericFor" ? node.values : node.kind === "numericFor" ? [node.first, node.limit] : [];
}

export class Paths {
  /** The statements that may not get to their end. */
  private readonly leavers = new Set<SyntaxNode>();
  private readonly failing = new Set<SyntaxNode>();
  private readonly seats = new Map<SyntaxNode, { readonly statements: readonly Statement[]; readonly index: number }>();
  private readonly entrances = new Map<Frame, Scene | undefined>();
  private descent = 0;

  constructor(
    private readonly review: Knowledge,
    private readonly frames: Frames,
    private readonly subjects: Subjects,
    private readonly judge: Judge,
  ) {
    const { outline, places } = review;
    const failures = places.allCalls.filter((call) => places.isCallOf(call, /^(?:error|assert|os\.exit)$/));
    const checks = failures.flatMap((call) => places.callers.get(outline.ownerOf(call)) ?? []);
    for (const call of checks) if (outline.parentOf(call)?.kind === "callStatement") this.failing.add(call);
    for (const exit of [...outline.all("return", "break", "goto"), ...failures, ...this.failing]) {
      this.leavers.add(exit);
      for (const node of outline.ancestorsOf(exit)) {
        if (node.kind === "function" || (exit.kind === "break" && isLoop(node))) break;
        this.leavers.add(node);
      }
    }
  }

  /** The block that a statement stands in, and where. */
  seatOf(node: SyntaxNode): { readonly statements: readonly Statement[]; readonly index: number } | undefined {
    const parent = this.review.outline.parentOf(node);
    if (parent === undefined || this.seats.has(node)) return this.seats.get(node);
    const own = "body" in parent ? [parent.body] : [];
    for (const block of parent.kind === "if" ? [...parent.clauses.map(({ body }) => body), parent.otherwise] : own) {
      const statements = block?.statements ?? [];
      for (const [index, statement] of this.seats.has(statements[0]) ? [] : statements.entries())
        this.seats.set(statement, { statements, index });
    }
    return this.seats.get(node);
  }

  private endsIn(node: SyntaxNode, scene: Scene, { marks }: Hazards): boolean {
    return marks.has(node) || scene.spell?.enders.has(node) === true;
  }

  private allows(test: Expression, holds: boolean, scene: Scene | undefined): Scene | undefined {
    if (scene === undefined || this.judge.chance(test, holds, scene) !== "shown") return undefined;
    return this.judge.assume(test, holds, scene);
  }

  private passAll(statements: readonly Statement[], start: Scene | undefined, hazards: Hazards): Scene | undefined {
    let scene = start;
    this.frames.budget.spend(1 + (statements.length >> 3));
    for (const statement of statements) scene = scene && this.pass(statement, scene, hazards);
    return scene;
  }

  /** Whether a call is shown to return, whichever function it runs. */
  private returns(call: AnyCall, scene: Scene, hazards: Hazards): boolean {
    const runs = this.descent < DEEPEST_DESCENT ? this.judge.calleesOf(call, scene) : [];
    const finishes = (frame: Frame): boolean => {
      const inner = { ...scene, frame };
      const gets = (exit: Statement & { kind: "return" }): boolean => {
        const reached = this.reach(undefined, exit, inner, hazards);
        return reached !== undefined && this.passCalls(exit, reached, hazards);
      };
      return this.reachEnd(inner, hazards) !== undefined || !!this.review.places.returns.get(frame.owner)?.some(gets);
    };
    this.descent++;
    const isShown = runs.length > 0 && runs.every(finishes);
    this.descent--;
    return isShown;
  }

  private passCalls(root: SyntaxNode, scene: Scene, hazards: Hazards): boolean {
    let isPassed = true;
    walk(root, (node) => {
      const endsHere = this.endsIn(node, scene, hazards);
      if (!isPassed || node.kind === "function") return false;
      if (isCall(node) && (endsHere || this.failing.has(node))) {
        const isByArgument = argumentsOf(node).some((arg) => this.endsIn(arg, scene, hazards));
        isPassed = !isByArgument && this.returns(node, scene, hazards);
      }
      return endsHere || this.leavers.has(node);
    });
    return isPassed;
  }

  private passIf(statement: If, index: number, scene: Scene, hazards: Hazards): Scene | undefined {
    const { clauses, otherwise } = statement;
    if (index === clauses.length) return this.passAll(otherwise?.statements ?? [], scene, hazards);
    const { condition, body } = clauses[index];
    if (this.endsIn(condition, scene, hazards) && !this.passCalls(condition, scene, hazards)) return undefined;
    const [yes, no] = [true, false].map((holds) => this.judge.chance(condition, holds, scene));
    const given = (holds: boolean): Scene => this.judge.assume(condition, holds, scene);
    const taken = yes === "none" ? undefined : this.passAll(body.statements, given(true), hazards);
    const skipped = no === "none" ? undefined : this.passIf(statement, index + 1, given(false), hazards);
    if (taken && skipped) return { ...scene, wary: skipped.wary };
    return yes === "shown" && taken ? taken : no === "shown" ? skipped : undefined;
  }

  private passLoop(loop: Loop, scene: Scene, hazards: Hazards): Scene | undefined {
    const isLeft = hasNode(loop.body, ({ kind }) => kind === "break");
    if ("condition" in loop && !isLeft && !this.allows(loop.condition, false, scene)) return undefined;
    if (loop.kind === "while" && loop.condition.kind === "boolean") return undefined;
    const isSearch = this.endsIn(loop, scene, hazards) || hazards.mayMiss !== undefined;
    if (isSearch && hazards.mayMiss) return hazards.mayMiss(loop, scene) ? scene : undefined;
    // A counting loop that stores is most likely sure to, as when a level is read.
    if (isSearch && loop.kind !== "genericFor") return undefined;
    return this.passAll(loop.body.statements, scene, hazards) && scene;
  }

  /** The scene after the statement, if it is shown to get to its end with none of the hazards run. */
  pass(statement: Statement, scene: Scene, hazards: Hazards): Scene | undefined {
    const endsHere = this.endsIn(statement, scene, hazards);
    if (!endsHere && !this.leavers.has(statement)) return scene;
    if (statement.kind === "do") return this.passAll(statement.body.statements, scene, hazards);
    if (statement.kind === "if" || isLoop(statement)) {
      const after =
        statement.kind === "if" ? this.passIf(statement, 0, scene, hazards) : this.passLoop(statement, scene, hazards);
      if (after === undefined || !hazards.marks.has(statement)) return after;
      // `found = true` beside the store that did not run, or the length of the list that had nothing.
      const lists = headOf(statement).flatMap((head) => [...this.subjects.readBy(head)]);
      return withWary(after, [...this.subjects.writtenBy(statement), ...lists]);
    }
    if (statement.kind === "return" || statement.kind === "break" || statement.kind === "goto") return undefined;
    const parts = statement.kind === "callStatement" ? [statement.call] : "values" in statement ? statement.values : [];
    const [first] = parts;
    const name = this.review.places.libraryCallee(first);
    if (name === "assert" && isCall(first) && first.args.length > 0) return this.allows(first.args[0], true, scene);
    if (name === "error" || name === "os.exit") return undefined;
    // Where none of its parts is marked, the statement is the store.
    if (endsHere && !parts.some((part) => this.endsIn(part, scene, hazards))) return undefined;
    if (endsHere && statement.kind === "assign") return undefined;
    return this.passCalls(statement, scene, hazards) ? scene : undefined;
  }

  private enterLoop(loop: NumericFor | GenericFor, scene: Scene): Scene | undefined {
    const { judge, review } = this;
    if (loop.kind === "numericFor") {
      // The witness is one of its rounds.
      if (scene.wary?.includes(review.names.declared(loop.variable)) && !scene.spell) return scene;
      const [first, limit] = [loop.first, loop.limit].map((bound) => judge.evaluate(bound, scene));
      const isDown = loop.step !== undefined && review.facts.typeOf(loop.step).high < 0;
      const runs = ordersOf(first.shown, limit.shown) & (ORDERS[isDown ? ">=" : "<="] as number);
      const size = isDown ? loop.first : loop.limit;
      const isBare = size.kind === "unary" && size.operator === "#" && scene.spell?.hasItems(size.operand) === false;
      return runs && !isBare ? scene : undefined;
    }
    const table = review.facts.loopSource(loop)?.table;
    if (table === undefined) return scene;
    const { shown, possible, isTied } = judge.evaluate(table, scene);
    const isBare =
      onlyOrNil(possible, TABLE) &&
      objectsOf(possible, "table").every(({ keys, cells }) => !may(keys, PRESENT) && cells.size === 0) &&
      judge.isEmpty(possible);
    const isWary = shown.bits === 0 && isTied && scene.wary?.some((subject) => subject === this.subjects.of(table));
    return isBare || isWary || scene.spell?.hasItems(table) === false ? undefined : scene;
  }

  /** Goes from a node into one of its parts. */
  private descend(parent: SyntaxNode, child: SyntaxNode, start: Scene, hazards: Hazards): Scene | undefined {
    const seat = this.seatOf(child);
    let scene: Scene | undefined = start;
    if (isLogical(parent) && child === parent.right) {
      const isBlocked = this.endsIn(parent.left, scene, hazards) && !this.passCalls(parent.left, scene, hazards);
      return isBlocked ? undefined : this.allows(parent.left, parent.operator === "and", scene);
    }
    if (parent.kind === "if") {
      for (const { condition, body } of parent.clauses) {
        if (condition === child || scene === undefined) break;
        if (this.endsIn(condition, scene, hazards) && !this.passCalls(condition, scene, hazards)) return undefined;
        scene = this.allows(condition, body.statements === seat?.statements, scene);
        if (body.statements === seat?.statements) break;
      }
    } else if (isLoop(parent) && seat !== undefined) {
      // `if i > 1 then use(previous) end`
      if (this.endsIn(parent, scene, hazards)) scene = withWary(scene, this.changedBy(parent));
      if (parent.kind === "while") scene = this.allows(parent.condition, true, scene);
      else if (parent.kind !== "repeat") scene = this.enterLoop(parent, scene);
    } else if (parent.kind === "repeat") {
      return this.passAll(parent.body.statements, scene, hazards);
    }
    return seat ? this.passAll(seat.statements.slice(0, seat.index), scene, hazards) : scene;
  }

  private changedBy(loop: Loop): ReturnType<Subjects["writtenBy"]> {
    const counter = loop.kind === "numericFor" ? loop.variable : loop.kind === "genericFor" ? loop.names[0] : undefined;
    return [...this.subjects.writtenBy(loop), ...(counter ? [this.review.names.declared(counter)] : [])];
  }

  /** Goes on to the end of the statement around a statement. */
  private ascend(child: SyntaxNode, start: Scene, hazards: Hazards): Scene | undefined {
    const [seat, parent] = [this.seatOf(child), this.review.outline.parentOf(child) as SyntaxNode];
    if (seat === undefined) return start;
    const scene = this.passAll(seat.statements.slice(seat.index + 1), start, hazards);
    return "condition" in parent ? this.allows(parent.condition, false, scene) : scene;
  }

  /** From the end of a statement, or else from the start of the function. The scene's frame must be that of `to`. */
  reach(from: SyntaxNode | undefined, to: SyntaxNode, start: Scene, hazards = NO_HAZARDS): Scene | undefined {
    const { outline } = this.review;
    const above = from === undefined ? [] : [from, ...outline.ancestorsOf(from)];
    const route = [to];
    for (const node of outline.ancestorsOf(to)) {
      route.push(node);
      if (from === undefined ? node.kind === "function" : above.includes(node)) break;
    }
    let scene: Scene | undefined = start;
    if (from !== undefined) {
      const top = route.pop() as SyntaxNode;
      const climb = above.slice(0, above.indexOf(top));
      const last = climb.pop();
      const [before, after] = [last && this.seatOf(last), this.seatOf(route[route.length - 1])];
      const end =
        after?.statements === before?.statements ? after?.index : top.kind === "repeat" ? Infinity : undefined;
      if (before === undefined || end === undefined || end <= before.index) return undefined;
      for (const node of climb) scene = scene && this.ascend(node, scene, hazards);
      scene = this.passAll(before.statements.slice(before.index + 1, end), scene, hazards);
    }
    for (let index = route.length - 1; index > 0 && scene !== undefined; index--)
      scene = this.descend(route[index], route[index - 1], scene, hazards);
    return scene;
  }

  reachEnd(scene: Scene, hazards = NO_HAZARDS): Scene | undefined {
    return this.passAll(scene.frame.owner.body.statements, scene, hazards);
  }

  /** Whether the call is shown to run this function, of those that it may. */
  private isDispatched({ cause, shift, instance }: Frame, scene: Scene): boolean {
    const call = cause as AnyCall;
    if (shift === undefined) return true;
    const runs = this.judge.calleesOf(call, scene);
    if (runs.length > 0 && !runs.some((run) => run.instance === instance)) return false;
    if (scene.spell === undefined) return true;
    const head = call.kind === "call" ? call.callee : this.review.names.asIndex(call);
    const { shown, possible, choices, isTied } = this.judge.evaluate(head, scene);
    if (possible.objects.length < 2) return true;
    // Which scene or creature is there depends on the state of the game. Once play is under way, any creature may be.
    const isAnyOne = call.kind === "method" && this.review.names.local(call.object)?.declaredBy.kind === "genericFor";
    const isTold = choices !== undefined || isTied || (isAnyOne && !scene.spell.isFromStart);
    return isTold && shown.objects.some((callee) => callee === instance.closure);
  }

  /** Follows the whole chain of calls down to the scene's frame, with nothing taken for true but its premises. */
  enter(scene: Scene): Scene | undefined {
    const { frame } = scene;
    const { caller, cause } = frame;
    if (caller === undefined) return { ...scene, beliefs: premisesOf(scene.beliefs) };
    const isShared = isPlain(scene) && !scene.isStrict && scene.grounds === undefined;
    if (isShared && this.entrances.has(frame)) return this.entrances.get(frame);
    const outer = this.arrive(cause as SyntaxNode, { ...scene, frame: caller });
    const inner = outer && this.isDispatched(frame, outer) ? { ...outer, frame } : undefined;
    if (isShared) this.entrances.set(frame, inner);
    return inner;
  }

  /** From the console to a node of the scene's frame. */
  arrive(node: SyntaxNode, scene: Scene, hazards = NO_HAZARDS): Scene | undefined {
    const inner = this.enter(scene);
    return inner && this.reach(undefined, node, inner, hazards);
  }

  /** The scenes in which a node is shown to run, given premises that hold in any frame. */
  *arrivals(node: SyntaxNode, premises: (frame: Frame) => Scene | undefined, most: number): Generator<Scene> {
    let count = 0;
    for (const frame of this.frames.runsAround(node).slice(0, most * 8)) {
      const start = premises(frame);
      const scene = start && this.arrive(node, start);
      if (scene !== undefined) yield scene;
      if (scene !== undefined && ++count === most) return;
    }
  }
}
