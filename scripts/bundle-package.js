// @ts-check
import { rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/**
 * Bundles the command and the API into `folder`. A few large files load much faster than a hundred modules.
 * @param {string} folder
 * @returns {Promise<void>}
 */
export async function bundlePackage(folder) {
  rmSync(folder, { recursive: true, force: true });
  await build({
    absWorkingDir: join(fileURLToPath(import.meta.url), "../.."),
    entryPoints: { cli: "compiler/cli/main.ts", index: "compiler/index.ts" },
    outdir: folder,
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    packages: "external",
    logLevel: "silent",
  });
}
