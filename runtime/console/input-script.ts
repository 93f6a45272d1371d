/** Input scripts: a play session as data, how to play one back, and how to write one down. */
import { type PlayerEvent, queueInput } from "./input.js";
import { keyName } from "./keys.js";
import { machine } from "./machine.js";

export interface InputScript {
  seed: number | undefined;
  /** By frame, counted from 1. */
  readonly events: Map<number, PlayerEvent[]>;
  /** The frames after which a test compares the screen. */
  readonly snaps: Set<number>;
  /** The highest frame that it names, or 0. A recorder sets it to the frame at which play stopped. */
  lastFrame: number;
}

export function emptyScript(seed?: number): InputScript {
  return { seed, events: new Map(), snaps: new Set(), lastFrame: 0 };
}

/** To record, call this from `Host.record`. */
export function addEvent(script: InputScript, frame: number, event: PlayerEvent): void {
  const events = script.events.get(frame);
  if (events === undefined) script.events.set(frame, [event]);
  else events.push(event);
  script.lastFrame = Math.max(script.lastFrame, frame);
}

/** To play back, call this before each `step`. */
export function queueScripted(script: InputScript): void {
  script.events.get(machine.frame + 1)?.forEach(queueInput);
}

function operandsOf(event: PlayerEvent): string | undefined {
  if (event.verb === "mouse") return `${event.x} ${event.y}`;
  if (event.verb === "button") return `${event.button} ${event.isDown ? "down" : "up"}`;
  return event.verb === "wheel" ? `${event.delta}` : keyName(event.key);
}

/** One line with its newline, or nothing for a key that has no name. */
export function formatEvent(frame: number, event: PlayerEvent): string {
  const operands = operandsOf(event);
  return operands === undefined ? "" : `${frame} ${event.verb} ${operands}\n`;
}

/** Where play went on after the last event, a `snap` marks its end, so that a test lasts as long. */
export function formatInputScript({ seed, events, snaps, lastFrame }: InputScript): string {
  const frames = [...new Set([...events.keys(), ...snaps, lastFrame])].filter((frame) => frame > 0);
  let text = seed === undefined ? "" : `seed ${seed}\n`;
  for (const frame of frames.sort((a, b) => a - b)) {
    for (const event of events.get(frame) ?? []) text += formatEvent(frame, event);
    if (snaps.has(frame) || !events.has(frame)) text += `${frame} snap\n`;
  }
  return text;
}
