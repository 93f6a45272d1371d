/** The quicksort that Lua uses, comparison for comparison, since it decides where equal items end up. */
import { fail } from "../errors.js";

/** Ranges shorter than this always take their middle item as the pivot. */
const SHORT_RANGE = 100;

function failOrder(): never {
  fail("invalid order function for sorting");
}

function swap<T>(items: T[], a: number, b: number): void {
  const atA = items[a];
  items[a] = items[b];
  items[b] = atA;
}

/** Sorts from `first` to `last`, both included. `dice` is 0 until a split has come out lopsided. */
function sortRange<T>(items: T[], first: number, last: number, isBefore: (a: T, b: T) => boolean, dice: number): void {
  while (first < last) {
    const span = last - first;
    if (isBefore(items[last], items[first])) swap(items, first, last);
    if (span === 1) return;
    const quarter = span >> 2;
    const middle = span < SHORT_RANGE || dice === 0 ? (first + last) >> 1 : first + quarter + (dice % (2 * quarter));
    if (isBefore(items[middle], items[first])) swap(items, middle, first);
    else if (isBefore(items[last], items[middle])) swap(items, middle, last);
    if (span === 2) return;
    const pivot = items[middle];
    swap(items, middle, last - 1);
    let rising = first;
    for (let falling = last - 1; ; swap(items, rising, falling)) {
      while (isBefore(items[++rising], pivot)) if (rising === last - 1) failOrder();
      while (isBefore(pivot, items[--falling])) if (falling < rising) failOrder();
      if (falling < rising) break;
    }
    swap(items, last - 1, rising);
    const shorter = Math.min(rising - first, last - rising);
    if (rising - first < last - rising) {
      sortRange(items, first, rising - 1, isBefore, dice);
      first = rising + 1;
    } else {
      sortRange(items, rising + 1, last, isBefore, dice);
      last = rising - 1;
    }
    // Lua asks the clock here. A run must repeat, so scramble what we have.
    if ((last - first) >> 7 > shorter) dice = (Math.imul(dice + span, 0x9e3779b1) >>> 2) + 1;
  }
}

export function sortList<T>(items: T[], isBefore: (a: T, b: T) => boolean): void {
  sortRange(items, 0, items.length - 1, isBefore, 0);
}
