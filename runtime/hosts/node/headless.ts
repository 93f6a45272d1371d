/** Runs a fixed number of frames as fast as possible, and shows every one. */
import { isLive } from "../../console/machine.js";
import { readCells } from "./presenters/cells.js";
import { colorDepth } from "./presenters/colors.js";
import { PRESENTERS } from "./presenters/index.js";
import { chooseScreen } from "./screen-choice.js";
import type { Session } from "./session.js";

export function playHeadless(session: Session, frames: number): void {
  session.start();
  if (!isLive()) return;
  const { output } = session;
  const name = chooseScreen(session.options);
  const presenter =
    name === "none" ? undefined : PRESENTERS[name]({ depth: colorDepth(process.env), isFullScreen: false });
  try {
    for (let frame = 0; frame < frames && !session.shouldStop && session.step(); frame++) {
      if (presenter !== undefined) output.draw(presenter.present(readCells()));
    }
  } finally {
    output.draw(presenter?.close?.() ?? "");
  }
}
