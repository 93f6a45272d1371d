/** Makes up input as a play goes, from the keys that the cart is asking about and from what is on its screen. */
import {
  isButtonDown,
  isKeyDown,
  MOST_POLLED_KEYS,
  type PlayerEvent,
  polledKeys,
} from "../../runtime/console/input.js";
import { KEY_CODES } from "../../runtime/console/keys.js";
import { attributeAt, glyphAt, screen } from "../../runtime/console/screen.js";
import type { Controls } from "./controls.js";
import { Random } from "./random.js";

const ALL_KEYS: readonly number[] = [...KEY_CODES.values()];
const NAMED_KEYS: ReadonlySet<number> = new Set(ALL_KEYS);
const BUTTONS = [1, 2, 3] as const;
const RETURN = KEY_CODES.get("RETURN") as number;
const STEERING: ReadonlySet<number | undefined> = new Set(
  ["LEFT", "RIGHT", "UP", "DOWN", "W", "A", "S", "D"].map((name) => KEY_CODES.get(name)),
);
const RARELY = 0.001;
/** How many cells it looks at for one that shows something. */
const GLANCES = 40;

/** The frames in which the player adds input of its own, and the seed of its choices. */
export interface Solo {
  readonly first: number;
  readonly last: number;
  readonly seed: number;
  /** Seeds its habits: which keys it likes, and whether it taps or holds them. */
  readonly style: number;
}

/** Schedules its events, and gives the frames until the next gesture. */
type Gesture = () => number;

export class Improviser {
  private readonly random: Random;
  private readonly planned = new Map<number, PlayerEvent[]>();
  private readonly likings = new Map<number, number>();
  private gestures: readonly Gesture[] = [];
  private weights: readonly number[] = [];
  /** The usual pause between two gestures. */
  private tempo = 1;
  /** The chance that a style all but leaves out a key that does not steer. One such as undo would spoil any long run. */
  private narrowness = 0;
  private keys: readonly number[];
  /** A key that this style keeps down, as one does to run or to aim. */
  private anchor: number | undefined;
  private style = 0;
  private frame = 0;
  private nextGesture: number;
  private nextStyle: number;

  constructor(
    private readonly controls: Controls,
    private readonly solo: Solo,
  ) {
    this.random = new Random(solo.seed);
    this.keys = controls.keys;
    this.nextGesture = this.nextStyle = solo.first;
    polledKeys.length = 0;
  }

  eventsAt(frame: number): readonly PlayerEvent[] | undefined {
    const { first, last } = this.solo;
    this.frame = frame;
    if (frame === first - 1) polledKeys.length = 0;
    if (frame < first) return undefined;
    if (frame === first) this.letGo();
    if (frame >= this.nextGesture && frame <= last) {
      this.noteKeys();
      if (frame >= this.nextStyle) this.chooseStyle();
      if (this.anchor !== undefined && !isKeyDown(this.anchor)) this.plan(0, { verb: "down", key: this.anchor });
      this.nextGesture = frame + this.gestures[this.random.weighted(this.weights)]();
    }
    return this.planned.get(frame);
  }

  private plan(delay: number, event: PlayerEvent): void {
    const frame = this.frame + delay;
    this.planned.set(frame, [...(this.planned.get(frame) ?? []), event]);
  }

  /** What the tape has left held is held a little longer, or not. */
  private letGo(): void {
    const delay = (): number => (this.random.chance(0.35) ? 0 : this.random.scaled(4, 200));
    for (const key of ALL_KEYS) if (isKeyDown(key)) this.plan(delay(), { verb: "up", key });
    for (const button of BUTTONS)
      if (isButtonDown(button)) this.plan(delay(), { verb: "button", button, isDown: false });
  }

  /** Even chances for everything would never press one key twenty times, or leave the pause key alone. */
  private chooseStyle(): void {
    const { controls } = this;
    this.style = this.frame === this.solo.first ? this.solo.style : this.random.below(2 ** 31);
    const random = new Random(this.style);
    const hasKeys = this.keys.length > 0;
    const shares: [Gesture, number][] = [
      [() => this.random.scaled(4, 200), 0.3],
      [() => this.tap(1), hasKeys ? 4 : 0],
      [() => this.tap(this.random.scaled(2, 30)), hasKeys ? 1 : 0],
      [() => this.hold(), hasKeys ? 4 : 0],
      [() => this.type(), this.keys.length > MOST_POLLED_KEYS && controls.words.length > 0 ? 4 : 0],
      [() => this.point(), controls.hasPointer ? 2 : 0],
      [() => this.click(), controls.hasButtons ? 6 : 0],
      [() => this.drag(), controls.hasButtons && controls.hasPointer ? 1.5 : 0],
      [() => this.turnWheel(), controls.hasWheel ? 1 : 0],
    ];
    this.gestures = shares.map(([gesture]) => gesture);
    this.weights = shares.map(([, share]) => share * (0.01 + random.fraction() ** 2));
    this.tempo = random.scaled(1, 16);
    this.narrowness = random.pick([0, 0, 0.6, 0.9]);
    if (this.anchor !== undefined) this.plan(0, { verb: "up", key: this.anchor });
    const anchors = controls.keys.map((key) => (STEERING.has(key) ? 4 : 1));
    this.anchor = random.chance(0.25) ? controls.keys[random.weighted(anchors)] : undefined;
    this.likings.clear();
    this.nextStyle = this.frame + this.random.scaled(60, 3000);
  }

  private noteKeys(): void {
    const polled = polledKeys.filter((key) => NAMED_KEYS.has(key));
    const { keys } = this.controls;
    // The list is cut short for a cart that scans the keyboard.
    const isScan = polledKeys.length > MOST_POLLED_KEYS;
    if (polled.length > 0) this.keys = isScan ? [...polled, ...keys, ...keys, ...ALL_KEYS] : polled;
    polledKeys.length = 0;
  }

  private liking(key: number): number {
    const { narrowness } = this;
    const random = new Random(this.style + key);
    if (this.anchor !== undefined && STEERING.has(key) && random.chance(0.6)) return RARELY;
    if (narrowness === 0) return 0.01 + random.fraction() ** 2;
    return STEERING.has(key) || !random.chance(narrowness) ? 0.03 + random.fraction() : RARELY;
  }

  private key(): number {
    const { random, likings, keys } = this;
    if (this.controls.keys.length > 0 && this.narrowness === 0 && random.chance(0.05))
      return random.pick(this.controls.keys);
    for (const key of keys) if (!likings.has(key)) likings.set(key, this.liking(key));
    return keys[random.weighted(keys.map((key) => likings.get(key) as number))];
  }

  private pause(): number {
    return 1 + this.random.below(2 * this.tempo);
  }

  private tap(times: number): number {
    const [key, pause] = [this.key(), this.pause()];
    for (let time = 0; time < times; time++) this.plan(time * pause, { verb: "tap", key });
    return times * pause;
  }

  /** Other gestures may follow while the key is down. */
  private hold(): number {
    const [key, frames] = [this.key(), this.random.scaled(2, 10 * this.tempo + 20)];
    this.plan(0, { verb: "down", key });
    this.plan(frames, { verb: "up", key });
    return this.random.chance(0.4) ? this.pause() : frames;
  }

  private type(): number {
    const { random } = this;
    const { words } = this.controls;
    const text = random.chance(0.7) ? random.pick(words) : `${random.pick(words)} ${random.pick(words)}`;
    const keys = [...text.toUpperCase()].map((char) => KEY_CODES.get(char === " " ? "SPACE" : char) as number);
    if (random.chance(0.8)) keys.push(RETURN);
    for (const [index, key] of keys.entries()) this.plan(index * 2, { verb: "tap", key });
    return keys.length * 2;
  }

  /** Mostly a cell that shows something, and now and then one at the edge. */
  private target(): PlayerEvent {
    const { random } = this;
    const { columns, rows } = screen;
    const any = (): number => random.below(columns * rows);
    const lookOf = (cell: number): number => glyphAt(cell) * 16 + (attributeAt(cell) >> 4);
    const background = lookOf(any());
    let cell = any();
    for (let left = random.chance(0.7) ? GLANCES : 0; left > 0 && lookOf(cell) === background; left--) cell = any();
    const orEdge = (place: number, size: number): number => (random.chance(0.04) ? random.pick([0, size - 1]) : place);
    return { verb: "mouse", x: orEdge(cell % columns, columns), y: orEdge(Math.floor(cell / columns), rows) };
  }

  private point(): number {
    this.plan(0, this.target());
    return this.pause();
  }

  private press(start: number, frames: number): number {
    const button = this.random.chance(0.7) ? 1 : this.random.pick([2, 3, 3]);
    this.plan(start, { verb: "button", button, isDown: true });
    this.plan(start + frames, { verb: "button", button, isDown: false });
    return start + frames + 1;
  }

  private click(): number {
    const { random } = this;
    if (this.controls.hasPointer && random.chance(0.85)) this.plan(0, this.target());
    let end = random.below(2);
    for (let times = random.chance(0.85) ? 1 : random.scaled(2, 20); times > 0; times--) end = this.press(end, 1);
    return end + this.pause() - 1;
  }

  private drag(): number {
    const [moves, pause] = [this.random.scaled(1, 6), this.pause()];
    for (let move = 0; move <= moves; move++) this.plan(move * pause, this.target());
    return this.press(0, moves * pause + 1);
  }

  private turnWheel(): number {
    const delta = this.random.pick([-1, 1]) * this.random.scaled(1, 3);
    const times = this.random.scaled(1, 20);
    for (let time = 0; time < times; time++) this.plan(time, { verb: "wheel", delta });
    return times + this.pause();
  }
}
