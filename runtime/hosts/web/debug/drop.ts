/** Takes a cart, or a cart with its modules and data, or a whole folder, that is dropped on the page. */

export interface Dropped {
  /** By path from the cart's folder. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  readonly cart: string;
}

/** More than any cart has. It stops a folder that was dropped by mistake from being read to its end. */
const MOST_FILES = 2000;

/** Folders come as entries. In Chromium those fail on a page from `file://`, where its handles work. */
type Item = File | FileSystemEntry | FileSystemHandle;

function isFolder(item: Item): boolean {
  return "kind" in item ? item.kind === "directory" : "isDirectory" in item && item.isDirectory;
}

async function fileOf(item: Item): Promise<File> {
  if (item instanceof File) return item;
  if ("kind" in item) return (item as FileSystemFileHandle).getFile();
  return new Promise((take, fail) => (item as FileSystemFileEntry).file(take, fail));
}

async function* itemsIn(folder: Item): AsyncGenerator<Item> {
  if ("kind" in folder) return yield* (folder as FileSystemHandle & { values(): AsyncIterable<Item> }).values();
  const reader = (folder as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((take, fail) => reader.readEntries(take, fail));
    if (batch.length === 0) return;
    yield* batch;
  }
}

async function add(files: Map<string, Uint8Array>, path: string, item: Item): Promise<void> {
  if (files.size === MOST_FILES) throw new Error(`there are more than ${MOST_FILES} files`);
  if (!isFolder(item)) {
    files.set(path, new Uint8Array(await (await fileOf(item)).arrayBuffer()));
    return;
  }
  for await (const inner of itemsIn(item)) {
    if (!/^\.|^node_modules$/.test(inner.name))
      await add(files, path === "" ? inner.name : `${path}/${inner.name}`, inner);
  }
}

function itemOf(dropped: DataTransferItem & { getAsFileSystemHandle?(): Promise<Item> }): Item | Promise<Item> {
  const entry = dropped.webkitGetAsEntry();
  if (!entry?.isDirectory) return dropped.getAsFile() as File;
  return (location.protocol === "file:" && dropped.getAsFileSystemHandle?.()) || entry;
}

/** `game.lua`, or else a Lua file at the top that no other one names, as `require`, `dofile` and `load` do. */
function cartAmong(files: ReadonlyMap<string, Uint8Array>): string {
  if (files.has("game.lua")) return "game.lua";
  const paths = [...files.keys()].filter((path) => /^[^/]+\.lua$/i.test(path));
  if (paths.length === 0) throw new Error("a cart is a .lua file");
  const texts = paths.map((path) => new TextDecoder().decode(files.get(path)).replaceAll("'", '"'));
  const isNamed = (path: string, own: number): boolean =>
    texts.some((text, index) => index !== own && [path, path.slice(0, -4)].some((name) => text.includes(`"${name}"`)));
  return paths.find((path, index) => !isNamed(path, index)) ?? paths[0];
}

async function read(transfer: DataTransfer): Promise<Dropped> {
  // The browser empties the transfer at the first `await`.
  const items = await Promise.all([...transfer.items].filter(({ kind }) => kind === "file").map(itemOf));
  const files = new Map<string, Uint8Array>();
  for (const item of items) await add(files, items.length === 1 && isFolder(item) ? "" : item.name, item);
  return { files, cart: cartAmong(files) };
}

export function acceptDrops(take: (dropped: Dropped) => void, refuse: (problem: string) => void): void {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    read(event.dataTransfer).then(take, (error: Error) => refuse(`cannot load what was dropped: ${error.message}`));
  });
}
