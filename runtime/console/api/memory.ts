import { type Int, type Num, truthy } from "../../lua/value.js";
import { copyBytes, FONT_ADDRESS, MEMORY_SIZE, memory } from "../memory.js";
import { whole } from "./arguments.js";

export function peek(address: Num): Int {
  const at = whole(address, 1, "peek");
  return at >= 0 && at < MEMORY_SIZE ? memory[at] : 0;
}

export function poke(address: Num, value: Num): void {
  const at = whole(address, 1, "poke");
  const byte = whole(value, 2, "poke");
  if (at >= 0 && at < MEMORY_SIZE) memory[at] = byte;
}

export function memcpy(target: Num, source: Num, size: Num): void {
  copyBytes(whole(target, 1, "memcpy"), whole(source, 2, "memcpy"), whole(size, 3, "memcpy"));
}

export function setchar(glyph: Num, ...rows: Partial<[Num, Num, Num, Num, Num, Num, Num, Num]>): void {
  const start = FONT_ADDRESS + (whole(glyph, 1, "setchar") & 255) * 8;
  for (let row = 0; row < 8; row++) memory[start + row] = truthy(rows[row]) ? whole(rows[row], row + 2, "setchar") : 0;
}
