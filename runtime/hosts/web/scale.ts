/** The picture that all modes share, in pixels of mode 1. */
const WIDTH = 320;
const HEIGHT = 240;
/** The least border, both sides together. */
const BORDER = 8;
/** In CSS pixels. */
const SMALL_WINDOW = 480;

/**
 * How many device pixels one pixel of mode 1 takes in a window of so many device pixels. It is a multiple of `step`,
 * except where the window is too small for that, and on upright phones: they are filled from edge to edge.
 */
export function scaleFor(width: number, height: number, pixelRatio: number, step: number): number {
  const largest = (border: number): number => Math.min(width / (WIDTH + border), height / (HEIGHT + border));
  // A small window has no room to spare, and a 4:3 frame was made to measure.
  const room = largest(height <= SMALL_WINDOW * pixelRatio || width * HEIGHT === height * WIDTH ? 0 : BORDER);
  return room < step || (pixelRatio >= 2 && width < height) ? largest(0) : room - (room % step);
}
