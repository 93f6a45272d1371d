/** The entry of `asciic run` on a terminal and of `--debug` builds. Ordinary builds link none of it. */
import * as runtime from "../../index.js";
import type { CompiledProgram } from "../../lua/chunk.js";
import { DebugConsole } from "./debug-console.js";
import { hasKeyboard } from "./keyboard.js";
import { launch } from "./launch.js";
import { LiveGame } from "./live.js";
import type { Bundle } from "./player.js";
import { usesFullScreen } from "./screen-choice.js";

/** Like `startNode`, but on a terminal Esc opens the debug console. */
export function startNodeDebug(
  program: CompiledProgram,
  options: Bundle,
  { compileLine }: { compileLine(text: string): string },
): void {
  launch(program, options, (session) => {
    const game = new LiveGame(session);
    if (!usesFullScreen(session.options) || !hasKeyboard()) return game.play();
    return new DebugConsole(game, session, { compileLine, runtime }).play();
  });
}
