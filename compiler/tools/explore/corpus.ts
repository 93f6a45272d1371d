/** The moments that are worth playing on from: for each sign, the one that has shown it with the most merit. */

import type { Random } from "../../play/random.js";
import type { Tape } from "../../play/tape.js";
import { KINDS_OF_SIGN, type KindOfSign, type Result, type Sighting } from "./player/protocol.js";

/** How the choices are shared out. */
const SHARES: Readonly<Record<KindOfSign, number>> = {
  probe: 2,
  count: 1,
  rate: 1,
  scene: 1,
  gap: 1,
  cell: 1,
  spot: 4,
};
/** Of up to this many signs, the rarest is chosen. */
const MOST_RIVALS = 400;

export interface Moment {
  readonly tape: Tape;
  readonly frame: number;
  /** That of the player who has got there. */
  readonly style: number | undefined;
}

interface Entry {
  moment: Moment;
  merit: number;
  /** How many plays have shown the sign, or have started from it. What few have shown lies at the edge of the known. */
  plays: number;
}

/** Roughly the frames that have gone into a sign. A late moment is dear to replay, and rare by its lateness alone. */
function costOf({ plays, moment }: Entry): number {
  return (plays + 1) * (moment.frame + 100);
}

/** The moments for one kind of sign. */
class Shelf {
  readonly entries: Entry[] = [];
  private readonly bySign = new Map<number, Entry>();

  add(moment: Moment, { merit, signs }: Sighting): void {
    for (const sign of signs) {
      const entry = this.bySign.get(sign);
      if (entry === undefined) this.bySign.set(sign, this.entries[this.entries.push({ moment, merit, plays: 0 }) - 1]);
      else if (merit > entry.merit) Object.assign(entry, { moment, merit });
    }
  }

  count(signs: Uint32Array): void {
    for (const sign of signs) {
      const entry = this.bySign.get(sign);
      if (entry !== undefined) entry.plays++;
    }
  }

  choose(random: Random): Moment {
    let best = random.pick(this.entries);
    for (let left = random.scaled(2, MOST_RIVALS); left > 0; left--) {
      const rival = random.pick(this.entries);
      if (costOf(rival) < costOf(best)) best = rival;
    }
    best.plays++;
    return best.moment;
  }
}

export class Corpus {
  private readonly shelves = new Map(KINDS_OF_SIGN.map((kind) => [kind, new Shelf()]));

  add({ tape, sightings = [], shown }: Result, style: number | undefined): void {
    for (const sighting of sightings)
      this.shelves.get(sighting.kind)?.add({ tape, frame: sighting.frame, style }, sighting);
    if (shown !== undefined) for (const [kind, shelf] of this.shelves) shelf.count(shown[kind]);
  }

  choose(random: Random): Moment | undefined {
    const shelves = [...this.shelves].filter(([, { entries }]) => entries.length > 0);
    return shelves[random.weighted(shelves.map(([kind]) => SHARES[kind]))]?.[1].choose(random);
  }
}
