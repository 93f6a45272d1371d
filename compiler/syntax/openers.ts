/** Matches brackets and block keywords, to explain one that was left open. */
import { lineText } from "./lines.js";
import type { Token } from "./tokens.js";
import type { Source } from "./tree.js";

const OPENERS: ReadonlySet<string> = new Set(["(", "[", "{", "function", "if", "for", "while", "do", "repeat"]);
const CLOSERS: ReadonlySet<string> = new Set([")", "]", "}", "end", "until"]);

export interface Nesting {
  /** The innermost opener that is still open. */
  readonly opener: Token | undefined;
  /** The first block inside it whose `end` is indented less than its start, and so likely meant for another. */
  readonly misaligned: Token | undefined;
}

/** The state of things before the token at `stop`. */
export function nestingAt(source: Source, tokens: readonly Token[], stop: number): Nesting {
  const open: { readonly token: Token; awaitsDo: boolean; misaligned?: Token }[] = [];
  const indent = ({ line }: Token): number => lineText(source, line).search(/[^ \t]/);
  for (let index = 0; index < stop; index++) {
    const token = tokens[index];
    const top = open.at(-1);
    if (token.kind === "do" && top?.awaitsDo) {
      top.awaitsDo = false;
    } else if (OPENERS.has(token.kind)) {
      open.push({ token, awaitsDo: token.kind === "for" || token.kind === "while" });
    } else if (CLOSERS.has(token.kind) && top !== undefined) {
      open.pop();
      const outer = open.at(-1);
      const startsLine = token.kind === "end" && tokens[index - 1].line < token.line;
      if (outer === undefined || outer.misaligned !== undefined) continue;
      outer.misaligned = top.misaligned ?? (startsLine && indent(token) < indent(top.token) ? top.token : undefined);
    }
  }
  return { opener: open.at(-1)?.token, misaligned: open.at(-1)?.misaligned };
}
