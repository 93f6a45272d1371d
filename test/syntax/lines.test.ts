import { expect, it } from "vitest";
import { describeWith } from "../support/tools.js";
import { askLua, chunkOf, nodesOf } from "./support.js";

/** `t` is an empty table, `f` a function, and `strict` a table that fails on any key. Other globals are nil. */
const RUN = `
  local function refuse() error("refused", 2) end
  local strict = setmetatable({}, {__index = refuse, __newindex = refuse})
  return select(2, pcall(load(code, "=", "t", {t = {}, f = function() end, strict = strict, error = error})))`;

/** Each has one failing node, between « and ». */
const FAILURES = [
  "«n ( 1 , 2 )»",
  "x = «t . a ( 1 )»",
  "x = «( t ) . a { }»",
  "x = ( «n 'a'» )",
  "«f ( ) ( )»",
  "«t : m ( 1 )» : k ( )",
  "x = «( '' ) : upper ( ) : m ( )»",
  "return «error ( 'x' )»",
  "f ( ) : «m» ( 1 )",
  ...["+", "-", "*", "/", "//", "%", "^", "&", "|", "~", "<<", ">>", "..", "<", "<=", ">", ">="].flatMap((operator) => [
    `x = «t ${operator} ( t )» ; f ( )`,
    `if «1 ${operator} t» then end`,
    `x = { «t . a ${operator} 1» , 2 }`,
  ]),
  "x = «n .. 'a' .. 1 .. 'c'»",
  "x = «n .. ( 'a' .. 'b' )»",
  "x = ( «n .. 'a'» ) .. 'b'",
  "x = «- t»",
  "x = «# n» + 1",
  "x = «~ ( t )»",
  ...[
    "x = %",
    "x , y = % , 1",
    "local x , y = 1 , %",
    "return %",
    "return % , 1",
    "f ( % )",
    "f ( % , 1 )",
    "f ( ( % ) , 1 )",
    "% ( )",
    "% : m ( )",
    "x = % . b",
    "x = % [ 1 ]",
    "x = t [ % ]",
    "% . b = 1",
    "x = % + 1",
    "x = % and 1",
    "x = % .. 1",
    "x = 1 + % ;",
    "f ( 1 + % )",
    "f ( not % )",
    "f ( t and % )",
    "x = { % }",
    "x = { % , }",
    "x = { % ; 1 }",
    "x = { a = % , }",
    "x = { [ % ] = 1 }",
    "if % then end",
    "if n then elseif % then end",
    "while % do end",
    "repeat until % ;",
    "for i = % , 2 do end",
    "for i = 1 , % do end",
    "for k in % do end",
    "for k in % , 1 do end",
  ].flatMap((context) => ["«n . a»", "«strict [ 1 ]»"].map((read) => context.replace("%", read))),
  "local f , _ENV = f , strict f ( «g» , 1 )",
  "«n . a» = f ( 1 )",
  "x , «n [ 1 ]» = 1 , { }",
  "«t [ n ]» = 1 ;",
  "local _ENV = strict «g» = { }",
  "function «n . a» ( ) end",
  "function «n . a» . b ( ) end",
  "function «t . a : m» ( x ) return end",
  "«for i = 1 , t do f ( ) end»",
  "«for i = 1 , 2 , 0 do end»",
  "«for k , v in n , 1 do f ( ) end»",
  "«local x <close> = { }» f ( )",
];

function ourLine(marked: string): number | undefined {
  const start = marked.indexOf("«");
  const end = marked.indexOf("»") - 1;
  const nodes = nodesOf(chunkOf(marked.replace(/[«»]/g, "")));
  return nodes.findLast((node) => node.start === start && node.end === end)?.line;
}

describeWith("lua5.4", "the line of a node is the one that Lua blames", () => {
  it("with every token on a line of its own", () => {
    const cases = FAILURES.map((code) => code.replaceAll(" ", "\n"));
    const answers = askLua(
      RUN,
      cases.map((code) => code.replace(/[«»]/g, "")),
    );
    expect(cases.map((code, at) => `${FAILURES[at]} :${ourLine(code)}`)).toEqual(
      answers.map((answer, at) => `${FAILURES[at]} :${answer.split(":")[1]}`),
    );
  });

  it("for a nil key in a constructor", () => {
    const code = "x = { 1 , [ n ] = f ( ) , 2 }".replaceAll(" ", "\n");
    const table = nodesOf(chunkOf(code)).find((node) => node.kind === "table");
    expect(askLua(RUN, [code])[0]).toMatch(`:${table?.fields[1].line}:`);
  });

  it("for where a function is defined", () => {
    const cases = ["g = function ( ) end", "function g ( ) end", "local function h ( ) end g = h"].map((code) =>
      code.replaceAll(" ", "\n"),
    );
    const lines = cases.map((code) => `${nodesOf(chunkOf(code)).find((node) => node.kind === "function")?.line}`);
    expect(lines).toEqual(askLua("load(code)() return debug.getinfo(g).linedefined", cases));
  });
});
