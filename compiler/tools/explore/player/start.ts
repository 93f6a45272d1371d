/** The host of an instrumented cart in a worker: plays what the search orders. */
import { threads } from "../../../../runtime/hosts/node/builtins.js";
import type { Bundle } from "../../../../runtime/hosts/node/player.js";
import type { CompiledProgram } from "../../../../runtime/lua/chunk.js";
import { Improviser } from "../../../play/improviser.js";
import { shrink } from "../../../play/shrink.js";
import type { Tape } from "../../../play/tape.js";
import { Journal } from "./journal.js";
import { LOOK_INTERVAL, Lookout } from "./lookout.js";
import { Stage } from "./play.js";
import { type Order, type PlayerData, type Result, STOP_SHRINKING } from "./protocol.js";

/** In fuel: about ten seconds. */
const MOST_SHRINKING = 400e6;

export function startPlayer(program: CompiledProgram, { files }: Bundle): void {
  const { parentPort, workerData } = threads();
  const { controls, journal, stop } = workerData as PlayerData;
  const stage = new Stage(program, files, new Journal(journal));
  const lookout = new Lookout();

  const explore = ({ tape, solo, fuel }: Order): Result => {
    const improviser = solo && new Improviser(controls, solo);
    lookout.start();
    const result = stage.play(tape, fuel, {
      before: (frame) => improviser?.eventsAt(frame),
      after(frame) {
        if (frame % LOOK_INTERVAL === 0) lookout.look(frame);
        return stop[0] === 0;
      },
    });
    const seen = lookout.finish();
    // Most plays show nothing new, and their events need not be copied.
    const isDull = seen.sightings.length === 0 && result.failure === undefined;
    return { ...result, ...seen, tape: isDull ? { ...result.tape, events: [] } : result.tape };
  };

  const shorten = ({ tape, fuel }: Order): Result => {
    const lastWork = stage.work + MOST_SHRINKING;
    const first = stage.play(tape, fuel);
    const replay = (other: Tape): Result | undefined => {
      const result = stage.play(other, fuel);
      return result.failure?.key === first.failure?.key ? result : undefined;
    };
    const hasWorkLeft = (): boolean => stage.work < lastWork && stop[0] !== STOP_SHRINKING;
    return first.failure === undefined ? first : shrink(first, { replay, hasWorkLeft });
  };

  parentPort?.on("message", (order: Order) => {
    const { task, tape, fuel } = order;
    if (task === "explore") parentPort.postMessage(explore(order));
    else if (task === "replay") parentPort.postMessage(stage.play(tape, fuel));
    else parentPort.postMessage(shorten(order));
  });
}
