/** Rewrites the ways in which a cart loads its modules into the plain one, from the text alone. */
import type { Cart, Module } from "../../analysis/source/program.js";
import { runsChunks } from "../classes/loading.js";
import { withEarlyRequires } from "./early.js";
import { withModuleLocals } from "./globals.js";

/** With these a cart can change a global, or what `require` gives, without spelling it. */
const DOORS = ["_G", "_ENV", "package", "debug"];

function isOpen({ scopes }: Module): boolean {
  const replacesRequire = (scopes.globals.get("require")?.writes.length ?? 0) > 0;
  return scopes.environments.size > 0 || replacesRequire || DOORS.some((name) => scopes.globals.has(name));
}

export function withPlainRequires(cart: Cart): Cart {
  if (cart.modules.length === 1 || runsChunks(cart) || cart.modules.some(isOpen)) return cart;
  return withModuleLocals(withEarlyRequires(cart));
}
