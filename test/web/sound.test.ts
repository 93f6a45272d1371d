import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { describeWith } from "../support/tools.js";
import { buildSite, useChromium } from "./site.js";

const RATE = 44100;

/** Chromium's own mixer renders what the page schedules, on a clock that follows the refreshes. */
const OFFLINE_AUDIO = `
window.AudioContext = class extends OfflineAudioContext {
  constructor({ sampleRate }) {
    super(1, 3 * sampleRate, sampleRate);
    this.born = performance.now();
    window.audio = this;
  }
  get currentTime() { return Math.floor((performance.now() - this.born) * 44.1 / 128) * 128 / 44100; }
  get state() { return "running"; }
  async resume() {}
};`;

/** From the first sample that sounds to the last. */
async function heard(page: Page): Promise<number[]> {
  const json = await page.evaluate("audio.startRendering().then((all) => JSON.stringify([...all.getChannelData(0)]))");
  const samples: number[] = JSON.parse(json as string);
  return samples.slice(samples.findIndex(Boolean), samples.findLastIndex(Boolean) + 1);
}

function pitch(samples: number[]): number {
  const rises = samples.flatMap((sample, index) => (sample > 0 && samples[index - 1] <= 0 ? index : []));
  return ((rises.length - 1) * RATE) / (rises[rises.length - 1] - rises[0]);
}

/** The longest run of samples at less than half the full level. An edge of the wave may take one. */
function longestDip(samples: number[]): number {
  const runs = samples.map((sample) => (Math.abs(sample) < 0.12 ? "_" : " ")).join("");
  return Math.max(...runs.split(" ").map((run) => run.length));
}

describeWith("chromium", "sound", () => {
  const open = useChromium();
  const onSpace = (action: string) => buildSite(`function update() if btnp(KEY_SPACE) then ${action} end end`);

  it.each([30, 60, 144])("has the right pitch and length, with no gap or click, at %d Hz", async (rate) => {
    const { page, play } = await open((await onSpace("sound(440, 1000)")).url, { before: OFFLINE_AUDIO });
    await page.keyboard.press("Space");
    await play(2 * rate, 1000 / rate);
    const samples = await heard(page);
    expect(Math.abs(samples.length - RATE)).toBeLessThan(RATE / 200);
    expect(pitch(samples)).toBeCloseTo(440, 0);
    expect(longestDip(samples.slice(300, -300))).toBeLessThanOrEqual(1);
    expect(Math.max(...samples.map(Math.abs))).toBeCloseTo(0.25, 2);
    expect(Math.max(Math.abs(samples[0]), Math.abs(samples[samples.length - 1]))).toBeLessThan(0.02);
  });

  it("joins the notes of a tune, through a late frame", async () => {
    const { page, play } = await open((await onSpace('play("o4l5a>a")')).url, { before: OFFLINE_AUDIO });
    await page.keyboard.press("Space");
    await play(10);
    await play(1, 60);
    await play(60);
    const samples = await heard(page);
    expect(Math.abs(samples.length - RATE / 2)).toBeLessThan(RATE / 200);
    expect(pitch(samples.slice(0, 11000))).toBeCloseTo(440, 0);
    expect(pitch(samples.slice(11100))).toBeCloseTo(880, 0);
    expect(longestDip(samples.slice(300, -300))).toBeLessThanOrEqual(1);
  });

  it("starts at the first gesture, where the tune has got to by then", async () => {
    const { url } = await buildSite('play("o3l9a>>l7a")');
    const { page, play } = await open(url, { before: OFFLINE_AUDIO });
    await play(75);
    expect(await page.evaluate("window.audio")).toBeUndefined();
    await page.mouse.click(100, 100);
    await play(60);
    const samples = await heard(page);
    expect(Math.abs(samples.length - RATE / 4)).toBeLessThan(RATE / 50);
    expect(pitch(samples)).toBeCloseTo(880, 0);
  });

  it("reaches a running audio device", async () => {
    const before = `{
      const connect = AudioNode.prototype.connect;
      AudioNode.prototype.connect = function (target) {
        window.analyser ??= new AnalyserNode(this.context, { fftSize: 8192, smoothingTimeConstant: 0 });
        connect.call(this, analyser);
        return connect.call(this, target);
      };
      window.loudest = () => {
        if (!window.analyser) return 0;
        const bins = new Float32Array(4096);
        analyser.getFloatFrequencyData(bins);
        return Math.round(bins.indexOf(Math.max(...bins)) * 44100 / 8192 / 20) * 20;
      };
    }`;
    const { page } = await open((await onSpace("sound(1000, 60000)")).url, { before, isRealTime: true });
    await page.keyboard.press("Space");
    await expect.poll(() => page.evaluate("loudest()")).toBe(1000);
  });
});
