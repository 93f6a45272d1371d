import { floatArg } from "../../lua/arguments.js";
import type { Text } from "../../lua/text.js";
import type { Num } from "../../lua/value.js";
import { SAMPLE_RATE } from "../host.js";
import { currentSettings, startTones } from "../sound/channel.js";
import { amplitudeOf, tonesOf } from "../sound/mml.js";
import { bytes } from "./arguments.js";

export function sound(frequency: Num, length: Num): void {
  startTones([
    {
      frequency: floatArg(frequency, 1, "sound"),
      samples: Math.round((floatArg(length, 2, "sound") * SAMPLE_RATE) / 1000),
      amplitude: amplitudeOf(currentSettings()),
    },
  ]);
}

export function nosound(): void {
  startTones([]);
}

export function play(mml: Text): void {
  startTones(tonesOf(bytes(mml, 1, "play"), currentSettings()));
}
