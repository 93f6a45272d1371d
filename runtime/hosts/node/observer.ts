/** Sends pictures, sound and stills to the tool that has started the run. */
import { machine } from "../../console/machine.js";
import { memory } from "../../console/memory.js";
import { drawPicture } from "../../console/raster.js";
import { screen } from "../../console/screen.js";
import { type Interest, type Observation, type Still, tellSupervisor, UNREAD_OBSERVATIONS } from "./channel.js";
import { readCells } from "./presenters/cells.js";

/** The cart waits for the encoders rather than fill the memory with pictures. */
const MOST_UNREAD = 32;

function takeStill(): Still {
  return { mode: screen.mode, cells: readCells(), memory };
}

export class Observer {
  private readonly stillFrames: ReadonlySet<number>;
  private readonly shownMemory: Buffer = Buffer.alloc(memory.length);
  private shownState = "";

  constructor(
    private readonly interest: Interest,
    private readonly status: Int32Array,
  ) {
    this.stillFrames = new Set(interest.stillsAt);
  }

  afterFrame(samples: Float32Array | undefined): void {
    const { pictures, sound } = this.interest;
    const still = this.stillFrames.has(machine.frame) ? takeStill() : undefined;
    if (pictures !== "all" && !sound && still === undefined) return;
    const picture = pictures === "all" ? this.changedPicture() : undefined;
    this.send({ frame: machine.frame, isLast: false, picture, samples: sound ? samples : undefined, still });
  }

  finish(): void {
    const { pictures, stillsAt } = this.interest;
    const picture = pictures && this.changedPicture();
    this.send({ frame: machine.frame, isLast: true, picture, still: stillsAt && takeStill() });
  }

  private changedPicture(): Uint8Array | undefined {
    const state = `${screen.mode} ${screen.attribute} ${screen.border}`;
    if (state === this.shownState && this.shownMemory.equals(memory)) return undefined;
    this.shownState = state;
    this.shownMemory.set(memory);
    return drawPicture();
  }

  private send(observation: Observation): void {
    while (Atomics.load(this.status, UNREAD_OBSERVATIONS) >= MOST_UNREAD) {
      Atomics.wait(this.status, UNREAD_OBSERVATIONS, MOST_UNREAD);
    }
    Atomics.add(this.status, UNREAD_OBSERVATIONS, 1);
    tellSupervisor({ kind: "observation", observation });
  }
}
