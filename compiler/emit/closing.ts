import type { SyntaxNode } from "../syntax/tree.js";
import { atom, type Code, dynamic, list, VALUE } from "./code.js";
import type { Emitter } from "./context.js";
import { quoted } from "./literals.js";
import { finished } from "./runtime-calls.js";

/** Emits the scope of a `<close>` value, which is closed however control leaves. */
export function guardClosing(e: Emitter, node: SyntaxNode, value: Code, name: string, emitScope: () => void): void {
  const closer = e.fresh("closer");
  e.line(`const ${closer} = new ${e.use("Closer")}${e.site(node.line)}(${list([value, atom(quoted(name))])});`);
  e.line("try {");
  e.indented(emitScope);
  e.line("} catch (error$) {");
  e.line(`  throw ${closer}.fail(error$);`);
  e.line("} finally {");
  e.line(`  ${finished(e, node, dynamic(atom(`${closer}.close${e.site(node.line)}()`)), "maybe", VALUE).text};`);
  e.line("}");
}
