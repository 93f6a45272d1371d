/** Samples as sound players and WAV files take them. */
import { FRAME_RATE, SAMPLE_RATE } from "../host.js";

export const SAMPLE_BYTES = 2;
export const FRAME_BYTES: number = (SAMPLE_RATE / FRAME_RATE) * SAMPLE_BYTES;

/** Signed 16-bit numbers, low byte first. */
export function pcmOf(samples: Float32Array): Uint8Array {
  const view = new DataView(new ArrayBuffer(samples.length * SAMPLE_BYTES));
  samples.forEach((sample, index) => {
    view.setInt16(index * SAMPLE_BYTES, Math.round(sample * 32767), true);
  });
  return new Uint8Array(view.buffer);
}
