import { expect, it } from "vitest";
import { createClock } from "../../runtime/hosts/web/clock.js";
import { describeWith } from "../support/tools.js";
import { buildSite, useChromium } from "./site.js";

it("runs one update for each refresh of a 60 Hz screen, though its timestamps jitter", () => {
  const due = createClock();
  const counts = Array.from({ length: 6000 }, (_, frame) =>
    due(Math.round((frame * 1000) / 60 + Math.sin(frame ** 2))),
  );
  expect(new Set(counts)).toEqual(new Set([1]));
});

it.each([24, 50, 59.94, 75, 165, 360])("does not drift on a screen of %d Hz", (rate) => {
  const due = createClock();
  due(0);
  let updates = 0;
  for (let frame = 1; frame <= rate * 100; frame++) updates += due((frame * 1000) / rate);
  expect(Math.abs(updates - 6000)).toBeLessThanOrEqual(1);
});

describeWith("chromium", "the clock", () => {
  const open = useChromium();
  const counter = "log('start') function update() log(cnt()) end";

  it("gives 60 updates a second on 30, 60, 120 and 144 Hz screens", async () => {
    const { play } = await open((await buildSite(counter)).url);
    await play();
    for (const rate of [30, 60, 120, 144]) expect(await play(2 * rate, 1000 / rate)).toHaveLength(120);
  });

  it("catches up after a late frame, but not after a hidden tab", async () => {
    const { play } = await open((await buildSite(counter)).url);
    await play();
    expect(await play(1, 100)).toHaveLength(6);
    expect(await play(1, 60_000)).toHaveLength(1);
    expect(await play(3)).toHaveLength(3);
  });

  it("pauses on ESC and restarts on F5, without reloading the page", async () => {
    const { page, play } = await open((await buildSite(counter)).url);
    expect(await play(2)).toEqual(["start", "0", "1"]);
    await page.keyboard.press("Escape");
    expect(await play(30)).toEqual([]);
    expect(await page.getByText("Continue").isVisible()).toBe(true);
    await page.keyboard.press("Escape");
    expect(await play()).toEqual(["2"]);
    await page.evaluate("window.isSamePage = true");
    await page.keyboard.press("F5");
    expect(await play()).toEqual(["start", "0"]);
    expect(await page.evaluate("window.isSamePage")).toBe(true);
  });

  it("restarts after an error and after os.exit", async () => {
    for (const ending of ["error('boom')", "os.exit(0)"]) {
      const { page, play } = await open((await buildSite(`function update() log('update') ${ending} end`)).url);
      const first = await play(5);
      expect(first.filter((line) => line === "update")).toHaveLength(1);
      await page.keyboard.press("F5");
      expect(await play(5)).toEqual(first);
    }
  });
});
