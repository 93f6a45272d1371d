import { type Cells, rowsOf } from "./cells.js";
import { type ColorDepth, Pen } from "./colors.js";

/** Rows that each stand alone: a colour code where the colour changes, and a reset at the end. */
export function ansiRows(cells: Cells, depth: ColorDepth): string[] {
  const pen = new Pen(depth);
  return rowsOf(cells).map((characters, row) => {
    let line = "";
    for (let column = 0; column < cells.columns; column++) {
      const attribute = cells.attributes[row * cells.columns + column];
      line += pen.change(attribute & 15, attribute >> 4) + characters[column];
    }
    return line + pen.reset();
  });
}
