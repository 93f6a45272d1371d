/** The output tree: as much of TypeScript as lowering needs. Parentheses and layout are the printer's business. */
import type { Site } from "../../runtime/lua/sites.js";
import type { Source } from "../syntax/tree.js";

export interface NamedType {
  readonly kind: "named";
  readonly name: string;
  /** Where a module must import it from. */
  readonly home: "builtin" | "runtime" | "cart";
  readonly args: readonly Union[];
  /** Set for an alias of a function type. */
  readonly isFunction?: boolean;
  /** Makes it `typeof name`. */
  readonly isOfValue?: boolean;
  /** For a class, the one that it extends. */
  readonly parent?: NamedType;
  /** For an alias of a union of classes. */
  readonly members?: Union;
}

export type Type =
  | NamedType
  | { readonly kind: "array"; readonly item: Union }
  | {
      readonly kind: "tuple";
      readonly items: readonly Union[] /** Makes its items optional. */;
      readonly isOptional?: boolean;
    }
  | {
      readonly kind: "function";
      readonly params: readonly Parameter[];
      readonly result: Union;
      readonly isConstructor?: boolean;
    };

/** With no members, it is `never`. */
export type Union = readonly Type[];

/** Also a field of an interface. */
export interface Parameter {
  readonly name: string;
  readonly type: Union;
  readonly isOptional?: boolean;
  readonly isRest?: boolean;
  /** The name of a type parameter, bound by its type, that stands for both it and the function's result. */
  readonly generic?: string;
  /** Its default, which holds no function and cannot fail. */
  readonly value?: Expression;
}

/** An operation that a run-time error can be traced to. */
interface Failing {
  readonly site?: Site;
}

export interface Name {
  readonly kind: "name";
  readonly name: string;
}
export interface Literal {
  readonly kind: "literal";
  /** A string holds one byte in each char. */
  readonly value: undefined | boolean | number | bigint | string;
  /** The cart's own spelling of a number. */
  readonly spelling?: string;
}
/** Its string literals are its text. */
export interface Template {
  readonly kind: "template";
  readonly parts: readonly Expression[];
}
/** An optional one skips only itself: what is built on it is evaluated in any case. */
export interface Member extends Failing {
  readonly kind: "member";
  readonly object: Expression;
  readonly property: string;
  readonly isOptional?: boolean;
}
export interface Element extends Failing {
  readonly kind: "element";
  readonly object: Expression;
  readonly index: Expression;
  readonly isOptional?: boolean;
}
export interface Call extends Failing {
  readonly kind: "call" | "new";
  readonly callee: Expression;
  readonly args: readonly Expression[];
  readonly typeArgs?: readonly Union[];
  /** Set on a dynamic read or store whose key is no number. */
  readonly missesItems?: boolean;
  /** An offset in the Lua source, for its opening parenthesis. */
  readonly position?: number;
}
export interface Unary {
  readonly kind: "unary";
  readonly operator: "-" | "!" | "~" | "void" | "typeof" | "yield" | "yield*" | "...";
  readonly operand: Expression;
}
export type ArithmeticOperator = "+" | "-" | "*" | "/" | "%";
export type BinaryOperator =
  ArithmeticOperator | ("&" | "|" | "^" | "<<" | ">>>") | ("===" | "!==" | "<" | "<=" | ">" | ">=" | "instanceof");
export interface Binary {
  readonly kind: "binary";
  readonly operator: BinaryOperator;
  readonly left: Expression;
  readonly right: Expression;
}
/** A list rather than a nest, since a cart may have thousands of operands. */
export interface Chain {
  readonly kind: "chain";
  readonly operator: "&&" | "||" | "??" | ",";
  readonly operands: readonly Expression[];
}
export interface Conditional {
  readonly kind: "conditional";
  readonly test: Expression;
  readonly yes: Expression;
  readonly no: Expression;
}
export interface Assignment extends Failing {
  readonly kind: "assignment";
  readonly target: Expression;
  /** Makes it a compound assignment. */
  readonly operator?: ArithmeticOperator | "??";
  readonly value: Expression;
}
export interface Increment {
  readonly kind: "increment";
  readonly operator: "++" | "--";
  readonly target: Expression;
}
/** `operand as type`, or `operand!` if there is no type. */
export interface Assertion {
  readonly kind: "assertion";
  readonly operand: Expression;
  readonly type?: Union;
  /** For an object literal: the properties with which it would need no cast. */
  readonly lacks?: readonly string[];
}

/** What surrounds an item of a literal that spans several lines. */
export interface Spacing {
  /** Set if the item starts a line: the comments above it, with undefined for an empty line. */
  readonly above?: readonly (string | undefined)[];
  readonly remark?: string;
}
export interface ArrayLiteral {
  readonly kind: "array";
  readonly items: readonly Expression[];
  /** One for each item. */
  readonly spacing?: readonly Spacing[];
}
export interface Property {
  readonly kind: "property";
  readonly name: string;
  readonly value: Expression;
}
export interface ObjectLiteral {
  readonly kind: "object";
  readonly items: readonly Property[];
  readonly spacing?: readonly Spacing[];
}
export interface FunctionExpression {
  readonly kind: "function";
  readonly params: readonly Parameter[];
  readonly result?: Union;
  readonly body: readonly Statement[];
  readonly isGenerator?: boolean;
  /** Where it starts in the Lua source. */
  readonly origin?: number;
  readonly typeParameter?: { readonly name: string; readonly bound: Union };
  /** Asks for one line, where the body allows it. */
  readonly isShort?: boolean;
}

export type Expression =
  | Name
  | Literal
  | Template
  | Member
  | Element
  | Call
  | Unary
  | Binary
  | Chain
  | Conditional
  | Assignment
  | Increment
  | Assertion
  | ArrayLiteral
  | ObjectLiteral
  | FunctionExpression;

interface Placed<Kind extends string> {
  readonly kind: Kind;
  /** An offset in the Lua source. */
  readonly position?: number;
  /** A comment at the end of its last line. */
  readonly remark?: string;
}

export interface Declarator {
  readonly kind: "declarator";
  readonly name: string;
  /** Names for the first items of the value, which stand in place of `name`. */
  readonly pattern?: readonly string[];
  readonly type?: Union;
  readonly value?: Expression;
  /** Tells TypeScript that it is assigned before it is read. */
  readonly isPromised?: boolean;
}
export interface Variables extends Placed<"variables"> {
  readonly keyword: "const" | "let";
  readonly declarators: readonly Declarator[];
  readonly isExported?: boolean;
}
export interface FunctionDeclaration extends Placed<"declaration"> {
  readonly name: string;
  readonly value: FunctionExpression;
  readonly isExported?: boolean;
}
export interface Evaluation extends Placed<"evaluation"> {
  readonly value: Expression;
}
export interface Exit extends Placed<"return" | "throw"> {
  readonly value?: Expression;
}
export interface Jump extends Placed<"break" | "continue"> {
  readonly label?: string;
}
export interface Clause extends Placed<"clause"> {
  readonly test: Expression;
  readonly body: readonly Statement[];
}
export interface If extends Placed<"if"> {
  readonly clauses: readonly Clause[];
  readonly otherwise?: readonly Statement[];
  /** Asks for one line for each branch, where the bodies allow it. */
  readonly isShort?: boolean;
}
export interface Block extends Placed<"block"> {
  readonly label?: string;
  readonly body: readonly Statement[];
}
export interface For extends Placed<"for"> {
  readonly label?: string;
  readonly start?: Variables;
  readonly test?: Expression;
  readonly advance?: Expression;
  /** Makes it a `do…while`. */
  readonly isTestedLast?: boolean;
  readonly body: readonly Statement[];
}
export interface ForOf extends Placed<"forOf"> {
  readonly label?: string;
  readonly name: string;
  readonly pattern?: readonly string[];
  readonly items: Expression;
  readonly body: readonly Statement[];
}
export interface Try extends Placed<"try"> {
  readonly body: readonly Statement[];
  /** The name of what was thrown. */
  readonly name: string;
  readonly handler: readonly Statement[];
  readonly finalizer: readonly Statement[];
}
/** With no text, an empty line. */
export interface Comment extends Placed<"comment"> {
  readonly text?: string;
  /** Only such a one may have several lines. */
  readonly isDoc?: boolean;
}
export interface Imported {
  /** `*` is the whole module, and stands alone. */
  readonly name: string;
  readonly local: string;
  readonly isType?: boolean;
}
export interface Import extends Placed<"import"> {
  readonly names: readonly Imported[];
  readonly from: string;
}
/** Exports variables under other names than their own. */
export interface Export extends Placed<"export"> {
  readonly names: readonly Imported[];
}
export interface Interface extends Placed<"interface"> {
  readonly name: string;
  readonly fields: readonly Parameter[];
  /** What it has under any string, if it says so. */
  readonly others?: Union;
}
export interface Alias extends Placed<"alias"> {
  readonly name: string;
  readonly type: Union;
}
export interface Field extends Placed<"field"> {
  readonly name: string;
  readonly type: Union;
  readonly value?: Expression;
  readonly isStatic?: boolean;
  /** Narrows the type of a field that a parent declares. */
  readonly isRedeclared?: boolean;
  /** `!` tells TypeScript that it is assigned before it is read. */
  readonly sign?: "?" | "!";
}
/** Also the constructor, by that name. In both, `this` and `super` are names. */
export interface Method extends Placed<"method"> {
  readonly name: string;
  readonly value: FunctionExpression;
  readonly isStatic?: boolean;
  /** Set for one that has no body, and only declares its type. */
  readonly promise?: "abstract" | "optional" | "ambient";
}
export type ClassMember = Field | Method | Comment;
export interface Class extends Placed<"class"> {
  readonly name: string;
  readonly parent?: Expression;
  readonly members: readonly ClassMember[];
  readonly isAbstract?: boolean;
  /** Set where the cart cannot see the order of an instance's fields. */
  readonly isUnordered?: boolean;
  /** Gives only the type of a class that is declared inside a function. */
  readonly isAmbient?: boolean;
  /** For such a one: its parent, as the type that must be imported. */
  readonly type?: Union;
  readonly isExported?: boolean;
}

export type Loop = For | ForOf;
export type TypeDeclaration = Interface | Alias | Class;
export type Statement =
  | Variables
  | FunctionDeclaration
  | Evaluation
  | Exit
  | Jump
  | If
  | Block
  | Loop
  | Try
  | Comment
  | Import
  | Export
  | TypeDeclaration;

export type Node = Expression | Statement | Property | Declarator | Clause | Field | Method;

export interface Module {
  /** Such as `game.ts` or `lib/ui.ts`. Modules import each other, and `runtime/index.js` from their common root. */
  readonly path: string;
  readonly body: readonly Statement[];
  /** Absent for the modules that the compiler adds. */
  readonly source: Source | undefined;
}
