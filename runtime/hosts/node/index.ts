/** The entry of a Node build. */
import type { CompiledProgram } from "../../lua/chunk.js";
import { launch } from "./launch.js";
import { playLive } from "./live.js";
import type { Bundle } from "./player.js";

/** Plays the program as the command line says, and ends the process. */
export function startNode(program: CompiledProgram, options: Bundle): void {
  launch(program, options, playLive);
}
