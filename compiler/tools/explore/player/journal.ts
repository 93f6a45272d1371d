/** The play in progress, in shared memory, so that its tape outlives a worker that hangs or runs out of memory. */
import type { PlayerEvent } from "../../../../runtime/console/input.js";
import type { Tape, Timed } from "../../../play/tape.js";

const VERBS = ["down", "up", "tap", "mouse", "button", "wheel"] as const;
const [BEATS, SEED, FRAME, LENGTH, EVENTS] = [0, 1, 2, 3, 4];
const EVENT_SIZE = 4;
const MOST_EVENTS = 2 ** 16;

function operandsOf(event: PlayerEvent): [number, number] {
  if (event.verb === "mouse") return [event.x, event.y];
  if (event.verb === "button") return [event.button, Number(event.isDown)];
  return [event.verb === "wheel" ? event.delta : event.key, 0];
}

function eventOf(verb: PlayerEvent["verb"], first: number, second: number): PlayerEvent {
  if (verb === "mouse") return { verb, x: first, y: second };
  if (verb === "button") return { verb, button: first, isDown: second === 1 };
  return verb === "wheel" ? { verb, delta: first } : { verb, key: first };
}

export class Journal {
  private readonly numbers: Float64Array;

  constructor(
    readonly buffer = new SharedArrayBuffer((EVENTS + MOST_EVENTS * EVENT_SIZE) * Float64Array.BYTES_PER_ELEMENT),
  ) {
    this.numbers = new Float64Array(buffer);
  }

  /** Goes up with each callback. */
  get beats(): number {
    return this.numbers[BEATS];
  }

  start(seed: number): void {
    this.numbers[SEED] = seed;
    this.numbers[LENGTH] = 0;
  }

  beat(frame: number): void {
    this.numbers[BEATS]++;
    this.numbers[FRAME] = frame;
  }

  add({ frame, event }: Timed): void {
    const { numbers } = this;
    if (numbers[LENGTH] === MOST_EVENTS) return;
    const at = EVENTS + numbers[LENGTH]++ * EVENT_SIZE;
    numbers[at] = frame;
    numbers[at + 1] = VERBS.indexOf(event.verb);
    [numbers[at + 2], numbers[at + 3]] = operandsOf(event);
  }

  tape(): Tape {
    const { numbers } = this;
    const events = Array.from({ length: numbers[LENGTH] }, (_, index): Timed => {
      const [frame, verb, first, second] = numbers.subarray(EVENTS + index * EVENT_SIZE);
      return { frame, event: eventOf(VERBS[verb], first, second) };
    });
    return { seed: numbers[SEED], events, frames: numbers[FRAME] };
  }
}
