import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** lua5.4 runs in this folder, so that its messages name a program as ours do. */
export const FOLDER: string = fileURLToPath(new URL(".", import.meta.url));

export const PROGRAMS: readonly string[] = readdirSync(FOLDER).filter((name) => name.endsWith(".lua"));

export function expectedPath(program: string): string {
  return join(FOLDER, program.replace(/\.lua$/, ".out"));
}
