/** Settles, once the set-up is over, how each family makes its instances and which members have served their turn. */
import type { Module } from "../../analysis/source/program.js";
import type { FunctionExpression } from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";
import { Closure } from "./exact/heap.js";
import { EVENTS } from "./inspector.js";
import type { Family, Way } from "./model.js";
import { isSameRecipe } from "./probes.js";
import { findRelays } from "./relays.js";
import type { SetUp } from "./set-up.js";

export const MAKER_KEYS = ["create", "make", "construct", "instantiate"];

/** The code of the class helpers. */
export interface Helpers {
  readonly functions: ReadonlySet<FunctionExpression>;
  /** The modules that have such a function, and make no class with it but a root. */
  readonly modules: ReadonlySet<Module>;
}

interface Mentions {
  readonly strings: Set<string>;
  /** How often each key is called in each way, outside the helpers. */
  readonly calls: Map<Way, number>;
}

function findHelpers({ cart, steps, declarations }: SetUp): Helpers {
  const classes = declarations.families.flatMap((family) => family.classes);
  const traces = [
    ...steps.flatMap((step) => (step.owner ? step.traces : [])),
    ...classes.flatMap(({ recipes }) => Array.from(recipes.values(), ({ recipe }) => recipe.trace)),
  ];
  const functions = new Set(traces.flatMap(({ ran }) => [...ran]));
  for (const { caller } of classes) if (caller instanceof Closure) functions.add(caller.node);
  const users = new Set([
    cart.main,
    ...classes.flatMap(({ parent, declaration }) => (parent ? [declaration.step.module] : [])),
  ]);
  const hasHelper = ({ chunk }: Module): boolean => {
    let isFound = false;
    walk(chunk.main.body, (node) => {
      isFound ||= node.kind === "function" && functions.has(node);
      return !isFound && node.kind !== "function";
    });
    return isFound;
  };
  // A hook that a helper calls does not make a helper of the module whose class has it.
  const isUser = (module: Module): boolean =>
    users.has(module) ||
    classes.some(({ declaration, children }) => declaration.step.module === module && children.length === 0);
  return { functions, modules: new Set(cart.modules.filter((module) => hasHelper(module) && !isUser(module))) };
}

function mentionsIn({ cart }: SetUp, helpers: Helpers): Mentions {
  const mentions: Mentions = { strings: new Set(), calls: new Map() };
  const count = (way: Way): unknown => mentions.calls.set(way, (mentions.calls.get(way) ?? 0) + 1);
  for (const module of cart.modules.filter((each) => !helpers.modules.has(each))) {
    walk(module.chunk.main, (node) => {
      if (node.kind === "string") mentions.strings.add(node.value);
      if (node.kind === "method") count(`:${node.method.value}`);
      if (node.kind === "call" && node.callee.kind === "index" && node.callee.key.kind === "string")
        count(`.${node.callee.key.value}`);
      return node.kind !== "function" || !helpers.functions.has(node);
    });
  }
  return mentions;
}

/** The maker keeps the key that the cart calls it by. Where the cart calls the class itself, it gets an unused one. */
function chooseMaker(family: Family, { strings, calls }: Mentions): NonNullable<Family["maker"]> {
  const [root] = family.classes;
  const isReplaceable = (key: string): boolean =>
    root.definitions.get(key)?.length === 1 && !family.lesson.demands.has(key);
  const isOpen = (way: Way): boolean => !root.own.has(way.slice(1)) || isReplaceable(way.slice(1));
  const ways = new Set(
    family.classes.flatMap(({ recipes }) =>
      [...recipes].flatMap(([way, { recipe }]) => (recipe.isComplete && isOpen(way) ? [way] : [])),
    ),
  );
  const handsOver = (way: Way): boolean => family.classes.some(({ recipes }) => recipes.get(way)?.recipe.initialiser);
  const [way] = [...ways]
    .filter((each, _, all) => handsOver(each) || !all.some(handsOver))
    .filter((each) => calls.has(each) || (!ways.has("") && strings.has(each.slice(1))))
    .sort((a, b) => (calls.get(b) ?? 0) - (calls.get(a) ?? 0));
  if (way !== undefined) return { way, key: way.slice(1), isMethod: way.startsWith(":") };
  const isFree = (key: string): boolean => !strings.has(key) && family.classes.every(({ own }) => !own.has(key));
  let key = MAKER_KEYS.find(isFree);
  for (let count = 2; key === undefined; count++) key = [`${MAKER_KEYS[0]}${count}`].find(isFree);
  return { way: "", key, isMethod: family.lesson.copiesMakers };
}

function settleMakers({ inspector }: SetUp, family: Family): void {
  const [root] = family.classes;
  for (const owner of family.classes) {
    const { making } = owner;
    const { sample } = owner;
    // The instances were looked at as the sample makes them.
    if (
      making &&
      sample &&
      !isSameRecipe(making.recipe, {
        ...sample,
        initialiser: making.recipe.initialiser,
        isComplete: true,
        movesState: making.recipe.movesState,
      })
    ) {
      family.obstacle = "it makes instances of different kinds";
      family.blamesRecipes = true;
    }
    const called = owner.recipes.get("");
    if (called && !(making && isSameRecipe(called.recipe, making.recipe) && called.after === making.after))
      owner.recipes.delete("");
    for (const each of making ? [making, owner.recipes.get("")] : [])
      inspector.rely(owner, each && { value: each, trace: each.recipe.trace });
  }
  const makings = family.classes.flatMap(({ making }) => making ?? []);
  const key = makings.find(({ recipe }) => recipe.initialiser)?.recipe.initialiser?.key;
  if (
    key === undefined ||
    root.own.has(key) ||
    root.definitions.has(key) ||
    makings.every(({ recipe }) => recipe.initialiser)
  )
    return;
  if (family.lesson.demands.has(key)) return;
  family.emptyInitialiser = key;
  family.pinned.add(key);
  for (const owner of family.classes) {
    for (const side of owner.lookUp(key) === undefined ? (["class", "instance"] as const) : []) owner.doubt(side, key);
    if (owner.own.has(key)) owner.awaited.add(key);
  }
}

function settleBase({ inspector }: SetUp, family: Family, helpers: Helpers, { calls }: Mentions): void {
  const [root] = family.classes;
  const closures = [...root.own].filter((entry): entry is [string, Closure] => entry[1] instanceof Closure);
  if (!closures.some(([, { node }]) => helpers.functions.has(node))) return;
  const isHelpers = helpers.modules.has(root.declaration.step.module);
  const initialisers = new Set(family.classes.map(({ making }) => making?.recipe.initialiser?.key));
  for (const [key, closure] of closures) {
    if (initialisers.has(key) || root.definitions.get(key)?.length !== 1) continue;
    const isUnused =
      isHelpers && (key === "__tostring" || !EVENTS.has(key)) && !calls.has(`:${key}`) && !calls.has(`.${key}`);
    if ((helpers.functions.has(closure.node) || isUnused) && !family.lesson.demands.has(key))
      family.spent.set(key, closure);
    else if (!EVENTS.has(key) && inspector.looksLikeTest(root, closure)) family.tests.add(key);
  }
}

export function settle(setUp: SetUp): Helpers {
  const helpers = findHelpers(setUp);
  const mentions = mentionsIn(setUp, helpers);
  for (const family of setUp.declarations.families) {
    family.maker = chooseMaker(family, mentions);
    settleMakers(setUp, family);
    findRelays(setUp, family);
    settleBase(setUp, family, helpers, mentions);
  }
  return helpers;
}
