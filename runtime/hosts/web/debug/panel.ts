/** The debug console's place on the page: its output and its prompt. */
import { PROMPT } from "../../../console/debugger.js";
import { addElement } from "../dom.js";

export interface Prompt {
  submit(line: string): void;
  recall(direction: -1 | 1, current: string): string;
}

const MOST_ENTRIES = 500;
const SHARE = "40%";
const STYLE =
  "position:fixed;box-sizing:border-box;padding:8px;overflow:auto;background:#181818;color:#ddd;" +
  "font:14px/1.4 monospace;white-space:pre-wrap;overflow-wrap:anywhere;-webkit-user-select:text;user-select:text";

export class Panel {
  private readonly root = addElement(document.body, "div", STYLE);
  private readonly output = addElement(this.root, "div", "");
  private readonly input = addElement(
    addElement(this.root, "label", "display:flex;white-space:pre", PROMPT),
    "input",
    "flex:1;min-width:0;padding:0;border:0;outline:0;background:none;color:#fff;font:inherit",
  );
  /** The output may end in an open line, which `io.write` adds to. */
  private openLine: HTMLElement | undefined;

  constructor(prompt: Prompt) {
    const { root, input } = this;
    root.id = "console";
    root.hidden = true;
    this.output.role = "log";
    input.autocapitalize = "off";
    input.spellcheck = false;
    input.onkeydown = (event): void => {
      const { key } = event;
      if (event.isComposing || event.altKey || !["Enter", "ArrowUp", "ArrowDown"].includes(key)) return;
      event.preventDefault();
      // After `cont` the game is playing again, and must not see this key.
      event.stopPropagation();
      const line = input.value;
      input.value = key === "Enter" ? "" : prompt.recall(key === "ArrowUp" ? -1 : 1, line);
      if (key === "Enter") prompt.submit(line);
    };
    root.onclick = (): void => {
      if (getSelection()?.isCollapsed) input.focus();
    };
    // Typing goes to the prompt even after a click elsewhere, but copying a selection must not move the focus.
    addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (this.isOpen && key.length === 1 && !ctrlKey && !metaKey) input.focus();
    });
    addEventListener("resize", () => this.place());
  }

  get isOpen(): boolean {
    return !this.root.hidden;
  }

  setOpen(isOpen: boolean): void {
    this.root.hidden = !isOpen;
    this.place();
    if (isOpen) this.input.focus();
    else this.input.blur();
    this.scrollToEnd();
  }

  print(text: string, isError = false): void {
    this.openLine = undefined;
    addElement(this.output, "div", `min-height:1.4em;${isError ? "color:#f77" : ""}`, text);
    if (this.output.childElementCount > MOST_ENTRIES) this.output.firstElementChild?.remove();
    this.scrollToEnd();
  }

  /** Adds text that brings its own newlines. */
  write(text: string): void {
    for (const piece of text.match(/[^\n]*\n|[^\n]+/g) ?? []) {
      const line = piece.replace("\n", "");
      if (this.openLine) this.openLine.textContent += line;
      else this.print(line);
      this.openLine = line === piece ? (this.output.lastElementChild as HTMLElement) : undefined;
    }
  }

  /** Beside the picture in a wide window, and below it in a tall one. The picture fills what is left of the body. */
  private place(): void {
    const isWide = innerWidth > innerHeight;
    const rest = `calc(100% - ${SHARE})`;
    this.root.style.inset = isWide ? `0 0 0 ${rest}` : `${rest} 0 0 0`;
    document.body.style.inset = !this.isOpen ? "0" : isWide ? `0 ${SHARE} 0 0` : `0 0 ${SHARE} 0`;
  }

  private scrollToEnd(): void {
    if (this.isOpen) this.root.scrollTop = this.root.scrollHeight;
  }
}
