/** LuaLS annotations: the `---@` comments of a file, and the code that each run of them is about. */
import { orNil, TypeReader, type TypeSyntax } from "./annotation-types.js";
import type { Chunk, Comment, Expression, Span, Statement } from "./tree.js";
import { walk } from "./walk.js";

export interface Annotation extends Span {
  /** Without the `@`. */
  readonly tag: string;
  /** Of the parameter, field, class, alias, enum or type variable. */
  readonly name: string;
  /** For a class, its parents. For an alias, its members. */
  readonly types: TypeSyntax[];
  /** Whether words follow the types, as they do where the tags are another documentation tool's. */
  readonly hasProse: boolean;
}

export interface AnnotatedCode {
  readonly annotations: readonly Annotation[];
  /** The variables or fields that the statement sets. */
  readonly targets: readonly Expression[];
  readonly values: readonly Expression[];
}

const TAG = /^-\s?@(\w+)(?:\s+\((?:exact|partial|key)\))?(.*)$/s;
const ALIAS_MEMBER = /^-\s*\|[>+]?(.*)$/s;
const NAMED = ["param", "field", "class", "alias", "enum", "generic"];
const LISTS = ["return", "type", "class"];

function annotationOf(comment: Comment): Annotation[] {
  const [, tag, text] = TAG.exec(comment.text) ?? [];
  // A type in braces before the name is JSDoc's way.
  if (tag === undefined || /^\s*\{[^:]*\}/.test(text)) return [];
  const reader = new TypeReader(
    tag === "field" ? text.replace(/^\s*(?:public|private|protected|package)\s+(?=\w+\??\s+\S)/, "") : text,
  );
  const name = NAMED.includes(tag) ? reader.next() : "";
  const isOptional = reader.accept("?");
  const types: TypeSyntax[] = [];
  if (tag === "generic")
    return (text.match(/(?<=^\s*|,\s*)\w+/g) ?? []).map((each) => ({
      ...comment,
      tag,
      name: each,
      types,
      hasProse: false,
    }));
  if ((tag !== "class" || reader.accept(":")) && reader.rest !== "") {
    do {
      const type = reader.type();
      types.push(isOptional ? orNil(type) : type);
      // `@return number x, number y`
      if (tag === "return" && /^\w+\s*,/.test(reader.rest)) reader.next();
    } while (LISTS.includes(tag) && reader.accept(","));
  }
  return [{ start: comment.start, end: comment.end, tag, name, types, hasProse: /^\w+\s+\w/.test(reader.rest) }];
}

function annotationsIn(run: readonly Comment[]): Annotation[] {
  const annotations: Annotation[] = [];
  for (const comment of run) {
    const member = ALIAS_MEMBER.exec(comment.text)?.[1];
    if (member === undefined) annotations.push(...annotationOf(comment));
    else annotations.at(-1)?.types.push(new TypeReader(member).type());
  }
  return annotations;
}

/** Comments on lines that follow each other. One that has code before it stands alone. */
function runsOf(comments: readonly Comment[]): Comment[][] {
  const runs: Comment[][] = [];
  for (const comment of comments) {
    const last = runs.at(-1)?.at(-1);
    if (last !== undefined && !last.trailing && !comment.trailing && comment.line === last.line + 1)
      runs.at(-1)?.push(comment);
    else runs.push([comment]);
  }
  return runs;
}

function partsOf(statement: Statement): Omit<AnnotatedCode, "annotations"> | undefined {
  if (statement.kind === "local") return { targets: statement.names, values: statement.values };
  if (statement.kind === "localFunction") return { targets: [statement.name], values: [statement.value] };
  return statement.kind === "assign" ? statement : undefined;
}

export function readAnnotations({ comments, main }: Chunk): AnnotatedCode[] {
  if (!comments.some(({ text }) => TAG.test(text))) return [];
  const byLine = new Map<number, Omit<AnnotatedCode, "annotations">>();
  const note = (line: number, parts: ReturnType<typeof partsOf>): void => {
    if (parts !== undefined && !byLine.has(line)) byLine.set(line, parts);
  };
  walk(main, (node) => {
    if (node.kind === "table")
      for (const { key, value } of node.fields) note((key ?? value).line, { targets: [], values: [value] });
    const parts = partsOf(node as Statement);
    note(parts?.targets[0].line ?? 0, parts);
    return true;
  });
  return runsOf(comments).flatMap((run) => {
    const { line, trailing } = run[run.length - 1];
    const { targets = [], values = [] } = byLine.get(trailing ? line : line + 1) ?? {};
    const annotations = annotationsIn(run);
    return annotations.length > 0 ? [{ annotations, targets, values }] : [];
  });
}
