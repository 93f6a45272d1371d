/** Where a word first stands in a text, as source maps count. */
export function placeOf(text: string, word: string): { line: number; column: number } {
  const lines = text.slice(0, text.indexOf(word)).split("\n");
  return { line: lines.length, column: lines[lines.length - 1].length };
}
