/** Lays out the runtime's declarations anew. esbuild keeps each where its file had it, and inlines no constant there. */
import type { Node, Statement, VariableDeclarator } from "acorn";
import type { Scope } from "./variables.js";

/** New text, or a stretch of the script. */
export type Part = string | Node;

/** A longer literal is worth a name, if it is read twice. */
const LONGEST_REPEATED_LITERAL = 4;

/** Gives a constant its value for a text. */
function inline({ id, init }: VariableDeclarator, { variables }: Scope): boolean {
  const variable = id.type === "Identifier" ? variables.get(id.name) : undefined;
  if (!variable || variable.isAssigned || init?.type !== "Literal" || init.regex) return false;
  if (variable.uses <= 2 || init.end - init.start <= LONGEST_REPEATED_LITERAL) variable.text = init.raw;
  return variable.text !== undefined;
}

/** The functions come first, and so the variables between them can be joined. */
export function laidOut(body: readonly Statement[], scope: Scope): Part[] {
  const parts: Part[] = body.filter(({ type }) => type === "FunctionDeclaration");
  let isDeclaring = false;
  for (const statement of body) {
    if (statement.type === "VariableDeclaration" && statement.kind === "var") {
      for (const declarator of statement.declarations) {
        if (inline(declarator, scope)) continue;
        parts.push(isDeclaring ? "," : "var ", declarator);
        isDeclaring = true;
      }
    } else if (statement.type !== "FunctionDeclaration") {
      parts.push(isDeclaring ? ";" : "", statement);
      isDeclaring = false;
    }
  }
  return parts;
}
