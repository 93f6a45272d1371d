/** The Lua 5.4 tree. Strings hold one byte per char, and offsets index `Source.text`. */

export interface Source {
  /** Relative to the cart's folder, with forward slashes. Run-time errors show this name. */
  readonly path: string;
  /** The bytes of the file, one per char. */
  readonly text: string;
}

export interface Span {
  readonly start: number;
  readonly end: number;
}

interface Node<Kind extends string> extends Span {
  readonly kind: Kind;
  /** The line that Lua blames when this node fails at run time: an operator's own line, for one. */
  readonly line: number;
  /** Only from a rewriting: where the value is nil, it fails as a call of itself, or of `callee`, would. */
  readonly calledAs?: { readonly callee?: Expression; readonly line: number };
}

export interface Comment extends Span {
  readonly line: number;
  /** Without the dashes and long brackets that delimit it. */
  readonly text: string;
  /** Whether code stands before it on its line. */
  readonly trailing: boolean;
}

export interface Chunk {
  readonly source: Source;
  /** The whole file, as the vararg function that Lua takes it for. */
  readonly main: FunctionExpression;
  readonly comments: readonly Comment[];
}

export interface Block extends Span {
  readonly statements: readonly Statement[];
}

export interface NilLiteral extends Node<"nil"> {}
export interface BooleanLiteral extends Node<"boolean"> {
  readonly value: boolean;
}
export interface IntegerLiteral extends Node<"integer"> {
  readonly value: bigint;
}
export interface FloatLiteral extends Node<"float"> {
  readonly value: number;
}
export interface StringLiteral extends Node<"string"> {
  readonly value: string;
}
export interface Vararg extends Node<"vararg"> {}
export interface Name extends Node<"name"> {
  readonly name: string;
  /** Only from a rewriting, on a declaration: what errors still call the variable, such as `global 'x'`. */
  readonly stoodFor?: string;
}
/** `object[key]`, and `object.key` with a string literal for a key. */
export interface Index extends Node<"index"> {
  readonly object: Expression;
  readonly key: Expression;
}
export interface Call extends Node<"call"> {
  readonly callee: Expression;
  readonly args: readonly Expression[];
}
export interface MethodCall extends Node<"method"> {
  readonly object: Expression;
  /** Its line is blamed when the object cannot be indexed, and the call's own line when the call fails. */
  readonly method: StringLiteral;
  readonly args: readonly Expression[];
}
export interface FunctionExpression extends Node<"function"> {
  /** Starts with `self` for a function defined with a colon. */
  readonly params: readonly Name[];
  readonly isVararg: boolean;
  readonly isMethod: boolean;
  /** Only from a rewriting: it says whether its second argument is in the chain of metatables of its first. */
  readonly isKinTest?: boolean;
  /** Only from a rewriting: the name of the chunk that its lines are those of. */
  readonly file?: string;
  readonly body: Block;
}

export type ArithmeticOperator = "+" | "-" | "*" | "/" | "//" | "%" | "^";
export type BitwiseOperator = "&" | "|" | "~" | "<<" | ">>";
export type ComparisonOperator = "==" | "~=" | "<" | "<=" | ">" | ">=";
export type BinaryOperator = ArithmeticOperator | BitwiseOperator | ComparisonOperator | ".." | "and" | "or";

/** Chains lean left and can be many thousands deep, so walk `left` with a loop. */
export interface Binary extends Node<"binary"> {
  readonly operator: BinaryOperator;
  readonly operatorStart: number;
  readonly left: Expression;
  readonly right: Expression;
}
export interface Unary extends Node<"unary"> {
  readonly operator: "-" | "not" | "#" | "~";
  readonly operand: Expression;
}
/** Parentheses around a call or `...`, which cut it to one value. Others leave no node. */
export interface Parenthesized extends Node<"paren"> {
  readonly inner: Call | MethodCall | Vararg;
}
export interface TableField {
  /** Absent for a positional item; a string literal for `name = value`. */
  readonly key: Expression | undefined;
  readonly value: Expression;
  /** The line that Lua blames for a nil or NaN key. */
  readonly line: number;
}
export interface TableConstructor extends Node<"table"> {
  readonly fields: readonly TableField[];
}

export type Expression =
  | NilLiteral
  | BooleanLiteral
  | IntegerLiteral
  | FloatLiteral
  | StringLiteral
  | Vararg
  | Name
  | Index
  | Call
  | MethodCall
  | FunctionExpression
  | Binary
  | Unary
  | Parenthesized
  | TableConstructor;

export type Attribute = "const" | "close";

export interface Local extends Node<"local"> {
  readonly names: readonly Name[];
  /** One for each name. */
  readonly attributes: readonly (Attribute | undefined)[];
  readonly values: readonly Expression[];
}
export interface LocalFunction extends Node<"localFunction"> {
  readonly name: Name;
  readonly value: FunctionExpression;
}
/** Also stands for `function a.b:c() end`. */
export interface Assign extends Node<"assign"> {
  readonly targets: readonly (Name | Index)[];
  readonly values: readonly Expression[];
}
export interface CallStatement extends Node<"callStatement"> {
  readonly call: Call | MethodCall;
}
export interface Do extends Node<"do"> {
  readonly body: Block;
}
export interface While extends Node<"while"> {
  readonly condition: Expression;
  readonly body: Block;
}
export interface Repeat extends Node<"repeat"> {
  readonly body: Block;
  readonly condition: Expression;
}
export interface IfClause {
  readonly condition: Expression;
  readonly body: Block;
}
export interface If extends Node<"if"> {
  readonly clauses: readonly IfClause[];
  readonly otherwise: Block | undefined;
}
export interface NumericFor extends Node<"numericFor"> {
  readonly variable: Name;
  readonly first: Expression;
  readonly limit: Expression;
  readonly step: Expression | undefined;
  readonly body: Block;
}
export interface GenericFor extends Node<"genericFor"> {
  readonly names: readonly Name[];
  readonly values: readonly Expression[];
  readonly body: Block;
}
export interface Return extends Node<"return"> {
  readonly values: readonly Expression[];
}
export interface Break extends Node<"break"> {}
export interface Goto extends Node<"goto"> {
  readonly label: string;
}
export interface Label extends Node<"label"> {
  readonly name: string;
}

export type Statement =
  | Local
  | LocalFunction
  | Assign
  | CallStatement
  | Do
  | While
  | Repeat
  | If
  | NumericFor
  | GenericFor
  | Return
  | Break
  | Goto
  | Label;

export type SyntaxNode = Expression | Statement;

export function isLogical(node: SyntaxNode | undefined): node is Binary & { operator: "and" | "or" } {
  return node?.kind === "binary" && (node.operator === "and" || node.operator === "or");
}

export function isEquality(node: SyntaxNode | undefined): node is Binary & { operator: "==" | "~=" } {
  return node?.kind === "binary" && (node.operator === "==" || node.operator === "~=");
}

/** With the object first, for a method. */
export function argumentsOf(call: Call | MethodCall): readonly Expression[] {
  return call.kind === "call" ? call.args : [call.object, ...call.args];
}

export function isCall(node: SyntaxNode): node is Call | MethodCall {
  return node.kind === "call" || node.kind === "method";
}

/** Whether the expression gives all its values when it ends a list. */
export function isMultiValued(node: Expression): node is Call | MethodCall | Vararg {
  return isCall(node) || node.kind === "vararg";
}
