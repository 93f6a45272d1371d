/** How many real mistakes `asciic check` finds. */
import { join } from "node:path";
import { cryptMistakes, type Mistake, mistakesIn, score } from "../check/score.js";
import type { Settings } from "./measure.js";
import { figure, printTable, type Row } from "./report.js";

const TESTS = join(import.meta.dirname, "..");

export async function mistakes({ scratch }: Settings): Promise<void> {
  const sets: [title: string, cases: Mistake[]][] = [
    ["from bug reports and fixes", mistakesIn(join(TESTS, "check/real"))],
    ["from fix commits", mistakesIn(join(TESTS, "check/gathered"))],
    ["from fix commits, held out", mistakesIn(join(TESTS, "check/held-out"))],
    ["in crypt", cryptMistakes(join(scratch, "crypt"))],
    [
      "in crypt, second class helper",
      cryptMistakes(join(scratch, "crypt-dictionary"), join(TESTS, "specialise/dictionary-class.lua")),
    ],
  ];
  const rows: Row[] = [
    ["", "mistakes", "found", "share", "only by the trial play", "with one finding", "alarms when mended"],
  ];
  for (const [title, cases] of sets) {
    const outcomes = await score(cases);
    const found = outcomes.filter(({ isFound }) => isFound);
    rows.push([
      title,
      `${outcomes.length}`,
      `${found.length}`,
      figure((100 * found.length) / outcomes.length, 0, "%"),
      `${found.filter(({ findings }) => findings[0].code === "crash").length}`,
      `${found.filter(({ findings }) => findings.length === 1).length}`,
      `${new Set(outcomes.flatMap(({ alarms }) => alarms)).size}`,
    ]);
  }
  printTable("asciic check, at the cause of a mistake or where it fails", rows);
}
