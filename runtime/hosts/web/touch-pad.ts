/** The on-screen pad's buttons. */
import { hold } from "./held.js";
import type { Pad } from "./pad-layout.js";
import { addButton, addPart, listen, stage } from "./stage.js";

/** Gives a function that shows a pad. */
export function createTouchPad(): (pad: Pad) => void {
  const { area } = stage;
  const keysOf = new WeakMap<EventTarget, readonly number[]>();
  const corners = ["left", "right"].map((side) =>
    addPart(area, "div", `position:absolute;${side}:calc(var(--unit)/6);bottom:calc(var(--unit)/6)`),
  );
  listen(window, "pointerdown pointermove pointerup pointercancel", (event: PointerEvent) => {
    // A finger's events stay with the button that it touched first, wherever it slides.
    const under =
      event.buttons &&
      keysOf.has(event.composedPath()[0]) &&
      (area.getRootNode() as Document).elementFromPoint(event.clientX, event.clientY);
    hold(event.pointerId, (under && keysOf.get(under)) || []);
  });
  let shown = "";
  return (pad) => {
    const wanted = JSON.stringify(pad);
    if (wanted === shown) return;
    shown = wanted;
    stage.padRows = 0;
    pad.forEach((rows, side) => {
      stage.padRows = Math.max(stage.padRows, rows.length);
      corners[side].textContent = "";
      for (const cells of rows) {
        const row = addPart(corners[side], "div", "display:flex;width:calc(var(--unit)*3);height:var(--unit)");
        for (const [label, keys] of cells) {
          const style = label ? `font-size:min(1.2em,var(--unit)*${4 / cells.length / label.length})` : "opacity:0";
          keysOf.set(addButton(row, style, label), keys);
        }
      }
    });
  };
}
