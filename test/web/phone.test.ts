import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { build } from "../../compiler/index.js";
import { compileCart } from "../../compiler/tools/project/compile.js";
import { KEY_CODES } from "../../runtime/console/keys.js";
import { controlsOf } from "../../runtime/hosts/web/controls.js";
import { padOf } from "../../runtime/hosts/web/pad-layout.js";
import { ROOT, tempFolder } from "../support/folders.js";
import { describeWith } from "../support/tools.js";
import { buildSite, useChromium } from "./site.js";

const PHONE = { viewport: { width: 750, height: 342 }, isMobile: true, hasTouch: true };
const CARTS = readdirSync(join(ROOT, "carts")).filter((name) => name.endsWith(".lua"));
const SIDES = [320, 342, 375, 414, 480, 568, 658, 667, 750, 844, 1024, 1366];
const SIZES = SIDES.flatMap((width) => SIDES.map((height) => [width, height]));

/** What overlaps or leaves the screen at each size. The body stands for the screen, which is slow to resize. */
function layoutFaults(page: Page, sizes: number[][], inset = 0): Promise<string[]> {
  return page.evaluate(
    ({ sizes, inset }) =>
      sizes.flatMap(([width, height]) => {
        Object.assign(document.body.style, { width: `${width}px`, height: `${height}px` });
        window.refresh(1, 0);
        const parts = Array.from(document.querySelectorAll("canvas, button"), (part) => ({
          name: part.textContent || part.tagName,
          box: part.getBoundingClientRect(),
        }));
        return parts.flatMap(({ name, box }, index) => {
          const met = parts.slice(index + 1).filter(({ box: other }) => {
            const across = Math.min(box.right, other.right) - Math.max(box.left, other.left);
            return across > 1 && Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top) > 1;
          });
          const faults = met.map((other) => `meets ${other.name}`);
          if (Math.min(box.left, box.top, width - box.right, height - box.bottom) < inset - 1)
            faults.push("is cut off");
          if (Math.min(box.width, box.height) < (name === "CANVAS" ? 48 : 16)) faults.push("is tiny");
          return faults.map((fault) => `${width}x${height}: ${name} ${fault}`);
        });
      }),
    { sizes, inset },
  );
}

it.each([
  ["X Z G LEFT RIGHT", "←  →", "Z X G"],
  ["UP DOWN W S", "W /  / S", "↑ /  / ↓"],
  ["UP LEFT RIGHT A D", "A  D", "↑ / ←  →"],
  ["PERIOD COMMA LSHIFT", "", "LSHIFT COMMA PERIOD"],
])("puts the keys %s on the pad from left to right", (keys, left, right) => {
  const corners = padOf(controlsOf(keys.split(" "))).map((rows) =>
    rows.map((cells) => cells.map(([label]) => label).join(" ")).map((row) => row.trim()),
  );
  expect(corners.map((rows) => rows.join(" / "))).toEqual([left, right]);
});

it.each([
  ["for key = KEY_A, KEY_RGUI do btn(key) end btn(KEY_X)", ["X"]],
  ["for key = KEY_A, KEY_RGUI do btn(key) end btn(KEY_A)", ["A"]],
  ["local first, last, fire = KEY_A, KEY_Z, KEY_F for key = first, last do btn(key) end btn(fire)", ["F"]],
  ["local function from(first, stop) btn(first + 1) btn(stop) end from(KEY_LCTRL, KEY_Q)", ["Q"]],
  ["local key = 4 while key <= KEY_RGUI do key = key + 1 log(key - KEY_A, key == KEY_TAB) end", ["TAB"]],
])("offers no key that only bounds a range: %s", (cart, keys) => {
  const { compilation } = compileCart(join(tempFolder({ "game.lua": cart }), "game.lua"), { infer: false });
  expect(compilation.keys).toEqual(keys);
});

describeWith("chromium", "a phone", () => {
  const open = useChromium();

  it.each(CARTS)("keeps the picture, the pad and the menu of %s apart at every size", async (cart) => {
    const outDir = tempFolder();
    await build(join(ROOT, "carts", cart), { outDir, infer: false });
    const { page, play } = await open(pathToFileURL(join(outDir, "index.html")).href, PHONE);
    await play(3);
    const some = SIZES.filter((_, index) => index % CARTS.length === CARTS.indexOf(cart));
    expect(await layoutFaults(page, [[750, 342], [658, 320], [667, 375], [320, 480], ...some])).toEqual([]);
  });

  it("does so with thirty keys, and keeps clear of a notch", async () => {
    const touch = [...KEY_CODES.keys()].slice(0, 26).concat("UP", "DOWN", "LEFT", "RIGHT");
    const { url } = await buildSite({ "game.lua": "btn(4)", "asciic.json": JSON.stringify({ touch }) });
    const { page } = await open(url, { ...PHONE, colorScheme: "dark" });
    expect(await layoutFaults(page, SIZES.slice(0, 2 * SIDES.length))).toEqual([]);
    const session = await page.context().newCDPSession(page);
    const insets = { top: 40, right: 40, bottom: 40, left: 40 };
    await session.send("Emulation.setSafeAreaInsetsOverride" as never, { insets } as never);
    expect(await layoutFaults(page, [[750, 342]], 40)).toEqual([]);
  });

  it("works the menu while another finger is down, and has no Full screen that cannot work", async () => {
    const { url } = await buildSite("function update() log(btn(KEY_SPACE)) end");
    const before = 'Object.defineProperty(document, "fullscreenEnabled", { value: undefined });';
    const { page, play } = await open(url, { ...PHONE, before });
    await play();
    expect(await page.locator("button:visible").allTextContents()).toEqual(["Pause", "Mute", "SPACE"]);
    const session = await page.context().newCDPSession(page);
    const point = async (id: number, text: string) => {
      const box = await page.getByRole("button", { name: text }).boundingBox();
      return { id, x: (box?.x ?? 0) + 20, y: (box?.y ?? 0) + 20 };
    };
    const thumb = await point(0, "SPACE");
    const tap = async (text: string) => {
      const finger = await point(1, text);
      await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [thumb, finger] });
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [finger] });
    };
    await tap("Pause");
    expect(await play()).toEqual([]);
    await tap("Continue");
    expect(await play()).toEqual(["true"]);
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    expect(await play()).toEqual(["false"]);
  });

  it("asks for the kind of sound that the silent switch leaves on", async () => {
    const before = 'navigator.audioSession = { type: "auto" };';
    const { page } = await open((await buildSite("sound(440, 100)")).url, { ...PHONE, before });
    await page.touchscreen.tap(375, 170);
    await expect.poll(() => page.evaluate("navigator.audioSession.type")).toBe("playback");
  });
});
