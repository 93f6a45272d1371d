/** The music language of `play`. */
import { SAMPLE_RATE } from "../host.js";
import type { Tone } from "./synthesiser.js";

export interface MmlToken {
  readonly offset: number;
  readonly text: string;
  /** One of `abcdefg`, `r`, `olvt`, `<` and `>`. Undefined for a character that is skipped. */
  readonly command: string | undefined;
  readonly digit: number | undefined;
}

/** Octave, length, volume and tempo, by the commands that set them. */
export type MmlSettings = Record<"o" | "l" | "v" | "t", number>;

const TOKEN = /(?:[a-g]([#+-])?|r|[olvt](?=\d))(\d)?|[<>]|(.)/gs;
/** Each note's place is its distance in semitones from c. */
const SCALE = "c d ef g a b";
/** In semitones from the lowest c. */
const A4 = 57;
/** In ten-thousandths of a whole note. */
const LENGTHS = [313, 625, 938, 1250, 1875, 2500, 3750, 5000, 7500, 10000];
const HIGHEST_OCTAVE = 7;

/** Every character of the text is in exactly one token. */
export function mmlTokens(mml: string): MmlToken[] {
  return Array.from(mml.matchAll(TOKEN), (match) => {
    const [text, , digit, skipped] = match;
    return {
      offset: match.index,
      text,
      command: skipped === undefined ? text[0] : undefined,
      digit: digit === undefined ? undefined : Number(digit),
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
  for (const [[command], sign, digit, skipped] of mml.matchAll(TOKEN)) {
    if (skipped) continue;
    if (command === "<" || command === ">") settings.o += command === ">" ? 1 : -1;
    else if (command in settings) settings[command as keyof MmlSettings] = Number(digit);
    else {
      const start = Math.round(end);
      end += (LENGTHS[Number(digit ?? settings.l)] / 10000) * (6 / (settings.t + 2)) * SAMPLE_RATE;
      const accidental = sign === "-" ? -1 : sign ? 1 : 0;
      const aboveA4 = settings.o * 12 + SCALE.indexOf(command) + accidental - A4;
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
