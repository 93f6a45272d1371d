/** Lays out the on-screen pad: rows of up to three buttons, in the two lower corners. */
import { KEY_CODES } from "../../console/keys.js";
import { type Controls, scancodes } from "./controls.js";

/** A label, and the keys that a finger there holds down. */
type Cell = readonly [label: string, keys: readonly number[]];
type Row = readonly Cell[];
/** The rows of the left and the right corner, from the top. */
export type Pad = readonly (readonly Row[])[];

/** The keyboard from left to right. */
const PLACES = "1QAZ2WSX3EDC4RFV5TGB6YHN7UJM8IK9OL0P";

/** Of the keys with long names, only a few are left of the letters. */
function placeOf(name: string): number {
  if (name.length === 1) return PLACES.indexOf(name);
  return /^(L[CSAG]|TAB|CAPS|GRAVE)/.test(name) ? -1 : PLACES.length + (KEY_CODES.get(name) ?? 0);
}

/** The corners do not show, and hold two directions. Beside another cross, one of letters shows those. */
function crossOf([up = "", down = "", left = "", right = ""]: readonly string[], isAlone: boolean): Row[] {
  const rows = [up, "", down].map((upright, row) =>
    [left, "", right].map((across, column): Cell => {
      const cell = row * 3 + column;
      const name = cell % 2 ? upright + across : "";
      return [name && (isAlone || name[1]) ? "↑←→↓"[cell >> 1] : name, scancodes([upright, across])];
    }),
  );
  return rows.filter((_, row) => [up, up + down + left + right, down][row]);
}

/** The likeliest actions are under the right thumb. */
export function padOf({ sticks, buttons }: Controls): Pad {
  const byPlace = (a: string, b: string): number => placeOf(a) - placeOf(b);
  const crosses = sticks.slice(0, 2).sort((a, b) => byPlace(a[0] || a[2], b[0] || b[2]));
  const corners = [0, 1].map((side) => crossOf(crosses[side] ?? [], !crosses[1]));
  const names = buttons.concat(...sticks.slice(2)).filter(Boolean);
  while (names.length > 0) {
    const isLeft = corners[0].length + 1 < corners[1].length;
    const row = names.splice(0, 3).sort(byPlace);
    corners[isLeft ? 0 : 1].unshift(row.map((name) => [name, scancodes([name])]));
  }
  return corners;
}
