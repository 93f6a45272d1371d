/** Divides the emitted code into TypeScript modules. */
import type { Site } from "../../runtime/lua/sites.js";
import type { Facts } from "../analysis/facts.js";
import type { Program } from "../analysis/program.js";
import { type EmittedCart, emitCart, programObject } from "./cart.js";
import type { Unit } from "./context.js";
import { explain } from "./explain.js";
import { namesInTypes, typeSyntax } from "./marks.js";
import { unused } from "./naming.js";
import type { Compilation, EmittedModule } from "./output.js";
import { RUNTIME_TYPES } from "./type-names.js";

const RUNTIME = "runtime/index.ts";
const ENTRY = "program.ts";
const LONGEST_LINE = 120;

function importLine(names: readonly string[], from: string, to: string): string {
  if (names.length === 0) return "";
  const path = JSON.stringify(`${"../".repeat(from.split("/").length - 1) || "./"}${to.replace(/\.ts$/, ".js")}`);
  const line = `import { ${names.join(", ")} } from ${path};\n`;
  return line.length <= LONGEST_LINE
    ? line
    : `import {\n${names.map((name) => `  ${name},\n`).join("")}} from ${path};\n`;
}

export function importedNames({ imports }: Unit, separator: string): string[] {
  return Array.from(imports, ([name, local]) => (name === local ? name : `${name}${separator}${local}`)).sort();
}

/** Paths are compared as a file system that ignores case would. */
function claimPath(taken: Set<string>, stem: string): string {
  const safe = /^runtime\//i.test(stem) ? `_${stem}` : stem;
  const path = `${unused(safe.replace(/\.d$/, "_d"), (candidate) => taken.has(`${candidate}.ts`.toLowerCase()), "_")}.ts`;
  taken.add(path.toLowerCase());
  return path;
}

/** Gives the cart's modules, the one with its entry function last. */
function filesOf({ context, modules, startup }: EmittedCart, folder: string, taken: Set<string>): EmittedModule[] {
  const stems = modules.map((module) => folder + module.context.module.chunk.source.path.replace(/\.lua$/i, ""));
  const paths = stems.map((stem) => claimPath(taken, stem));
  const startupPath = startup ? claimPath(taken, `${stems[0]}.start`) : "";
  const declarations = context.types.finish();
  const file = (unit: Unit, path: string, body: string, imports: string): string => {
    const mentioned = [...namesInTypes(body)].sort();
    const own = path === paths[0] ? [] : mentioned.filter((name) => declarations.has(name));
    const runtimeNames = [
      ...importedNames(unit, " as "),
      ...mentioned.filter((name) => RUNTIME_TYPES.has(name)).map((name) => `type ${name}`),
    ];
    const header =
      importLine(runtimeNames, path, RUNTIME) +
      importLine(own, path, paths[0]).replace("import", "import type") +
      imports;
    return `${header}${header && "\n"}${body}`;
  };
  const interfaces = typeSyntax(Array.from(declarations.values(), (text) => `export ${text}\n\n`).join(""));
  const files = modules.map(({ context: unit, body }, index): EmittedModule => {
    const globals = importLine(unit.usesGlobalsTable ? ["_G"] : [], paths[index], startupPath);
    return {
      path: paths[index],
      marked: file(unit, paths[index], (index === 0 ? interfaces : "") + body, globals),
      source: unit.module.chunk.source,
    };
  });
  if (startup === undefined) return [...files.slice(1), files[0]];
  const chunks = modules.map(({ context: { chunkName } }, index) =>
    importLine(startup.body.includes(chunkName) ? [chunkName] : [], startupPath, paths[index]),
  );
  return [
    ...files,
    { path: startupPath, marked: file(startup.unit, startupPath, startup.body, chunks.join("")), source: undefined },
  ];
}

/** `isForCheck` gives code to type-check and never to run: see `CartContext`. */
export function emitProgram(program: Program, facts: readonly Facts[], isForCheck = false): Compilation {
  const sites: Site[] = [];
  const carts = facts.map((cartFacts) => emitCart(cartFacts, sites, isForCheck));
  const taken = new Set([ENTRY]);
  // Each cart is a world of its own, so one that is loaded later gets its own copy of a module that both require.
  const files = carts.map((cart, index) => filesOf(cart, index === 0 ? "" : `cart${index + 1}/`, taken));
  const entries = carts.map(({ entry }, index) => (index === 0 ? entry : `cart${index + 1}`));
  const imports = carts.map(({ entry }, index) =>
    importLine(
      [index === 0 ? entry : `${entry} as ${entries[index]}`],
      ENTRY,
      (files[index].at(-1) as EmittedModule).path,
    ),
  );
  const header = importLine(["CompiledProgram"], ENTRY, RUNTIME).replace("import", "import type") + imports.join("");
  const entry = {
    path: ENTRY,
    marked: `${header}\nexport const program: CompiledProgram = ${programObject(program, entries)};\n`,
    source: undefined,
  };
  return {
    program,
    modules: [...files.flat(), entry],
    entry: ENTRY,
    sites,
    explain: () => explain(carts.map(({ context }) => context)),
  };
}
