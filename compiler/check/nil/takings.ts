/** Finds the expressions that take a value out of a table again. */
import type { Variable } from "../../analysis/source/program.js";
import type { TableSite } from "../../analysis/values/objects.js";
import {
  INT,
  may,
  NUMBER,
  objectsOf,
  PRESENT,
  plain,
  ranged,
  STRING,
  type Type,
  UNLISTED,
} from "../../analysis/values/types.js";

import { argumentsOf, type Expression, isCall } from "../../syntax/tree.js";
import type { Store } from "../values/places.js";
import { originsOf } from "../values/sources.js";
import { isSole } from "./comparisons.js";
import type { Frame } from "./frames.js";
import { admits, type Guide, MOST_RUNS } from "./guide.js";
import type { Holding } from "./holdings.js";
import type { Inquiry } from "./inquiry.js";
import { type Scene, tied, type Value } from "./scenes.js";
import type { Taker } from "./shelves.js";
import type { Point } from "./spells.js";

/** Where in a table a value lies: under a name, at a position, or else anywhere. */
export interface Slot {
  readonly key?: string;
  readonly position?: number;
  /** The value is the name itself. */
  readonly isKey?: boolean;
}

/** The trail that goes on from them. */
interface Follower {
  visitIfLet(node: Expression, scene: Scene): void;
  inVariable(variable: Variable, store: undefined, scene: Scene): void;
}

export class Takings {
  private readonly inquiry: Inquiry;

  constructor(
    private readonly trails: Guide,
    private readonly value: Value,
    private readonly trail: Follower,
  ) {
    this.inquiry = trails.inquiry;
  }

  /** `store` is given where the table has just been made, and gets the value as one of its first. */
  from(table: Expression, slot: Slot, point: Point, store?: Store): void {
    const { review, judge } = this.inquiry;
    const { shelves, holdings } = this.trails;
    const { shown, possible } = judge.evaluate(table, point.scene);
    const sites = objectsOf(possible, "table");
    if (sites.length > 1 && objectsOf(shown, "table").length < sites.length) return;
    // Markers in a map are often replaced as it is read.
    const isReplaced = ({ statement, key }: Store): boolean => statement.kind === "assign" && key === undefined;
    const isMarker = slot.position !== undefined && this.value.thing === undefined;
    if (isMarker && sites.some((site) => review.places.storesBySite.get(site)?.some(isReplaced))) return;
    const holder = store || slot.isKey ? holdings.newborn(table, point.scene) : undefined;
    if (holder && store?.key !== undefined)
      holder.fields.set(store.key, { store, scene: point.scene, value: this.value });
    const take = (taker: Taker, at: Holding): void => {
      const isNamed = holder && slot.key !== undefined && !slot.isKey;
      const scene = isNamed ? holdings.whileHeld(holder, slot.key, this.value, taker.node, at) : at.scene;
      if (scene !== undefined) this.take(taker, slot, scene, sites);
    };
    const named = slot.key === undefined ? [] : review.places.readsUnder(possible, slot.key);
    const takers = new Set([
      ...named.flatMap(({ index }) => shelves.takers.get(index.object) ?? []),
      ...sites.flatMap((site) => shelves.takersBySite.get(site) ?? []),
    ]);
    const isAlone = holder ? holder.site.isSingle : sites.every((site) => shelves.isAlone(site));
    // Where other tables arrive too, the table itself must be shown to get there.
    const mixed = new Map<Expression, Taker>();
    for (const taker of takers) {
      if (!this.mayTake(taker, slot) || mixed.has(taker.table)) continue;
      const isOwn = ({ objects }: Type): boolean =>
        objects.length === sites.length && sites.every((site) => objects.includes(site));
      const runs = isAlone ? this.inquiry.frames.runsAround(taker.node) : [];
      const own = runs
        .filter((frame) => isOwn(judge.evaluate(taker.table, { frame }).possible))
        .slice(0, MOST_RUNS * 2);
      if (own.length === 0) mixed.set(taker.table, taker);
      for (const frame of own) take(taker, { scene: { frame }, hops: [] });
    }
    for (const step of holder && mixed.size > 0 ? this.trails.ofThing(holder) : []) {
      const taker = mixed.get(step.node);
      if (taker !== undefined) take(taker, step);
    }
  }

  private mayTake({ node }: Taker, { key, isKey }: Slot): boolean {
    const { facts } = this.inquiry.review;
    if (node.kind === "genericFor") return key === undefined || facts.loopSource(node)?.how === "pairs";
    if (isKey || !admits(this.value, facts.typeOf(node))) return false;
    return node.kind === "index" && node.key.kind === "string"
      ? node.key.value === key
      : node.kind === "index" || key === undefined;
  }

  /** Whether the key is one character, which is cut from a text that has it, as from the rows of a level. */
  private isDrawn(key: string, node: Expression): boolean {
    const { review } = this.inquiry;
    const isCutFromIt = (origin: Expression | undefined): boolean =>
      origin !== undefined &&
      isCall(origin) &&
      review.places.isCallOf(origin, /^(?:string\.sub|substr)$/) &&
      originsOf(review, argumentsOf(origin)[0]).some((text) => text?.kind === "string" && text.value.includes(key));
    return key.length === 1 && originsOf(review, node).some(isCutFromIt);
  }

  /** Whether a position is counted through, drawn or stepped, or is spelled out. One that was looked up may tell a kind. */
  private roams(key: Expression, frame: Frame, position?: number): boolean {
    const { review, frames } = this.inquiry;
    const spot = frames.definitionOf(key, frame);
    if (spot !== undefined && "frame" in spot) return spot.result === 0 && this.roams(spot.node, spot.frame, position);
    if (review.names.local(key)?.declaredBy.kind === "numericFor") return true;
    const isFree = (origin: Expression): boolean =>
      origin.kind === "integer"
        ? Number(origin.value) === position
        : origin.kind === "binary" || review.places.isCallOf(origin, /^(?:math\.random|(?:math\.)?(?:min|max)|mid)$/);
    return originsOf(review, key).some((origin) => origin !== undefined && isFree(origin));
  }

  private take({ node }: Taker, { key, position, isKey }: Slot, scene: Scene, sites: readonly TableSite[]): void {
    const { review, judge, paths } = this.inquiry;
    const { facts, names } = review;
    const isFixed = position !== undefined && sites.every(({ shifted }) => shifted.bits === 0);
    const name = key === undefined ? undefined : { ...plain(STRING), objects: [facts.world.literal(key)] };
    const own = name ?? (isFixed ? ranged(INT, position, position) : undefined);
    const withKey = (at: Expression, from = scene): Scene => (own ? judge.suppose(at, tied(own), from) : from);
    if (node.kind === "genericFor") {
      const target = node.names[isKey ? 0 : 1];
      const inside = target && paths.enter(withKey(node.names[0]));
      if (inside) this.trail.inVariable(names.declared(target), undefined, inside);
    } else if (node.kind !== "index" || node.key.kind === "string") {
      this.trail.visitIfLet(node, scene);
    } else {
      const { possible, isTied } = judge.evaluate(node.key, scene);
      if (name !== undefined && !may(possible, UNLISTED) && !isSole(possible)) {
        const isListed = possible.objects.includes(name.objects[0]) && scene.beliefs === undefined;
        for (const step of isListed ? this.trails.ofText(key as string, node.key) : [])
          this.trail.visitIfLet(node, step.scene);
      } else if (name !== undefined) {
        if (
          possible.objects.includes(name.objects[0]) ||
          (may(possible, UNLISTED) && !isTied && this.isDrawn(key as string, node.key))
        )
          this.trail.visitIfLet(node, withKey(node.key));
      } else if (isFixed) {
        const isInRange = may(possible, NUMBER) && possible.low <= position && position <= possible.high;
        if (isInRange && (isSole(possible) || this.roams(node.key, scene.frame, position)))
          this.trail.visitIfLet(node, withKey(node.key));
      } else if (may(possible, PRESENT) && !isSole(possible) && !(possible.low > 1) && !names.isAtEnd(node, 0)) {
        // The first of a list, and the last, are often of a kind of their own.
        if (may(possible, NUMBER) && this.roams(node.key, scene.frame)) this.trail.visitIfLet(node, scene);
      } else if (names.isAtEnd(node, 0) && review.outline.parentOf(node)?.kind === "method") {
        this.trail.visitIfLet(node, scene);
      }
    }
  }
}
