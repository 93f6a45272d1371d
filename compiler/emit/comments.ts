import { readableText } from "../syntax/bytes.js";
import type { Chunk, Comment } from "../syntax/tree.js";

function linesOf({ text }: Comment): string[] {
  // Leaves out what would end a line in JavaScript, or pass for one of our marks.
  const readable = readableText(text).replace(/[\u2028\u2029\u01c2\ue000-\ue004]|(?<=\\u)01C2|(?<=@)(?=ts-)/g, " ");
  return readable
    .replace(/^-+ ?/, " ")
    .split(/\r\n?|\n/)
    .map((line) => `// ${line.replace(/^ /, "")}`.trimEnd());
}

/** Hands out a module's comments and blank lines in order, as the code around them is emitted. */
export class Comments {
  private next = 0;
  private position = 0;

  constructor(private readonly chunk: Chunk) {}

  /** An empty line, if the source has one before the offset. */
  private gapBefore(offset: number): string[] {
    const gap = this.chunk.source.text.slice(Math.max(this.position, offset - 400), offset);
    return this.position > 0 && /\n[ \t\r]*\n\s*$/.test(gap) ? [""] : [];
  }

  /** The lines that come before code at the offset. */
  before(offset: number): string[] {
    const { comments } = this.chunk;
    const lines: string[] = [];
    for (; this.next < comments.length && comments[this.next].start < offset; this.next++) {
      lines.push(...this.gapBefore(comments[this.next].start));
      for (const line of linesOf(comments[this.next])) lines.push(line);
      this.position = comments[this.next].end;
    }
    lines.push(...this.gapBefore(offset));
    this.position = Math.max(this.position, offset);
    return lines;
  }

  /** The comment that opens the file. */
  heading(): string[] {
    const { comments, main } = this.chunk;
    const codeStart = main.body.statements[0]?.start ?? 0;
    let count = 0;
    while (comments[count]?.line === count + 1 && comments[count].end <= codeStart) count++;
    return count === 0 ? [] : this.before(comments[count - 1].end);
  }

  /** The comment that follows code which ends at the offset, on its line. */
  after(offset: number): string {
    const comment = this.chunk.comments[this.next];
    if (comment === undefined || comment.start < offset || comment.start > offset + 80) return "";
    const lines = linesOf(comment);
    if (lines.length > 1 || !/^[ \t,;]*$/.test(this.chunk.source.text.slice(offset, comment.start))) return "";
    this.next++;
    return ` ${lines[0]}`;
  }
}
