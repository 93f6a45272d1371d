/** Links a compiled cart, the runtime and a host into one script, in memory. */
import { build } from "esbuild";
import { REGISTER_SITES } from "../../output/sites.js";
import { PACKAGE_ROOT } from "../package.js";
import type { DiskCart } from "../project/compile.js";
import { gameId } from "../project/game-id.js";
import { codeOf } from "./cart-code.js";
import { DEVICES, fixedPadsCode } from "./devices.js";
import { type CartCode, ESCAPED_COMMENT, factoryPlugin, withFactories } from "./factories.js";
import { noticesOf } from "./notices.js";
import { plainFontPlugin } from "./plain-font.js";
import { shortNames } from "./private-names.js";
import { MARK } from "./stamp.js";

export const TARGETS = ["web", "node", "module"] as const;
export type Target = (typeof TARGETS)[number];

/** A function that starts a program. */
export interface Start {
  /** A TypeScript file, by its path from this package's root. */
  readonly module: string;
  readonly name: string;
}

export interface ScriptOptions {
  readonly target: Target;
  /** Starts the debug host, with the compiler as a third argument. Compile the cart with `live: true` for it. */
  readonly debug?: boolean;
  /** Stands in for the target's host, and is called with the same arguments. */
  readonly start?: Start;
  /** JSON values to add to the host's second argument, which is `{ id, files }` or `{ url, files }`. */
  readonly settings?: Readonly<Record<string, unknown>>;
  /** Stands in for `gameId`. */
  readonly id?: string;
  readonly sourcemap?: boolean;
}

export interface Script {
  /** ASCII but for comments, and safe inside a `<script>` element. Lines may be put before it, but no column may move. */
  readonly code: string;
  /** JSON that leads to the source. The code does not refer to it yet: see `sourceMapComment`. */
  readonly map: string | undefined;
}

const HOSTS: Readonly<Record<Target, { readonly player: Start; readonly debug?: Start }>> = {
  web: {
    player: { module: "runtime/hosts/web/index.ts", name: "startWith" },
  },
  node: {
    player: { module: "runtime/hosts/node/index.ts", name: "startNode" },
    debug: { module: "runtime/hosts/node/debug.ts", name: "startNodeDebug" },
  },
  module: { player: { module: "runtime/hosts/web/mount.ts", name: "startMounted" } },
};

const BANNERS: Readonly<Record<Target, string>> = {
  web: `// ${MARK}`,
  node: `#!/usr/bin/env node\n// ${MARK}\nconst scriptUrl=import.meta.url,require=process.getBuiltinModule;`,
  // Each call makes a runtime of its own.
  module: `// ${MARK}\nexport function mount(mountElement,mountOptions){let mountedGame;`,
};

/** An object literal. Its keys are computed, so that a file may be called `__proto__`. */
export function filesLiteral(files: DiskCart["files"]): string {
  return `{${[...files].map(([name, bytes]) => `[${JSON.stringify(name)}]: ${JSON.stringify(bytes)}`).join(", ")}}`;
}

function entryModule(cart: DiskCart, code: CartCode, options: ScriptOptions, preparation = ""): string {
  const { player, debug = player } = HOSTS[options.target];
  const { module, name } = options.start ?? (options.debug ? debug : player);
  const settings = [
    options.target === "node" ? "url: scriptUrl" : `id: ${JSON.stringify(options.id ?? gameId(cart))}`,
    `files: ${filesLiteral(cart.files)}`,
    ...Object.entries(options.settings ?? {}).map(([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value)}`),
    ...(options.target === "module" ? ["...mountOptions", "element: mountElement"] : []),
  ];
  const devices = options.debug || options.target === "node" ? undefined : (code.devices ?? Object.keys(DEVICES));
  // Whoever mounts a game may choose its touch pad.
  const keys = options.target === "web" ? code.polledKeys : undefined;
  const touch = options.settings?.touch as readonly string[] | undefined;
  const made = devices?.map((device) => (device === "PADS" && keys ? fixedPadsCode(keys, touch) : device));
  const third = options.debug ? "compiler" : made && `[${made}]`;
  // The cart comes last: errors are traced by position, and all that follows the first site counts as the cart's.
  return `import { ${name} as start } from ${JSON.stringify(`./${module}`)};
${options.debug ? 'import * as compiler from "./compiler/script.ts";' : ""}
${devices ? `import { fixedPads, ${devices} } from "./runtime/hosts/web/devices.ts";` : ""}
import { registerSites } from "./runtime/lua/sites.ts";
import "./runtime/index.ts";
${code.program}
${REGISTER_SITES}
${preparation}
${options.target === "module" ? "mountedGame = " : ""}start(program, { ${settings.join(", ")} }, ${third ?? ""});
`;
}

/** Past this, squeezing would add seconds to a build. */
const LONGEST_SQUEEZED_SCRIPT = 1_000_000;

async function squeezed(script: string): Promise<string> {
  if (script.length > LONGEST_SQUEEZED_SCRIPT) return script;
  return (await import("./squeeze/index.js")).squeezed(withFactories(script, false));
}

export async function bundleScript(cart: DiskCart, options: ScriptOptions): Promise<Script> {
  const code = await codeOf(cart);
  const sourcemap = options.sourcemap ?? false;
  const isShippedPage = !options.debug && options.target !== "node";
  const trimming = isShippedPage ? code.trimming?.() : undefined;
  const hasMap = sourcemap || code.needsMap;
  // No source map leads through that.
  const isSqueezed = isShippedPage && !hasMap;
  const [banner, footer] = [BANNERS[options.target], options.target === "module" ? "return mountedGame}" : ""];
  const { outputFiles, metafile } = await build({
    stdin: {
      contents: entryModule(cart, code, options, trimming?.code),
      resolveDir: PACKAGE_ROOT,
      sourcefile: "start.ts",
      loader: "ts",
    },
    plugins: [factoryPlugin, code.plugin(sourcemap), ...(options.target === "node" ? [plainFontPlugin] : [])],
    absWorkingDir: PACKAGE_ROOT,
    outfile: "script.js",
    write: false,
    metafile: true,
    bundle: true,
    dropLabels: trimming?.dropLabels ?? [],
    minifyWhitespace: true,
    minifyIdentifiers: true,
    minifySyntax: code.mayBeRewritten,
    // A debug build compiles more code as it runs, and Node's threads share objects.
    ...(code.printed && isShippedPage && shortNames(code.printed)),
    // On Node too: V8 treats a function's variables as constants where it can, but never a module's.
    format: "iife",
    platform: options.target === "node" ? "node" : "browser",
    target: "es2022",
    charset: "ascii",
    tsconfigRaw: { compilerOptions: { alwaysStrict: true, useDefineForClassFields: false } },
    ...(!isSqueezed && { banner: { js: banner }, footer: { js: footer } }),
    sourcemap: hasMap && "external",
    logLevel: "silent",
  }).catch((error: unknown) => {
    throw code.reword(error);
  });
  const output = (extension: string): string | undefined =>
    outputFiles.find(({ path }) => path.endsWith(extension))?.text;
  // esbuild escapes `</script` but not this, which it leaves only in literals.
  const bundled = (output(".js") ?? "").replaceAll("<!--", ESCAPED_COMMENT);
  const script = isSqueezed ? `${banner}\n${await squeezed(bundled)}${footer && `${footer}\n`}` : bundled;
  const map = output(".map");
  const linked = code.link(script, map, sourcemap) + (options.debug ? noticesOf(metafile) : "");
  return { code: linked, map: sourcemap && map ? code.finishMap(map) : undefined };
}
