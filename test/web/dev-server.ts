import { spawn } from "node:child_process";

export interface RunningServer {
  readonly url: string;
  /** All that it has written to stderr. */
  errors(): string;
  stop(): void;
}

/** Starts `asciic dev` on a free port. `cli` is the command's script. */
export function startDevServer(cli: string, cwd: string, args: readonly string[] = []): Promise<RunningServer> {
  const child = spawn(process.execPath, [cli, "dev", "--port", "0", ...args], { cwd });
  let errors = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    errors += text;
  });
  return new Promise((resolve, reject) => {
    child.on("close", () => reject(new Error(`asciic dev ended: ${errors}`)));
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      const url = /http:\S+/.exec(text)?.[0];
      if (url) resolve({ url, errors: () => errors, stop: () => void child.kill() });
    });
  });
}
