/** The parts of a page that only some carts need. A build names those that its cart can reach, and drops the rest. */
import { withSafeNames } from "../../console/file-names.js";
import type { Host } from "../../console/host.js";
import { createClipboard } from "./clipboard.js";
import { followMouse, followWheel } from "./mouse.js";
import { pollPads, refreshPads, resetPads } from "./pads.js";
import { advanceSound, setSound, wakeSpeaker } from "./speaker.js";
import { createFileStore } from "./storage.js";

export interface Device {
  /** Its share of the host, given the game's id and data files. */
  services?(id: string, files: Readonly<Record<string, string>>): Partial<Host>;
  /** Called once, when the stage is there. */
  attach?(): void;
  /** Before the cart starts, or starts again. */
  onStart?(): void;
  /** At each refresh, given the keys for the touch pad. Says whether the player holds anything. */
  poll?(touch: readonly string[] | undefined): boolean;
  /** After each update. */
  onUpdate?(): void;
  /** When the player presses anything. */
  onGesture?(): void;
  readonly isMouse?: boolean;
}

export const SPEAKER: Device = {
  services: () => ({ playSound: setSound }),
  onStart: setSound,
  onUpdate: advanceSound,
  onGesture: wakeSpeaker,
};
export const PADS: Device = { onStart: resetPads, poll: refreshPads };
/** Stands in for `PADS` where the build knows every key that the cart asks about, and has laid them out. */
export function fixedPads(...known: Parameters<typeof pollPads>): Device {
  return { poll: () => pollPads(...known) };
}
export const MOUSE: Device = { attach: followMouse, isMouse: true };
export const WHEEL: Device = { attach: followWheel };
export const STORAGE: Device = { services: (id, files) => withSafeNames(createFileStore(id, files)) };
export const CLIPBOARD: Device = { services: createClipboard };

export const ALL_DEVICES: readonly Device[] = [SPEAKER, PADS, MOUSE, WHEEL, STORAGE, CLIPBOARD];
