/** Positions in a string count from 1, or from its end when negative. */

export function startOf(position: number, length: number): number {
  return position > 0 ? position : position === 0 || position < -length ? 1 : length + position + 1;
}

export function endOf(position: number, length: number): number {
  return position > length ? length : position >= 0 ? position : position < -length ? 0 : length + position + 1;
}
