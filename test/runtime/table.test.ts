import { expect, it } from "vitest";
import { sortList, tableInsert, tableRemove, tableSort, tableUnpack } from "../../runtime/lua/lib/table.js";
import { all, results } from "../../runtime/lua/results.js";
import { rawGet, rawSet, tableOf } from "../../runtime/lua/table.js";
import { box, type Value } from "../../runtime/lua/value.js";
import { describeWith } from "../support/tools.js";
import { type Case, type Dice, expectLikeLua, libraryFunction, randomCases, twin } from "./oracle.js";

const ORDERS = {
  "a // 10 < b // 10": (a, b) => Math.floor(a / 10) < Math.floor(b / 10),
  "a > b": (a, b) => a > b,
  "a <= b": (a, b) => a <= b,
  "(a + 2 * b) % 3 == 0": (a, b) => (a + 2 * b) % 3 === 0,
  true: () => true,
};

/** Sorts, and gives a hash of the comparisons in their order. */
function tracedSort(order: string) {
  return twin(
    `function(t) local hash = 0; table.sort(t, function(a, b) hash = (hash * 31 + a * 7 + b) % 1000003; return ${order} end) return hash end`,
    (list) => {
      let hash = 0;
      tableSort(list, (a, b) => {
        hash = (hash * 31 + a * 7 + b) % 1000003;
        return ORDERS[order](a, b);
      });
      return hash;
    },
  );
}

/** Calls the function on a stand-in for the list, and gives the log of its metamethods too. */
function throughProxy(name: string) {
  return twin(
    `function(t, ...) local log = ""
      local out = table.pack(select(2, assert(pcall(${name}, setmetatable({}, { __len = function() log = log .. "#"; return #t end,
        __index = function(_, k) log = log .. "r" .. k; return t[k] end,
        __newindex = function(_, k, v) log = log .. "w" .. k; t[k] = v end }), ...))))
      return log, table.unpack(out, 1, out.n) end`,
    (list, ...args) => {
      let log = "";
      const logged = (entry: string, value: Value): Value => {
        log += entry;
        return value;
      };
      const $meta = {
        __len: () => logged("#", list.$array.length),
        __index: (_, key) => logged(`r${key}`, rawGet(list, key)),
        __newindex: (_, key, value) => logged(`w${key}`, rawSet(list, key, value)),
      };
      const out = all(libraryFunction(name)({ $meta }, ...args));
      return results([log, ...out]);
    },
  );
}

function edit(dice: Dice): [string, ...Value[]] {
  const place = (): number => dice.int(-1, 7);
  return dice.pick<[string, ...Value[]]>([
    ["table.insert", 99],
    ["table.insert", place(), dice.pick([99, 99, undefined])],
    ["table.remove", ...dice.some(1, place)],
    ["table.concat", ",", ...dice.some(2, place)],
    ["table.unpack", ...dice.some(2, place)],
    ["table.move", place(), place(), place()],
    ["table.sort"],
  ]);
}

describeWith("lua5.4", "table", () => {
  it("edits tables and lists", () => {
    expectLikeLua(
      randomCases(1, 4000, (dice): Case => {
        const [name, ...args] = edit(dice);
        const items = dice.some(6, () => dice.int(1, 50));
        // A list cannot be walked once it is sparse.
        return [name, name === "table.move" || dice.int(0, 1) ? tableOf(items) : items, ...args];
      }),
    );
  });

  it("reads the holes of an instance through its class", () => {
    expectLikeLua(
      randomCases(5, 1000, (dice): Case => {
        const [name, ...args] = edit(dice);
        const items = [...dice.some(5, () => dice.pick([1, 2, 3, undefined])), 4];
        const source = `setmetatable({ ${items.map((item) => item ?? "nil")} }, { __index = function(_, k) return k * 10 end })`;
        return [name, twin(source, { $array: items, $meta: { __index: (_, key) => key * 10 } }), ...args];
      }),
    );
  });

  it("calls metamethods in Lua's order", () => {
    expectLikeLua(
      randomCases(2, 1500, (dice): Case => {
        const [name, ...args] = edit(dice);
        return [throughProxy(name), tableOf(dice.some(6, () => dice.int(1, 50))), ...args];
      }),
    );
  });

  it("sorts with Lua's comparisons, ties and invalid orders too", () => {
    const list = (dice: Dice) => tableOf(dice.some(dice.pick([6, 30, 125]), () => dice.int(0, 99)));
    expectLikeLua(randomCases(3, 600, (dice) => [tracedSort(dice.pick(Object.keys(ORDERS))), list(dice)]));
  });

  it("sorts and joins mixed values", () => {
    const kinds = [
      [1, 2, box(1), box(2), 1.5, 2n ** 53n + 1n, 2 ** 53],
      ["a", "B", "", "\xe9", "a\0"],
      [1, "1", true],
    ];
    expectLikeLua(
      randomCases(4, 600, (dice) => {
        const values: Value[] = dice.pick(kinds);
        return [dice.pick(["table.sort", "table.concat"]), tableOf(dice.some(8, () => dice.pick(values)))];
      }),
    );
  });

  it("works at the ends of the integers", () => {
    const most = 2n ** 63n - 1n;
    const least = -(2n ** 63n);
    const sparse = () => ({
      $hash: new Map<Value, Value>([
        [most, "z"],
        [most - 1n, "y"],
        [least, "a"],
      ]),
    });
    expectLikeLua([
      ["table.unpack", sparse(), most - 2n, most],
      ["table.unpack", sparse(), least, least + 1n],
      ["table.unpack", sparse(), least, most],
      ["table.unpack", {}, 1, 1e7],
      ["table.concat", sparse(), "-", most - 1n, most],
      ["table.move", sparse(), most - 1n, most, 1],
      ["table.move", sparse(), least, least, most],
      ["table.move", tableOf([1, 2]), 1, 2, most - 1n, {}],
      ["table.move", {}, 1, most, 2],
      ["table.move", {}, 0, most, 0],
      ["table.move", {}, least, -1, 0],
      ["table.pack", 1, undefined, 3, undefined],
    ]);
  });
});

it("sorts a list made to split badly", () => {
  const items = Array.from({ length: 20_000 }, (_, place) => Math.min(place, 20_000 - place));
  let comparisons = 0;
  sortList(items, (a, b) => ++comparisons > 0 && a < b);
  expect(items).toEqual(items.toSorted((a, b) => a - b));
  expect(comparisons).toBeLessThan(2_000_000);
});

it("never leaves nil as the last item", () => {
  const list = [1, undefined, 3];
  tableRemove(list);
  tableInsert(list, 2, undefined);
  expect([list, tableUnpack(list)]).toEqual([[1], 1]);
});
