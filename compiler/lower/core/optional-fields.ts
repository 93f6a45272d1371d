/** The fields that no read finds nil, but that some tables of their shape never get. */
import type { Facts, Shape, Slot } from "../../analysis/facts/facts.js";
import type { TableSite } from "../../analysis/values/objects.js";
import { may, NOTHING, only, PRESENT, TABLE } from "../../analysis/values/types.js";
import type { Expression } from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";

/** For `options or {}` where the cart always gives options: the shape that the `{}` stands in for. */
export function spareShape(facts: Facts, given: Expression, spare: Expression): Shape | undefined {
  const type = spare.kind === "table" && spare.fields.length === 0 ? facts.typeOf(given) : NOTHING;
  return only(type, TABLE) ? facts.shapeOf(type) : undefined;
}

function lackingIn({ fields, sites }: Shape): Slot[] {
  const lacks = (key: string, { origin, cells }: TableSite): boolean =>
    typeof origin !== "string" && !may(cells.get(key)?.stored ?? NOTHING, PRESENT);
  return sites.length < 2
    ? []
    : [...fields].flatMap(([key, slot]) => (sites.some((site) => lacks(key, site)) ? [slot] : []));
}

/** `recordOf` leaves out what only classes bring to a shape. */
export function optionalFields(facts: Facts, recordOf: (shape: Shape) => Shape): ReadonlySet<Slot> {
  const slots = new Set(facts.shapes.flatMap((shape) => lackingIn(recordOf(shape))));
  for (const { chunk } of facts.isInferred ? facts.cart.modules : [])
    walk(chunk.main, (node) => {
      const shape =
        node.kind === "binary" && node.operator === "or" ? spareShape(facts, node.left, node.right) : undefined;
      for (const slot of shape ? recordOf(shape).fields.values() : []) slots.add(slot);
      return true;
    });
  return slots;
}
