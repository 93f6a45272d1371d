/** Habits from other languages and editors, as patterns over the text around an error. */

/** Stands just before the token at fault, in the text that the habits are matched against. */
export const MARK = "§";
const END = "Every block in Lua ends with a plain 'end'.";
export const BRACES =
  "Lua's blocks have no braces: write 'if … then … end', 'while … do … end' and 'function f() … end'.";

/** The first match wins. `$1` and so on in a hint stand for the pattern's groups. */
export const HABITS: readonly (readonly [pattern: RegExp, hint: string])[] = [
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
    /(?:^|[\n;)]|\b(?:then|do|else) ) *([A-Za-z_][\w.]*)--\s*§/,
    "Lua has no '--' operator: it starts a comment. Write '$1 = $1 - 1'.",
  ],
  [
    /§\/\/|\/\/.*[\w.,!?] *§[\w']|\/\/ *[A-Za-z]+ +(?!(?:and|or|then|do|end)\b)[A-Za-z].*\s*§/,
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
  [/\b(?:end(?:if|for|while|function)|fi|wend)\s*§(?![-+*/])|\bend +(?:if|for|while)\s*§/, END],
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
  [
    /[{,]\s*§(end|until|repeat|in|for|if|do|then|else|return|local) *=/,
    "'$1' is a reserved word. Write '[\"$1\"] = …'.",
  ],
  [/,\s*§\)/, "Lua allows no comma after the last argument."],
  [/§0b[01]/i, "Lua has no binary numerals. Write the number in hexadecimal, or as 'tonumber(\"101\", 2)'."],
  [/§\d+\.\./, "Put a space between a number and '..'."],
  [/§\d[\d.]*[A-Za-z_]/, "A number takes no suffix or '_', and a name cannot start with a digit."],
];
