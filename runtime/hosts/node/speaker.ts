/** Streams sound to the first system player that works. */
import type { ChildProcess } from "node:child_process";
import { FRAME_BYTES, pcmOf } from "../../console/sound/pcm.js";
import { childProcess } from "./builtins.js";

/** Each reads 16-bit mono samples from stdin. Newer `pw-play`s need `--raw`, and older ones refuse it. */
const PLAYERS = [
  "pw-play --raw --format=s16 --rate=44100 --channels=1 --latency=30ms -",
  "pw-play --format=s16 --rate=44100 --channels=1 --latency=30ms -",
  "aplay -q -t raw -f S16_LE -r 44100 -c 1 -B 60000 -",
  "play -q --buffer 1470 -t raw -e signed -b 16 -r 44100 -c 1 -",
  "ffplay -loglevel quiet -nodisp -autoexit -probesize 32 -f s16le -ar 44100 -i -",
];

/** Silence before a sound gives the player something in hand, so that a late frame leaves no gap. */
const LEAD_FRAMES = 3;
/** Silence after a sound pushes its end through the player's buffers. Then the stream rests, and any lag drains away. */
const TAIL_FRAMES = 30;
/** How much is sent again to the next player when one turns out not to work. */
const RESENT_FRAMES = 8;
/** What a player that has stopped reading may be owed. */
const MOST_UNSENT_BYTES = 16384;

export class Speaker {
  private readonly untried: string[] = [...PLAYERS];
  private readonly recent: Uint8Array[] = [];
  private player: ChildProcess | undefined;
  private silentFrames: number = TAIL_FRAMES;

  /** Takes one frame's samples, or undefined for silence. */
  play(samples: Float32Array | undefined): void {
    const wasResting = this.silentFrames >= TAIL_FRAMES;
    this.silentFrames = samples === undefined ? this.silentFrames + 1 : 0;
    if (wasResting && samples === undefined) return;
    if (this.player === undefined) this.startNext();
    if (wasResting) this.send(new Uint8Array(LEAD_FRAMES * FRAME_BYTES));
    this.send(samples === undefined ? new Uint8Array(FRAME_BYTES) : pcmOf(samples));
  }

  close(): void {
    this.untried.length = 0;
    this.player?.stdin?.end();
  }

  private send(bytes: Uint8Array): void {
    if (this.recent.push(bytes) > RESENT_FRAMES) this.recent.shift();
    const input = this.player?.stdin;
    if (input?.writable && input.writableLength < MOST_UNSENT_BYTES) input.write(bytes);
  }

  private startNext(): void {
    const [program, ...args] = this.untried.shift()?.split(" ") ?? [];
    if (program === undefined) return;
    const player = childProcess().spawn(program, args, { stdio: ["pipe", "ignore", "ignore"] });
    const replace = (): void => {
      if (this.player !== player) return;
      this.player = undefined;
      this.startNext();
    };
    this.player = player.on("error", replace).on("exit", replace);
    player.stdin?.on("error", () => {});
    for (const bytes of this.recent.splice(0)) this.send(bytes);
  }
}
