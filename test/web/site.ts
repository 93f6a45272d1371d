/** Builds carts, and opens them in one Chromium for each test file. */
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, onTestFinished } from "vitest";
import { type BuildOptions, build } from "../../compiler/index.js";
import { type Files, tempFolder } from "../support/folders.js";
import { toolPath } from "../support/tools.js";
import { launch, MANUAL_REFRESH, refresh } from "./browser.js";

export interface Site {
  readonly folder: string;
  readonly dist: string;
  readonly url: string;
}

export async function buildSite(cart: string | Files, options: BuildOptions = {}, folder?: string): Promise<Site> {
  folder ??= tempFolder(typeof cart === "string" ? { "game.lua": cart } : cart);
  const dist = join(folder, "dist");
  await build(join(folder, "game.lua"), { ...options, outDir: dist });
  return { folder, dist, url: pathToFileURL(join(dist, "index.html")).href };
}

/** Serves a site under /games/mine/, and `outer` at the root, until the test ends. */
export async function serve({ dist }: Site, headers: Record<string, string> = {}, outer = ""): Promise<number> {
  const server = createServer((request, response) => {
    const name = /^\/games\/mine\/(game\.js)?$/.exec(request.url ?? "");
    const type = { "content-type": name?.[1] ? "text/javascript" : "text/html" };
    if (name) response.writeHead(200, { ...type, ...headers }).end(readFileSync(join(dist, name[1] ?? "index.html")));
    else response.writeHead(request.url === "/" ? 200 : 404, type).end(outer);
  });
  await new Promise<void>((done) => server.listen(0, "127.0.0.1", done));
  onTestFinished(() => void server.close().closeAllConnections());
  return (server.address() as AddressInfo).port;
}

export interface Visit extends BrowserContextOptions {
  /** Runs in the page before its own script. */
  readonly before?: string;
  /** Leaves the refreshes to the browser. Otherwise nothing moves until `play`. */
  readonly isRealTime?: boolean;
}

export interface Tab {
  readonly page: Page;
  /** What the page has written to the browser's console, and `play` has not yet taken. */
  readonly logs: string[];
  /** Refreshes the screen, and takes the logs. */
  play(count?: number, gap?: number): Promise<string[]>;
}

const DESKTOP = { width: 700, height: 520 };

/**
 * Call it inside `describeWith("chromium", ...)`. A script error in a page fails the test. A browser context is slow to
 * make, so visits with equal options share one, and a visit leaves the one before it.
 */
export function useChromium(): (url: string, visit?: Visit) => Promise<Tab> {
  let browser: Browser;
  const pages = new Map<string, Page>();
  const errors: Error[] = [];
  let leave: (() => Promise<void>) | undefined;
  beforeAll(async () => {
    browser = await launch(toolPath("chromium"));
  });
  afterEach(async () => {
    await leave?.();
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());

  return async (url, { before = "", isRealTime, ...options } = {}) => {
    await leave?.();
    const key = JSON.stringify(options);
    const page = pages.get(key) ?? (await browser.newPage({ viewport: DESKTOP, ...options }));
    pages.set(key, page);
    const logs: string[] = [];
    page.on("console", (message) => logs.push(message.text())).on("pageerror", (error) => errors.push(error));
    const script = await page.addInitScript((isRealTime ? "" : MANUAL_REFRESH) + before);
    leave = async () => {
      leave = undefined;
      page.removeAllListeners();
      await script.dispose();
      await page.evaluate("try { localStorage.clear(); } catch {}");
      await page.setViewportSize(options.viewport ?? DESKTOP);
    };
    await page.goto(url);
    const play = async (count?: number, gap?: number): Promise<string[]> => {
      await refresh(page, count, gap);
      return logs.splice(0);
    };
    return { page, logs, play };
  };
}
