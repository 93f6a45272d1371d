/** One run of a cart, from its start: all that is needed to play it again. */
import type { Host } from "../../../console/host.js";
import { isButtonDown, isKeyDown, type PlayerEvent, queueInput } from "../../../console/input.js";
import { addEvent, emptyScript, type InputScript, queueScripted } from "../../../console/input-script.js";
import { boot, machine, step } from "../../../console/machine.js";
import type { CompiledProgram } from "../../../lua/chunk.js";

const FIRST_MODIFIER = 224;

export class Take {
  readonly script: InputScript;
  /** What each file held before this run first changed it. */
  private readonly filesBefore = new Map<string, string | undefined>();
  private mouse = "0,0";

  constructor(
    readonly cart: string,
    readonly seed: number,
  ) {
    this.script = emptyScript(seed);
  }

  /** Whether an author would rather replay this take than an earlier one. Watching a save go by loses no play. */
  outranks(earlier: Take | undefined): boolean {
    return this.isPlayed || (!earlier?.isPlayed && this.script.lastFrame > (earlier?.script.lastFrame ?? 0));
  }

  /** Whether somebody did more than bring the window to the front, with a click or Alt+Tab. */
  private get isPlayed(): boolean {
    const events = [...this.script.events.values()].flat();
    const clicks = events.filter((event) => event.verb === "button" && event.isDown);
    return clicks.length > 1 || events.some((event) => event.verb === "down" && event.key < FIRST_MODIFIER);
  }

  /** Boots the cart, and notes what happens from then on. */
  begin(program: CompiledProgram, host: Host): void {
    boot(program, this.observing(host), this.seed, this.cart);
  }

  /** Boots the cart and plays an earlier take at full speed, on a copy of the files as that one found them. */
  repeat(earlier: Take, program: CompiledProgram, host: Host): void {
    const files = new Map(earlier.filesBefore);
    for (const [name, content] of files) this.filesBefore.set(name, content);
    const readFile = (name: string): string | undefined => (files.has(name) ? files.get(name) : host.readFile(name));
    const sandbox: Host = {
      ...host,
      readFile,
      writeFile: (name, content) => files.set(name, content).has(name),
      removeFile: (name) => readFile(name) !== undefined && files.set(name, undefined).has(name),
      writeClipboard() {},
    };
    const current = this.observing(sandbox);
    try {
      boot(program, current, this.seed, this.cart);
      do queueScripted(earlier.script);
      while (machine.frame < earlier.script.lastFrame && step());
    } finally {
      Object.assign(current, this.observing(host));
      releaseReplayedKeys();
    }
  }

  private observing(host: Host): Host {
    const remember = (name: string): void => {
      if (!this.filesBefore.has(name)) this.filesBefore.set(name, host.readFile(name));
    };
    return {
      ...host,
      record: (frame, event) => this.note(frame, event),
      watch: () => {
        this.script.lastFrame = machine.frame;
      },
      writeFile(name, content) {
        remember(name);
        return host.writeFile(name, content);
      },
      removeFile(name) {
        remember(name);
        return host.removeFile(name);
      },
    };
  }

  private note(frame: number, event: PlayerEvent): void {
    if (event.verb === "mouse") {
      const position = `${event.x},${event.y}`;
      if (position === this.mouse) return;
      this.mouse = position;
    }
    addEvent(this.script, frame, event);
  }
}

function releaseReplayedKeys(): void {
  for (let key = 0; key < 256; key++) if (isKeyDown(key)) queueInput({ verb: "up", key });
  for (const button of [1, 2, 3]) if (isButtonDown(button)) queueInput({ verb: "button", button, isDown: false });
}
