import { compileFunction } from "node:vm";
import { bundleScript } from "../../compiler/tools/bundle/script.js";
import { openCart } from "../../compiler/tools/project/compile.js";

/** Bundles a cart as for a page, and runs that script in this process. Its files last as long as the run. */
export async function runAsPage(path: string): Promise<{ script: string; output: string }> {
  const start = { module: "test/web/bare-start.ts", name: "startBare" };
  const { code } = await bundleScript(openCart(path), { target: "web", start });
  const texts: string[] = [];
  const run = compileFunction(code, ["write", "window", "localStorage"], { filename: "page.js" });
  run((text: string) => texts.push(text), new EventTarget());
  return { script: code, output: texts.join("") };
}
