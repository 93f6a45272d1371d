/** What the compiler calls only in code that is to be run, such as for a format or a pattern that it has read ahead. */
export { handlerResult, isCalledAtOnce } from "./lua/dispatch.js";
export {
  decimal,
  floatConversion,
  formatterOf,
  integerConversion,
  paddedDecimal,
  textConversion,
} from "./lua/lib/format.js";
export { exponentStyle, fixedStyle, generalStyle } from "./lua/lib/format-float.js";
export { findText, findWith, gmatchWith, gsubWith, matchWith } from "./lua/lib/string-search.js";
export { joined, tagOf } from "./lua/split-numbers.js";
