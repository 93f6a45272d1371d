/** Strings that `print` or `play` will get wrong. The string is blamed, wherever it is written. */

import { glyphText } from "../../../runtime/console/glyph-text.js";
import { mmlTokens } from "../../../runtime/console/sound/mml.js";
import { readableText, utf8Bytes } from "../../../runtime/lua/bytes.js";
import { objectsOf } from "../../analysis/values/types.js";
import { argumentsOf, type Expression, isCall, type StringLiteral } from "../../syntax/tree.js";
import { mentions } from "../values/conditions.js";
import { quoteString } from "../values/kinds.js";
import { contentsOf, originsOf, parameterOf, type Sources, sourcesOf } from "../values/sources.js";
import type { Review } from "./review.js";

const KEEPS_BYTES = /^(?:string\.(?:format|rep|upper|lower|sub|reverse)|substr|tostr|tostring)$/;
const KEEPS_NOTES = /^string\.(?:format|rep)$/;

/** Where the way of a value cannot be retraced, as through `...`, the strings that the analysis has seen arrive. */
function passedUnseen(review: Review, node: Expression): Sources | undefined {
  const isCut =
    node.kind === "vararg" || (parameterOf(review.names.local(node)) && sourcesOf(review, node)?.includes(undefined));
  const texts = isCut ? objectsOf(review.facts.typeOf(node), "literal").map(({ value }) => value) : [];
  if (texts.length === 0) return undefined;
  const written = review.outline
    .all("string")
    .filter(({ value }) => texts.includes(value) && review.outline.countOf(value) === 1);
  return [...written, ...(sourcesOf(review, node) ?? [])];
}

/** The strings that a text is put together from, and whether it may be put together at all. */
function piecesOf(review: Review, text: Expression, keeps: RegExp): { pieces: StringLiteral[]; isJoined: boolean } {
  const { facts, places } = review;
  let isJoined = false;
  const partsOf = (node: Expression): Sources | undefined => {
    if (node.kind === "binary" && node.operator === "..") return [node.left, node.right];
    const name = places.libraryCallee(node);
    if (name === undefined || !isCall(node)) return undefined;
    const args = argumentsOf(node);
    if (name === "table.concat" && args.length > 0) return [...contentsOf(review, facts.typeOf(args[0])), args[1]];
    const [code] = args;
    if (keeps === KEEPS_BYTES && /^(?:chr|string\.char)$/.test(name) && code && isCall(code))
      return places.isCallOf(code, /^(?:ascii|string\.byte)$/) ? argumentsOf(code).slice(0, 1) : undefined;
    return keeps.test(name) ? args : undefined;
  };
  // After `text = to_glyphs(text)`, what went in is not what comes out.
  const isConverted = (node: Expression): boolean =>
    places
      .storesTo(node)
      .some(({ value, target }) => value && isCall(value) && !partsOf(value) && mentions(review, value, target));
  const origins = originsOf(review, text, (node) => {
    const parts = partsOf(node);
    isJoined ||= parts !== undefined;
    return isConverted(node) ? [] : (parts ?? passedUnseen(review, node));
  });
  return { pieces: origins.filter((origin) => origin?.kind === "string"), isJoined };
}

function checkAscii(review: Review, piece: StringLiteral): void {
  const spelling = review.outline.spelling(piece);
  const text = readableText(piece.value);
  // Escapes such as "\233", and the bytes of a Latin-1 file, name glyphs on purpose.
  if (!/[\x80-\xff]|\\u\{/.test(spelling) || utf8Bytes(text) !== piece.value) return;
  const [character] = /[^\0-\x7f]/u.exec(text) ?? [];
  if (character === undefined) return;
  const glyph = Array.from({ length: 256 }, (_, code) => glyphText(code)).indexOf(
    character.replace("♥", "♡").replace("♠", "♤").replace("♣", "♧").replace("♦", "◆"),
  );
  const hint =
    glyph < 0
      ? "Keep to ASCII, or draw the character with `setchar` and print it with `chr`."
      : `The font has it as glyph ${glyph}: write "\\${glyph}" or \`chr(${glyph})\`.`;
  const message = `\`print\` draws a cell for each byte, so "${character}" shows as ${utf8Bytes(character).length} unrelated glyphs`;
  review.report(piece, "non-ascii-text", message, hint);
}

function mmlProblem(mml: string, isPart: boolean): [problem: string, hint: string] | undefined {
  const filled = isPart
    ? mml.replace(/(?<=[olvt])%\d*[ds]|(?<=[olvt])$/g, "4").replace(/%\d*[a-z]|^[#+-]?\d?/g, " ")
    : mml;
  const tokens = mmlTokens(filled);
  for (const [position, { command, text, digit }] of tokens.entries()) {
    if (command === "o" && (digit ?? 0) > 7) return [`there is no octave ${digit}`, "Octaves go from `o0` to `o7`."];
    if (command !== undefined || !/[\w.#+-]/.test(text)) continue;
    if (/[A-Z]/.test(text)) return ["capitals are skipped", `MML is lower case: ${quoteString(mml.toLowerCase())}.`];
    if (/\d/.test(text))
      return [
        `the digit after \`${tokens[position - 1]?.text ?? ""}\` is skipped`,
        "Lengths, volumes and tempos are one digit, 0 to 9.",
      ];
    if (/[olvt]/.test(text))
      return [`\`${text}\` needs a digit after it`, "`o`, `l`, `v` and `t` set the octave, length, volume and tempo."];
    return [
      `\`${text}\` is skipped`,
      "Notes are `a` to `g`, then `#`, `+` or `-`, then a length digit. A rest is `r`.",
    ];
  }
  return undefined;
}

export function checkTexts(review: Review): void {
  const { places, facts } = review;
  for (const call of places.allCalls) {
    const [name, [text]] = [places.libraryCallee(call), call.args];
    if (text === undefined) continue;
    if (name === "print") for (const piece of piecesOf(review, text, KEEPS_BYTES).pieces) checkAscii(review, piece);
    if (name !== "play") continue;
    if (text.kind === "integer")
      review.report(
        text,
        "bad-mml",
        "`play` takes a tune, not the number of one",
        'Write the notes out: `play("o4l1ceg")`.',
      );
    const { pieces, isJoined } = piecesOf(review, text, KEEPS_NOTES);
    const listed = facts.typeOf(text).objects.map((known) => (known.kind === "literal" ? known.value : undefined));
    // In `TUNES[name] or name`, the name of a tune is never played.
    for (const piece of pieces.filter(({ value }) => !places.stores.has(value))) {
      const [problem, hint] = mmlProblem(piece.value, isJoined && !listed.includes(piece.value)) ?? [];
      if (hint !== undefined)
        review.report(piece, "bad-mml", `in the tune ${quoteString(piece.value)}, ${problem}`, hint);
    }
  }
}
