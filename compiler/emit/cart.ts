/** One cart as code, before that is divided into files or joined into a script. */
import type { Site } from "../../runtime/lua/sites.js";
import type { Facts } from "../analysis/facts.js";
import { VALUES } from "../analysis/library/catalogue.js";
import type { Program } from "../analysis/program.js";
import { CartContext, ModuleContext, Unit } from "./context.js";
import { emitChunk } from "./functions.js";
import { typeSyntax } from "./marks.js";
import { pascalCase, unused } from "./naming.js";
import { emitStartup } from "./startup.js";

export interface EmittedCart {
  readonly context: CartContext;
  /** The main one first. */
  readonly modules: readonly { readonly context: ModuleContext; readonly body: string }[];
  /** Declares `_G`, and a function that sets the library up and runs the main chunk. */
  readonly startup: { readonly unit: Unit; readonly body: string } | undefined;
  /** The function that a host calls. */
  readonly entry: string;
}

export function emitModuleBody(context: ModuleContext, isCart: boolean): string {
  const chunk = emitChunk(context, isCart);
  const constants = Array.from(context.prepared, ([value, name]) => `const ${name} = ${value};\n`);
  return `${constants.join("")}${constants.length > 0 ? "\n" : ""}${chunk}\n`;
}

export function emitCart(facts: Facts, sites: Site[], isForCheck = false): EmittedCart {
  const context = new CartContext(facts, sites, isForCheck);
  const names = new Set<string>();
  const modules = facts.cart.modules.map((module) => {
    const stem = pascalCase(module.chunk.source.path.replace(/(?:\/init)?\.lua$/i, "")) || "Module";
    const name = unused(`run${stem}`, (candidate) => names.has(candidate));
    names.add(name);
    const moduleContext = new ModuleContext(context, module, context.freeName(name));
    return { context: moduleContext, body: emitModuleBody(moduleContext, module === facts.cart.main) };
  });
  const unit = new Unit(context);
  const lines = emitStartup(
    unit,
    modules.map((module) => module.context),
  );
  if (lines === undefined) return { context, modules, startup: undefined, entry: modules[0].context.chunkName };
  const entry = context.freeName("start");
  const shape = facts.libraryShape("_G");
  const hasGlobals = modules.some((module) => module.context.usesGlobalsTable);
  const globals = hasGlobals
    ? `${typeSyntax("export ")}let _G${typeSyntax(`: ${shape ? context.types.ofShape(shape) : "Table"}`)};\n\n`
    : "";
  const body = `${globals}${typeSyntax("export ")}function ${entry}()${typeSyntax(": void")} {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
  return { context, modules, startup: { unit, body }, entry };
}

/** A `CompiledProgram`, given the expression for each cart's function. */
export function programObject({ carts }: Program, entries: readonly string[]): string {
  const paths = carts.map(({ main }) => JSON.stringify(main.chunk.source.path));
  const reads = carts.flatMap(({ modules }) => modules.flatMap(({ scopes }) => [...scopes.globals.keys()]));
  const keys = new Set(
    reads.filter((name) => name.startsWith("KEY_") && VALUES.has(name)).map((name) => `"${name.slice("KEY_".length)}"`),
  );
  const table = paths.map((path, index) => `${path}: ${entries[index]}`).join(", ");
  return `{\n  main: ${paths[0]},\n  carts: { ${table} },\n  keys: [${[...keys].join(", ")}],\n}`;
}
