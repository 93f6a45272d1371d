/** Just enough of a terminal to read back what a presenter has drawn. It refuses any sequence that it does not know. */
export class Emulator {
  readonly cells: { character: string; ink: string; paper: string }[];
  private row = 0;
  private column = 0;
  private ink = "default";
  private paper = "default";

  constructor(
    readonly columns: number,
    readonly rows: number,
  ) {
    this.cells = Array.from({ length: columns * rows }, () => ({ character: "?", ink: "?", paper: "?" }));
  }

  write(text: string) {
    const [first, ...parts] = text.split("\x1b");
    this.print(first);
    for (const part of parts) {
      const match = /^\[([\d;]*)([ABCDHJm])/.exec(part);
      if (match === null) throw new Error(`unknown sequence ${JSON.stringify(part)}`);
      this.obey(match[2], match[1].split(";").map(Number));
      this.print(part.slice(match[0].length));
    }
  }

  private print(text: string) {
    for (const character of text) {
      if (character === "\r") this.column = 0;
      else if (character !== "\n") {
        this.cells[this.row * this.columns + this.column] = { character, ink: this.ink, paper: this.paper };
        this.column = Math.min(this.column + 1, this.columns - 1);
      } else if (++this.row === this.rows) throw new Error("the screen has scrolled");
    }
  }

  private obey(command: string, numbers: number[]) {
    const count = numbers[0] || 1;
    if (command === "A") this.row -= count;
    else if (command === "B") this.row += count;
    else if (command === "C") this.column += count;
    else if (command === "D") this.column -= count;
    else if (command === "H") [this.row, this.column] = [count - 1, (numbers[1] || 1) - 1];
    else if (command === "J") this.cells.fill({ character: " ", ink: this.ink, paper: this.paper });
    else this.setColors(numbers);
  }

  private setColors(numbers: number[]) {
    for (let code = numbers.shift(); code !== undefined; code = numbers.shift()) {
      if (code === 0) this.ink = this.paper = "default";
      else if (code === 38) this.ink = numbers.splice(0, 4).slice(1).join();
      else if (code === 48) this.paper = numbers.splice(0, 4).slice(1).join();
      else if (code < 40 || (code >= 90 && code < 100)) this.ink = `${code}`;
      else this.paper = `${code - 10}`;
    }
  }
}
