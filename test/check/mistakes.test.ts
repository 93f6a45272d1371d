/** Real mistakes: those that the checker finds stay found, each once, and their mended carts get nothing. */
import { join } from "node:path";
import { expect, it } from "vitest";
import { tempFolder } from "../support/folders.js";
import { describeWith } from "../support/tools.js";
import { cryptMistakes, type Mistake, mistakesIn, score } from "./score.js";

const SECOND_HELPER = join(import.meta.dirname, "../specialise/dictionary-class.lua");

async function expectFound(mistakes: readonly Mistake[]): Promise<void> {
  const outcomes = await score(mistakes);
  expect(outcomes.map(({ name, isFound, findings, alarms }) => [name, isFound, findings.length, alarms])).toEqual(
    mistakes.map(({ name }) => [name, true, 1, []]),
  );
}

/** Not found, or found at another line than the one that is marked or fails. */
const MISSED: Readonly<Record<string, readonly string[]>> = {
  real: ["stale-parameter", "vector-aliased"],
  gathered: [
    "idle-box-takes-letters",
    "index-of-other-list",
    "length-of-omitted",
    "minus-shown-twice",
    "outer-variable-in-loop",
    "pushed-to-wrong-side",
    "splice-one-late",
    "stored-before-applied",
    "tags-shared",
    "text-setting-through-tonumber",
  ],
};

describeWith("lua5.4", "real mistakes", () => {
  it.each(Object.entries(MISSED))(
    "in %s are found",
    (set, missed) =>
      expectFound(
        mistakesIn(join(import.meta.dirname, set))
          .filter(({ name }) => !missed.includes(name))
          // A correct cart is played to the end of its fuel, so only every third is checked. `npm run bench` checks all.
          .map((mistake, at, all) => ({ ...mistake, good: all[at - (at % 3)].good })),
      ),
    240_000,
  );

  // A check of crypt is dear, so the two class helpers share the patches. `npm run bench` gives all to both.
  it.each([
    ["its own class helper", undefined, 0],
    ["another class helper", SECOND_HELPER, 1],
  ])(
    "in crypt are found with %s",
    (_, helper, half) => expectFound(cryptMistakes(tempFolder({}), helper).filter((_, at) => at % 2 === half)),
    240_000,
  );
});
