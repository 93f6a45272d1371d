/** Arguments in the wrong places, and one object given for another. */
import {
  BOOLEAN,
  may,
  NIL,
  NUMBER,
  objectsOf,
  only,
  onlyOrNil,
  TABLE,
  TEXT,
  type Type,
  UNKNOWN,
} from "../../analysis/values/types.js";
import {
  argumentsOf,
  type Expression,
  type FunctionExpression,
  isEquality,
  type Name,
  type Return,
} from "../../syntax/tree.js";
import { hasNode } from "../outline.js";
import { sharesWord, wordsOf } from "../spelling.js";
import { otherSide } from "../values/conditions.js";
import { kindsOf } from "../values/kinds.js";
import type { AnyCall, Receiver } from "../values/places.js";
import { NIL_VALUE, Trail } from "../values/refusals.js";
import { isTrusted } from "../values/sources.js";
import { kindNamedBy } from "./arguments.js";
import {
  argumentCount,
  calleeName,
  entrancesOf,
  isWritten,
  lastName,
  receiversOf,
  signatureOf,
  spell,
} from "./calls.js";
import { keysOf } from "./names.js";
import { type Want, wantsOf } from "./needs.js";
import { hasKey, heirsOf, lacks, membershipOf, typeOfSites } from "./objects.js";
import type { Review } from "./review.js";

/** Where two values change places on purpose. */
const TURNS = /rot|transp|flip|swap|mirror|perp|invers|revers|normal|turn/i;

/** Names that come in pairs, whose values a call may well give the other way round. */
const PAIRED =
  /^(?:.\d?|.?[xy]\d?|fg|bg|ink|paper|fore|back|foreground|background|from|to|min|max|lo|hi|low|high|left|right|top|bottom|up|down|first|last|second|start|stop|finish|end|src|dst|source|target|old|new|on|off|light|dark|sin|cos|rows|cols|width|height|row|col|mine|theirs|winner|loser|attack|defen[cs]e|actual|expected)$/;

function areUnrelated(first: string, second: string): boolean {
  const isPaired = (name: string): boolean => PAIRED.test(name) || wordsOf(name).some((word) => PAIRED.test(word));
  const isAcross = /^[xy] [wh]$|^[wh] [xy]$/.test(`${first} ${second}`);
  return isAcross || (!sharesWord(first, second) && !(isPaired(first) && isPaired(second)));
}

/** An argument with the parameter that gets it. */
interface Pairing {
  readonly arg: Expression;
  readonly parameter: Name | undefined;
  readonly type: Type;
}

class Passing {
  readonly pairings: Pairing[];

  constructor(
    private readonly review: Review,
    private readonly call: AnyCall,
    private readonly receiver: Receiver,
  ) {
    const { callee, shift } = receiver;
    // The `self` that a maker gives to the initialiser is the new object, and not the class before the colon.
    const isMade = call.kind === "method" && !review.places.luaCallees(call).includes(callee);
    this.pairings = argumentsOf(call).map((arg, position) => ({
      arg,
      parameter: isMade && position === 0 ? undefined : callee.params[position + shift],
      type: review.facts.typeOf(arg),
    }));
  }

  private get signature(): string {
    return signatureOf(this.review, this.call, this.receiver);
  }

  /** Those that the call spells between its parentheses. */
  private get listed(): Pairing[] {
    return this.pairings.slice(this.call.kind === "method" ? 1 : 0);
  }

  private settle(): true {
    for (const { arg } of this.pairings) this.review.settle(arg);
    return true;
  }

  /** Whether the function looks at what it has been given, to sort its arguments out. */
  private get sortsArguments(): boolean {
    const { names, outline, places } = this.review;
    return this.receiver.callee.params
      .map((parameter) => names.declared(parameter))
      .some(
        ({ reads, writes }) =>
          reads.some((read) => places.isCallOf(outline.parentOf(read), /^(?:type|getmetatable|math\.type)$/)) ||
          writes.some((write) => places.storesTo(write).some(({ value }) => value?.kind === "name")),
      );
  }

  /** Whether an argument, or the lack of one, is sure to fail, which has a finding of its own. */
  private get isRefused(): boolean {
    const { review, call, pairings } = this;
    const values = [...pairings.map(({ type, arg }) => ({ type, node: arg })), NIL_VALUE];
    return values.some((value, position) => new Trail(review, value).fromArgument(call, position) !== undefined);
  }

  private has(type: Type, { key }: Want): boolean {
    if (key !== undefined) return hasKey(this.review, type, key);
    return objectsOf(type, "table").some(({ items }) => items.bits !== 0);
  }

  /** What the function needs of an argument, and none of its tables has. */
  private unmet({ type, parameter, arg }: Pairing): Want[] {
    const sites = onlyOrNil(type, TABLE) && parameter ? objectsOf(type, "table") : [];
    if (parameter === undefined || sites.length === 0 || sites.some(({ hasEscaped }) => hasEscaped)) return [];
    const isUnmet = (want: Want): boolean =>
      !this.has(type, want) &&
      (want.key === undefined || sites.every((site) => lacks(this.review, site, want.key as string)));
    const wants = wantsOf(this.review, this.review.names.declared(parameter)).filter(isUnmet);
    return wants.length > 0 && isTrusted(this.review, arg) ? wants : [];
  }

  private reportSwap(first: Pairing, second: Pairing, want?: Want): true {
    const { review, call } = this;
    const [a, b] = [first, second].sort((one, other) => one.arg.start - other.arg.start);
    const [textA, textB] = [a, b].map(({ arg }) => review.outline.quote(arg));
    const message = `${this.signature} gets ${textA} for \`${a.parameter?.name}\`, and ${textB} for \`${b.parameter?.name}\``;
    const related = want && [review.remark(want.use, "this is not there")];
    const span = { start: a.arg.start, end: b.arg.end };
    review.report(call, "argument-order", message, "Swap the two.", span, { related, fails: want !== undefined });
    return this.settle();
  }

  private reportObject({ arg, parameter }: Pairing, want: Want, meant: string): true {
    const { review } = this;
    const lacking = want.key === undefined ? "items" : `\`${want.key}\``;
    const message = `${this.signature} needs ${lacking} in \`${parameter?.name}\`, and ${review.outline.quote(arg)} has none`;
    const related = [review.remark(want.use, "it is needed here")];
    review.report(this.call, "argument-type", message, ...review.suggest(arg, meant, { related }));
    return this.settle();
  }

  /** `Keeper:blocks(ball)`, of a method that needs an instance. */
  private checkClass(pairing: Pairing, want: Want): boolean {
    const { review, call } = this;
    const { arg, type } = pairing;
    const heirs = objectsOf(type, "table").flatMap((site) => (site.servesOthers ? heirsOf(review, site) : []));
    if (!this.has(typeOfSites(heirs), want)) return false;
    const isInMethod = review.outline.ownerOf(call).isMethod;
    const message = `${review.outline.quote(arg)} is the class, and only its instances have \`${want.key}\``;
    const related = [review.remark(want.use, "it is needed here")];
    const advice: ReturnType<Review["suggest"]> = ["Use an instance of it.", arg, { related }];
    review.report(call, "argument-type", message, ...(isInMethod ? review.suggest(arg, "self", { related }) : advice));
    return this.settle();
  }

  /** The tables show that something else was meant: another argument, a field of this one, or its holder. */
  checkTables(): boolean {
    const { facts, places } = this.review;
    for (const pairing of this.pairings) {
      const { arg, type, parameter } = pairing;
      const wants = this.unmet(pairing);
      const [want] = wants;
      if (want === undefined) continue;
      const fits = (other: Type): boolean => wants.every((each) => this.has(other, each));
      const isNamed = (one: Pairing, other: Pairing): boolean => lastName(one.arg) === other.parameter?.name;
      const isCrossed = (other: Pairing): boolean =>
        isNamed(other, pairing) || isNamed(pairing, other) || this.unmet(other).some((each) => this.has(type, each));
      const isListed = this.listed.includes(pairing);
      const partner = this.listed.find((other) => isListed && other.parameter && fits(other.type) && isCrossed(other));
      if (partner !== undefined) return this.reportSwap(pairing, partner, want);
      const direct = wants.find(({ isLater }) => !isLater);
      if (direct === undefined) continue;
      if (direct.key !== undefined && this.checkClass(pairing, direct)) return true;
      const isTelling = new Set(wants.map(({ key }) => key)).size > 1;
      const holds = (key: string): boolean =>
        (key === parameter?.name || isTelling) &&
        places.storesUnder(type, key).some(({ value }) => value !== undefined && fits(facts.typeOf(value)));
      const field = isListed && lastName(arg) ? [...keysOf(this.review, type)].find(holds) : undefined;
      if (field !== undefined) return this.reportObject(pairing, direct, `${spell(this.review, arg)}.${field}`);
      if (isListed && isTelling && arg.kind === "index" && fits(facts.typeOf(arg.object)))
        return this.reportObject(pairing, direct, spell(this.review, arg.object));
    }
    return false;
  }

  /** The arguments that the function's other calls give for two of its parameters. */
  private peersOf(a: Pairing, b: Pairing): { call: AnyCall; args: Expression[] }[] {
    const { callee } = this.receiver;
    const positions = [a, b].map(({ parameter }) => callee.params.indexOf(parameter as Name));
    return entrancesOf(this.review, callee)
      .map(({ call, shift }) => ({ call, args: positions.map((position) => argumentsOf(call)[position - shift]) }))
      .filter(({ call, args }) => call !== this.call && args.every(Boolean));
  }

  /** `tile_at(y, x)` for `tile_at(x, y)`, where nothing shows that the cart means it both ways. */
  private isSwappedByName(a: Pairing, b: Pairing): boolean {
    const { facts, outline, places } = this.review;
    const [first, second] = [a, b].map(({ parameter }) => parameter?.name as string);
    if (lastName(a.arg) !== second || lastName(b.arg) !== first) return false;
    if ([a, b].every(({ type }) => may(type, ~NIL)) && (kindsOf(a.type) & kindsOf(b.type) & ~NIL) === 0) return true;
    const owner = outline.ownerOf(this.call);
    const title = (node: FunctionExpression): string => lastName(places.storesByValue.get(node)?.[0].target) ?? "";
    const peers = this.peersOf(a, b);
    const isMaker = places.returns
      .get(this.receiver.callee)
      ?.some(
        ({ values }) =>
          values.some((value) => only(facts.typeOf(value), TABLE)) &&
          hasNode(this.receiver.callee.body, ({ kind }) => kind === "table"),
      );
    const isAxes = /^(?:x y|y x|row col|col row|w h|width height)$/.test(`${first} ${second}`);
    const areScalars = [a, b].every(({ type }) => only(type, NUMBER | TEXT | BOOLEAN | NIL));
    if (!isAxes)
      return areScalars && areUnrelated(first, second) && owner !== this.receiver.callee && !TURNS.test(title(owner));
    return (
      !(isMaker && a.arg.kind === "index") &&
      owner !== this.receiver.callee &&
      !TURNS.test(title(owner)) &&
      peers.every(({ call }) => outline.ownerOf(call) !== owner) &&
      peers.some(({ args }) => lastName(args[0]) === first && lastName(args[1]) === second) &&
      !peers.some(({ args }) => lastName(args[0]) === second)
    );
  }

  /** The kinds are the wrong way round, both for the parameters' names and for all other calls. */
  private isSwappedByKind(a: Pairing, b: Pairing): boolean {
    const [first, second] = [a, b].map(({ type }) => kindsOf(type) & ~NIL);
    if (first === 0 || second === 0 || (first & second) !== 0 || [a, b].some(({ type }) => may(type, UNKNOWN)))
      return false;
    const named = [a, b].map(({ parameter }) => kindNamedBy(parameter?.name as string));
    const votes = Number(named[0] === second) + Number(named[1] === first);
    if (named[0] === first || named[1] === second) return false;
    const peers = this.peersOf(a, b);
    const agrees = ({ args }: { args: Expression[] }): boolean =>
      args.every((arg, at) => (kindsOf(this.review.facts.typeOf(arg)) & ~NIL) === [second, first][at]);
    return peers.length > 0 && peers.every(agrees) && votes + Math.min(peers.length, 2) >= (votes > 0 ? 2 : 3);
  }

  checkSwaps(): boolean {
    const listed = this.listed.filter(({ parameter }) => parameter !== undefined);
    for (const [at, a] of listed.entries())
      for (const b of listed.slice(at + 1))
        if ((this.isSwappedByName(a, b) || this.isSwappedByKind(a, b)) && !this.sortsArguments && !this.isRefused)
          return this.reportSwap(a, b);
    return false;
  }

  /** One argument too many or too few, so that those after it land beside the parameters of their names. */
  checkShift(): boolean {
    const { review, call, listed } = this;
    const { callee, shift } = this.receiver;
    const surplus = argumentCount(review, call) + shift - callee.params.length;
    if (Math.abs(surplus) !== 1 || callee.isVararg || listed.length === 0) return false;
    const offset = callee.params.length + surplus - listed.length;
    const isMoved = ({ arg, parameter }: Pairing, at: number): boolean =>
      lastName(arg) !== undefined &&
      lastName(arg) !== parameter?.name &&
      lastName(arg) === callee.params[at + offset - surplus]?.name;
    const moved = listed.filter(isMoved);
    const last = listed[listed.length - 1];
    if (!moved.includes(last) || this.sortsArguments || this.isRefused) return false;
    const name = lastName(last.arg) as string;
    const rival = surplus > 0 ? listed.at(-2) : last;
    // What the last parameter gets instead must matter, and be something else.
    const usual = review.facts.variableType(review.names.declared(rival?.parameter ?? callee.params[0]));
    const isForeign =
      surplus > 0
        ? rival !== undefined &&
          !last.type.objects.some((object) => rival.type.objects.includes(object)) &&
          lastName(rival.arg) !== name
        : (kindsOf(usual) & ~kindsOf(last.type) & ~NIL) !== 0;
    const isRead = review.names.declared(rival?.parameter ?? callee.params[0]).reads.length > 0;
    if (!isRead || (moved.length < 2 && !isForeign)) return false;
    const [first] = moved;
    const message = `${this.signature} gets ${review.outline.quote(first.arg)} ${first.parameter ? `for \`${first.parameter.name}\`` : "after its last parameter"}`;
    const hint = surplus > 0 ? "There is an argument too many before it." : "An argument is missing before it.";
    const related = [review.remark(callee.params[0], "the function is defined here")];
    const fails = this.pairings.some((pairing) => this.unmet(pairing).length > 0);
    review.report(call, "argument-order", message, hint, first.arg, { related, fails });
    for (const parameter of callee.params)
      for (const read of review.names.declared(parameter).reads) review.settle(read);
    return this.settle();
  }
}

/** `thing:is("Store")`, of a function that only compares what it gets with tables. */
function checkCompared(review: Review, call: AnyCall): void {
  const { facts, names, outline, places } = review;
  argumentsOf(call).forEach((arg, position) => {
    const callees = arg.kind === "string" ? places.luaCallees(call) : [];
    const isOnlyCompared = (callee: FunctionExpression): boolean => {
      const reads = position < callee.params.length ? names.declared(callee.params[position]).reads : [];
      const isWithTable = (read: Name): boolean => {
        const test = outline.parentOf(read);
        const other = isEquality(test) ? facts.typeOf(otherSide(test, read)) : undefined;
        return (
          other !== undefined && onlyOrNil(other, TABLE) && objectsOf(other, "table").some((site) => site.servesOthers)
        );
      };
      return reads.length > 0 && reads.every(isWithTable) && membershipOf(review, callee) !== undefined;
    };
    if (arg.kind !== "string" || callees.length === 0 || !callees.every(isOnlyCompared)) return;
    const hint = `Pass the class itself, and not its name.`;
    review.report(arg, "argument-type", "this is only compared with classes, and a string equals none", hint);
  });
}

/** `local y, x = place()`, of a function that returns `x, y`. */
function checkResultOrder(review: Review, call: AnyCall): void {
  const { outline, places } = review;
  const stores = places.storesByValue.get(call) ?? [];
  const [callee, other] = stores.length > 1 ? places.luaCallees(call) : [];
  const returns = callee && !other ? (places.returns.get(callee) ?? []) : [];
  const [first, second] = stores.map(({ target }) => lastName(target));
  const isCrossed = ({ values }: Return): boolean => lastName(values[0]) === second && lastName(values[1]) === first;
  if (!first || !second || first === second || returns.length === 0 || !returns.every(isCrossed)) return;
  const title = (node: FunctionExpression): string => lastName(places.storesByValue.get(node)?.[0].target) ?? "";
  // A function that is given both may be there to swap them.
  const isGiven = callee.params.some(({ name }) => name === first || name === second);
  if (isGiven || [callee, outline.ownerOf(call)].some((owner) => TURNS.test(title(owner)))) return;
  const message = `\`${calleeName(review, call)}\` returns \`${second}\` first, and then \`${first}\``;
  review.report(stores[0].target, "argument-order", message, "Swap the two names.", undefined, {
    related: [review.remark(returns[0], "they are returned here")],
  });
}

export function checkArgumentOrder(review: Review): void {
  for (const call of review.places.allCalls) {
    const [receiver, ...others] = isWritten(call) ? receiversOf(review, call) : [];
    checkCompared(review, call);
    checkResultOrder(review, call);
    if (receiver === undefined || others.length > 0) continue;
    const passing = new Passing(review, call, receiver);
    if (!passing.checkShift() && !passing.checkTables()) passing.checkSwaps();
  }
}
