/**
 * The contents of open files. The system can only replace a whole file, so writes gather here until a flush, a
 * close, or the end of the callback that made them.
 */
import { environment, unsaved } from "../system.js";

export interface Contents {
  /** Undefined for a temporary file, or one that was removed while open. */
  name: string | undefined;
  text: string;
  isSaved: boolean;
  handles: number;
}

const opened = /* @__PURE__ */ new Map<string, Contents>();
const changed = /* @__PURE__ */ new Set<Contents>();
let openedRun = -1;

/** Says whether the system now has everything that was written. */
export function save(contents: Contents): boolean {
  changed.delete(contents);
  contents.isSaved ||= contents.name === undefined || environment.system.writeFile(contents.name, contents.text);
  return contents.isSaved;
}

function saveAll(): void {
  unsaved.flush = undefined;
  for (const contents of changed) {
    if (!save(contents)) environment.system.writeError(`warning: could not save '${contents.name}'\n`);
  }
}

export function change(contents: Contents, text: string): void {
  contents.text = text;
  contents.isSaved = false;
  changed.add(contents);
  unsaved.flush = saveAll;
}

function openContents(name: string): Contents | undefined {
  if (openedRun !== environment.run) opened.clear();
  openedRun = environment.run;
  return opened.get(name);
}

/** A file's text, with what has been written to it so far. */
export function readStored(name: string): string | undefined {
  saveAll();
  return environment.system.readFile(name);
}

export function unnamedContents(): Contents {
  return { name: undefined, text: "", isSaved: true, handles: 1 };
}

/** All handles on one file share its contents. `text` is what the system holds now. */
export function acquire(name: string, text: string): Contents {
  const contents = openContents(name) ?? { name, text, isSaved: true, handles: 0 };
  contents.text = text;
  contents.handles++;
  opened.set(name, contents);
  return contents;
}

export function release(contents: Contents): boolean {
  if (--contents.handles === 0 && contents.name !== undefined) opened.delete(contents.name);
  return save(contents);
}

/** Makes the open handles follow a file that was renamed, or removed if there is no new name. */
export function relink(name: string, newName?: string): void {
  const contents = openContents(name);
  if (contents === undefined) return;
  opened.delete(name);
  contents.name = newName;
  if (newName !== undefined) opened.set(newName, contents);
}
