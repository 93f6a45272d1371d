/** Drives built sites in Chromium. It needs no test runner, so the benchmark uses it too. */
import { decode } from "fast-png";
import { type Browser, chromium, type Page } from "playwright-core";

declare global {
  interface Window {
    /** Refreshes the screen `count` times, `gap` milliseconds apart. */
    refresh(count: number, gap: number): void;
  }
}

export function launch(executablePath: string, ...flags: string[]): Promise<Browser> {
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", "--mute-audio", ...flags] });
}

/** Puts the screen's refreshes, and the time that the page sees, in the caller's hands. */
export const MANUAL_REFRESH = `{
  let now = 0, waiting = [];
  window.realNow = performance.now.bind(performance);
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.refresh = (count, gap) => {
    while (count-- > 0) {
      now += gap;
      for (const callback of waiting.splice(0)) callback(now);
    }
  };
}`;

export function refresh(page: Pick<Page, "evaluate">, count = 1, gap = 1000 / 60): Promise<void> {
  return page.evaluate(([count, gap]) => window.refresh(count, gap), [count, gap]);
}

export interface Picture {
  readonly width: number;
  readonly height: number;
  /** As 0xRRGGBB. */
  at(x: number, y: number): number;
}

export function readPicture(png: Uint8Array): Picture {
  const { width, height, data, channels, palette } = decode(png);
  const at = (x: number, y: number): number => {
    const start = (y * width + x) * channels;
    const [red, green, blue] = palette ? palette[data[start]] : data.subarray(start, start + 3);
    return (red << 16) | (green << 8) | blue;
  };
  return { width, height, at };
}

/** What the player sees, in device pixels. */
export async function screenshot(page: Page): Promise<Picture> {
  return readPicture(await page.screenshot({ caret: "initial" }));
}

export async function canvasPicture(page: Page): Promise<Picture> {
  const url = await page.evaluate(() => (document.querySelector("canvas") as HTMLCanvasElement).toDataURL());
  return readPicture(Buffer.from(url.split(",")[1], "base64"));
}

/** Types a line into the open debug console, and gives what it printed. */
export async function enter(page: Page, line: string): Promise<string> {
  await page.keyboard.insertText(line);
  await page.keyboard.press("Enter");
  const entries = await page.locator("#console [role=log] > *").allTextContents();
  return entries.slice(entries.lastIndexOf(`> ${line}`) + 1).join("\n");
}

/** Drops files or folders on the page. */
export async function drop(page: Page, ...files: string[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: 100, y: 100, data });
  }
}
