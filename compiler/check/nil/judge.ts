/** Works out what an expression gives in a scene, and so whether a test lets a witness through. */
import { append } from "../../analysis/flow/world.js";
import type { Variable } from "../../analysis/source/program.js";
import { literalType } from "../../analysis/values/literals.js";
import { arithmeticType, negatedType } from "../../analysis/values/numbers.js";
import type { TableSite } from "../../analysis/values/objects.js";
import {
  FALSE,
  FALSY,
  INT,
  masked,
  may,
  NIL,
  NIL_TYPE,
  NOTHING,
  NUMBER,
  objectsOf,
  only,
  onlyOrNil,
  PRESENT,
  plain,
  ranged,
  STRING,
  TABLE,
  TRUE,
  TRUTHY,
  TYPE_NAMES,
  type Type,
  union,
} from "../../analysis/values/types.js";
import {
  type ArithmeticOperator,
  argumentsOf,
  type Binary,
  type Expression,
  type Index,
  isCall,
  isEquality,
  isLogical,
  type Name,
  type SyntaxNode,
  type TableConstructor,
} from "../../syntax/tree.js";
import { conditionsOf } from "../values/conditions.js";
import { listedStrings } from "../values/kinds.js";
import type { Knowledge } from "../values/knowledge.js";
import type { AnyCall, Store } from "../values/places.js";
import { ANY_ORDER, isNumeric, isSole, mirrored, ORDERS, ordersOf, truthType, withoutText } from "./comparisons.js";
import type { Frame, Frames } from "./frames.js";
import { resultOf } from "./predicates.js";
import {
  ABSENT,
  type Chance,
  chanceOf,
  doubtful,
  either,
  isAlike,
  isPlain,
  opaque,
  open,
  recall,
  type Scene,
  type Thing,
  tied,
  type Value,
  withBelief,
} from "./scenes.js";
import type { Subjects } from "./subjects.js";

const DEEPEST_VALUE = 24;

export function tableType(site: TableSite): Type {
  return { ...plain(TABLE), objects: [site] };
}

function maskedValue(value: Value, mask: number): Value {
  if ((value.possible.bits & ~mask) === 0) return value;
  const choices = value.choices?.map((choice) => masked(choice, mask));
  return { ...value, shown: masked(value.shown, mask), possible: masked(value.possible, mask), choices };
}

export class Judge {
  private depth = 0;
  private readonly followed = new Set<Variable>();
  /** The parts of the expression in hand, which its locals may name many times. */
  private readonly known = new Map<Expression, { readonly scene: Scene; readonly value: Value }>();
  private readonly storesByKey = new Map<TableSite, Map<string | undefined, Store[]>>();

  constructor(
    private readonly review: Knowledge,
    private readonly frames: Frames,
    private readonly subjects: Subjects,
  ) {}

  chance(test: Expression, holds: boolean, scene: Scene): Chance {
    return chanceOf(this.evaluate(test, scene), holds);
  }

  suppose(node: Expression, value: Value, scene: Scene): Scene {
    return withBelief(scene, this.frames.pathOf(node, scene.frame), value, true);
  }

  /** Takes in what a test says, given how it came out. */
  assume(test: Expression, holds: boolean, scene: Scene, depth = 0): Scene {
    const note = (node: Expression, value: Value, into = scene): Scene =>
      withBelief(into, this.frames.pathOf(node, scene.frame), value, false);
    if (depth > DEEPEST_VALUE) return scene;
    if (test.kind === "unary" && test.operator === "not") return this.assume(test.operand, !holds, scene, depth + 1);
    if (isLogical(test) && holds === (test.operator === "and"))
      return this.assume(test.right, holds, this.assume(test.left, holds, scene, depth + 1), depth + 1);
    const wanted = test.kind === "binary" ? ORDERS[test.operator] : undefined;
    if (test.kind !== "binary" || wanted === undefined)
      return note(test, maskedValue(this.evaluate(test, scene), holds ? TRUTHY : FALSY));
    const orders = (holds ? wanted : ANY_ORDER & ~wanted) & this.believedOrders(test, scene);
    const related = withBelief(scene, this.pairOf(test.left, test.right, scene), open(plain(orders)), false);
    const [left, { possible: right }] = [this.evaluate(test.left, scene), this.evaluate(test.right, scene)];
    if (!isEquality(test) || !isSole(right)) return related;
    if (holds === (test.operator === "=="))
      return note(test.left, { ...left, shown: right, possible: right, choices: undefined }, related);
    const rest = (type: Type): Type => (right.bits === NIL ? masked(type, PRESENT) : withoutText(type, right));
    return note(
      test.left,
      { ...left, shown: rest(left.shown), possible: rest(left.possible), choices: left.choices?.map(rest) },
      related,
    );
  }

  private pairOf(left: Expression, right: Expression, { frame }: Scene): string {
    return `${this.frames.pathOf(left, frame)} ? ${this.frames.pathOf(right, frame)}`;
  }

  private believedOrders({ left, right }: Binary, scene: Scene): number {
    const [forward, backward] = [this.pairOf(left, right, scene), this.pairOf(right, left, scene)].map(
      (pair) => recall(scene, pair)?.possible.bits ?? ANY_ORDER,
    );
    return forward & mirrored(backward);
  }

  evaluate(node: Expression, scene: Scene): Value {
    const { facts } = this.review;
    if (node.kind === "string" || node.kind === "function" || literalType(node)) return open(facts.typeOf(node));
    if (this.depth > DEEPEST_VALUE) return doubtful(facts.typeOf(node));
    this.frames.budget.spend();
    const believed = scene.beliefs && recall(scene, this.frames.pathOf(node, scene.frame));
    if (believed) return believed;
    const known = this.known.get(node);
    const isKnown = known?.scene.frame === scene.frame && isAlike(known.scene, scene);
    this.depth++;
    const value = isKnown ? known.value : (scene.spell?.valueOf(node) ?? this.compute(node, scene));
    if (--this.depth > 0) this.known.set(node, { scene, value });
    else if (this.known.size > 0) this.known.clear();
    const isConstant = isSole(value.possible) && !may(value.possible, TABLE);
    return !isConstant && this.isWary(node, scene) ? doubtful(value.possible) : value;
  }

  private isWary(node: Expression, { wary }: Scene): boolean {
    if (wary === undefined) return false;
    if (isCall(node)) return wary.some((subject) => this.subjects.readersOf(subject).has(node));
    const subject = this.subjects.of(node);
    return subject !== undefined && wary.includes(subject);
  }

  private compute(node: Expression, scene: Scene): Value {
    const type = this.review.facts.typeOf(node);
    if (isCall(node)) return this.ofCall(node, scene);
    switch (node.kind) {
      case "name":
        return this.ofName(node, scene);
      case "index":
        return this.ofIndex(node, scene);
      case "paren":
        return this.evaluate(node.inner, scene);
      case "binary":
        return this.ofBinary(node, scene);
      case "table": {
        const site = this.siteOf(node, scene.frame);
        return site ? { ...open(tableType(site)), thing: this.thingOf(site, node, scene) } : open(type);
      }
      case "unary": {
        const operand = this.evaluate(node.operand, scene);
        const flip = (of: Type): Type => plain((may(of, FALSY) ? TRUE : 0) | (may(of, TRUTHY) ? FALSE : 0));
        const apply = node.operator === "not" ? flip : node.operator === "-" ? negatedType : undefined;
        if (node.operator === "#" && this.isEmpty(operand.possible)) return { ...open(ranged(INT, 0, 0)) };
        if (apply === undefined || (apply !== flip && !isNumeric(operand.possible)))
          return this.derived(type, [operand]);
        return { shown: apply(operand.shown), possible: apply(operand.possible), isTied: operand.isTied };
      }
      default:
        return open(type);
    }
  }

  /** Whether they are tables that never get an item. */
  isEmpty(type: Type): boolean {
    const isBare = ({ items, meta }: TableSite): boolean => !may(items, PRESENT) && !may(meta, PRESENT);
    return onlyOrNil(type, TABLE) && objectsOf(type, "table").every(isBare);
  }

  private derived(type: Type, parts: readonly Value[]): Value {
    if (parts.some(({ shown, possible }) => shown.bits === 0 && (!isSole(possible) || may(possible, TABLE))))
      return doubtful(type);
    return parts.some(({ isTied }) => isTied) ? opaque(type) : open(type);
  }

  private loose(node: Expression, type: Type, { isStrict }: Scene): Value {
    const isSpelled = ({ value }: Store): boolean => value === undefined || value.kind === "nil";
    if (!isStrict || !may(type, NIL) || this.review.places.storesTo(node).some(isSpelled)) return open(type);
    return { ...open(type), shown: masked(type, PRESENT) };
  }

  /** Whether a read comes before every assignment to its variable. */
  private isUntouched({ writes, isWrittenByInnerFunction, owner }: Variable, read: Name): boolean {
    const { outline } = this.review;
    if (writes.length === 0 || isWrittenByInnerFunction || outline.ownerOf(read) !== owner) return writes.length === 0;
    const isLater = (write: Name): boolean => read.start < (outline.parentOf(write) as SyntaxNode).end;
    return (
      writes.every(isLater) && [...outline.ancestorsOf(read)].every((it) => !/^(?:while|repeat|\w+For)$/.test(it.kind))
    );
  }

  /** Whether a local that is assigned again gets its value from the witness, or on a test of it. */
  private followsWitness(read: Name, variable: Variable, scene: Scene): boolean {
    const { outline, places } = this.review;
    const { declaredBy, owner } = variable;
    if (this.followed.has(variable)) return false;
    const isEarlier = ({ statement }: Store): boolean =>
      outline.ownerOf(statement) === owner && statement.start < read.start;
    const parts = places
      .storesTo(read)
      .filter(isEarlier)
      .flatMap(({ statement, value }) => [
        ...(value ? [value] : []),
        ...(statement === declaredBy ? [] : conditionsOf(this.review, statement, owner)).flatMap(({ test }) =>
          test.start > declaredBy.start ? [test] : [],
        ),
      ]);
    this.followed.add(variable);
    const isTied =
      this.followed.size < 4 &&
      [...(declaredBy.kind === "genericFor" ? declaredBy.values : []), ...parts].some(
        (part) => this.evaluate(part, scene).isTied,
      );
    this.followed.delete(variable);
    return isTied;
  }

  private ofName(node: Name, scene: Scene): Value {
    const { facts, names } = this.review;
    const [variable, type] = [names.local(node), facts.typeOf(node)];
    const definition = this.frames.definitionOf(node, scene.frame, variable && this.isUntouched(variable, node));
    if (definition !== undefined && !("frame" in definition)) return { ...ABSENT, isTied: false };
    if (definition?.result === 0) {
      const value = this.evaluate(definition.node, { ...scene, frame: definition.frame });
      // The analysis knows what the tests on the way have left of it.
      return value.isTied || type.bits === 0 ? value : maskedValue(value, type.bits);
    }
    if (variable?.owner !== scene.frame.owner) return this.loose(node, type, scene);
    if (!isPlain(scene) && this.followsWitness(node, variable, scene)) return opaque(type);
    const own = scene.frame.instance.variables.get(variable)?.value;
    return this.loose(
      node,
      own && facts.instances.get(variable.owner)?.length !== 1 ? masked(own, type.bits) : type,
      scene,
    );
  }

  siteOf(node: TableConstructor, { instance }: Frame): TableSite | undefined {
    const sites = objectsOf(this.review.facts.typeOf(node), "table");
    return sites.find(({ origin }) => typeof origin !== "string" && origin.maker === instance);
  }

  thingOf(site: TableSite, node: TableConstructor, birth: Scene): Thing {
    const fields: Thing["fields"] = new Map();
    for (const { key, value } of node.fields) {
      const store = key?.kind === "string" ? this.review.places.storesByValue.get(value)?.[0] : undefined;
      if (store?.key !== undefined) fields.set(store.key, { store, scene: birth });
    }
    return { site, node, birth, fields };
  }

  /** The stores of one key into the tables of a site themselves. Other rows of the same data are left out. */
  laterStores(site: TableSite, key: string): readonly Store[] {
    let byKey = this.storesByKey.get(site);
    if (byKey === undefined) {
      byKey = new Map();
      for (const store of this.review.places.storesBySite.get(site) ?? [])
        if (store.statement.kind !== "table") append(byKey, store.key, store);
      this.storesByKey.set(site, byKey);
    }
    return byKey.get(key) ?? [];
  }

  /** What is shown of a field is what the table starts with, and for a measure, whatever that may become. */
  fieldOf(thing: Thing, key: string, isFresh = false): Value {
    const { site, fields } = thing;
    const type = site.queries.get(`.${key}`)?.value;
    if (type === undefined) return doubtful(plain(TRUTHY | FALSY));
    const first = fields.get(key);
    const later = this.laterStores(site, key).filter((store) => store !== first?.store);
    const isCopied = this.review.places.hasUnnamedStores(tableType(site)) || site.hasEscaped;
    if (first === undefined) {
      if (isCopied) return opaque(type);
      const inherited = this.review.places.storesUnder(tableType(site), key).filter((store) => !later.includes(store));
      if (later.length === 0) return inherited.length > 1 ? opaque(type) : tied(type);
      const defaults = inherited.map(({ value }) => (value ? this.review.facts.typeOf(value) : NIL_TYPE));
      const start = defaults.length === 0 ? masked(type, NIL) : union(defaults);
      return isSole(start) ? { ...tied(type), shown: start } : opaque(type);
    }
    const { value, result } = first.store;
    const born = first.value ?? (value && result === 0 ? this.evaluate(value, first.scene) : opaque(type));
    if (later.length === 0 && !isCopied) return { ...born, isTied: true };
    const grows = ({ value }: Store): boolean => value?.kind === "binary" && value.operator === "+";
    const isSwitchedOff = born.possible.high <= 0 && !later.some(grows);
    const isMeasure = isNumeric(type) && isNumeric(born.possible) && !isSwitchedOff && !isFresh;
    // What counts up or down passes through every number, whatever the kind of its table.
    const counts = ({ value }: Store): boolean => value?.kind === "binary" && /^[-+]$/.test(value.operator);
    if (isMeasure) return (later.some(counts) ? open : tied)(masked(type, NUMBER));
    return { shown: isCopied ? NOTHING : born.shown, possible: union([type, born.possible]), isTied: true };
  }

  private ofIndex(node: Index, scene: Scene): Value {
    const type = this.review.facts.typeOf(node);
    const [base, key] = [this.evaluate(node.object, scene), this.evaluate(node.key, scene)];
    const [name] = (isSole(key.possible) && listedStrings(key.possible)) || [];
    if (name !== undefined && base.thing) {
      const field = this.fieldOf(base.thing, name);
      return { ...field, isTied: field.isTied && (base.isTied || key.isTied) };
    }
    const sites = onlyOrNil(base.possible, TABLE) ? objectsOf(base.possible, "table") : [];
    const isChosen = base.choices !== undefined || key.choices !== undefined;
    if (isChosen || (name === undefined && key.isTied && isSole(key.shown))) {
      // What is shown of the table and the key tells what is shown of the entry.
      const tables = objectsOf(isChosen ? base.shown : base.possible, "table");
      const entries = (listedStrings(key.shown) ?? []).flatMap((text) =>
        tables.map((site) => site.queries.get(`.${text}`)?.value ?? NOTHING),
      );
      const isTied = base.isTied || key.isTied;
      if (isChosen && !isNumeric(type)) return { shown: union(entries), choices: entries, possible: type, isTied };
      if (!isChosen && entries.length === 1 && isSole(entries[0])) return { ...doubtful(type), shown: entries[0] };
    }
    const answers = sites.map((site) => site.queries.get(`.${name}`)?.value);
    const isAnswered = name !== undefined && answers.length > 0 && !answers.includes(undefined);
    const position = isSole(key.possible) && only(key.possible, INT) ? key.possible.low : 0;
    const [list] = sites;
    const isFixed = sites.length === 1 && list.shifted.bits === 0 && list.laterItems.bits === 0;
    const known = isAnswered ? union(answers as Type[]) : (isFixed && list.positions[position - 1]) || type;
    if (base.isTied || key.isTied) return key.shown.bits === 0 ? doubtful(known) : opaque(known);
    return this.loose(node, known, scene);
  }

  private ofBinary(node: Binary, scene: Scene): Value {
    const { operator } = node;
    const left = this.evaluate(node.left, scene);
    if (isLogical(node)) {
      const [goesOn, stops] = operator === "and" ? [TRUTHY, FALSY] : [FALSY, TRUTHY];
      if (!may(left.possible, goesOn)) return left;
      const right = this.evaluate(node.right, scene);
      const isReached = chanceOf(left, operator === "and") === "shown";
      if (!may(left.possible, stops)) return { ...right, isTied: left.isTied || right.isTied };
      return either([maskedValue(left, stops), isReached ? right : { ...right, shown: NOTHING }]);
    }
    const right = this.evaluate(node.right, scene);
    const isTied = left.isTied || right.isTied;
    const [a, b] = [left, right].map(({ shown, possible }) => (isSole(possible) ? possible : shown));
    const wanted = ORDERS[operator];
    if (wanted !== undefined) {
      const believed = this.believedOrders(node, scene);
      const possible = truthType(ordersOf(left.possible, right.possible) & believed, wanted);
      // A number that is compared with a constant for equality may tell a kind.
      const isTag = isEquality(node) && left.isTied && isNumeric(a) && !isSole(a) && isSole(b);
      const orders = (left.choices ?? [a]).reduce((all, choice) => all | ordersOf(choice, b), 0);
      const shown = isTag ? NOTHING : truthType(orders & believed, wanted);
      return { shown, possible, isTied };
    }
    if (!/^[-+*/%]/.test(operator) || !only(left.possible, NUMBER) || !only(right.possible, NUMBER))
      return this.derived(this.review.facts.typeOf(node), [left, right]);
    const apply = (x: Type, y: Type): Type =>
      x.bits && y.bits ? arithmeticType(operator as ArithmeticOperator, x, y) : NOTHING;
    return { shown: apply(a, b), possible: apply(left.possible, right.possible), isTied };
  }

  /** The runs that a call starts in this scene. */
  calleesOf(call: AnyCall, scene: Scene): Frame[] {
    const runs = this.frames.calledBy(call, scene.frame);
    if (runs.length < 2) return runs;
    const { possible } = this.evaluate(call.kind === "call" ? call.callee : this.review.names.asIndex(call), scene);
    return runs.filter(({ shift, instance, owner }) => {
      // A `__call` is read once for each class, which is its first argument.
      const [first] = owner.params;
      const heads =
        shift === 0
          ? [instance.closure]
          : first && instance.variables.get(this.review.names.declared(first))?.value.objects;
      return heads === undefined || possible.objects.some((it) => (heads as readonly unknown[]).includes(it));
    });
  }

  /**
   * Whether the function was picked from several by a value, which may go together with what it takes and gives. A
   * method is not, unless it has another name, or what it gets is passed on from further out, as to a scene.
   */
  isPicked({ caller, cause, owner }: Frame, scene: Scene, isRelayed = false): boolean {
    if (caller === undefined || cause === undefined || !isCall(cause)) return false;
    const outer = { ...scene, frame: caller };
    const runs = this.calleesOf(cause, outer);
    // Classes that are called may share one `__call`.
    if (
      cause.kind === "call" &&
      runs.length > 1 &&
      objectsOf(this.evaluate(cause.callee, outer).possible, "table").length > 1
    )
      return true;
    if (new Set(runs.map((run) => run.owner)).size < 2) return false;
    if (cause.kind === "call") return true;
    const { names, places } = this.review;
    const isAnyOne = names.local(cause.object)?.declaredBy.kind === "genericFor";
    return (isRelayed && !isAnyOne) || !places.storesByValue.get(owner)?.some(({ key }) => key === cause.method.value);
  }

  private ofCall(call: AnyCall, scene: Scene): Value {
    const { facts, places } = this.review;
    const type = facts.typeOf(call);
    const args = argumentsOf(call).map((arg) => this.evaluate(arg, scene));
    const [name, [first]] = [places.libraryCallee(call), args];
    if (name === "type" && first !== undefined) {
      const namesOf = (of: Type): Type => {
        const words = [...TYPE_NAMES].filter(([, bits]) => may(of, bits)).map(([word]) => facts.world.literal(word));
        return words.length === 0 ? NOTHING : { ...plain(STRING), objects: words };
      };
      return { shown: namesOf(first.shown), possible: namesOf(first.possible), isTied: first.isTied };
    }
    if (name === "getmetatable" && first?.thing && only(first.thing.site.meta, TABLE))
      return tied(first.thing.site.meta);
    if ((name === "setmetatable" || name === "assert") && first !== undefined) return first;
    const head = call.kind === "call" && name === undefined ? [this.evaluate(call.callee, scene)] : [];
    const isConcerned = [...args, ...head].some(({ isTied }) => isTied) || scene.spell?.concerns(call) === true;
    if (!isConcerned) return scene.isStrict ? { ...open(type), shown: masked(type, PRESENT) } : open(type);
    const runs = name === undefined ? this.calleesOf(call, scene) : [];
    if (runs.length === 0) return this.derived(type, [...args, ...head]);
    if (runs.length > 1) return opaque(type);
    const inner = { ...scene, frame: runs[0] };
    return resultOf(runs[0].owner, (node) => this.evaluate(node, inner)) ?? doubtful(type);
  }
}
