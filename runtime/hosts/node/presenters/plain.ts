import { type Cells, rowsOf } from "./cells.js";

/** Rows without trailing spaces or trailing empty rows, then a line of dashes. */
export function plainFrame(cells: Cells): string {
  const rows = rowsOf(cells).map((row) => row.trimEnd());
  while (rows.at(-1) === "") rows.pop();
  return [...rows, "----\n"].join("\n");
}
