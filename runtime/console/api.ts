/** Every global that the console gives a cart, under its Lua name. `signatures.ts` describes them. */
export * from "./api/constants.js";
export * from "./api/input.js";
export * from "./api/maths.js";
export * from "./api/memory.js";
export * from "./api/screen.js";
export * from "./api/sound.js";
export * from "./api/strings.js";
export * from "./api/system.js";
