import { readFileSync } from "node:fs";

const part = (name: string): string => readFileSync(new URL(`parts/${name}.lua`, import.meta.url), "latin1");

export function lineCount(source: string): number {
  return source.trimEnd().split("\n").length;
}

/** A game of at least so many lines, whose scenes all share its helpers, its base class and its lists. */
export function generateCart(lines: number, variant = 0): string {
  const scenes = ["enemy", "cave", "shop"].map(part);
  const parts = [part("core")];
  for (let total = lineCount(parts[0]); total < lines; total += lineCount(parts[parts.length - 1])) {
    const number = variant + parts.length;
    parts.push(scenes[number % scenes.length].replaceAll("NN", `${number}`));
  }
  return parts.join("");
}
