/** Plays a session to its end. */
import type { CompiledProgram } from "../../lua/chunk.js";
import { urls } from "./builtins.js";
import { type Assignment, type Job, type Outcome, RUNNING, tellSupervisor } from "./channel.js";
import { type FileStore, folderStore, memoryStore, withBundled } from "./files.js";
import { playHeadless } from "./headless.js";
import { cartOutcome, FINE, hostOutcome } from "./outcome.js";
import { Output } from "./output.js";
import { Session, type Venue } from "./session.js";

export interface Bundle {
  /** The bundle's `import.meta.url`. */
  readonly url: string;
  /** Data files as bytes, one per char, for where the data folder has no such file. */
  readonly files: Record<string, string>;
}

export type LivePlayer = (session: Session) => Promise<void>;

export async function playSession(session: Session, playLive: LivePlayer): Promise<Outcome> {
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
    session.finish(outcome.message !== undefined || outcome.isInterrupted === true);
    session.output.flush();
  } catch (thrown) {
    const second = hostOutcome(thrown);
    if (outcome.status === FINE) return second;
  }
  return outcome;
}

export function dataStore({ dataFolder }: Job, { url }: Bundle): FileStore {
  return dataFolder === undefined ? memoryStore() : folderStore(dataFolder, urls().fileURLToPath(url));
}

export async function playInWorker(
  program: CompiledProgram,
  bundle: Bundle,
  assignment: Assignment,
  playLive: LivePlayer,
): Promise<void> {
  const { job, shared } = assignment;
  let outcome: Outcome;
  try {
    const venue: Venue = {
      files: withBundled(dataStore(job, bundle), bundle.files),
      output: new Output(shared, job.handover),
      repeat(action: () => boolean): void {
        while (action());
      },
    };
    outcome = await playSession(new Session(program, assignment, venue), playLive);
  } catch (thrown) {
    outcome = hostOutcome(thrown);
  }
  tellSupervisor({ kind: "end", outcome });
}
