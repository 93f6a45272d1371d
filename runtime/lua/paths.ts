/** The parts of a relative path, with `.`, `..` and doubled slashes resolved. Undefined if it leaves its folder. */
export function pathParts(path: string): string[] | undefined {
  const parts: string[] = [];
  for (const part of path.split(/[\\/]/)) {
    if (part === ".." && parts.pop() === undefined) return undefined;
    if (part !== "" && part !== "." && part !== "..") parts.push(part);
  }
  return parts;
}
