import { spawn } from "node:child_process";
import { inject } from "vitest";

export interface RunOptions {
  readonly cwd?: string;
  /** Added to this process's environment. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  readonly stdin?: string;
  /** `latin1` gives bytes, one per char. Default: `utf8`. */
  readonly encoding?: "utf8" | "latin1";
  /** Milliseconds until the process is killed. */
  readonly timeout?: number;
}

export interface RunResult {
  /** Null if a signal ended the process. */
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export function runProcess(command: string, args: readonly string[], options: RunOptions = {}): Promise<RunResult> {
  const { cwd, env, stdin, encoding = "utf8", timeout = 50_000 } = options;
  const child = spawn(command, args, { cwd, env: { ...process.env, ...env }, timeout, killSignal: "SIGKILL" });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding(encoding).on("data", (text: string) => {
      output[stream] += text;
    });
  }
  // The process need not read its input.
  child.stdin.on("error", () => {}).end(stdin);
  return new Promise((resolve, reject) => {
    child.on("error", reject).on("close", (status) => resolve({ status, ...output }));
  });
}

export function runNode(args: readonly string[], options?: RunOptions): Promise<RunResult> {
  return runProcess(process.execPath, args, options);
}

/** The script of the built `asciic` command, for `node`. */
export function cliPath(): string {
  const { path, problem } = inject("cli");
  if (problem !== undefined) throw new Error(`The command did not build: ${problem}`);
  return path;
}

/** Runs the real command to its end. */
export function runCli(args: readonly string[], options?: RunOptions): Promise<RunResult> {
  return runNode([cliPath(), ...args], options);
}
