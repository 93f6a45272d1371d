/** Matches brackets and block keywords, to explain one that was left open. */
import { lineText } from "./lines.js";
import type { Token } from "./tokens.js";
import type { Source } from "./tree.js";

const OPENERS: ReadonlySet<string> = new Set(["(", "[", "{", "function", "if", "for", "while", "do", "repeat"]);
const CLOSERS: ReadonlySet<string> = new Set([")", "]", "}", "end", "until"]);

export interface Nesting {
  /** The innermost opener that is still open. */
  readonly opener?: Token;
  /** The first block inside it whose `end` is indented less than its start, and so likely meant for another. */
  readonly misaligned?: Token;
  /** An `if` that follows `else` on the same line, directly inside the block that seems to lack its `end`. */
  readonly elseIf?: Token;
}

interface Level {
  readonly opener: Token;
  awaitsDo: boolean;
  misaligned?: Token;
  elseIf?: Token;
}

/** The state of things before the token at `stop`. */
export function nestingAt(source: Source, tokens: readonly Token[], stop: number): Nesting {
  const open: Level[] = [];
  const indent = ({ line }: Token): number => lineText(source, line).search(/[^ \t]/);
  for (let index = 0; index < stop; index++) {
    const token = tokens[index];
    const top = open.at(-1);
    const startsLine = index === 0 || tokens[index - 1].line < token.line;
    if (token.kind === "do" && top?.awaitsDo) {
      top.awaitsDo = false;
    } else if (OPENERS.has(token.kind)) {
      if (top !== undefined && token.kind === "if" && !startsLine && tokens[index - 1].kind === "else")
        top.elseIf ??= token;
      open.push({ opener: token, awaitsDo: token.kind === "for" || token.kind === "while" });
    } else if (CLOSERS.has(token.kind) && top !== undefined) {
      open.pop();
      const outer = open.at(-1);
      if (outer === undefined || outer.misaligned !== undefined) continue;
      const isOutdented = token.kind === "end" && startsLine && indent(token) < indent(top.opener);
      outer.misaligned = top.misaligned ?? (isOutdented ? top.opener : undefined);
      if (outer.misaligned !== undefined) outer.elseIf = top.elseIf;
    }
  }
  return open.at(-1) ?? {};
}
