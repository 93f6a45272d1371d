/** The size of the screen, by mode. */
export const COLUMNS: readonly number[] = [80, 40, 20, 32];
export const ROWS: readonly number[] = [30, 30, 15, 24];
