/**
 * Emitted text carries marks, in characters that no Lua string can hold: Lua positions for source maps, and the sites
 * that run-time errors are traced to. A site mark passes through the bundler disguised as a property access, and
 * `linkSites` takes it out of the final script and notes where it stood.
 */

import { addSegment, type EncodedSourceMap, GenMapping, setSourceContent, toEncodedMap } from "@jridgewell/gen-mapping";
import { READ, type Site, type SiteTable } from "../../runtime/lua/sites.js";
import { lineAt, lineStarts } from "../syntax/lines.js";
import type { Source } from "../syntax/tree.js";
import type { EmittedModule } from "./output.js";

const TYPE_MARKS = /[\ue003\ue004]/g;
const TYPE_SYNTAX = /\ue003[^\ue004]*\ue004/g;
const MARK = /([\ue000\ue001])(\d+)\ue002/g;
const DISGUISED_SITE = /(\?)?\.(?:\u01c2|\\u01C2)(\d+)_/g;
const TABLE_PLACEHOLDER = /"(?:\u01c2|\\u01C2)sites"/;

export function positionMark(offset: number): string {
  return `\ue000${offset}\ue002`;
}

/** Stands just before the `.`, `[`, `(` or `=` that can fail. */
export function siteMark(site: number): string {
  return `\ue001${site}\ue002`;
}

/** Text that plain JavaScript leaves out. It holds no other marks. */
export function typeSyntax(text: string): string {
  return `\ue003${text}\ue004`;
}

/** The names that the type syntax in a text mentions. */
export function namesInTypes(marked: string): Set<string> {
  return new Set([...new Set(marked.match(TYPE_SYNTAX))].join().match(/[A-Z]\w*/g));
}

export function hasSite(marked: string): boolean {
  return marked.includes("\ue001");
}

export function withoutTypes(marked: string): string {
  return marked.replace(TYPE_SYNTAX, "");
}

/** The statement that hands the site table to the runtime. It must come after all emitted code in the script. */
export const REGISTER_SITES = 'registerSites("\u01c2sites");';

export interface Rendered {
  readonly code: string;
  /** To the Lua source, which it embeds. Absent for the modules that the compiler adds. */
  map(): EncodedSourceMap | undefined;
}

function sourceMap(module: EmittedModule, source: Source, site: (id: string) => string): EncodedSourceMap {
  const map = new GenMapping({ file: module.path });
  const starts = lineStarts(source);
  setSourceContent(map, source.path, new TextDecoder().decode(Uint8Array.from(source.text, (c) => c.charCodeAt(0))));
  module.marked.split("\n").forEach((text, line) => {
    let growth = 0;
    for (const { 0: mark, 1: kind, 2: digits, index } of text.matchAll(MARK)) {
      if (kind === "\ue000") {
        const luaLine = lineAt(source, Number(digits)) - 1;
        addSegment(map, line, index + growth, source.path, luaLine, Number(digits) - starts[luaLine]);
      } else {
        growth += site(digits).length;
      }
      growth -= mark.length;
    }
  });
  return toEncodedMap(map);
}

function render(typed: EmittedModule, site: (id: string) => string): Rendered {
  const module = { ...typed, marked: typed.marked.replace(TYPE_MARKS, "") };
  return {
    code: module.marked.replace(MARK, (_, kind: string, digits: string) => (kind === "\ue001" ? site(digits) : "")),
    map: () => module.source && sourceMap(module, module.source, site),
  };
}

/** The TypeScript that people read. */
export function renderReadable(module: EmittedModule): Rendered {
  return render(module, () => "");
}

/** The offsets in the Lua source that are marked, by their offsets in the readable TypeScript. */
export function luaOffsets({ marked }: EmittedModule): Map<number, number> {
  const offsets = new Map<number, number>();
  let removed = 0;
  for (const { 0: mark, 1: kind, 2: digits, index } of marked.replace(TYPE_MARKS, "").matchAll(MARK)) {
    if (kind === "\ue000") offsets.set(index - removed, Number(digits));
    removed += mark.length;
  }
  return offsets;
}

/** The TypeScript for the bundler. Its output runs only after `linkSites`. */
export function renderForBundle(module: EmittedModule): Rendered {
  return render(module, (id) => `.\u01c2${id}_`);
}

class SiteTableBuilder {
  readonly table: SiteTable = [[], [], [], [], [], [], []];
  private readonly textIds = new Map<string, number>();
  private last = { scriptLine: 0, column: 0, line: 0 };

  add(site: Site, scriptLine: number, column: number): void {
    const [, scriptLines, columns, lines, kinds, owners, operands] = this.table;
    scriptLines.push(scriptLine - this.last.scriptLine);
    columns.push(scriptLine === this.last.scriptLine ? column - this.last.column : column);
    lines.push(site.line - this.last.line);
    kinds.push(site.kind);
    owners.push(this.textId(`${site.file}\n${site.owner}`));
    operands.push(this.textId(site.operands.join("\n")));
    this.last = { scriptLine, column, line: site.line };
  }

  private textId(text: string): number {
    if (!this.textIds.has(text)) this.textIds.set(text, this.table[0].push(text) - 1);
    return this.textIds.get(text) as number;
  }
}

function quoteForScript(json: string): string {
  const escaped = json.replace(/[\\']/g, "\\$&");
  return `'${escaped.replace(/[^ -~]|<(?=[!/])/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`)}'`;
}

/**
 * Takes the site marks out of a finished script and fills in `REGISTER_SITES`. Lines may be put before the result,
 * but no column may move. `keepColumns` leaves spaces for the marks, so that a source map stays right.
 */
export function linkSites(script: string, sites: readonly Site[], keepColumns = false): string {
  const builder = new SiteTableBuilder();
  const lines = script.split("\n").map((text, line) => {
    let removed = 0;
    return text.replace(DISGUISED_SITE, (mark: string, optional: string | undefined, id: string, offset: number) => {
      const following = text[offset + mark.length];
      const kept = (optional === undefined ? "" : following === "." ? "?" : "?.").padStart(
        keepColumns ? mark.length : 0,
      );
      const site = sites[Number(id)];
      removed += mark.length - kept.length;
      // Engines count columns from 1, and blame the name after a dot.
      const skip = following === " " || (site.kind === READ && following === ".") ? 2 : 1;
      builder.add(site, line + 1, offset + mark.length - removed + skip);
      return kept;
    });
  });
  const anchor = lines.findLastIndex((text) => TABLE_PLACEHOLDER.test(text));
  const table = `${anchor + 1},${quoteForScript(JSON.stringify(builder.table))}`;
  if (anchor >= 0) lines[anchor] = lines[anchor].replace(TABLE_PLACEHOLDER, () => table);
  return lines.join("\n");
}
