/** The code that makes a cart's library tables before each run. It names only what the cart can reach. */
import { propertyOf } from "../../runtime/lua/keys.js";
import { FUNCTIONS, STRING_METATABLE, TABLES } from "../analysis/library/catalogue.js";
import type { Module } from "../analysis/source/program.js";
import * as ts from "../output/build.js";
import { field } from "./core/code.js";
import { type CartContext, type ModuleContext, Unit } from "./core/context.js";
import { T } from "./core/unions.js";
import { libraryExpression } from "./core/variables.js";
import { usedNames } from "./names-in-code.js";
import type { Part } from "./parts.js";

/** The runtime's functions that may look a key up in a string. Most calls of a string's methods need none of them. */
const INDEXERS: readonly string[] = ["beyond", "index", "inherited", "ipairs", "tableMove", "tableUnpack"];

function variableFor(table: string): ts.Name {
  return ts.name(`${table === "_G" ? "globals" : table.replace(/\W+/g, "_").replace(/^_|_$/g, "")}$`);
}

function linkedModule({ module, file, chunkName }: ModuleContext): ts.ObjectLiteral {
  return ts.object([
    ts.property("path", ts.literal(file)),
    ts.property("names", ts.array(module.requireNames.map(ts.literal))),
    ts.property("files", ts.array(module.dofileNames.map(ts.literal))),
    ts.property("chunk", ts.name(chunkName)),
  ]);
}

function linkedChunk({ module: { loaded }, chunkName }: ModuleContext): ts.ObjectLiteral[] {
  if (loaded === undefined) return [];
  const details = Object.entries(loaded).map(([key, value]) => ts.property(key, ts.literal(value)));
  return [ts.object([...details, ts.property("chunk", ts.name(chunkName))])];
}

/** Either body is empty where the cart needs none. */
export interface Startup {
  /** Makes `_G` and the library's tables. It runs before all else. */
  readonly tables: Part;
  /** Tells `require` and `load` of the lazy modules. It runs before the first module that may ask for one. */
  readonly links: Part;
}

/** Makes library tables in one file. */
class Tables {
  readonly unit: Unit;
  readonly definitions: ts.Variables[] = [];
  readonly stores: ts.Expression[] = [];

  constructor(
    cart: CartContext,
    private readonly made: Set<string>,
  ) {
    this.unit = new Unit(cart);
  }

  keysOf(table: string): string[] {
    const { facts, globalFields } = this.unit.cart;
    return facts.usedKeys(table).filter((key) => table !== "_G" || facts.areGlobalsOpen || globalFields.has(key));
  }

  private member(name: string): ts.Expression {
    const { unit } = this;
    if (!FUNCTIONS.has(name)) return libraryExpression(unit, name);
    const isNeeded = unit.cart.facts.isNeeded(name);
    return ts.call(unit.use("native"), [isNeeded ? libraryExpression(unit, name) : ts.thunk(ts.literal(undefined))]);
  }

  define(table: string): ts.Name {
    const { unit } = this;
    const variable = variableFor(table);
    if (this.made.has(table)) return variable;
    this.made.add(table);
    const properties: ts.Property[] = [];
    for (const key of this.keysOf(table)) {
      const name = TABLES.get(table)?.get(key) as string;
      if (TABLES.has(name)) this.stores.push(ts.assignment(field(variable, key), this.define(name)));
      else properties.push(ts.property(propertyOf(key), this.member(name)));
    }
    const literal = ts.tall(ts.object(properties));
    const value =
      table === "_G" && unit.cart.facts.areGlobalsOpen ? ts.call(unit.use("quickGlobals"), [literal]) : literal;
    this.definitions.push(ts.variable("const", variable.name, T.Table, value));
    return variable;
  }

  /** `shared` names the tables that another file needs. */
  part(last: readonly ts.Statement[], shared: ReadonlySet<string> = new Set()): Part {
    const definitions = this.definitions.map((table) => ({
      ...table,
      isExported: shared.has(table.declarators[0].name),
    }));
    return { unit: this.unit, body: [...definitions, ...this.stores.map(ts.evaluation), ...last] };
  }
}

function globalsTable(tables: Tables): ts.Statement {
  const { facts, types } = tables.unit.cart;
  const shape = facts.libraryShape("_G");
  const type = shape ? types.ofShape(shape) : T.Table;
  const isPlain = tables.keysOf("_G").length === 0 && !facts.usedKeys("package.loaded").includes("_G");
  const table = isPlain ? ts.object([]) : tables.define("_G");
  const value = shape ? ts.cast(isPlain ? table : ts.cast(table, T.unknown), type) : table;
  return { ...ts.variable("const", "_G", shape ? undefined : type, value), isExported: true };
}

export function lowerStartup(
  cart: CartContext,
  modules: readonly ModuleContext[],
  imported: ReadonlySet<Module>,
): Startup {
  const made = new Set<string>();
  const [tables, links] = [new Tables(cart, made), new Tables(cart, made)];
  const uses = (name: string): boolean => [...modules, tables.unit].some(({ imports }) => imports.has(name));
  const first = modules.some(({ usesGlobalsTable }) => usesGlobalsTable) ? [globalsTable(tables)] : [];
  const mayIndexStrings =
    INDEXERS.some(uses) ||
    (uses("stringGsub") && cart.facts.names.isMentioned("setmetatable")) ||
    cart.facts.cart.loadsChunks;
  if (
    (mayIndexStrings && tables.keysOf(STRING_METATABLE).length > 0) ||
    uses("getmetatable") ||
    uses("debugGetmetatable")
  )
    tables.stores.push(
      ts.assignment(ts.member(tables.unit.use("strings"), "metatable"), tables.define(STRING_METATABLE)),
    );
  if (cart.facts.cart.computesNames) tables.stores.push(ts.call(tables.unit.use("adviseOnMissingFiles"), []));
  const calls: ts.Expression[] = [];
  if (uses("requireModule") || uses("dofile")) {
    const lazy = modules.filter(
      ({ module }) => !imported.has(module) && module.requireNames.length + module.dofileNames.length > 0,
    );
    const rows = ts.tall(ts.array(lazy.map(linkedModule)));
    calls.push(
      ts.call(links.unit.use("linkModules"), [rows, links.define("package.loaded"), links.define("package.preload")]),
    );
  }
  const loaders = ["load", "loadfile", "dofile"];
  if (cart.facts.cart.loadsChunks && loaders.some((name) => uses(name) || links.unit.imports.has(name)))
    calls.push(ts.call(links.unit.use("linkChunks"), [ts.tall(ts.array(modules.flatMap(linkedChunk)))]));
  const second = links.part(calls.map(ts.evaluation));
  return { tables: tables.part(first, usedNames(second.body)), links: second };
}
