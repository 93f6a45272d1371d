/** The machine's sound. It notices a restart by itself, so that a cart which makes no sound links none of this. */
import { environment } from "../../lua/system.js";
import type { SoundSource } from "../host.js";
import { machine } from "../machine.js";
import { type MmlSettings, startSettings } from "./mml.js";
import { Synthesiser, type Tone } from "./synthesiser.js";

const synthesiser = /* @__PURE__ */ new Synthesiser();
let settings = /* @__PURE__ */ startSettings();
let run = 0;

function resetIfStale(): void {
  if (run === environment.run) return;
  run = environment.run;
  settings = startSettings();
  synthesiser.start([]);
}

const source: SoundSource = {
  read(block: Float32Array): boolean {
    resetIfStale();
    return synthesiser.read(block);
  },
};

export function currentSettings(): MmlSettings {
  resetIfStale();
  return settings;
}

export function startTones(tones: readonly Tone[]): void {
  resetIfStale();
  synthesiser.start(tones);
  if (tones.length > 0) machine.host.playSound(source);
}
