/** The runtime spells every byte of a pattern as `\xNN`, and every member of a class as a range. A page needs neither. */
export function shortSource({ source }: RegExp): string {
  return source
    .replace(/(\\x..)-\1/g, "$1")
    .replaceAll("[\\x00-\\xff]", "[^]")
    .replace(/\\x(..)/g, (spelled, code) => {
      const char = String.fromCharCode(Number.parseInt(code, 16));
      return /[\w ,;#%&@~]/.test(char) ? char : spelled;
    });
}
