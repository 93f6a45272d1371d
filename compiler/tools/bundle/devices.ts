/** Finds which of a page's devices a cart can reach, from what it imports of the runtime. */
import { bindingsOf, controlsOf } from "../../../runtime/hosts/web/controls.js";
import { padOf } from "../../../runtime/hosts/web/pad-layout.js";
import type { Module, Node } from "../../output/tree.js";
import { forEachPart, withoutAssertions } from "../../output/walk.js";

/** By their names in `runtime/hosts/web/devices.ts`, with the runtime's exports that lead to each. */
export const DEVICES: Readonly<Record<string, RegExp>> = {
  SPEAKER: /^(sound|nosound|play)$/,
  PADS: /^btnp?$/,
  MOUSE: /^mouse(x|y|button)$/,
  WHEEL: /^mousewheel$/,
  STORAGE: /^(file(in|out)$|io[A-Z]|os(Remove|Rename|Tmpname)$|(loadfile|linkChunks|iterateLines|startLive)$)/,
  CLIPBOARD: /^(to|from)clipboard$/,
};

/** The runtime's exports, by their names in the module. */
function importsOf({ body }: Module): Map<string, string> {
  const names = body.flatMap((node) =>
    node.kind === "import" && node.from.endsWith("runtime/index.js") ? node.names : [],
  );
  return new Map(names.map(({ name, local }) => [local, name]));
}

export function importsAny(modules: readonly Module[], exports: RegExp): boolean {
  return modules.some((module) => [...importsOf(module).values()].some((name) => name === "*" || exports.test(name)));
}

export function devicesOf(modules: readonly Module[]): string[] {
  return Object.keys(DEVICES).filter((device) => importsAny(modules, DEVICES[device]));
}

/** Whether the module asks about no key but by the constant of one of these. */
export function pollsOnly(module: Module, keys: readonly string[]): boolean {
  const imports = importsOf(module);
  const exportOf = (node: Node | undefined): string => (node?.kind === "name" && imports.get(node.name)) || "";
  let isKnown = ![...imports.values()].includes("*");
  const visit = (node: Node): void => {
    if (node.kind === "call" && DEVICES.PADS.test(exportOf(node.callee))) {
      const constant = exportOf(node.args[0] && withoutAssertions(node.args[0]));
      isKnown &&= node.args.length === 1 && keys.some((key) => constant === `KEY_${key}`);
    } else if (DEVICES.PADS.test(exportOf(node))) isKnown = false;
    else forEachPart(node, visit);
  };
  if ([...imports.values()].some((name) => DEVICES.PADS.test(name))) module.body.forEach(visit);
  return isKnown;
}

/** Code for the device that stands in for `PADS`, so that the page need not hold what lays them out. */
export function fixedPadsCode(keys: readonly string[], touch = keys): string {
  return `fixedPads(${JSON.stringify(bindingsOf(controlsOf(keys)))}, ${JSON.stringify(padOf(controlsOf(touch)))})`;
}
