/** Guesses what the author meant, often by a habit from another language. */
import { readableText } from "./bytes.js";
import { lineText } from "./lines.js";
import type { Nesting } from "./openers.js";
import { KEYWORDS, type Token } from "./tokens.js";
import type { Source } from "./tree.js";

/** Where the grammar fails, and how. */
export interface Scene extends Nesting {
  readonly source: Source;
  readonly token: Token;
  readonly previous: Token | undefined;
  readonly problem: string;
}

/** Stands just before the token at fault, in the text that the habits are matched against. */
const MARK = "§";
const REACH = 200;
const END = "Every block in Lua ends with a plain 'end'.";
const BRACES = "Lua's blocks have no braces: write 'if … then … end', 'while … do … end' and 'function f() … end'.";

/** The first match wins. `$1` and so on in a hint stand for the pattern's groups. */
const HABITS: readonly (readonly [pattern: RegExp, hint: string])[] = [
  [/§[“”„‘’«»´]/, "That is a curly quote, as word processors make them. Use a straight \" or '."],
  [/§[–—−]/, "That is a typographic dash. Use a plain '-', or '--' for a comment."],
  [/§[\p{Z}\p{C}]/u, "There is an invisible character here, such as a non-breaking space. Delete it or type a space."],
  [
    /§(?!\w)\p{L}/u,
    "A name may hold only the letters A to Z, digits and '_'. Accents are fine in strings and comments.",
  ],
  [/§(<{7}|={7}|>{7})|==§=====/, "This is a marker left by a merge conflict."],
  [/§`/, "Strings go between \" or ', or [[ and ]]. Join them with '..'."],
  [/§!=|<§>/, "Lua writes 'not equal' as '~='."],
  [/§!/, "Lua writes '!' as 'not'."],
  [/&§&|§&&/, "Lua writes '&&' as 'and'."],
  [/\|§\||§\|\|/, "Lua writes '||' as 'or'."],
  [/([=~]=)§=/, "Lua has no '$1='. Write '$1'."],
  [/\*§\*/, "Lua writes a power as 'a ^ b'."],
  [/([\w.]+(?:\[[^\]]*\][\w.]*)*) *§(\.\.|\/\/|<<|>>|[-+*/%^&|])=/, "Lua has no '$2='. Write '$1 = $1 $2 …'."],
  [
    /(?:§|(?=\.\.§|[-+*/%^&|]§))(\.\.|[-+*/%^&|])§?=/,
    "Lua has no '$1='. Write 'x = x $1 …', as a statement of its own.",
  ],
  [/§\+\+|\+§\+/, "Lua has no '++'. Write 'x = x + 1'."],
  [
    /(?:^|[\s;)])([A-Za-z_][\w.]*)--[; ]*(?:--.*)?\n\s*§/,
    "Lua has no '--' operator: it starts a comment. Write '$1 = $1 - 1'.",
  ],
  [
    /§\/\/|\/\/[^\n]*[\w.,!?] +§\w|\/\/ *[A-Za-z]+ +[A-Za-z].*\s*§/,
    "A comment starts with '--'. In Lua, '//' divides.",
  ],
  [/§\/\*|\/§\*/, "A block comment goes between '--[[' and ']]'."],
  [/§#include\b|\b(?:import|include) +§\w/, "Load another file with 'require \"name\"'."],
  [/(?:^|\n)\s*§#|\S +§# /, "A comment starts with '--'. In Lua, '#' gives a length."],
  [/(?:^|\n)\s*§\?/, "Write 'print(…)'. The '?' shorthand is for the debug console only."],
  [/§\?\./, "Lua has no '?.'. Write 'a and a.b'."],
  [/§\?/, "Lua has no '?' operator. Write 'condition and a or b'."],
  [/§\\/, "Lua writes floor division as '//', and a statement may run over several lines with no backslash."],
  [/§=>|=§>|-§>|§->/, "Lua writes 'at least' as '>=', a function as 'function(x) return … end' and a field as 'a.b'."],
  [/§=<|=§</, "Lua writes 'at most' as '<='."],
  [
    /\bcontinue[\s;]*(?:--.*\s*)?§/,
    "Lua has no 'continue'. Write 'goto continue', and '::continue::' last in the loop.",
  ],
  [/\b(?:elif|elsif)\b(?![.:[]| *=).*§/, "Lua spells it 'elseif'."],
  [/\b(?:end(?:if|for|while|function)|fi|done|wend)\s*§(?![-+*/])|\bend +(?:if|for|while)\s*§/, END],
  [/\b(var|let|const|int|float|bool) +§\w/, "Lua has no '$1'. Declare a variable with 'local'."],
  [/\bglobal +§\w/, "Lua 5.4 has no 'global': a variable is global unless it is declared 'local'."],
  [/\b(def|fn|func|fun) +§\w/, "Lua has no '$1'. Write 'function name(…) … end'."],
  [
    /(?:^|\n)\s*(If|For|While|Function|Local|Return|End|Else|IF|FOR|END)\s+§/,
    "Lua's keywords are in lower case, unlike '$1'.",
  ],
  [/\bfor *§\(/, "Lua's loops are 'for i = 1, 10 do … end' and 'for key, value in pairs(t) do … end'."],
  [/\bfor .*§to\b/, "Separate the first and last value with a comma: 'for i = 1, 10 do'."],
  [/\b(?:if|elseif|while|until)\b(?:(?!then|\bdo\b).)*§=/, "Compare with '=='. A single '=' assigns."],
  [/(?:\)|\belse|\bthen|\bdo)\s*§\{/, BRACES],
  [
    /(?:^|\n)\s*(?:if|elseif|else|while|for|function|def)\b.*(?::\s*\n\s*§|§: *(?:\n|$))/,
    "A block does not start with ':'. Write 'if … then … end' or 'for … do … end'.",
  ],
  [/\blocal +\w+ *§\./, "A field cannot be local. Drop the 'local'."],
  [/\blocal +function +\w+§[.:]/, "A function stored in a table cannot be local. Drop the 'local'."],
  [/(?:\blocal +\w+|\bfunction\b.*\w) *§:/, "Lua has no type annotations."],
  [/\bfunction\b[^()]*\([^()]*§=/, "Lua has no default arguments. Start the function with 'x = x or default'."],
  [/<\w+§>=/, "Put a space between '>' and '='."],
  [/\blocal\b.*< *§\w+ *>/, "The attributes are <const> and <close>."],
  [/[=(,] *§\[/, "A list is a table, written in braces: '{1, 2, 3}'."],
  [/["'\]] *§:\w+ *\(/, "To call a method on a literal, put it in parentheses: '(\"text\"):upper()'."],
  [/[{,]\s*(?:\w+: *§|\w+: +\w+\s*§|"[^"]*" *§[:=]|\d+ *§[:=])/, "Write a field as 'name = value' or '[key] = value'."],
  [/,\s*§\)/, "Lua allows no comma after the last argument."],
  [/§0b[01]/i, "Lua has no binary numerals. Write the number in hexadecimal, or as 'tonumber(\"101\", 2)'."],
  [/§\d+\.\./, "Put a space between a number and '..'."],
  [/§\d[\d.]*[A-Za-z_]/, "A number takes no suffix or '_', and a name cannot start with a digit."],
];

export function hintFor(scene: Scene): string {
  const text = textAround(scene);
  for (const [pattern, hint] of HABITS) {
    const match = pattern.exec(text);
    if (match !== null) return hint.replace(/\$(\d)/g, (_, group: string) => match[Number(group)]);
  }
  return structuralHint(scene, text);
}

/** From the line of the token before to the end of the line at fault. */
function textAround({ source: { text }, token, previous }: Scene): string {
  const clean = (bytes: string): string => bytes.replace(/\r\n?/g, "\n").replaceAll(MARK, "$").replaceAll("\t", " ");
  const split = previous?.start ?? token.start;
  const from = Math.max(0, token.start - REACH);
  const lead = text
    .slice(from, Math.max(from, split))
    .split(/[\r\n]/)
    .pop();
  const before = readableText(lead + text.slice(Math.max(from, split), token.start));
  const rest = text.slice(token.start).split(/[\r\n]/, 1)[0];
  return clean(before) + MARK + clean(readableText(rest).slice(0, REACH));
}

function structuralHint(scene: Scene, text: string): string {
  const { source, token, previous, problem, opener } = scene;
  if (problem === "malformed number") return "Numbers look like 42, 3.5, 1e-3 and 0xFF.";
  if (problem.startsWith("<name>") && KEYWORDS.has(token.kind) && previous?.line === token.line) {
    const field = previous.kind === "." ? `, or write ["${token.kind}"] for the field` : "";
    return `'${token.kind}' is a reserved word. Choose another name${field}.`;
  }
  if (problem === "'then' expected") {
    if (previous?.kind !== ")") return "The condition of an 'if' is followed by 'then'.";
    return "Write 'if (…) then … end'. Lua has no short form without 'then' and 'end', as PICO-8 does.";
  }
  if (problem === "'do' expected") return "The head of a loop is followed by 'do', and its body by 'end'.";
  if (opener?.kind === "{" && /^\s*(if|while|for)\b(?!.*\b(then|do)\b)/.test(lineText(source, opener.line)))
    return BRACES;
  if (/(?:^|\s)return\b.*\s*§\w/.test(text) && !CLOSES_BLOCK.has(token.kind) && !/^(expr|'[)}\]])/.test(problem)) {
    return "'return' must be the last statement of its block. Is an 'end' missing? To leave early, write 'do return end'.";
  }
  if (opener !== undefined && /^'(end|until|[)}\]])' expected/.test(problem)) return unclosedHint(scene, opener);
  if (CLOSES_BLOCK.has(token.kind) && problem === "'<eof>' expected") {
    return `This '${token.kind}' belongs to no block. Look above it for one 'end' too many.`;
  }
  if (problem === "expression expected") return `A value must follow '${previous?.kind}'.`;
  if (problem === "function arguments expected") return "':' calls a method, as in 'a:b()'. Read a field with '.'.";
  if (problem === "syntax error") {
    const where = previous === undefined || previous.line === token.line ? "" : ` Line ${previous.line} is neither.`;
    return `A statement that starts with a name must assign ('x = 1') or call ('f(x)').${where}`;
  }
  return "Lua cannot go on from here. Look for a missing or stray symbol just before this point.";
}

const CLOSES_BLOCK: ReadonlySet<string> = new Set(["end", "else", "elseif", "until", "<eof>"]);

function unclosedHint({ source, token, misaligned }: Scene, opener: Token): string {
  if (/[([{]/.test(opener.kind)) {
    const comma = opener.kind === "[" || CLOSES_BLOCK.has(token.kind) ? "" : ", or a ',' is missing before this";
    return `The '${opener.kind}' on line ${opener.line} is still open${comma}.`;
  }
  const suspect = misaligned ?? opener;
  const code = readableText(lineText(source, suspect.line)).trim();
  if (/\belse\s+if\b/.test(code)) {
    return `'else if' on line ${suspect.line} opens a new block, which needs an 'end' of its own. Did you mean 'elseif'?`;
  }
  const lead = misaligned === undefined ? "The" : "Going by the indentation, the";
  const closer = suspect.kind === "repeat" ? "until" : "end";
  return `${lead} '${suspect.kind}' on line ${suspect.line} has no '${closer}': ${code.slice(0, 60)}`;
}
