/** Makes a generated program smaller, by its indentation and its parentheses. */

function depthOf(line: string): number {
  return line.length - line.trimStart().length;
}

/** The index after the statement that starts at `start`. */
function statementEnd(lines: readonly string[], start: number): number {
  const depth = depthOf(lines[start]);
  const continues = (line: string): boolean =>
    depthOf(line) > depth || (depthOf(line) === depth && /^\s*(?:end|else|elseif|until|::\w+:: end)\b/.test(line));
  let end = start + 1;
  while (end < lines.length && continues(lines[end])) end++;
  return end;
}

/** The program without the statement at `start`, and with only the statement's body. */
function withLessAt(lines: readonly string[], start: number): string[][] {
  const end = statementEnd(lines, start);
  const inner = lines.slice(start, end).filter((line) => depthOf(line) > depthOf(lines[start]));
  const replacements = inner.length > 0 ? [[], inner.map((line) => line.slice(2))] : [[]];
  return replacements.map((replacement) => [...lines.slice(0, start), ...replacement, ...lines.slice(end)]);
}

function removeStatements(source: string, isStillWrong: (source: string) => boolean): string {
  let lines = source.split("\n");
  // Uses come after declarations, so going backwards frees the most.
  for (let start = lines.length - 1; start >= 0; start--) {
    lines = withLessAt(lines, start).find((candidate) => isStillWrong(`${candidate.join("\n")}\n`)) ?? lines;
  }
  return lines.join("\n");
}

function closingParenthesis(source: string, open: number): number {
  let depth = 0;
  for (let index = open; index < source.length && source[index] !== "\n"; index++) {
    if (source[index] === "(") depth++;
    else if (source[index] === ")" && --depth === 0) return index;
  }
  return -1;
}

function simplifyOperands(source: string, isStillWrong: (source: string) => boolean): string {
  let text = source;
  for (let open = text.indexOf("("); open >= 0; open = text.indexOf("(", open + 1)) {
    const close = closingParenthesis(text, open);
    if (close - open < 6 || /[\w)\]]/.test(text[open - 1])) continue;
    const candidates = ["1", "1.0", "true", '("a")'].map(
      (literal) => text.slice(0, open) + literal + text.slice(close + 1),
    );
    text = candidates.find((candidate) => isStillWrong(`${candidate}\n`)) ?? text;
  }
  return text;
}

/** Offers ever smaller programs to `isStillWrong`, and goes on from each one that it accepts. */
export function shrink(source: string, isStillWrong: (source: string) => boolean): string {
  let smallest = source.trimEnd();
  for (let size = Infinity; smallest.length < size; ) {
    size = smallest.length;
    smallest = simplifyOperands(removeStatements(smallest, isStillWrong), isStillWrong);
  }
  return `${smallest}\n`;
}
