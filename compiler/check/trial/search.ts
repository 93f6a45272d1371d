/** Plays a cart again and again on a fixed amount of fuel, until it fails. */
import type { Cart } from "../../analysis/source/program.js";
import { controlsOf } from "../../play/controls.js";
import { Improviser } from "../../play/improviser.js";
import { Random } from "../../play/random.js";
import { shrink } from "../../play/shrink.js";
import type { Tape } from "../../play/tape.js";
import { type Crash, type ReadFile, Sandbox, type Saves } from "./sandbox.js";

export interface Failure {
  readonly tape: Tape;
  readonly crash: Crash;
  /** The files that it starts with, where it needs those that an earlier play has left. */
  readonly saves?: Saves;
}

/** Ten million take about a second from cold. */
const MOST_FUEL = 4_000_000;
const LARGE_CART_FUEL = 800_000;
const SHORTENING_FUEL = 500_000;
const CONFIRMING_FUEL = 4_000_000;
/** In frames. A large game gets no further than its first play. */
const FIRST_PLAY = 900;
const SHORTEST_PLAY = 40;
/** In this one nothing is pressed, as any key may put off what time brings. */
const IDLE_PLAY = 8;

/** A few lines have few states, and the analysis of a large cart leaves little time. */
function fuelFor(bytes: number): number {
  return Math.min(400_000 + 3 * bytes ** 2, Math.max(MOST_FUEL - 200 * bytes, LARGE_CART_FUEL));
}

/** 1, 1, 2, 1, 1, 2, 4 and so on: each length gets the same share, as nothing tells how deep a fault lies. */
function luby(position: number): number {
  const span = 2 ** Math.floor(Math.log2(position + 1));
  return span === position + 1 ? span / 2 : luby(position + 1 - span);
}

function shortened(sandbox: Sandbox, failure: Failure): Failure {
  const replay = (given: Tape, saves: Saves | undefined): Failure | undefined => {
    const { tape, crash } = sandbox.play(given, saves);
    return crash?.node === failure.crash.node ? { tape, crash, saves } : undefined;
  };
  sandbox.monitor.fuel = SHORTENING_FUEL;
  const first = (failure.saves && replay(failure.tape, undefined)) ?? failure;
  return shrink(first, { replay: (tape) => replay(tape, first.saves), hasWorkLeft: () => sandbox.monitor.fuel > 0 });
}

/** What only draws is told by names, which can mislead, so the failure is played once more with nothing left out. */
function isRefuted(sandbox: Sandbox, { tape, saves }: Failure): boolean {
  const { monitor } = sandbox;
  if (!monitor.hasSkimmed) return false;
  [monitor.fuel, monitor.maySkim] = [CONFIRMING_FUEL, false];
  return sandbox.play(tape, saves).crash === undefined && monitor.fuel > 0;
}

export function findFailure(cart: Cart, readFile: ReadFile, isNews: (crash: Crash) => boolean): Failure | undefined {
  const sandbox = new Sandbox(cart, readFile);
  const { monitor } = sandbox;
  const texts = cart.modules.map(({ chunk }) => chunk.source.text);
  const controls = controlsOf(texts);
  const random = new Random(1);
  let saved: Saves | undefined;
  monitor.fuel = fuelFor(texts.join("").length);
  for (let count = 0; monitor.fuel > 0; count++) {
    const frames = count === 0 || count === IDLE_PLAY ? FIRST_PLAY : SHORTEST_PLAY * luby(count);
    const [seed, style] = [random.below(2 ** 31), random.below(2 ** 31)];
    const improviser = new Improviser(controls, { first: 2, last: frames, seed, style });
    const saves = random.chance(0.5) ? saved : undefined;
    const outcome = sandbox.play({ seed: count + 1, events: [], frames }, saves, (frame) =>
      count === IDLE_PLAY ? undefined : improviser.eventsAt(frame),
    );
    const { tape, crash } = outcome;
    if (crash !== undefined && isNews(crash)) {
      const failure = shortened(sandbox, { tape, crash, saves });
      return isRefuted(sandbox, failure) ? undefined : failure;
    }
    if (outcome.saves?.size) saved = outcome.saves;
    // Another play would go the same way, or end sooner.
    if (sandbox.asked.size === 0 && saved === undefined) break;
  }
  return undefined;
}
