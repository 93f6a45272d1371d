/** The page's two scripts. The player is bundled once, so that a save costs only the cart's own modules. */
import { createHash } from "node:crypto";
import { type BuildOptions, build, type Plugin } from "esbuild";
import type { DiskCart } from "../bundle/cart.js";
import { gameId } from "../bundle/game-id.js";
import { CART_NAMESPACE, cartPlugin, filesLiteral, finishSourceMap, inlineSourceMap } from "../bundle/script.js";
import { linkSites, REGISTER_SITES } from "../emit/marks.js";
import { PACKAGE_ROOT } from "../package.js";
import { ROUTES } from "./protocol.js";

export interface CartBundle {
  readonly version: string;
  readonly code: string;
}

const COMMON = {
  absWorkingDir: PACKAGE_ROOT,
  outfile: "script.js",
  write: false,
  bundle: true,
  format: "esm",
  target: "es2022",
  tsconfigRaw: { compilerOptions: { useDefineForClassFields: true } },
  logLevel: "silent",
} as const satisfies BuildOptions;

const runtimeFromPlayer: Plugin = {
  name: "player",
  setup(hooks): void {
    hooks.onResolve({ filter: /^(\.\.?\/)+runtime\/index\.js$/ }, () => ({ path: ROUTES.player, external: true }));
  },
};

export async function bundlePlayer(): Promise<string> {
  const { outputFiles } = await build({ ...COMMON, entryPoints: ["compiler/dev/page/main.ts"] });
  return outputFiles[0].text;
}

/** The module exports `program` and `options`. Names are not minified, so that devtools show the cart's own. */
export async function bundleCart(cart: DiskCart): Promise<CartBundle> {
  const { modules, sites, entry } = cart.compilation;
  const contents = `import { registerSites } from "./runtime/index.js";
export { program } from ${JSON.stringify(`${CART_NAMESPACE}:${entry}`)};
${REGISTER_SITES}
export const options = { id: ${JSON.stringify(gameId(cart))}, files: ${filesLiteral(cart.files)} };
`;
  const { outputFiles } = await build({
    ...COMMON,
    stdin: { contents, resolveDir: PACKAGE_ROOT, sourcefile: "start.ts", loader: "ts" },
    plugins: [runtimeFromPlayer, cartPlugin(modules, true)],
    minifyWhitespace: true,
    sourcemap: "external",
  });
  const [map, script] = [".map", ".js"].map((end) => outputFiles.find(({ path }) => path.endsWith(end))?.text ?? "");
  const code = linkSites(script, sites, true) + inlineSourceMap(finishSourceMap(map, modules));
  return { version: createHash("sha256").update(code).digest("hex").slice(0, 12), code };
}
