/** Runs a fixed number of frames as fast as possible, and shows every one. */
import { isLive } from "../../console/machine.js";
import { IN_PLACE, SCREEN_USE, type WindowSize } from "./channel.js";
import { type Cells, type Presenter, readCells, rowsOf } from "./presenters/cells.js";
import { colorDepth } from "./presenters/colors.js";
import { PRESENTERS } from "./presenters/index.js";
import { chooseScreen } from "./screen-choice.js";
import type { Session } from "./session.js";

function cropped(cells: Cells, columns: number, rows: number): Cells {
  const lines = rowsOf(cells).slice(0, rows);
  const attributes = cells.attributes.filter((_, cell) => cell % cells.columns < columns).slice(0, columns * rows);
  return { ...cells, columns, rows, attributes, text: lines.map((line) => line.slice(0, columns)).join("") };
}

/** Nobody can resize the window during so short a run, so it shows what fits and then says so. */
function withinWindow(presenter: Presenter, { columns, rows }: WindowSize): Presenter {
  let note = "";
  return {
    present(cells: Cells): string {
      if (cells.columns <= columns && cells.rows <= rows) return presenter.present(cells);
      note = `Window too small: the picture needs ${cells.columns}x${cells.rows}, and was cut to fit.\n`;
      return presenter.present(cropped(cells, Math.min(cells.columns, columns), Math.min(cells.rows, rows)));
    },
    close: () => (presenter.close?.() ?? "") + note,
  };
}

function presenterFor({ options, window }: Session): Presenter | undefined {
  const name = chooseScreen(options);
  if (name === "none") return undefined;
  const presenter = PRESENTERS[name]({ depth: colorDepth(process.env), isFullScreen: false });
  return window === undefined ? presenter : withinWindow(presenter, window);
}

export function playHeadless(session: Session, frames: number): void {
  const { output, status } = session;
  session.start();
  if (!isLive()) return;
  const presenter = presenterFor(session);
  if (session.window !== undefined) status[SCREEN_USE] = IN_PLACE;
  try {
    let frame = 0;
    session.venue.repeat(() => {
      if (frame++ >= frames || session.shouldStop || !session.step()) return false;
      if (presenter !== undefined) output.draw(presenter.present(readCells()));
      return true;
    });
  } finally {
    status[SCREEN_USE] = 0;
    output.draw(presenter?.close?.() ?? "");
    output.releaseHeld();
  }
}
