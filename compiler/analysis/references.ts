/** Finds the files that one chunk names. Names are Lua strings, one byte per char. */
import type { Block, Call, Chunk, Expression, Name, SyntaxNode } from "../syntax/tree.js";
import { walk } from "../syntax/walk.js";
import type { Scopes } from "./program.js";

export interface Import {
  readonly how: "require" | "dofile";
  readonly name: string;
  readonly argument: Expression;
  /** Present for a plain call of the global with a literal. */
  readonly call: Call | undefined;
  /** Whether every run of the chunk gets here, with no `pcall` around it. */
  readonly isCertain: boolean;
}

export interface References {
  readonly imports: Import[];
  readonly carts: string[];
  readonly dataFiles: string[];
  readonly writtenFiles: string[];
  /** What the chunk adds to `package.path`, such as `lib/?.lua`. */
  readonly searchTemplates: string[];
  loadsComputedName: boolean;
  /** The chunk may supply modules itself, so one that has no file may still be found. */
  suppliesModules: boolean;
  replacesLoad: boolean;
}

const DATA_READERS: ReadonlySet<string | undefined> = new Set(["filein", "io.open", "io.lines", "io.input"]);
const DATA_WRITERS: ReadonlySet<string | undefined> = new Set(["fileout", "io.output"]);
const MODULE_SUPPLIES = /^package\.(preload|loaded|searchers|loaders)$/;
/** How many variables and operators a name is followed through. */
const MAX_STEPS = 8;

export function findReferences(chunk: Chunk, scopes: Scopes): References {
  return new ReferenceFinder(chunk, scopes).found;
}

/** The parts of a statement that run whenever it does, or undefined if that is all of it. */
function unconditionalParts(node: SyntaxNode): readonly (SyntaxNode | Block)[] | undefined {
  switch (node.kind) {
    case "if":
      return [node.clauses[0].condition];
    case "while":
      return [node.condition];
    case "numericFor":
      return [node.first, node.limit];
    case "genericFor":
      return node.values;
    case "repeat":
    case "function":
      return [];
    default:
      return undefined;
  }
}

/** The calls that every run of a chunk makes. They stand before the end of its first `return` or `goto`. */
function certainCalls(body: Block): Set<Call> {
  let firstExit = body.end;
  walk(body, (node) => {
    if (node.kind === "return" || node.kind === "goto") firstExit = Math.min(firstExit, node.end);
    return node.kind !== "function" && node.start < firstExit;
  });
  const calls = new Set<Call>();
  const optional = new Set<SyntaxNode>();
  const enter = (node: SyntaxNode): boolean => {
    if (node.start >= firstExit || optional.has(node)) return false;
    if (node.kind === "call") calls.add(node);
    if (node.kind === "binary" && (node.operator === "and" || node.operator === "or")) optional.add(node.right);
    const parts = unconditionalParts(node);
    for (const part of parts ?? []) walk(part, enter);
    return parts === undefined;
  };
  walk(body, enter);
  return calls;
}

class ReferenceFinder {
  readonly found: References = {
    imports: [],
    carts: [],
    dataFiles: [],
    writtenFiles: [],
    searchTemplates: [],
    loadsComputedName: false,
    suppliesModules: false,
    replacesLoad: false,
  };
  private readonly scopes: Scopes;
  private readonly certain: ReadonlySet<Call>;
  /** What is assigned to each name that stands as a target. */
  private readonly assigned = new Map<Name, Expression | undefined>();

  constructor({ main }: Chunk, scopes: Scopes) {
    this.scopes = scopes;
    this.certain = certainCalls(main.body);
    const calls: Call[] = [];
    walk(main, (node) => {
      if (node.kind === "call") calls.push(node);
      else if (node.kind === "index") this.found.suppliesModules ||= MODULE_SUPPLIES.test(this.globalPath(node) ?? "");
      else if (node.kind === "assign") node.targets.forEach((target, at) => void this.store(target, node.values[at]));
      return true;
    });
    for (const call of calls) this.call(call);
  }

  private store(target: Expression, value: Expression | undefined): void {
    if (target.kind === "name") this.assigned.set(target, value);
    const path = this.globalPath(target);
    if (path === "require" || path === "dofile" || path === "_ENV") this.found.suppliesModules = true;
    if (path === "load") this.found.replacesLoad = true;
    if (path !== "package.path" || value === undefined) return;
    walk(value, (node) => {
      const templates = node.kind === "string" ? node.value.split(";") : [];
      for (const template of templates) if (template.includes("?")) this.found.searchTemplates.push(template);
      return true;
    });
  }

  private call(call: Call): void {
    const direct = this.globalPath(call.callee);
    const skipped = direct === "pcall" ? 1 : direct === "xpcall" ? 2 : 0;
    const argument: Expression | undefined = call.args[skipped];
    if (argument === undefined) return;
    const callee = skipped === 0 ? direct : this.globalPath(call.args[0]);
    const takesFile = DATA_READERS.has(callee) || DATA_WRITERS.has(callee);
    if (callee !== "require" && callee !== "dofile" && callee !== "load" && !takesFile) return;
    const name = this.text(argument);
    if (name === undefined) {
      this.found.loadsComputedName ||= callee === "load";
    } else if (callee === "require" || callee === "dofile") {
      const isLiteral = skipped === 0 && argument.kind === "string";
      const isPlain = isLiteral && call.callee.kind === "name" && !this.scopes.variables.has(call.callee);
      // Under a local `_ENV` the name may or may not lead to the global.
      const isSure = call.callee.kind !== "name" || !this.scopes.environments.has(call.callee);
      const isCertain = isLiteral && isSure && this.certain.has(call);
      this.found.imports.push({ how: callee, name, argument, call: isPlain && isSure ? call : undefined, isCertain });
    } else if (callee === "load") {
      this.found.carts.push(name);
      // A global may be given another name by another module.
      this.found.loadsComputedName ||= argument.kind !== "string";
    } else {
      const openMode = callee === "io.open" ? (this.text(call.args[skipped + 1]) ?? "r") : "r";
      const mode = DATA_WRITERS.has(callee) ? "w" : openMode;
      if (!mode.startsWith("w")) this.found.dataFiles.push(name);
      if (/[wa+]/.test(mode)) this.found.writtenFiles.push(name);
    }
  }

  /** The value of a local that is never assigned again. */
  private initialValue(node: Name): Expression | undefined {
    const variable = this.scopes.variables.get(node);
    if (variable?.declaredBy.kind !== "local" || variable.writes.length > 0) return undefined;
    return variable.declaredBy.values[variable.declaredBy.names.indexOf(variable.declaration)];
  }

  /** The global or library field that an expression stands for, such as `io.open`, through local aliases. */
  private globalPath(node: Expression | undefined, steps: number = MAX_STEPS): string | undefined {
    if (node === undefined || steps === 0) return undefined;
    if (node.kind === "name") {
      return this.scopes.variables.has(node) ? this.globalPath(this.initialValue(node), steps - 1) : node.name;
    }
    if (node.kind === "call" && node.args[0]?.kind === "string") {
      return this.globalPath(node.callee, steps - 1) === "require" ? node.args[0].value : undefined;
    }
    if (node.kind !== "index" || node.key.kind !== "string") return undefined;
    const object = this.globalPath(node.object, steps - 1);
    if (object === undefined) return undefined;
    return object === "_G" || object === "_ENV" ? node.key.value : `${object}.${node.key.value}`;
  }

  /** A literal, a variable that this chunk sets only once, or a concatenation of such. */
  private text(node: Expression | undefined, steps: number = MAX_STEPS): string | undefined {
    if (node === undefined || steps === 0) return undefined;
    if (node.kind === "string") return node.value;
    if (node.kind === "binary" && node.operator === "..") {
      const left = this.text(node.left, steps - 1);
      const right = this.text(node.right, steps - 1);
      return left === undefined || right === undefined ? undefined : left + right;
    }
    if (node.kind !== "name") return undefined;
    if (this.scopes.variables.has(node)) return this.text(this.initialValue(node), steps - 1);
    const writes = this.scopes.globals.get(node.name)?.writes;
    return writes?.length === 1 ? this.text(this.assigned.get(writes[0]), steps - 1) : undefined;
  }
}
