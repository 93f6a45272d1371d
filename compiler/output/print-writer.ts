/** Text with indentation, and the place in it of each Lua position. */
import type { Site } from "../../runtime/lua/sites.js";
import { spellUnion } from "./spelling.js";
import type { Union } from "./tree.js";

export interface Style {
  /** Leaves out types and `export`, which gives the body of a JavaScript function. */
  readonly isScript?: boolean;
  /** Gives the text to put just before the `.`, `[`, `(` or `=` that can fail. */
  readonly mark?: (site: Site) => string;
}

export class Writer {
  code = "";
  readonly positions = new Map<number, number>();
  protected indentation = "";
  /** Counts from the start of the line. */
  protected column = 0;

  constructor(protected readonly style: Style) {}

  protected write(text: string): void {
    this.code += text;
    const lineBreak = text.lastIndexOf("\n");
    this.column = lineBreak < 0 ? this.column + text.length : text.length - lineBreak - 1;
  }

  protected note(position: number | undefined): void {
    if (position !== undefined) this.positions.set(this.code.length, position);
  }

  protected mark(site: Site | undefined): void {
    if (site !== undefined && this.style.mark !== undefined) this.write(this.style.mark(site));
  }

  protected annotate(type: Union | undefined, sign = ":"): void {
    if (type !== undefined && !this.style.isScript) this.write(`${sign} ${spellUnion(type)}`);
  }

  protected separated<Item>(items: readonly Item[], separator: string, print: (item: Item) => void): void {
    items.forEach((item, index) => {
      if (index > 0) this.write(separator);
      print(item);
    });
  }

  protected indented(print: () => void): void {
    const outer = this.indentation;
    this.indentation += "  ";
    print();
    this.indentation = outer;
  }
}
