/** Values as the debug console shows them. */
import { metamethod } from "../lua/metatables.js";
import { display } from "../lua/text.js";
import { Pairs } from "../lua/traversal.js";
import { isTable, type Value } from "../lua/value.js";

const DEEPEST = 2;
const MOST_ENTRIES = 40;

function quoted(text: string): string {
  // Three digits, so that a digit after the escape is not taken for a part of it.
  const escaped = text.replace(/["\\]|[^ -\xff]/g, (char) =>
    char < " " ? `\\${`${char.charCodeAt(0)}`.padStart(3, "0")}` : `\\${char}`,
  );
  return `"${escaped}"`;
}

function nested(value: Value, depth: number): string {
  if (typeof value === "string") return quoted(value);
  if (!isTable(value) || metamethod(value, "__tostring") !== undefined) return display(value);
  const entries: string[] = [];
  for (const pairs = new Pairs(value); pairs.step(); ) {
    if (depth === DEEPEST || entries.length === MOST_ENTRIES) {
      entries.push("...");
      break;
    }
    const { key } = pairs;
    const name = typeof key === "string" && /^[A-Za-z_]\w*$/.test(key) ? key : `[${nested(key, DEEPEST)}]`;
    entries.push((key === entries.length + 1 ? "" : `${name} = `) + nested(pairs.value, depth + 1));
  }
  return `{${entries.join(", ")}}`;
}

/** Like `tostring`, except that a table shows its contents. Gives bytes, one per char. */
export function inspect(value: Value): string {
  return typeof value === "string" ? value : nested(value, 0);
}
