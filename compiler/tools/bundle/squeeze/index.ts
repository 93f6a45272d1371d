/** What a page's script goes through after esbuild, for fewer bytes once it is gzipped. No call or access changes. */
import { parse, type Statement } from "acorn";
import { Draft } from "./draft.js";
import { Names } from "./names.js";
import { laidOut } from "./top-level.js";
import { Variables } from "./variables.js";

const [OPENING, CLOSING] = ['"use strict";(()=>{', "})();"];

/** Takes and gives a script that is one call of a function, and still has the marks of its sites. */
export function squeezed(script: string): string {
  const inner = script.slice(OPENING.length, script.lastIndexOf(CLOSING));
  const body = parse(inner, { ecmaVersion: 2022 }).body as Statement[];
  const { scopes, uses, globals } = new Variables(body);
  const parts = laidOut(body, scopes[0]);
  const names = new Names(globals);
  names.nameLargeScopes(scopes);
  const draft = new Draft(inner, parts, uses);
  names.fillBlanks(draft);
  return `${OPENING}${draft.text()}${CLOSING}\n`;
}
