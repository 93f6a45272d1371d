/**
 * Types for the parameters of functions that nothing calls, from what their bodies do with them. The flow never sees
 * these, so they cannot make the code that does run any slower.
 */
import { SIGNATURES } from "../../../runtime/console/signatures.js";
import type { Facts, Slot } from "../../analysis/facts/facts.js";
import type { Variable } from "../../analysis/source/program.js";
import { COUNTER } from "../../analysis/values/numbers.js";
import {
  BOOLEAN,
  BOOLEAN_TYPE,
  INT,
  isSafeInteger,
  masked,
  may,
  NIL_TYPE,
  NUMBER,
  NUMBER_TYPE,
  only,
  PRESENT,
  ranged,
  STRING_TYPE,
  TABLE,
  TEXT,
  type Type,
  union,
} from "../../analysis/values/types.js";
import {
  type Binary,
  type Call,
  type Expression,
  type FunctionExpression,
  type Index,
  isEquality,
  type MethodCall,
  type Name,
  type SyntaxNode,
} from "../../syntax/tree.js";
import { walk } from "../../syntax/walk.js";

/** What a use asks of a value: a type, that nil be allowed, that it have a length, or that nothing be assumed. */
type Demand = Type | "optional" | "measured" | "open";

const INTEGER = ranged(INT, -COUNTER, COUNTER);
const TEXT_OR_NUMBER = union([STRING_TYPE, NUMBER_TYPE]);
const WHOLE_OPERATORS: readonly string[] = ["+", "-", "*", "//", "%"];
const PICKERS = /^(?:math\.)?(?:abs|max|min|mid)$/;
const STRING_METHODS = /^(?:byte|find|format|gmatch|gsub|len|lower|match|rep|reverse|sub|upper)$/;

/** All values of the kinds that a place holds, rather than the few that the cart gives it. */
function widened(type: Type): Type[] {
  const present = masked(type, PRESENT);
  if (present.bits === 0 || !only(present, NUMBER | TEXT | BOOLEAN | TABLE)) return [];
  const numbers = isSafeInteger(masked(present, NUMBER)) ? INTEGER : NUMBER_TYPE;
  const plain = [numbers, STRING_TYPE, BOOLEAN_TYPE].filter(({ bits }) => may(present, bits));
  return [union([...plain, masked(present, TABLE)])];
}

function partsOf(node: SyntaxNode): SyntaxNode[] {
  const parts: SyntaxNode[] = [];
  walk(node, (part) => {
    if (part !== node) parts.push(part);
    return part === node;
  });
  return parts;
}

export class Guesses {
  private readonly types = new Map<Slot, Type | undefined>();
  private readonly parents = new Map<SyntaxNode, SyntaxNode>();

  constructor(private readonly facts: Facts) {}

  of(node: FunctionExpression, position: number): Type | undefined {
    const { facts } = this;
    const { params, functions } = facts.signatureOf(node);
    const slot = params[position];
    if (!facts.isInferred || slot === undefined || slot.type.bits !== 0 || functions.length > 1) return undefined;
    if (!this.types.has(slot)) {
      // A function may hand its parameter to itself.
      this.types.set(slot, undefined);
      walk(node, (parent) => {
        for (const part of partsOf(parent)) this.parents.set(part, parent);
        return true;
      });
      const variable = facts.names.declared(node.params[position]);
      this.types.set(slot, facts.classes.selves.has(variable) ? undefined : agreed(this.ofVariable(variable)));
    }
    return this.types.get(slot);
  }

  private ofVariable({ reads, writes }: Variable): Demand[] {
    return writes.length > 0 ? ["open"] : reads.flatMap((read) => this.demandsOn(read));
  }

  private ofPlace(target: Name | Index): Type[] {
    const { facts } = this;
    const variable = facts.names.local(target);
    const index = variable ? undefined : facts.names.indexOf(target);
    const access = index && facts.writing(index);
    const global = target.kind === "name" && !variable ? facts.globalVariables.get(target.name) : undefined;
    const field = access?.kind === "field" ? access.slot : access?.kind === "element" ? access.shape.items : undefined;
    const slot = variable ? facts.slotOf(variable) : (global ?? field);
    return slot ? widened(slot.type) : [];
  }

  /** A number that is whole if what is made of it has to be. */
  private numberFor(result: Expression): Type[] {
    return [this.demandsOn(result).some(isInteger) ? INTEGER : NUMBER_TYPE];
  }

  private ofOperand(node: Binary, part: SyntaxNode): Demand[] {
    const { operator, left, right } = node;
    const other = this.facts.typeOf(part === left ? right : left);
    if (operator === "and") return part === left ? ["optional"] : this.demandsOn(node);
    if (operator === "or")
      return [...this.demandsOn(node), ...(part === left ? ["optional" as const, ...widened(other)] : [])];
    if (isEquality(node))
      return other.bits === NIL_TYPE.bits ? ["optional"] : may(other, NUMBER) ? [NUMBER_TYPE] : widened(other);
    if (operator === "..") return [TEXT_OR_NUMBER];
    if (may(other, TABLE)) return ["open"];
    if (["<", "<=", ">", ">="].includes(operator))
      return only(other, TEXT) ? [STRING_TYPE] : other.bits ? [NUMBER_TYPE] : [];
    return WHOLE_OPERATORS.includes(operator) ? this.numberFor(node) : [NUMBER_TYPE];
  }

  private ofArgument(node: Call | MethodCall, part: SyntaxNode): Demand[] {
    const { facts } = this;
    if (node.kind === "method" && part === node.object && STRING_METHODS.test(node.method.value)) return [STRING_TYPE];
    const at = node.args.indexOf(part as Expression);
    if (at < 0) return ["open"];
    const position = at + (node.kind === "method" ? 1 : 0);
    const made = facts.classes.constructions.get(node);
    const callee = made ? undefined : facts.callee(node);
    if (callee?.kind === "library") return this.ofLibraryArgument(node, callee.name, position);
    const signature = made?.callee
      ? facts.signatureOf(made.callee.node)
      : callee?.kind === "lua"
        ? callee.signature
        : undefined;
    const place = made?.callee ? made.args.indexOf(part as Expression) + made.callee.skipped : position;
    const slot = signature?.params[place];
    return signature && slot ? widened(this.of(signature.functions[0], place) ?? slot.type) : [];
  }

  private ofLibraryArgument(node: Call | MethodCall, name: string, position: number): Demand[] {
    if (PICKERS.test(name)) return this.numberFor(node);
    const list = name === "table.insert" && node.kind === "call" ? this.facts.listOf(node) : undefined;
    if (list) return position === node.args.length - 1 ? widened(list.items.type) : [INTEGER];
    if (name.startsWith("math.") && name !== "math.type") return [NUMBER_TYPE];
    if (name.startsWith("string.") && position === 0 && name !== "string.char") return [STRING_TYPE];
    const wanted = Object.hasOwn(SIGNATURES, name) ? SIGNATURES[name].params[position]?.type : undefined;
    if (wanted !== undefined) return wanted === "any" ? [] : [wanted === "string" ? TEXT_OR_NUMBER : NUMBER_TYPE];
    return name === "type" || position === 0 ? ["open"] : [];
  }

  private demandsOn(part: Expression): Demand[] {
    const { facts } = this;
    const parent = this.parents.get(part);
    switch (parent?.kind) {
      case "binary":
        return this.ofOperand(parent, part);
      case "unary":
        return parent.operator === "not"
          ? ["optional"]
          : parent.operator === "#"
            ? ["measured"]
            : this.numberFor(parent);
      case "call":
      case "method":
        return this.ofArgument(parent, part);
      case "index": {
        const shape = part === parent.key ? facts.shapeOf(facts.typeOf(parent.object)) : undefined;
        return part === parent.object ? ["open"] : shape ? widened(shape.keys) : [];
      }
      case "assign": {
        const target = parent.targets[parent.values.indexOf(part)];
        return target ? this.ofPlace(target) : [];
      }
      case "local": {
        const name = parent.names[parent.values.indexOf(part)];
        const variable = name && facts.names.declared(name);
        return variable?.writes.length === 0 ? this.ofVariable(variable) : name ? this.ofPlace(name) : [];
      }
      case "table": {
        const { key } = parent.fields.find(({ value }) => value === part) ?? {};
        const slot = key?.kind === "string" ? facts.constructed(parent)?.fields.get(key.value) : undefined;
        return slot ? widened(slot.type) : [];
      }
      case "numericFor":
        return [NUMBER_TYPE];
      case "if":
      case "while":
        return ["optional"];
      default:
        return [];
    }
  }
}

function isInteger(demand: Demand): boolean {
  return typeof demand === "object" && isSafeInteger(demand);
}

/** The narrowest of the types, if it meets all the demands. Only a place of the cart's can vouch for a table. */
function agreed(demands: readonly Demand[]): Type | undefined {
  const types = demands.filter((demand) => typeof demand === "object");
  const fits = (type: Type): boolean =>
    types.every((other) => only(type, other.bits) && type.objects.every((site) => other.objects.includes(site)));
  const found = types.find(fits);
  const best = found && demands.includes("measured") ? masked(found, TEXT | TABLE) : found;
  if (!best?.bits || (demands.includes("open") && !only(best, TABLE))) return undefined;
  return demands.includes("optional") ? union([best, NIL_TYPE]) : best;
}
