/** Finds the programs outside npm that some tests need. */
import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, it } from "vitest";

export type Tool = "chromium" | "tmux" | "lua5.4";

const COMMANDS: Record<Tool, readonly string[]> = {
  chromium: ["chromium", "chromium-browser", "google-chrome"],
  tmux: ["tmux"],
  "lua5.4": ["lua5.4"],
};

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function findTool(tool: Tool): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => folder !== "");
  return COMMANDS[tool].flatMap((command) => folders.map((folder) => join(folder, command))).find(isExecutable);
}

/** The tool's full path. Throws if it is missing, so call it inside `describeWith`. */
export function toolPath(tool: Tool): string {
  const path = findTool(tool);
  if (path === undefined) throw new Error(`${tool} is not on PATH`);
  return path;
}

/** A suite that is skipped where the tool is missing, or fails there if ASCIIC_REQUIRE_TOOLS is set. */
export function describeWith(tool: Tool, name: string, suite: () => void): void {
  const title = `${name} (needs ${tool})`;
  if (findTool(tool) !== undefined) {
    describe(title, suite);
  } else if (process.env.ASCIIC_REQUIRE_TOOLS) {
    it(title, () => void toolPath(tool));
  } else {
    it.skip(title);
  }
}
