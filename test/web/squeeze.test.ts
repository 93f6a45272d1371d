import { expect, it } from "vitest";
import { squeezed } from "../../compiler/tools/bundle/squeeze/index.js";

const script = (body: string) => `"use strict";(()=>{${body}})();\n`;
const many = Array.from({ length: 4000 }, (_, index) => `v${index}`);

function shown(code: string): unknown[] {
  const values: unknown[] = [];
  new Function("e", code)((...given: unknown[]) => values.push(...given));
  return values;
}

it.each([
  ["keys that are also names", "var five=5;function f({x,y=2}){return{x,y,five}}e(f({x:1}));"],
  [
    "constants before a dot, and ones that change",
    "var a=1,b=2,c=3,d=4,g=5;b++;[c]=[7];for(d of[8]);({g}={g:9});e(a.toFixed(1),b,c,d,g);",
  ],
  ["a var that is declared inside a block", "function f(){{let inner=1;var outer;e(inner)}return outer}e(f());"],
  ["a caught value beside a local", "try{throw 1}catch(thrown){let other=2;e(other)}"],
  [
    "labels and methods",
    "var K=class Own{static{Own.at=1}at(){at:for(;;)break at;return Own.at}};let at=new K;e(at.at());",
  ],
  ["a switch whose case declares", "let x=1;switch(x){case 1:let y=2;e(y)}"],
  ["a default that reads an outer name", "let p=1;function f(q=p){let r=2;return q+r}e(f());"],
  ["more variables than there are short names", `var ${many.map((name, index) => `${name}=[${index}]`)};e(${many});`],
])("keeps the meaning of %s", (_, body) => {
  expect(squeezed(script(body))).not.toBe(script(body));
  expect(shown(squeezed(script(body)))).toEqual(shown(script(body)));
});

it("names alike what reads alike", () => {
  const code = squeezed(
    script("function f(a,b){return b.width*b.height+a}function g(c){return c.width*c.height}e(f,g);"),
  );
  expect(new Set(code.match(/\w\.width\*\w\.height/g)).size).toBe(1);
});
