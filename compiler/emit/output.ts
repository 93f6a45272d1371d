import type { Site } from "../../runtime/lua/sites.js";
import type { Program } from "../analysis/program.js";
import type { Source } from "../syntax/tree.js";

export interface EmittedModule {
  /** Such as `game.ts` or `lib/ui.ts`. Modules import each other, and `runtime/index.js` from their common root. */
  readonly path: string;
  /** TypeScript with marks in it. `marks.ts` turns it into plain text. */
  readonly marked: string;
  /** Absent for the modules that the compiler adds. */
  readonly source: Source | undefined;
}

/** A variable, parameter or field that has no specific type. */
export interface DynamicValue {
  readonly file: string;
  readonly line: number;
  readonly name: string;
  readonly reason: string;
}

export interface Explanation {
  /** How many variables, parameters and fields there are. */
  readonly total: number;
  readonly dynamic: readonly DynamicValue[];
}

export interface Compilation {
  readonly program: Program;
  readonly modules: readonly EmittedModule[];
  /** The path of the module that exports `program`, a `CompiledProgram`. */
  readonly entry: string;
  readonly sites: readonly Site[];
  explain(): Explanation;
}
