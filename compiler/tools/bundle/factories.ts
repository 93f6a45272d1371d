/**
 * Puts each cart's modules into a function, so that a restart is a second call. esbuild lays modules out in the order
 * in which they run, so two modules that hold only a mark enclose a cart's own, and the marks then become braces.
 */
import type { Plugin } from "esbuild";
import type { Trimming } from "./library-parts.js";

const NAMESPACE = "factory";
const MARKS = /(?:\u01c2|\\u01C2)(open|close);/g;

/** How a script spells `<!--`. Its source map does not know that. */
export const ESCAPED_COMMENT = "<\\x21--";

export interface Carts {
  /** By the name that `load` knows each cart by, what to import to run it. The first cart comes first. */
  readonly entries: ReadonlyMap<string, string>;
  readonly keys: readonly string[];
}

/** The carts of one program, on their way through esbuild. */
export interface CartCode {
  /** As `programCode` gives it. */
  readonly program: string;
  /** Whether `link` needs the script's source map. */
  readonly needsMap: boolean;
  /** Whether esbuild may shorten its syntax. */
  readonly mayBeRewritten: boolean;
  /** What the carts can reach of a page. Default: all. */
  readonly devices?: readonly string[];
  /** All the keys that the carts ask about, where the build can tell. */
  readonly polledKeys?: readonly string[];
  /** Default: none. */
  trimming?(): Trimming;
  /** The code that goes to esbuild, where all of it is known beforehand. */
  readonly printed?: readonly string[];
  plugin(hasMap: boolean): Plugin;
  /** Makes the factories, and lists the places that errors are traced to. */
  link(script: string, map: string | undefined, keepColumns: boolean): string;
  finishMap(map: string): string;
  /** The sources that went in. */
  texts(): readonly string[];
  /** Turns esbuild's failure into a `CompileError` where the cart is at fault. */
  reword(error: unknown): unknown;
}

/** Code that declares `program`, a `CompiledProgram`. All that the carts share must be imported before it. */
export function programCode({ entries, keys }: Carts): string {
  const imports = Array.from(
    entries.values(),
    (entry, index) => `import { cart as cart${index} } from "${NAMESPACE}:open${index}";
import ${JSON.stringify(entry)};
import "${NAMESPACE}:close${index}";
`,
  );
  const names = Array.from(entries.keys(), (name) => JSON.stringify(name));
  const carts = names.map((name, index) => `[${name}]: cart${index}`);
  return `${imports.join("")}const program = { main: ${names[0]}, carts: { ${carts} }, keys: ${JSON.stringify(keys)} };`;
}

export const factoryPlugin: Plugin = {
  name: NAMESPACE,
  setup(hooks): void {
    hooks.onResolve({ filter: new RegExp(`^${NAMESPACE}:`) }, ({ path }) => ({ path, namespace: NAMESPACE }));
    hooks.onLoad({ filter: /./, namespace: NAMESPACE }, ({ path }) => ({
      contents: path.includes("open") ? "export var cart = \u01c2open;" : "\u01c2close; export {};",
    }));
  },
};

/** Where the first cart starts. esbuild puts CommonJS modules ahead of all others, and so outside the factories. */
export function firstFactoryIn(lines: readonly string[]): { line: number; column: number } {
  const line = lines.findIndex((text) => text.search(MARKS) >= 0);
  return { line, column: lines[line].search(MARKS) };
}

/** `keepColumns` pads with spaces, so that a source map stays right. */
export function withFactories(script: string, keepColumns: boolean): string {
  return script.replace(MARKS, (mark, which) =>
    (which === "open" ? "function(){" : "};").padEnd(keepColumns ? mark.length : 0),
  );
}
