const UPDATES_PER_MS = 0.06;
/** After a longer gap, such as a hidden tab, the game goes on from where it was instead of catching up. */
const LONGEST_GAP_MS = 200;
/** How far, in updates, the game may drift from the clock before it is corrected. */
const SLACK = 0.75;

/** Gives a function that takes the time of each screen refresh and says how many updates are due. */
export function createClock(): (now: number) => number {
  let last = -Infinity;
  let owed = 0;
  return (now) => {
    const elapsed = now - last > LONGEST_GAP_MS ? 1 : (now - last) * UPDATES_PER_MS;
    last = now;
    owed += elapsed;
    // Keeping to the usual count stops jitter in the timestamps from making a 60 Hz screen stutter.
    const usual = Math.floor(elapsed + 0.1);
    const due = Math.abs(owed - usual) < SLACK ? usual : Math.max(Math.round(owed), 0);
    owed -= due;
    return due;
  };
}
