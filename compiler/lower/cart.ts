/** One cart as code, before that is divided into files or joined into a script. */
import type { Facts } from "../analysis/facts/facts.js";
import { ALL_LAZY, type Loading } from "../analysis/loading/index.js";
import { namedKeys } from "../analysis/source/named-keys.js";
import type { Cart, Module } from "../analysis/source/program.js";
import * as ts from "../output/build.js";
import { lowerCall } from "./calls/calls.js";
import { lowerImportedChunk, lowerLazyChunk, lowerMainChunk } from "./chunks.js";
import { CartContext, ModuleContext, type Visitors } from "./core/context.js";
import { pascalCase, unused } from "./core/naming.js";
import { lowerExpression } from "./expressions/expressions.js";
import { joinCopies } from "./generics.js";
import { argumentsOf, linkImports, lowerImport } from "./imports.js";
import type { ModulePart } from "./parts.js";
import { moveGlobalsHome } from "./shared-globals.js";
import { lowerStartup, type Startup } from "./startup.js";
import { lowerStatement } from "./statements/statements.js";
import { lowerFunction } from "./twins.js";

export interface LoweredCart {
  readonly context: CartContext;
  readonly loading: Loading;
  /** The main one first. */
  readonly modules: readonly ModulePart[];
  readonly startup: Startup;
  /** The globals that are variables of the modules that set them. */
  readonly movedGlobals: ReadonlySet<string>;
}

export const VISITORS: Visitors = {
  expression: lowerExpression,
  call: lowerCall,
  statement: lowerStatement,
  function: lowerFunction,
};

function lowerModule(unit: ModuleContext, isImported: boolean, targets: readonly Module[]): ModulePart {
  const { module, cart, comments } = unit;
  const heading = comments.heading().map((text): ts.Comment => ({ kind: "comment", text }));
  const part = { unit, heading, imports: new Map(targets.map((target) => [target, []])) };
  if (isImported) return { ...part, ...lowerImportedChunk(unit, argumentsOf(module)) };
  return { ...part, body: module === cart.facts.cart.main ? lowerMainChunk(unit) : lowerLazyChunk(unit) };
}

export function lowerCart(facts: Facts, loading: Loading = ALL_LAZY): LoweredCart {
  const parts = new Map<Module, ModulePart>();
  const call: Visitors["call"] = (cx, node, wanted) =>
    lowerImport(cx, node, wanted, loading, parts) ?? lowerCall(cx, node, wanted);
  const context = new CartContext(facts, { ...VISITORS, call });
  const names = new Set<string>();
  const imported = new Set(loading.imported);
  for (const module of new Set([...imported, ...facts.cart.modules])) {
    const stem = pascalCase(module.chunk.source.path.replace(/(?:\/init)?\.lua$/i, "")) || "Module";
    const name = unused(`run${stem}`, (candidate) => names.has(candidate));
    names.add(name);
    const unit = new ModuleContext(context, module, context.freeName(name));
    parts.set(module, lowerModule(unit, imported.has(module), loading.targets.get(module) ?? []));
  }
  linkImports(parts, loading);
  const movedGlobals = moveGlobalsHome(parts, loading);
  const modules = facts.cart.modules.map((module) => parts.get(module) as ModulePart);
  joinCopies(modules);
  const startup = lowerStartup(
    context,
    modules.map(({ unit }) => unit),
    imported,
  );
  return { context, loading, modules, startup, movedGlobals };
}

/** A `CompiledProgram`, given each cart's function. */
export function programObject(carts: readonly Cart[], entries: readonly ts.Expression[]): ts.ObjectLiteral {
  const paths = carts.map(({ main }) => main.chunk.source.path);
  return ts.tall(
    ts.object([
      ts.property("main", ts.literal(paths[0])),
      ts.property("carts", ts.object(paths.map((path, index) => ts.property(path, entries[index])))),
      ts.property("keys", ts.array(namedKeys(carts).map(ts.literal))),
    ]),
  );
}
