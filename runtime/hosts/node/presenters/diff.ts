/** Sends a terminal only what has changed. */
import type { Cells, Presenter } from "./cells.js";
import { ANY, type ColorDepth, Pen } from "./colors.js";

export const HOME = "\x1b[H";
export const CLEAR = "\x1b[2J";
const UNKNOWN = -1;

/** A space shows no ink. */
function inkOf(cells: Cells, cell: number): number {
  return cells.text[cell] === " " ? ANY : cells.attributes[cell] & 15;
}

function paperOf(cells: Cells, cell: number): number {
  return cells.attributes[cell] >> 4;
}

function shift(distance: number, forward: string, back: string): string {
  if (distance === 0) return "";
  return `\x1b[${Math.abs(distance) === 1 ? "" : Math.abs(distance)}${distance > 0 ? forward : back}`;
}

/** One way to draw a frame: its text so far, and the state that it leaves the terminal in. */
class Drawing {
  text = "";

  constructor(
    readonly pen: Pen,
    private row: number = UNKNOWN,
    private column: number = UNKNOWN,
  ) {}

  /** Starts another from this one's state. */
  next(): Drawing {
    return new Drawing(this.pen.copy(), this.row, this.column);
  }

  put(cells: Cells, cell: number): void {
    const { columns } = cells;
    const column = cell % columns;
    const row = (cell - column) / columns;
    if (row !== this.row || column !== this.column) this.text += this.move(row, column);
    this.text += this.pen.change(inkOf(cells, cell), paperOf(cells, cell)) + cells.text[cell];
    this.row = row;
    // The cursor stays put after the last column if the window ends there.
    this.column = column + 1 < columns ? column + 1 : UNKNOWN;
  }

  private move(row: number, column: number): string {
    const absolute = row + column === 0 ? HOME : `\x1b[${row + 1};${column + 1}H`;
    if (this.row === UNKNOWN) return absolute;
    if (row === this.row + 1 && column === 0) return "\r\n";
    if (this.column === UNKNOWN) return absolute;
    const relative = shift(row - this.row, "B", "A") + shift(column - this.column, "C", "D");
    return relative.length < absolute.length ? relative : absolute;
  }
}

function shortest(drawings: Drawing[]): Drawing {
  return drawings.reduce((best, other) =>
    Buffer.byteLength(other.text) < Buffer.byteLength(best.text) ? other : best,
  );
}

/**
 * All cells, but last of all one that is alone in its colours. It is the likeliest to move, which is cheap when the
 * cursor and the colours are already there.
 */
function firstOrder(cells: Cells): number[] {
  const all = [...cells.attributes.keys()];
  const visible = all.filter((cell) => inkOf(cells, cell) !== ANY);
  const counts = new Uint16Array(256);
  for (const cell of visible) counts[cells.attributes[cell]]++;
  const loner = visible.find((cell) => counts[cells.attributes[cell]] === 1);
  return loner === undefined ? all : [...all.filter((cell) => cell !== loner), loner];
}

export class DiffPresenter implements Presenter {
  private shown: Cells | undefined;
  private last: Drawing;

  /** `paintsBorder` fills the rest of the window with the border colour. */
  constructor(
    private readonly depth: ColorDepth,
    private readonly paintsBorder: boolean,
  ) {
    this.last = new Drawing(new Pen(depth));
  }

  present(cells: Cells): string {
    const { shown } = this;
    this.shown = cells;
    const isNewShape = shown?.columns !== cells.columns || shown.rows !== cells.rows;
    if (isNewShape || (this.paintsBorder && this.depth !== "none" && shown.border !== cells.border)) {
      const drawing = new Drawing(this.last.pen.copy());
      drawing.text = (this.paintsBorder ? drawing.pen.change(ANY, cells.border) : drawing.pen.reset()) + CLEAR;
      this.last = this.draw(cells, firstOrder(cells), drawing);
    } else {
      this.last = this.update(cells, this.changedCells(shown, cells));
    }
    return this.last.text;
  }

  /** Leaves the cursor under the picture. */
  close(): string {
    return this.shown === undefined ? "" : `${this.last.pen.reset()}\x1b[${this.shown.rows};1H\r\n`;
  }

  private changedCells(before: Cells, after: Cells): number[] {
    const changed: number[] = [];
    const hasColor = this.depth !== "none";
    for (let cell = 0; cell < after.text.length; cell++) {
      const colorChange = hasColor ? before.attributes[cell] ^ after.attributes[cell] : 0;
      const isRecolored = colorChange > 15 || (colorChange > 0 && inkOf(after, cell) !== ANY);
      if (isRecolored || before.text.charCodeAt(cell) !== after.text.charCodeAt(cell)) changed.push(cell);
    }
    return changed;
  }

  private update(cells: Cells, changed: number[]): Drawing {
    const drawings = [this.draw(cells, changed)];
    // Colour codes cost more than moves, so it may pay to draw the cells of one colour together.
    const rank = (cell: number): number =>
      this.last.pen.has(inkOf(cells, cell), paperOf(cells, cell)) ? -1 : cells.attributes[cell];
    if (drawings[0].text.includes("m")) {
      const byColor = changed.map((cell) => [rank(cell), cell]).sort(([a], [b]) => a - b);
      drawings.push(
        this.draw(
          cells,
          byColor.map(([, cell]) => cell),
        ),
      );
    }
    if (Buffer.byteLength(drawings[0].text) > cells.text.length)
      drawings.push(this.draw(cells, cells.attributes.keys()));
    return shortest(drawings);
  }

  private draw(cells: Cells, order: Iterable<number>, drawing: Drawing = this.last.next()): Drawing {
    for (const cell of order) drawing.put(cells, cell);
    return drawing;
  }
}
