/** Reads from a cart's source which devices it uses. Its plays show which keys it wants, and when. */
import { KEY_CODES } from "../../runtime/console/keys.js";

export interface Controls {
  readonly keys: readonly number[];
  readonly hasPointer: boolean;
  readonly hasButtons: boolean;
  readonly hasWheel: boolean;
  /** Texts that a player might have to type. */
  readonly words: readonly string[];
}

const KEY = /\bKEY_(\w+)/g;
const WORD = /(["'])([a-z\d][a-z\d ]{0,19})\1|\b([a-z]{1,12}) *= *(?:function|\{)/gi;

export function controlsOf(sources: readonly string[]): Controls {
  const text = sources.join("\n");
  return {
    keys: [...new Set(Array.from(text.matchAll(KEY), ([, name]) => KEY_CODES.get(name) ?? []).flat())],
    hasPointer: /\bmouse[xy]\b/.test(text),
    hasButtons: /\bmousebutton\b/.test(text),
    hasWheel: /\bmousewheel\b/.test(text),
    words: [...new Set(Array.from(text.matchAll(WORD), ([, , quoted, key]) => quoted ?? key))],
  };
}
