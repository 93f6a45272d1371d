import { failArgument } from "../../lua/errors.js";
import type { Text } from "../../lua/text.js";
import { type Num, truthy } from "../../lua/value.js";
import { clearScreen, newLine, screen, setMode, writeText } from "../screen.js";
import { bytes, whole } from "./arguments.js";

export function mode(n: Num): void {
  const chosen = whole(n, 1, "mode");
  if (chosen < 0 || chosen > 3) failArgument(1, "mode", "must be 0 to 3");
  setMode(chosen);
}

export function cls(glyph?: Num): void {
  clearScreen(truthy(glyph) ? whole(glyph, 1, "cls") & 255 : 32);
}

export function ink(c: Num): void {
  screen.attribute = (screen.attribute & 0xf0) | (whole(c, 1, "ink") & 15);
}

export function paper(c: Num): void {
  screen.attribute = (screen.attribute & 15) | ((whole(c, 1, "paper") & 15) << 4);
}

export function border(c: Num): void {
  screen.border = whole(c, 1, "border") & 15;
}

export function color(ink: Num, paper: Num, border?: Num): void {
  screen.attribute = (whole(ink, 1, "color") & 15) | ((whole(paper, 2, "color") & 15) << 4);
  if (border !== undefined) screen.border = whole(border, 3, "color") & 15;
}

export function locate(x: Num, y: Num): void {
  const column = whole(x, 1, "locate");
  screen.cursorY = whole(y, 2, "locate");
  screen.cursorX = column;
}

export function print(text: Text, x?: Num, y?: Num): void {
  const isAtCursor = x === undefined && y === undefined;
  writeText(
    bytes(text, 1, "print"),
    isAtCursor ? screen.cursorX : whole(x, 2, "print"),
    isAtCursor ? screen.cursorY : whole(y, 3, "print"),
  );
}

export function crlf(): void {
  newLine();
}
