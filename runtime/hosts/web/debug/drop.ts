/** Takes a cart, or a cart with its modules and data, or a whole folder, that is dropped on the page. */

export interface Dropped {
  /** By path from the cart's folder. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  readonly cart: string;
}

/** More than any cart has. It stops a folder that was dropped by mistake from being read to its end. */
const MOST_FILES = 2000;

async function addFile(files: Map<string, Uint8Array>, path: string, file: File): Promise<void> {
  if (files.size === MOST_FILES) throw new Error(`there are more than ${MOST_FILES} files`);
  files.set(path, new Uint8Array(await file.arrayBuffer()));
}

async function addEntry(files: Map<string, Uint8Array>, path: string, entry: FileSystemEntry): Promise<void> {
  if (entry.isFile) {
    return addFile(files, path, await new Promise((take, fail) => (entry as FileSystemFileEntry).file(take, fail)));
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((take, fail) => reader.readEntries(take, fail));
    if (batch.length === 0) return;
    for (const inner of batch) {
      if (/^\.|^node_modules$/.test(inner.name)) continue;
      await addEntry(files, path === "" ? inner.name : `${path}/${inner.name}`, inner);
    }
  }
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
  const items = [...transfer.items]
    .filter((item) => item.kind === "file")
    .map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() as File }));
  const files = new Map<string, Uint8Array>();
  for (const { entry, file } of items) {
    if (entry?.isDirectory) await addEntry(files, items.length === 1 ? "" : entry.name, entry);
    else await addFile(files, file.name, file);
  }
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
