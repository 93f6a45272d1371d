/** What one run needs, all from the same copy of the runtime. */
export * as runtime from "../../runtime/index.js";
export { describeFailure, runCart } from "../../runtime/lua/chunk.js";
export { environment } from "../../runtime/lua/system.js";
