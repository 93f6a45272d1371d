/** Angles are split into whole steps of a 512th of a turn, whose sines are in a table, and a small remainder. */
import { POINT, productError, series, splitTable, sumWithTail, tail } from "./precision.js";

/** One step in four parts, the first three so short that their multiples are exact. */
const STEP_1 = 0.012271846644580364;
const STEP_2 = -3.4149522099014007e-10;
const STEP_3 = -1.3399410234420952e-17;
const STEP_4 = 8.252343021083928e-26;
/** One step in fixed point, with 192 bits after the point. */
const FIXED_STEP = 0x3243f6a8885a308d313198a2e03707344a4093822299f31n;
const QUARTER = 128;

let sines: Float64Array | undefined;

function buildSines(): Float64Array {
  const quarter = Array.from({ length: QUARTER + 1 }, (_, steps) => {
    const x = (FIXED_STEP * BigInt(steps)) >> (192n - POINT);
    const square = (x * x) >> POINT;
    return series(x, (term, count) => -((term * square) >> POINT) / (2n * count * (2n * count + 1n)));
  });
  return splitTable(512, (steps) => {
    const sine = quarter[QUARTER - Math.abs((steps & 255) - QUARTER)];
    return steps < 256 ? sine : -sine;
  });
}

/** The sine of some steps and a remainder `head + rest`, with a `tail`. `head` has 24 bits. */
function sineNear(steps: number, head: number, rest: number): number {
  sines ??= buildSines();
  const sineHead = sines[2 * (steps & 511)];
  const sineRest = sines[2 * (steps & 511) + 1];
  const cosineHead = sines[2 * ((steps + QUARTER) & 511)];
  const cosineRest = sines[2 * ((steps + QUARTER) & 511) + 1];
  const r = head + rest;
  const square = r * r;
  const drop = (sineHead + sineRest) * square * (1 / 2 - square * (1 / 24 - square * (1 / 720)));
  const slope = (cosineHead + cosineRest) * (rest - r * square * (1 / 6 - square * (1 / 120 - square * (1 / 5040))));
  const sum = sineHead + cosineHead * head;
  return sumWithTail(sum, sineHead - sum + cosineHead * head + sineRest + cosineRest * head + slope - drop);
}

function distantSine(x: number, shift: number): number {
  if (!(Math.abs(x) <= 2 ** 64)) return sumWithTail(shift === 0 ? Math.sin(x) : Math.cos(x), 0);
  const angle = BigInt(x * 2 ** 192);
  const steps = (angle + (x < 0 ? -FIXED_STEP : FIXED_STEP) / 2n) / FIXED_STEP;
  const left = angle - steps * FIXED_STEP;
  const head = Math.fround(Number(left) / 2 ** 192);
  return sineNear(Number(steps & 511n) + shift, head, Number(left - BigInt(head * 2 ** 192)) / 2 ** 192);
}

/** The sine of x and `shift` more steps, with a `tail`. */
function shiftedSine(x: number, shift: number): number {
  if (!(Math.abs(x) < 2 ** 22)) return distantSine(x, shift);
  const steps = Math.floor(x * (256 / Math.PI) + 0.5);
  const left = x - steps * STEP_1 - steps * STEP_2;
  const head = Math.fround(left - steps * STEP_3);
  return sineNear((steps | 0) + shift, head, left - head - steps * STEP_3 - steps * STEP_4);
}

export function sine(x: number): number {
  return x === 0 ? x : shiftedSine(x, 0);
}

export function cosine(x: number): number {
  return shiftedSine(x, QUARTER);
}

export function tangent(x: number): number {
  if (x === 0 || !(Math.abs(x) <= 2 ** 64)) return Math.tan(x);
  const rise = shiftedSine(x, 0);
  const riseRest = tail[0];
  const run = shiftedSine(x, QUARTER);
  const ratio = rise / run;
  return ratio + (rise - ratio * run - productError(ratio, run) + riseRest - ratio * tail[0]) / run;
}

/** The angle of the point (x + xRest, y + yRest). */
function angleOf(y: number, yRest: number, x: number, xRest: number): number {
  const isSteep = Math.abs(y) > Math.abs(x);
  const short = Math.abs(isSteep ? x : y);
  const long = Math.abs(isSteep ? y : x);
  const t = short / long;
  if (!(t > 1e-30 && short > 1e-280 && long < 1e280)) return Math.atan2(y, x);
  sines ??= buildSines();
  const tHead = Math.fround(t);
  const rests = isSteep ? xRest - t * yRest : yRest - t * xRest;
  const tRest = (short - tHead * long - productError(tHead, long) + rests) / long;
  // Turn the point (1, t) back by about its own angle, which leaves it a slope z close to 0.
  const turn = (t * (64 + 22.25 * (1 - t)) + 0.5) | 0;
  const sineHead = sines[2 * turn];
  const sineRest = sines[2 * turn + 1];
  const cosineHead = sines[2 * (turn + QUARTER)];
  const cosineRest = sines[2 * (turn + QUARTER) + 1];
  const rise = tHead * cosineHead - sineHead;
  const riseRest = tRest * cosineHead + t * cosineRest - sineRest;
  const runHead = Math.fround(cosineHead + tHead * sineHead);
  const runRest = cosineHead - runHead + tHead * sineHead + (cosineRest + tRest * sineHead + t * sineRest);
  const z = (rise + riseRest) / (runHead + runRest);
  const zHead = Math.fround(z);
  const zRest = (rise - zHead * runHead + riseRest - zHead * runRest) / (runHead + runRest);
  const square = z * z;
  const curve = zRest - z * square * (1 / 3 - square * (1 / 5 - square * (1 / 7 - square / 9)));
  const direction = isSteep === x < 0 ? 1 : -1;
  const steps = (isSteep ? QUARTER : x < 0 ? 2 * QUARTER : 0) + direction * turn;
  const sum = steps * STEP_1 + direction * zHead;
  const angle = sum + (steps * STEP_1 - sum + direction * zHead + steps * (STEP_2 + STEP_3) + direction * curve);
  return y < 0 ? -angle : angle;
}

export function arcTangent2(y: number, x: number): number {
  return angleOf(y, 0, x, 0);
}

/** The square root of 1 - x * x, with a `tail`. */
function otherSide(x: number): number {
  const difference = 1 - x * x;
  const rest = 1 - difference - x * x - productError(x, x);
  const root = Math.sqrt(difference + rest);
  tail[0] = (difference - root * root - productError(root, root) + rest) / (2 * root);
  return root;
}

export function arcSine(x: number): number {
  return angleOf(x, 0, otherSide(x), tail[0]);
}

export function arcCosine(x: number): number {
  return angleOf(otherSide(x), tail[0], x, 0);
}
