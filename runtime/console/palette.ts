/** The 16 colours as 0xRRGGBB. */
export const PALETTE: readonly number[] = [
  0x000000, 0x0000aa, 0x00aa00, 0x00aaaa, 0xaa0000, 0xaa00aa, 0xaa5500, 0xaaaaaa, 0x555555, 0x5555ff, 0x55ff55,
  0x55ffff, 0xff5555, 0xff55ff, 0xffff55, 0xffffff,
];

/** Such as `#aa5500`. */
export function cssColor(color: number): string {
  return `#${PALETTE[color].toString(16).padStart(6, "0")}`;
}
