/** Each rule, on what it should change and on what only looks like that. */
import { describe, expect, it } from "vitest";
import { print } from "../../compiler/output/print.js";
import { tidiedModule } from "../../compiler/output/tidy/index.js";
import { withStateTypes } from "../../compiler/output/tidy/states.js";
import { parse } from "./parse.js";

function flat(code: string): string {
  return code.replace(/\s+/g, " ").trim();
}

function tidied(code: string) {
  return withStateTypes([{ path: "a.ts", body: tidiedModule(parse(code)), source: undefined }])[0].body;
}

/** A case with no second text must stay as it is. */
function rule(title: string, ...cases: (readonly [before: string, after?: string])[]): void {
  describe(title, () => {
    it.each(cases.map(([before, after = before]) => [before, after]))("%s", (before, after) => {
      expect(flat(print(tidied(before)).code)).toBe(flat(after));
    });
  });
}

rule(
  "compound assignment",
  ["a.b[i] = a.b[i] * (c + 1);", "a.b[i] *= c + 1;"],
  ["a = a ?? f();", "a ??= f();"],
  ["a = b + a;"],
  ["f().a = f().a + 1;"],
  ["a.b = a.b ?? 1;"],
);

rule("negation", ["f(!(a === b));", "f(a !== b);"], ["f(!(a < b));"], ["if (!!a) f();", "if (a) f();"], ["f(!!a);"]);

rule(
  "comparisons of literals",
  ['f((a ? "x" : "y") === "z");', 'f(((a ? "x" : "y") as unknown) === "z");'],
  ['f((a ? "x" : "y") === "y");'],
);

rule("doubled assertions", ["f(a! as A, (b as B) as B);", "f(a as A, b as B);"], ["f(a as unknown as A);"]);

rule(
  "needless jumps",
  ["function f() { g(); return; }", "function f() { g(); }"],
  ["for (const a of b) { g(); h(); continue; }", "for (const a of b) { g(); h(); }"],
  ["function f() { return 1; }"],
);

rule(
  "else if",
  ["if (a) { f(); } else { if (b) { g(); } else { h(); } }", "if (a) { f(); } else if (b) { g(); } else { h(); }"],
  ["if (a) { f(); } else { if (b) g(); h(); }"],
);

rule(
  "do…while",
  ["for (;;) { f(); if (a === b) break; }", "do { f(); } while (a !== b);"],
  ["for (;;) { const a = f(); if (a) break; }"],
  ["for (;;) { if (b) continue; if (a) break; }"],
);

rule(
  "limits of loops",
  [
    "const n = f(); for (let i = 0, last$1: Int = n - 1; i <= last$1; i++) g(i);",
    "const n = f(); for (let i = 0; i < n; i++) g(i);",
  ],
  [
    "const n = f(); for (let i = 0, last$1: Float = n - 1; i <= last$1; i++) g(i);",
    "const n = f(); for (let i = 0; i <= n - 1; i++) g(i);",
  ],
  [
    "let n = f(); for (let i = 0, last$1 = n; i <= last$1; i++) n = g(i);",
    "let n = f(); for (let i = 0, last = n; i <= last; i++) n = g(i);",
  ],
);

rule(
  "default parameters",
  [
    'function f(a?: Int, b?: string) { a = a ?? 1; if (b === undefined) b = ""; g(a!); }',
    'function f(a: Int = 1, b: string = "") { g(a); }',
  ],
  ["function f(a?: Int) { a = a ?? g(); }", "function f(a?: Int) { a ??= g(); }"],
  ["function f(a?: Int) { g(a); a = a ?? 1; }", "function f(a?: Int) { g(a); a ??= 1; }"],
  ["function f(a?: Int) { a = a ?? 1; a = g(); }", "function f(a?: Int) { a ??= 1; a = g(); }"],
  ["function f(a: Int | undefined, b: Int) { a = a ?? b; }", "function f(a: Int | undefined, b: Int) { a ??= b; }"],
);

rule(
  "destructuring",
  ["let $1: [Int, Int]; const x: Int = ($1 = f())[0]; const y: Int = $1[1];", "const [x, y] = f();"],
  [
    "let $1: [Int, Int]; const $2: Int = ($1 = f())[0]; const $3: Int = $1[1]; a.y = $3; a.x = $2;",
    "const [new_x, new_y] = f(); a.y = new_y; a.x = new_x;",
  ],
  [
    "let $1: [Int, Int]; let x: Value = ($1 = f())[0]; const y: Int = $1[1];",
    "let result: [Int, Int]; let x: Value = (result = f())[0]; const y = result[1];",
  ],
  [
    "for (const entry$1 of map) { const k: string = entry$1[0]; const v: Int = entry$1[1]; f(k, v); }",
    "for (const [k, v] of map) f(k, v);",
  ],
);

rule(
  "needless temporaries",
  ["const $1: Int = f(); a = $1;", "a = f();"],
  ["const n = g(); const $1: Int = n; a.y = f(); a.x = $1;", "const n = g(); a.y = f(); a.x = n;"],
  ["let n = g(); const $1: Int = n; a.y = f(); a.x = $1;", "let n = g(); const old_n = n; a.y = f(); a.x = old_n;"],
  ["const o = g(); const $1: Int = f(); o.a = $1;", "const o = g(); o.a = f();"],
  ["let o = g(); const $1: Int = f(); o.a = $1;", "let o = g(); const new_a = f(); o.a = new_a;"],
  ["for (const entry$1 of keys) { const k: string = entry$1; f(k); }", "for (const k of keys) f(k);"],
  [
    "for (;;) { const item$1 = a[i]; if (item$1 === undefined) break; const row = item$1!; f(row); }",
    "for (;;) { const row = a[i]; if (row === undefined) break; f(row); }",
  ],
);

rule(
  "words for made-up names",
  ["let $1: A; f($1 = a.owner, $1);", "let owner: A; f(owner = a.owner, owner);"],
  [
    "let $1: A; f($1 = a.owner, $1, (owner: A) => { g(); });",
    "let a_owner: A; f(a_owner = a.owner, a_owner, (owner: A) => { g(); });",
  ],
  ["const list$1 = a.default; f(list$1);", "const a_default = a.default; f(a_default);"],
  ['import { ink as ink$ } from "./a.js"; ink$();', 'import { ink } from "./a.js"; ink();'],
  ["loop$1: for (;;) { for (;;) break loop$1; }", "outer: for (;;) { for (;;) break outer; }"],
  ["for (let _ = 1; _ <= 2; _++) f();", "for (let i = 1; i <= 2; i++) f();"],
  ["let a = g(); function f(a$$2: A) { g(a$$2); }", "let a = g(); function f(a: A) { g(a); }"],
  [
    "let a = g(); function f() { const a$$2 = g(a); b = a$$2; }",
    "let a = g(); function f() { const a_2 = g(a); b = a_2; }",
  ],
  ["function f(a: A) { const a$$2 = g(); g(a$$2); }", "function f(a: A) { const a_2 = g(); g(a_2); }"],
  ["export const a$1 = f();"],
);

rule(
  "needless !",
  ["if (a) f(a!.b);", "if (a) f(a.b);"],
  ["if (a!.b === undefined) return; f(a!.b!);", "if (a!.b === undefined) return; f(a!.b);"],
  ["f(a && a!.b, !a || a!.b, a ? a! : a!);", "f(a && a.b, !a || a.b, a ? a : a!);"],
  ["a = [1]; f(a!); a = g(); f(a!);", "a = [1]; f(a); a = g(); f(a!);"],
  ["for (;;) { if (a) break; f(a!); } f(a!);", "for (;;) { if (a) break; f(a!); } f(a);"],
  ["const a = g(); if (a) f(() => { h(a!); });", "const a = g(); if (a) { f(() => { h(a); }); }"],
  ["let a = g(); if (a) { f(() => { h(a!); }); }"],
  ["const a = g(); if (a) { function f() { h(a!); } }"],
  ["if (a.b) { a = g(); f(a.b!); }"],
  ["if (a) { for (const b of c) { f(a!); a = g(); } }"],
  ["if (a || b) f(a!);"],
  [
    "function f() { const a: A | undefined = g(); h(a!.x, a!.y, a); }",
    "function f() { const a = g()!; h(a.x, a.y, a); }",
  ],
  ["function f() { const a = g(); h(a!.x, a!.y, a === undefined); }"],
  ["if (b) a = [1]; f(a!);"],
  ['import { error } from "./runtime/index.js"; error(); if (a) f(a!);'],
);

rule(
  "inferred types",
  ["const a: Int = 1; let b: string = f(); const c: A | undefined = d.e;", "const a = 1; let b = f(); const c = d.e;"],
  [
    "const a: A = f() as A; let b: B = new B(); const c: Int[] = [1];",
    "const a = f() as A; let b = new B(); const c = [1];",
  ],
  ["let a: A | undefined = f(); const b: Int[] = []; const c: Value = d.e; let e: Int = g;"],
  ["const a: Int = 1; f(a === 2);"],
  ["export const a: Int = 1;"],
  ["const a: A[] = [[]][0];"],
  ["for (;;) { const next: A | undefined = node!.next; f(); node = next; }"],
);

rule(
  "doc comments",
  ["// One.\nfunction f() {}", "/** One. */ function f() {}"],
  ["// One.\n// Two.\nfunction f() {}", "/** * One. * Two. */ function f() {}"],
  ["// One.\nf();"],
);

const STEP = 'function f() { if (s === "a") { s = "b"; } else { g(); } }';

rule(
  "states",
  [`let s: string = "a"; ${STEP}`, `let s: "a" | "b" = "a"; ${STEP}`],
  [`let s = "a"; ${STEP} s = g();`],
  [`let s = "a"; ${STEP} function h() { g(s === "c"); }`],
  [`let s = "a"; ${STEP} function h() { s = "a"; f(); g(s === "b"); }`],
  [`let s = "a"; ${STEP} function h() { if (s === "a") return; f(); g(s === "a"); }`],
);

rule("arrow functions", ["f((a: Int): Int => { return a + 1; });", "f((a: Int): Int => a + 1);"]);
