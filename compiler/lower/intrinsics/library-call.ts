import { SIGNATURES } from "../../../runtime/console/signatures.js";
import type { Site } from "../../../runtime/lua/sites.js";
import { COUNTLESS } from "../../analysis/flow/packs.js";
import type { Type } from "../../analysis/values/types.js";
import * as ts from "../../output/build.js";
import { argumentsOf, type Call, type Expression, isMultiValued, type MethodCall } from "../../syntax/tree.js";
import type { Code } from "../core/code.js";
import type { Context } from "../core/context.js";
import { required } from "../core/convert.js";
import { describe, describeCallee, nilMessage } from "../core/describe.js";
import { lowerList, type Values } from "../core/values.js";

/** A call that is sure to reach one function of the library. */
export class LibraryCall {
  /** With the string first, for a method. */
  readonly nodes: readonly Expression[];

  constructor(
    readonly cx: Context,
    readonly node: Call | MethodCall,
    readonly name: string,
    readonly wanted: number,
  ) {
    this.nodes = argumentsOf(node);
  }

  /** The types of the arguments, if their number is known. */
  get types(): Type[] | undefined {
    const last = this.node.args.at(-1);
    const count = last !== undefined && isMultiValued(last) ? this.cx.facts.resultCount(last) : { low: 1, high: 1 };
    return count.low === 1 && count.high === 1 ? this.nodes.map((arg) => this.cx.facts.typeOf(arg)) : undefined;
  }

  get resultType(): Type {
    return this.cx.facts.resultType(this.node, 0);
  }

  site(): Site {
    const { cx, node, name } = this;
    const callee = describeCallee(cx, node);
    // The console's calls know their own names.
    const isObvious = Object.hasOwn(SIGNATURES, name) && callee === `global '${name}'` && !cx.facts.areCallsNamed;
    return cx.site(node.line, isObvious ? [] : [callee]);
  }

  /** A call of the runtime that stands in for this one, and may fail as it does. */
  through(helper: string, ...args: ts.Operand[]): ts.Call {
    return ts.call(this.cx.use(helper), args, this.site());
  }

  argument(position: number): Code {
    const { cx, node } = this;
    const code = cx.expression(this.nodes[position]);
    const isObject = node.kind === "method" && position === 0;
    return isObject ? required(cx, code, node.method.line, nilMessage("index", describe(cx, node.object))) : code;
  }

  /** Lua's message for a nil where an argument must have a type. */
  nilArgument(position: number, expected: string): string {
    const called = /'(.*)'$/.exec(describeCallee(this.cx, this.node))?.[1] ?? this.name;
    return `bad argument #${position + (this.node.kind === "method" ? 0 : 1)} to '${called}' (${expected} expected, got nil)`;
  }

  present(position: number, expected: string): Code {
    return required(this.cx, this.argument(position), this.node.line, this.nilArgument(position, expected));
  }

  /** All the arguments from a position on. */
  rest(from = 0): Values {
    const isObjectFirst = this.node.kind === "method" && from === 0;
    const object = isObjectFirst ? [this.argument(0)] : [];
    const values = lowerList(this.cx, this.nodes.slice(from + object.length), COUNTLESS);
    return { ...values, items: [...object, ...values.items] };
  }
}
