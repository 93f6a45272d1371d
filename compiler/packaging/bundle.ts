import { rmSync } from "node:fs";
import { build } from "esbuild";
import { PACKAGE_ROOT } from "../package.js";

/** Bundles the command and the API into `folder`. A few large files load much faster than a hundred modules. */
export async function bundlePackage(folder: string): Promise<void> {
  rmSync(folder, { recursive: true, force: true });
  await build({
    absWorkingDir: PACKAGE_ROOT,
    entryPoints: { cli: "compiler/cli/main.ts", index: "compiler/index.ts" },
    outdir: folder,
    // Chunks lie beside the entries, where the dev server looks for its worker.
    chunkNames: "[name]-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    packages: "external",
    logLevel: "silent",
  });
}
