/** Lua 5.4's generator, xoshiro256**. Each 64-bit word is kept as a high and a low half. */
import { longArg } from "../arguments.js";
import { fail, failArgument } from "../errors.js";
import { fromBigInt } from "../long.js";
import { Multi, type Results } from "../results.js";
import { environment } from "../system.js";
import { box, type Float, type Int, type Long, type Num, type Value } from "../value.js";

/** Four words of state, and then the last output. */
const halves = /* @__PURE__ */ new Int32Array(10);
const HIGH = 8;
const LOW = 9;
let seededRun = -1;

/** The high half of a word times 2^shift + 1. */
function highOfProduct(high: number, low: number, shift: number): number {
  const shifted = low << shift;
  // Without a branch, which would be guessed wrong half the time.
  const carry = ((low & shifted) | ((low | shifted) & ~(low + shifted))) >>> 31;
  return (high + ((high << shift) | (low >>> (32 - shift))) + carry) | 0;
}

function advance(): void {
  const aHigh = halves[0];
  const aLow = halves[1];
  const bHigh = halves[2];
  const bLow = halves[3];
  const cHigh = halves[4] ^ aHigh;
  const cLow = halves[5] ^ aLow;
  const dHigh = halves[6] ^ bHigh;
  const dLow = halves[7] ^ bLow;
  const fiveHigh = highOfProduct(bHigh, bLow, 2);
  const fiveLow = Math.imul(bLow, 5);
  const turnedLow = (fiveLow << 7) | (fiveHigh >>> 25);
  halves[HIGH] = highOfProduct((fiveHigh << 7) | (fiveLow >>> 25), turnedLow, 3);
  halves[LOW] = Math.imul(turnedLow, 9);
  halves[0] = aHigh ^ dHigh;
  halves[1] = aLow ^ dLow;
  halves[2] = bHigh ^ cHigh;
  halves[3] = bLow ^ cLow;
  halves[4] = cHigh ^ ((bHigh << 17) | (bLow >>> 15));
  halves[5] = cLow ^ (bLow << 17);
  halves[6] = (dLow << 13) | (dHigh >>> 19);
  halves[7] = (dHigh << 13) | (dLow >>> 19);
}

function seed(first: Long, second: Long): void {
  seededRun = environment.run;
  [first, 0xff, second, 0].forEach((word, place) => {
    halves[2 * place] = Number(BigInt(word) >> 32n);
    halves[2 * place + 1] = Number(BigInt(word) & 0xffffffffn);
  });
  for (let discarded = 0; discarded < 16; discarded++) advance();
}

function draw(): void {
  if (seededRun !== environment.run) seed(environment.seed, 0);
  advance();
}

/** Runs an action and then puts the generator back. `isFresh` starts it as a run does. */
export function withOwnGenerator<T>(isFresh: boolean, action: () => T): T {
  const [state, run] = [halves.slice(), seededRun];
  if (isFresh) seededRun = -1;
  try {
    return action();
  } finally {
    halves.set(state);
    seededRun = run;
  }
}

function drawWord(): bigint {
  draw();
  return (BigInt(halves[HIGH] >>> 0) << 32n) | BigInt(halves[LOW] >>> 0);
}

/** Lua draws before it looks at the arguments, so a call that fails still uses up a number. */
function failEmpty(): never {
  draw();
  failArgument(1, "math.random", "interval is empty");
}

function randomLong(low: Long, high: Long): Long {
  const span = BigInt(high) - BigInt(low);
  if (span < 0n) failEmpty();
  const bits = span === 0n ? 0 : span.toString(2).length;
  let offset: bigint;
  do offset = BigInt.asUintN(bits, drawWord());
  while (offset > span);
  return fromBigInt(BigInt(low) + offset);
}

/** `math.random()`, unboxed. */
export function randomFloat(): Float {
  draw();
  return ((halves[HIGH] >>> 0) * 2 ** 21 + (halves[LOW] >>> 11)) / 2 ** 53;
}

/** `math.random(low, high)`, for arguments whose types are known. */
export function randomInt(low: Int, high: Int): Int {
  const span = high - low;
  if (span < 0 || span > 0x7fffffff) return Number(randomLong(low, high));
  const mask = span === 0 ? 0 : -1 >>> Math.clz32(span);
  do draw();
  while ((halves[LOW] & mask) > span);
  return low + (halves[LOW] & mask);
}

function boundArg(value: Value, position: number): Long {
  if (Number.isSafeInteger(value)) return value as Int;
  try {
    return longArg(value, position, "math.random");
  } catch (error) {
    draw();
    throw error;
  }
}

export function mathRandom(m: Long, n?: Long): Long;
export function mathRandom(m?: Value, n?: Value): Num;
export function mathRandom(m?: Value, n?: Value): Num {
  const count = arguments.length;
  if (count === 0) return box(randomFloat());
  if (count > 2) {
    draw();
    fail("wrong number of arguments");
  }
  const low = count === 1 ? 1 : boundArg(m, 1);
  const high = boundArg(count === 1 ? m : n, count);
  if (count === 1 && high === 0) return fromBigInt(drawWord());
  return typeof low === "number" && typeof high === "number" ? randomInt(low, high) : randomLong(low, high);
}

/** With no arguments the new seed comes from the generator itself, so that a run still depends only on its seed. */
export function mathRandomseed(x?: Value, y: Value = 0): Results {
  const first = arguments.length === 0 ? fromBigInt(drawWord()) : longArg(x, 1, "math.randomseed");
  const second = longArg(y, 2, "math.randomseed");
  seed(first, second);
  return new Multi([first, second]);
}
