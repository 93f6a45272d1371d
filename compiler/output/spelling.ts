/** How literals, property names and types are written. */
import type { Declarator, Field, ForOf, Literal, Method, Parameter, Type, Union } from "./tree.js";

export const LONGEST_LINE = 120;

const ESCAPES: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t", '"': '\\"', "\\": "\\\\" };

function escaped(char: string): string {
  const code = char.charCodeAt(0);
  return ESCAPES[char] ?? `\\${code < 256 ? "x" : "u"}${code.toString(16).padStart(code < 256 ? 2 : 4, "0")}`;
}

/** Bytes beyond ASCII are escaped, so that no editor re-encodes them. */
function quoted(bytes: string): string {
  return `"${bytes.replace(/[^ !#-[\]-~]/g, escaped)}"`;
}

/** The text between the holes of a template. */
export function spellTemplateText(bytes: string): string {
  return bytes.replace(/[^ -[\]-~]/g, escaped).replace(/`|\$(?=\{)/g, "\\$&");
}

export function spellLiteral({ value, spelling }: Literal): string {
  if (typeof value === "string") return quoted(value);
  return spelling ?? (typeof value === "bigint" ? `${value}n` : Object.is(value, -0) ? "-0" : String(value));
}

export function isIdentifier(property: string): boolean {
  return /^[A-Za-z_$][\w$]*$/.test(property);
}

export function spellProperty(property: string): string {
  return isIdentifier(property) ? property : quoted(property);
}

export function spellParameter({ name, type, isOptional, isRest, generic }: Parameter): string {
  return `${isRest ? "..." : ""}${spellProperty(name)}${isOptional ? "?" : ""}: ${generic ?? spellUnion(type)}`;
}

/** What goes before a function's parameters, and its result. */
export function spellGeneric(params: readonly Parameter[], result: Union | undefined): [head: string, result?: string] {
  const passed = params.find(({ generic }) => generic !== undefined);
  return passed
    ? [`<${passed.generic} extends ${spellUnion(passed.type)}>`, passed.generic]
    : ["", result && spellUnion(result)];
}

/** What comes before a field's type or a method's parameters. */
export function spellMemberHead(member: Field | Method, isScript = false): string {
  const place = member.isStatic ? "static " : "";
  const name = spellProperty(member.name);
  if (member.kind === "field")
    return isScript ? place + name : `${member.isRedeclared ? "declare " : ""}${place}${name}${member.sign ?? ""}`;
  if (member.promise === undefined) return `${place}${member.value.isGenerator ? "*" : ""}${name}`;
  return `${member.promise === "abstract" ? "abstract " : place}${name}${member.promise === "optional" ? "?" : ""}`;
}

export function spellTypeArguments(args: readonly Union[]): string {
  return args.length === 0 ? "" : `<${args.map(spellUnion).join(", ")}>`;
}

function takesBrackets([only, other]: Union): boolean {
  if (only === undefined || other !== undefined) return false;
  if (only.kind === "named") return only.args.length === 0 && !only.isOfValue;
  return only.kind === "array" && takesBrackets(only.item);
}

function spellOptionalItem(item: Union): string {
  return item.length === 1 && item[0].kind !== "function" ? `${spellUnion(item)}?` : `(${spellUnion(item)})?`;
}

function spellType(type: Type): string {
  switch (type.kind) {
    case "named":
      return (type.isOfValue ? "typeof " : "") + type.name + spellTypeArguments(type.args);
    case "array":
      return takesBrackets(type.item) ? `${spellUnion(type.item)}[]` : `Array<${spellUnion(type.item)}>`;
    case "tuple":
      return `[${type.items.map(type.isOptional ? spellOptionalItem : spellUnion).join(", ")}]`;
    case "function": {
      const [head, result] = spellGeneric(type.params, type.result);
      return `${type.isConstructor ? "new " : ""}${head}(${type.params.map(spellParameter).join(", ")}) => ${result}`;
    }
  }
}

export function spellUnion(members: Union): string {
  if (members.length < 2) return members.length === 0 ? "never" : spellType(members[0]);
  return members.map((type) => (type.kind === "function" ? `(${spellType(type)})` : spellType(type))).join(" | ");
}

/** Leaves out what would end the line, direct TypeScript, or pass for the mark of a site. */
function harmless(text: string): string {
  return text.replace(/[\u2028\u2029\u01c2]|(?<=\\u)01C2|(?<=@)(?=ts-)/g, " ");
}

export function spellComment(text: string): string {
  return `// ${harmless(text)}`.trimEnd();
}

export function spellDocComment(text: string, indentation: string): string {
  const lines = harmless(text).replaceAll("*/", "* /").split("\n");
  if (lines.length === 1) return `/** ${lines[0].trim()} */`;
  return ["/**", ...lines.map((line) => ` * ${line}`.trimEnd()), " */"].join(`\n${indentation}`);
}

/** An array pattern starts an iterator, so code that is to be run takes the items by index. */
export function spellBinding({ name, pattern }: Declarator | ForOf, isRun: boolean): string {
  if (pattern === undefined) return name;
  return isRun ? `{ ${pattern.map((item, index) => `${index}: ${item}`).join(", ")} }` : `[${pattern.join(", ")}]`;
}
