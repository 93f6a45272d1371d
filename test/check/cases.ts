import { readFileSync } from "node:fs";
import { join } from "node:path";

export interface Case {
  readonly name: string;
  /** By path. The cart is `game.lua`. */
  readonly files: Record<string, string>;
  /** As `file:line code`. */
  readonly expected: string[];
}

/** A case starts at `-- CART name`, its modules at `-- FILE path`, and its mistake is marked `-- BUG code`. */
export function readCases(file: string): Case[] {
  const [, ...parts] = readFileSync(join(import.meta.dirname, "cases", file), "utf8").split(/^-- CART /m);
  return parts.map((part) => {
    const sections = part.split(/^-- FILE /m).map((section) => section.split("\n"));
    const files = sections.map(([title, ...lines], index) => [index === 0 ? "game.lua" : title, lines] as const);
    const expected = files.flatMap(([path, lines]) =>
      lines.flatMap((line, index) => line.match(/(?<=-- BUG ).*/)?.map((code) => `${path}:${index + 1} ${code}`) ?? []),
    );
    return {
      name: sections[0][0],
      files: Object.fromEntries(files.map(([path, lines]) => [path, lines.join("\n")])),
      expected,
    };
  });
}
