/** Shortens the names of the runtime's own properties in a shipped page. */
import type { BuildOptions } from "esbuild";

/**
 * Each is only ever written as a name, on the runtime's own objects: none is a browser's, is a key of a Lua table, or
 * stands in a string. A name that is missing here just stays long.
 */
export const PRIVATE_NAMES: readonly string[] = `
  $barriers $body $close $contents $error $flush $handlers $isClosed $isNative $isReadOnly $line $mode $nesting
  $position $read $seek $sink $status $steps $take $unclosed $write
  accidental advice amplitude
  anchor anchorLine area arrive attribute attributesAt badArgument canWriteFile captures cart carts closer columns
  command conversions countdown counter cursorX cursorY decoded definitionsLeft digit draft elapsed encoded endFrame
  extra file forms frame frames frequency givesAll guard handles hasConsole holder integerSize isAllowed isAtEnd
  isAway isComplete isDown isDue isExact isFloat isFresh isHandled isLittle isMouse isMuted isPaused isPlaying
  isRunning isSaved isStopped isSuspended isTouch isUtc kind line listKeys longGone metatable milliseconds
  mostAlignment mounted nextCart nextSample nextSize onOverflow operands owner pace padRows phase placeOf played
  playSound poll program propertyCount randomState readClipboard readFile readings record refilled removeFile rows
  samples seed services sites sparesScripts startFrame stepWide sticks system takesEnvironment togglePause
  tones valueAt verb wake watch writeClipboard writeError writeFile writeOut
`
  .trim()
  .split(/\s+/);

/** A cart's fields are properties too, and may be read under computed keys. So a name that its code holds stays. */
export function shortNames(cartCode: readonly string[]): Pick<BuildOptions, "mangleProps" | "mangleCache"> {
  const words = new Set(cartCode.flatMap((code) => code.match(/[\w$]+/g) ?? []));
  const names = PRIVATE_NAMES.filter((name) => !words.has(name));
  // Lua can index a file or a coroutine, and only a `$` hides a property from it.
  const hidden = names
    .filter((name) => name.startsWith("$"))
    .map((name, index) => [name, `$${(index + 10).toString(36)}`]);
  return {
    mangleProps: new RegExp(`^(${names.join("|").replaceAll("$", "\\$")})$`),
    mangleCache: Object.fromEntries(hidden),
  };
}
