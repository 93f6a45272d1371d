import { linkSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { folderStore, memoryStore, withBundled } from "../../runtime/hosts/node/files.js";
import { tempFolder } from "../support/folders.js";

function setUp() {
  const root = tempFolder({ "secret.txt": "secret", "data/own.txt": "own", "data/game.mjs": "code", "data2/x": "x" });
  const data = join(root, "data");
  return { root, data, store: folderStore(data, join(data, "game.mjs")) };
}

describe("the data folder", () => {
  it("keeps every byte, under names in UTF-8, and makes folders as needed", () => {
    const { root } = setUp();
    const store = folderStore(join(root, "new"), join(root, "game.mjs"));
    expect(store.readFile("a")).toBeUndefined();
    expect(store.writeFile("saves/\xc3\xa9", "\0\xff\r\n")).toBe(true);
    expect([...readFileSync(join(root, "new/saves/é"))]).toEqual([0, 255, 13, 10]);
    expect(store.readFile("saves/\xc3\xa9")).toBe("\0\xff\r\n");
    expect([store.removeFile("saves/\xc3\xa9"), store.removeFile("saves/\xc3\xa9")]).toEqual([true, false]);
  });

  it("replaces a file rather than writing into it", () => {
    const { root, data, store } = setUp();
    linkSync(join(data, "own.txt"), join(root, "earlier"));
    store.writeFile("own.txt", "new");
    expect(readFileSync(join(root, "earlier"), "utf8")).toBe("own");
    expect(readdirSync(data).sort()).toEqual(["game.mjs", "own.txt"]);
  });

  it("follows no link that leads outside", () => {
    const { root, data, store } = setUp();
    symlinkSync("../secret.txt", join(data, "file"));
    symlinkSync("..", join(data, "folder"));
    symlinkSync("../data2", join(data, "sibling"));
    symlinkSync("../missing", join(data, "broken"));
    for (const name of ["file", "folder/secret.txt", "folder/new/deep", "sibling/x", "broken", "broken/x"]) {
      expect([store.readFile(name), store.writeFile(name, "!"), store.removeFile(name)]).toEqual([
        undefined,
        false,
        false,
      ]);
    }
    expect(readdirSync(root).sort()).toEqual(["data", "data2", "secret.txt"]);
    expect(readFileSync(join(root, "secret.txt"), "utf8")).toBe("secret");
  });

  it("follows links that stay inside, and may be a link itself", () => {
    const { root, data } = setUp();
    symlinkSync("own.txt", join(data, "alias"));
    symlinkSync("data", join(root, "way"));
    const store = folderStore(join(root, "way"), join(data, "game.mjs"));
    expect(store.writeFile("alias", "new")).toBe(true);
    expect(store.readFile("own.txt")).toBe("new");
  });

  it("refuses to replace the program or a folder, and leaves nothing behind", () => {
    const { data, store } = setUp();
    store.writeFile("sub/a", "");
    expect([store.writeFile("game.mjs", "!"), store.writeFile("sub", "!"), store.readFile("sub")]).toEqual([
      false,
      false,
      undefined,
    ]);
    expect(readdirSync(data).sort()).toEqual(["game.mjs", "own.txt", "sub"]);
  });
});

it("falls back on bundled files until they are replaced or removed", () => {
  const store = withBundled(memoryStore(), { é: "bundled", b: "bundled" });
  expect([store.readFile("\xc3\xa9"), store.readFile("constructor")]).toEqual(["bundled", undefined]);
  store.writeFile("b", "saved");
  expect(store.readFile("b")).toBe("saved");
  expect(store.removeFile("b")).toBe(true);
  expect(store.readFile("b")).toBeUndefined();
});
