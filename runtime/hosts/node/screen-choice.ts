import type { PlayerOptions, ScreenName } from "./options.js";
import { isTerminal } from "./output.js";
import { STDOUT } from "./spool.js";

/** Whether stdout is a terminal that can move its cursor. */
export function hasScreen(): boolean {
  return process.env.TERM !== "dumb" && isTerminal(STDOUT);
}

export function chooseScreen(options: PlayerOptions): ScreenName {
  return options.screen ?? (hasScreen() ? "diff" : "plain");
}

/** Whether a headless run draws its frames over each other on a terminal. */
export function drawsInPlace({ frames, screen = "diff" }: PlayerOptions): boolean {
  return frames !== undefined && screen === "diff" && hasScreen();
}

/** Whether a run takes the terminal's window over. */
export function usesFullScreen(options: PlayerOptions): boolean {
  return options.frames === undefined && ["diff", "ansi"].includes(chooseScreen(options)) && hasScreen();
}
