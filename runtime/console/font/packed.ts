/** The glyph bitmaps as they lie in memory, one byte per char. */
export const PACKED_FONT: string = "";
