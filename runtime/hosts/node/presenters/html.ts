import { cssColor } from "../../../console/palette.js";
import type { Cells } from "./cells.js";

function span(text: string, attribute: number): string {
  const escaped = text
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replaceAll('"', "&quot;");
  return `<span style="color:${cssColor(attribute & 15)};background:${cssColor(attribute >> 4)}">${escaped}</span>`;
}

/** A `<pre>` with a span for each run of one colour in a row. */
export function htmlFrame({ columns, text, attributes }: Cells): string {
  let html = "";
  let start = 0;
  for (let end = 1; end <= text.length; end++) {
    const isRowEnd = end % columns === 0;
    if (!isRowEnd && attributes[end] === attributes[start]) continue;
    html += span(text.slice(start, end), attributes[start]) + (isRowEnd && end < text.length ? "\n" : "");
    start = end;
  }
  return `<pre>${html}</pre>\n`;
}
