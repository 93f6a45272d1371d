import { type Entry, entry } from "./entry.js";

export const NIL_CODES = {
  "possible-nil": entry("warning", true)(
    "A nil from a place that the finding shows can reach a use that fails on it, and no test on the way keeps it off.",
    'local rooms = { { name = "HALL", bats = 2 }, { name = "WELL" } }',
    "for _, room in ipairs(rooms) do",
    "  print(room.bats * 10)",
    "end",
  ),
  "unproven-value": entry("warning", true)(
    "Only with `--pedantic`. A use fails on nil, and neither the analysis nor a test before it proves that the value is there.",
    'local names = { "ANN", "BO" }',
    "print(names[#names]:lower())",
  ),
} as const satisfies Record<string, Entry>;
