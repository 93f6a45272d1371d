import { describe, expect, it } from "vitest";
import { runLua } from "../support/lua.js";

const repeated = (count: number, item: (index: number) => string, separator: string) =>
  Array.from({ length: count }, (_, index) => item(index + 1)).join(separator);

const PROGRAMS: [name: string, source: string, output: string][] = [
  [
    "a 200,000-item table",
    `local t = {${repeated(200_000, (i) => `${i % 7}`, ",")}} io.write(#t, " ", t[13])`,
    "200000 6",
  ],
  ["20,000 computed keys", `local t = {${repeated(20_000, (i) => `[${i * 3}]=${i}`, ",")}} io.write(t[300])`, "100"],
  [
    "a 20,000-term sum",
    `local a = 1 io.write(${repeated(20_000, (i) => (i % 2 ? "a" : "0.5"), "+")} .. "")`,
    "15000.0",
  ],
  ["5,000 alternatives", `local a = false io.write(${repeated(5000, () => "a", " or ")} or 7)`, "7"],
  [
    "5,000 calls in a chain",
    `local o = {n=0} function o:f() self.n = self.n + 1 return self end io.write(o${":f()".repeat(5000)}.n)`,
    "5000",
  ],
  [
    "3,000 branches",
    `local a = 2999 if a == 0 then ${repeated(3000, (i) => `elseif a == ${i} then io.write(${i})`, "\n")} end`,
    "2999",
  ],
  [
    "more kinds of table in one place than the analysis follows",
    `local all = {} ${repeated(300, (i) => `all[#all + 1] = { n = ${i}.0, f = function(x) return x // ${i} end }`, "\n")}
    local sum = 0 for _, t in ipairs(all) do sum = sum + t.f(t.n * 2) end io.write(sum .. "")`,
    "600.0",
  ],
];

describe.for([true, false])("with inference %s", (infer) => {
  it.for(PROGRAMS)("%s", { timeout: 60_000 }, async ([, source, stdout]) => {
    expect(await runLua(`${source}\n`, { infer })).toEqual({ status: 0, stdout, stderr: "" });
  });
});
