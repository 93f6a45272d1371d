/** Comments that turn a code off for a line, a stretch or a file. */
import type { Diagnostic } from "./diagnostics.js";
import type { Chunk, Comment } from "./tree.js";

const DIRECTIVE =
  /(?:^|\s)(?:asciic-(ignore(?:-file)?)|-?@diagnostic\s+([a-z-]+))(?![\w-]):?\s*([a-z-]+(?:\s*,\s*[a-z-]+)*)?/;

/** What a comment says of the code, if anything. With no list, it speaks of all codes. */
function actionOf({ text }: Comment, code: string): string | undefined {
  const [, own, luaLs, list] = DIRECTIVE.exec(text) ?? [];
  return list === undefined || /^-+$/.test(list) || list.split(/\s*,\s*/).includes(code) ? (own ?? luaLs) : undefined;
}

export function isSuppressedThroughout({ comments }: Chunk, code: string): boolean {
  return comments.some((comment) => actionOf(comment, code) === "ignore-file");
}

export function isSuppressed({ comments }: Chunk, { code, line }: Diagnostic): boolean {
  let isDisabled = false;
  for (const comment of comments) {
    const action = actionOf(comment, code);
    const isForOwnLine = action === "disable-line" || (action === "ignore" && comment.trailing);
    const isForNextLine = action === "disable-next-line" || (action === "ignore" && !comment.trailing);
    if (action === "ignore-file") return true;
    if ((isForOwnLine && comment.line === line) || (isForNextLine && comment.line === line - 1)) return true;
    if (comment.line <= line && (action === "disable" || action === "enable")) isDisabled = action === "disable";
  }
  return isDisabled;
}
