/** The picture that all modes share, in pixels of mode 1. */
const WIDTH = 320;
const HEIGHT = 240;
/** The least border, both sides together, where there is room for one. */
const BORDER = 8;

/**
 * How many device pixels one pixel of mode 1 takes in a window of so many device pixels. It is a multiple of `step`,
 * except where the window is too small for that, and on upright phones: they are filled from edge to edge.
 */
export function scaleFor(width: number, height: number, pixelRatio: number, step: number): number {
  const largest = (border: number): number => Math.min(width / (WIDTH + border), height / (HEIGHT + border));
  const whole = largest(BORDER) - (largest(BORDER) % step) || largest(0) - (largest(0) % step);
  return whole === 0 || (pixelRatio >= 2 && width < height) ? largest(0) : whole;
}
