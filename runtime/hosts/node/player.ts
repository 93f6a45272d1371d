/** The worker's side of a run. */
import type { CompiledProgram } from "../../lua/chunk.js";
import { urls } from "./builtins.js";
import { type Assignment, type Outcome, RUNNING, tellSupervisor } from "./channel.js";
import { folderStore, memoryStore, withBundled } from "./files.js";
import { playHeadless } from "./headless.js";
import { cartOutcome, FINE, hostOutcome } from "./outcome.js";
import { Session } from "./session.js";

export interface Bundle {
  /** The bundle's `import.meta.url`. */
  readonly url: string;
  /** Data files as bytes, one per char, for where the data folder has no such file. */
  readonly files: Record<string, string>;
}

export type LivePlayer = (session: Session) => Promise<void>;

async function playSession(session: Session, playLive: LivePlayer): Promise<Outcome> {
  const { frames } = session.options;
  let outcome: Outcome = { status: FINE };
  try {
    if (frames === undefined) await playLive(session);
    else playHeadless(session, frames);
  } catch (thrown) {
    outcome = cartOutcome(thrown);
  }
  session.status[RUNNING] = 0;
  try {
    session.finish(outcome.message !== undefined);
    session.output.flush();
  } catch (thrown) {
    const second = hostOutcome(thrown);
    if (outcome.status === FINE) return second;
  }
  return outcome;
}

export async function play(
  program: CompiledProgram,
  { url, files }: Bundle,
  assignment: Assignment,
  playLive: LivePlayer,
): Promise<void> {
  const { dataFolder } = assignment.job;
  let outcome: Outcome;
  try {
    const store = dataFolder === undefined ? memoryStore() : folderStore(dataFolder, urls().fileURLToPath(url));
    outcome = await playSession(new Session(program, assignment, withBundled(store, files)), playLive);
  } catch (thrown) {
    outcome = hostOutcome(thrown);
  }
  tellSupervisor({ kind: "end", outcome });
}
