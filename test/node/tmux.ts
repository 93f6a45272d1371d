/** A shell in a real pseudo-terminal, on a tmux server of its own. */
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { tempFolder } from "../support/folders.js";
import { toolPath } from "../support/tools.js";

export const PATIENTLY = { timeout: 20_000, interval: 25 };

function quoted(word: string) {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

export class Terminal {
  readonly folder = tempFolder();

  constructor(columns = 90, rows = 45) {
    const shell = "env -u NO_COLOR -u COLORTERM -u DISPLAY -u WAYLAND_DISPLAY -u ENV PS1='$ ' sh -i";
    this.tmux("new-session", "-d", "-x", `${columns}`, "-y", `${rows}`, "-c", this.folder, shell);
    onTestFinished(() => void this.tmux("kill-server"));
    this.tmux("pipe-pane", `cat > ${quoted(join(this.folder, "raw"))}`);
  }

  tmux(...args: string[]) {
    const server = ["-u", "-f", "/dev/null", "-S", join(this.folder, "socket")];
    return execFileSync(toolPath("tmux"), [...server, ...args], { encoding: "utf8" });
  }

  /** Starts Node in the foreground. `ended` tells how that went. */
  async start(args: string[], env: Record<string, string> = {}) {
    const command = ["env", ...Object.entries(env).map((pair) => pair.join("=")), process.execPath, ...args];
    const script = `echo $$ > pid; exec ${command.map(quoted).join(" ")}`;
    await this.shows("$");
    this.type(`stty -g > before; sh -c ${quoted(script)}; echo "status=$?"; stty -g > after; echo "fin""ished"\r`);
  }

  get pid() {
    return Number(this.file("pid"));
  }

  /** Everything that has been written to the terminal. */
  get raw() {
    return this.file("raw");
  }

  get screen() {
    return this.tmux("capture-pane", "-p");
  }

  file(name: string) {
    const path = join(this.folder, name);
    return existsSync(path) ? readFileSync(path, "utf8") : "";
  }

  /** Sends exactly these bytes. */
  type(text: string) {
    this.tmux("send-keys", "-H", ...Array.from(Buffer.from(text), (byte) => byte.toString(16)));
  }

  async shows(wanted: string | RegExp) {
    await expect.poll(() => this.screen, PATIENTLY).toMatch(wanted);
  }

  /** The alternate screen, the mouse, a hidden cursor and wrapping, each as 1 or 0. */
  get modes() {
    return this.tmux("display", "-p", "#{alternate_on} #{mouse_any_flag} #{cursor_flag} #{wrap_flag}").trim();
  }

  /** Waits for the end, checks that the terminal is as it was, and gives the exit status. */
  async ended() {
    await this.shows("finished");
    expect(this.modes).toBe("0 0 1 1");
    expect(this.file("after")).toBe(this.file("before"));
    return Number(/status=(\d+)/.exec(this.screen)?.[1]);
  }
}
