/** The music language of `play`. */
import { SAMPLE_RATE } from "../host.js";
import type { Tone } from "./synthesiser.js";

export interface MmlToken {
  readonly offset: number;
  readonly text: string;
  /** One of `abcdefg`, `r`, `olvt`, `<` and `>`. Undefined for a character that is skipped. */
  readonly command: string | undefined;
  /** 1 for a sharp, -1 for a flat. */
  readonly accidental: number;
  readonly digit: number | undefined;
}

/** Octave, length, volume and tempo, by the commands that set them. */
export type MmlSettings = Record<"o" | "l" | "v" | "t", number>;

const TOKEN = /[a-g]([#+-])?\d?|r\d?|[olvt]\d|[<>]|(.)/gs;
/** Each note's place is its distance in semitones from c. */
const SCALE = "c d ef g a b";
/** In ten-thousandths of a whole note. */
const LENGTHS = [313, 625, 938, 1250, 1875, 2500, 3750, 5000, 7500, 10000];
const HIGHEST_OCTAVE = 7;

/** Every character of the text is in exactly one token. */
export function mmlTokens(mml: string): MmlToken[] {
  return Array.from(mml.matchAll(TOKEN), (match) => {
    const [text, sign, skipped] = match;
    return {
      offset: match.index,
      text,
      command: skipped === undefined ? text[0] : undefined,
      accidental: sign === undefined ? 0 : sign === "-" ? -1 : 1,
      digit: /.\d/.test(text) ? Number(text.slice(-1)) : undefined,
    };
  });
}

export function startSettings(): MmlSettings {
  return { o: 4, l: 5, v: 4, t: 4 };
}

export function amplitudeOf(settings: MmlSettings): number {
  return (settings.v << 4) / 256;
}

/** Leaves the settings as the text ends them. */
export function tonesOf(mml: string, settings: MmlSettings): Tone[] {
  const tones: Tone[] = [];
  // Rounding each note's end, not its length, keeps a long tune in time.
  let end = 0;
  for (const { command, accidental, digit } of mmlTokens(mml)) {
    if (command === undefined) continue;
    if (command === "<" || command === ">") settings.o += command === ">" ? 1 : -1;
    else if (command in settings) settings[command as keyof MmlSettings] = digit as number;
    else {
      const start = Math.round(end);
      end += (LENGTHS[digit ?? settings.l] / 10000) * (6 / (settings.t + 2)) * SAMPLE_RATE;
      const aboveA4 = (settings.o - 4) * 12 + SCALE.indexOf(command) + accidental - SCALE.indexOf("a");
      tones.push({
        frequency: command === "r" ? 0 : 440 * 2 ** (aboveA4 / 12),
        samples: Math.round(end) - start,
        amplitude: amplitudeOf(settings),
      });
    }
    settings.o = Math.max(0, Math.min(settings.o, HIGHEST_OCTAVE));
  }
  return tones;
}
