/** A bundle runs twice: on the main thread, and again in the worker that the main thread makes from the same file. */
import type { CompiledProgram } from "../../lua/chunk.js";
import { paths, threads, urls } from "./builtins.js";
import type { Assignment, Outcome } from "./channel.js";
import { helpText, PLAYER_FLAGS, parseArguments } from "./options.js";
import { FINE, hostOutcome, report } from "./outcome.js";
import { type Bundle, type LivePlayer, play } from "./player.js";
import { STDOUT, writeAll } from "./spool.js";
import { supervise } from "./supervisor.js";

async function runCommandLine(url: string): Promise<Outcome> {
  const { options } = parseArguments(process.argv.slice(2), PLAYER_FLAGS, 0);
  const script = urls().fileURLToPath(url);
  if (!options.help) return supervise(script, { options, dataFolder: options.data ?? paths().dirname(script) });
  writeAll(STDOUT, Buffer.from(helpText(`node ${paths().basename(script)} [options]`, PLAYER_FLAGS)));
  return { status: FINE };
}

export function launch(program: CompiledProgram, bundle: Bundle, playLive: LivePlayer): void {
  const assignment: Assignment | undefined = threads().workerData?.asciic;
  if (assignment !== undefined) {
    void play(program, bundle, assignment, playLive);
  } else {
    void runCommandLine(bundle.url)
      .catch(hostOutcome)
      .then((outcome) => process.exit(report(outcome)));
  }
}
