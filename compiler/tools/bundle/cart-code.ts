/** A cart's code as the bundler needs it, whichever language it is in. */
import type { Plugin } from "esbuild";
import { linkSites } from "../../output/sites.js";
import type { DiskCart, LuaCart } from "../project/compile.js";
import { cartPlugin, cartsOf, markedCart } from "./cart-plugin.js";
import { devicesOf, pollsOnly } from "./devices.js";
import { type CartCode, programCode, withFactories } from "./factories.js";
import { trimmingOf } from "./library-parts.js";
import { finishSourceMap } from "./source-maps.js";

/** esbuild joins statements in quadratic time, which a generated table of data would feel. */
const LONGEST_REWRITTEN_MODULE = 600_000;

function luaCode({ compilation }: LuaCart): CartCode {
  const { modules, keys } = compilation;
  const marked = markedCart(modules);
  return {
    program: programCode(cartsOf(compilation)),
    needsMap: false,
    mayBeRewritten: [...marked.modules.values()].every(({ code }) => code.length < LONGEST_REWRITTEN_MODULE),
    devices: devicesOf(modules),
    polledKeys: modules.every((module) => pollsOnly(module, keys)) ? keys : undefined,
    trimming: () => trimmingOf(compilation),
    printed: Array.from(marked.modules.values(), ({ code }) => code),
    plugin: (hasMap): Plugin => cartPlugin(marked, hasMap),
    link: (script, _, keepColumns) => linkSites(withFactories(script, keepColumns), marked.sites, keepColumns),
    finishMap: (map) => finishSourceMap(map, new Set(modules.map(({ source }) => source?.path))),
    texts: () => modules.map(({ source }) => source?.text ?? ""),
    reword: (error) => error,
  };
}

export async function codeOf(cart: DiskCart): Promise<CartCode> {
  return "compilation" in cart ? luaCode(cart) : new (await import("./typescript-code.js")).TypeScriptCode(cart);
}
