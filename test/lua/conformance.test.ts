import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "vitest";
import { runLua } from "../support/lua.js";
import { runProcess } from "../support/process.js";
import { describeWith, toolPath } from "../support/tools.js";
import { expectedPath, FOLDER, PROGRAMS } from "./programs.js";

const success = (program: string) => ({ stderr: "", status: 0, stdout: readFileSync(expectedPath(program), "latin1") });

describe.each([
  ["inference on", true],
  ["inference off", false],
])("%s", (_, infer) => {
  it.concurrent.for(PROGRAMS)("%s", async (program, { expect }) => {
    expect(await runLua(join(FOLDER, program), { infer, encoding: "latin1" })).toEqual(success(program));
  });
});

describeWith("lua5.4", "expected output is current, else `npm run regenerate`", () => {
  it.concurrent.for(PROGRAMS)("%s", async (program, { expect }) => {
    const result = await runProcess(toolPath("lua5.4"), [program], { cwd: FOLDER, encoding: "latin1" });
    expect(result).toEqual(success(program));
  });
});
