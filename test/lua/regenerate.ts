/** Writes what lua5.4 prints for each program to its `.out` file. */
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { expectedPath, FOLDER, PROGRAMS } from "./programs.js";

for (const program of PROGRAMS) {
  writeFileSync(expectedPath(program), execFileSync("lua5.4", [program], { cwd: FOLDER }));
}
console.log(`Wrote the output of ${PROGRAMS.length} programs.`);
