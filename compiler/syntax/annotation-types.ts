/** The types of LuaLS annotations. */

export interface FieldSyntax {
  readonly name: string;
  readonly type: TypeSyntax;
}

export type TypeSyntax =
  | { readonly kind: "name"; readonly name: string }
  | { readonly kind: "literal"; readonly value: string | number }
  /** `T[]`, and `table<K, T>`. */
  | { readonly kind: "collection"; readonly item: TypeSyntax }
  | { readonly kind: "record"; readonly fields: readonly FieldSyntax[] }
  | { readonly kind: "union"; readonly members: readonly TypeSyntax[] };

const TOKEN = /\s*("[^"]*"|'[^']*'|`[^`]*`|-?\d+(?![\w.])|\.\.\.|\[\]|[A-Za-z_][\w.*-]*|\S)/y;
const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "<": ">", "{": "}" };
const DEEPEST_TYPE = 32;

function named(name: string): TypeSyntax {
  return { kind: "name", name };
}

export function orNil(type: TypeSyntax): TypeSyntax {
  return { kind: "union", members: [type, named("nil")] };
}

/** What it cannot make sense of is `any`, since an annotation must never stand in a cart's way. */
export class TypeReader {
  private offset = 0;
  private depth = 0;

  constructor(private readonly text: string) {}

  get rest(): string {
    return this.text.slice(this.offset).trim();
  }

  private peek(): string {
    TOKEN.lastIndex = this.offset;
    return TOKEN.exec(this.text)?.[1] ?? "";
  }

  next(): string {
    const token = this.peek();
    if (token !== "") this.offset = TOKEN.lastIndex;
    return token;
  }

  accept(token: string): boolean {
    return this.peek() === token && this.next() !== "";
  }

  /** Moves past the bracket that closes one which has been read. */
  private skipTo(closer: string): void {
    const open = [closer];
    for (let token = this.next(); token !== ""; token = this.next()) {
      if (Object.hasOwn(CLOSERS, token)) open.push(CLOSERS[token]);
      else if (token === open.at(-1) && open.pop() && open.length === 0) return;
    }
  }

  type(): TypeSyntax {
    if (++this.depth > DEEPEST_TYPE) return named("any");
    const members = [this.suffixed()];
    while (this.accept("|")) members.push(this.suffixed());
    this.depth--;
    return members.length === 1 ? members[0] : { kind: "union", members };
  }

  private suffixed(): TypeSyntax {
    let type = this.primary();
    for (let count = 0; count < DEEPEST_TYPE; count++) {
      if (this.accept("[]")) type = { kind: "collection", item: type };
      else if (this.accept("?")) type = orNil(type);
      else break;
    }
    return type;
  }

  private record(): TypeSyntax {
    const fields: FieldSyntax[] = [];
    while (/^[A-Za-z_]/.test(this.peek())) {
      const name = this.next();
      const isOptional = this.accept("?");
      if (!this.accept(":")) break;
      const type = this.type();
      fields.push({ name, type: isOptional ? orNil(type) : type });
      this.accept(",");
    }
    this.skipTo("}");
    return { kind: "record", fields };
  }

  private primary(): TypeSyntax {
    const token = this.next();
    // Older annotations quote a string twice: '"left"'.
    if (/^["']./.test(token)) return { kind: "literal", value: token.slice(1, -1).replace(/^"(.*)"$/, "$1") };
    if (/^-?\d/.test(token)) return { kind: "literal", value: Number(token) };
    if (token === "{") return this.record();
    if (token === "(" || token === "[") {
      const inner = token === "(" ? this.type() : named("table");
      this.skipTo(CLOSERS[token]);
      return inner;
    }
    if (token === "fun" && this.accept("(")) {
      this.skipTo(")");
      if (this.accept(":")) this.type();
      return named("function");
    }
    if (!/^[A-Za-z_]/.test(token)) return named("any");
    if (!this.accept("<")) return named(token);
    const first = this.type();
    const item = this.accept(",") ? this.type() : first;
    this.skipTo(">");
    return token === "table" ? { kind: "collection", item } : named(token);
  }
}
