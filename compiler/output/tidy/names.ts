/** Gives a word to each variable and label that lowering has made up, from what it holds or where that goes. */
import type * as ts from "../tree.js";
import { forEachNode, namedTypesIn, withoutAssertions, withParts } from "../walk.js";
import { HIDING, isReserved, unused } from "../words.js";
import { addedBy, type Body, declaredBy, isMadeUp, namesOf } from "./scopes.js";

const VAGUE_WORDS: readonly (string | undefined)[] = ["value", "result", undefined];

/** The last word of an expression that is the cart's own. */
function wordFor(node: ts.Expression): string | undefined {
  const bare = withoutAssertions(node);
  if (bare.kind === "name") return isMadeUp(bare.name) || bare.name === "this" ? undefined : stemOf(bare.name);
  if (bare.kind === "member") return /^[a-z]\w*$/i.test(bare.property) ? bare.property : undefined;
  if (bare.kind === "chain") return wordFor(bare.operands[0]);
  const list = bare.kind === "element" ? wordFor(bare.object) : undefined;
  return list && (/[^s]s$/.test(list) ? list.replace(/ies$/, "ys").slice(0, -1) : `${list}_item`);
}

function wordForValue(node: ts.Expression, type: ts.Union | undefined): string {
  const [first] = type ?? [];
  const bare = withoutAssertions(node);
  const typeName = first?.kind === "named" && first.home === "cart" ? first.name : undefined;
  const other =
    first?.kind === "array" ? "list" : bare.kind === "call" ? "result" : bare.kind === "object" ? "table" : "value";
  return wordFor(bare) ?? typeName?.replace(/(?<=[a-z])(?=[A-Z])/g, "_").toLowerCase() ?? other;
}

/** A word for a variable, and what to put before it if that is taken. */
interface Hint {
  readonly word: string;
  readonly prefix: string;
}

/** Gives `old_x` for a copy of `x`, and `ship_x` for one of `ship.x`. */
function prefixFor(node: ts.Expression): string {
  const bare = withoutAssertions(node);
  if (bare.kind !== "member") return bare.kind === "name" ? "old" : "other";
  return wordFor(bare.object) ?? "own";
}

/** What a scope's code says of its made-up names, and every name that it has. */
function survey(roots: readonly ts.Node[]): { readonly hints: Map<string, Hint>; readonly names: Set<string> } {
  const [hints, types, names] = [new Map<string, Hint>(), new Map<string, ts.Union | undefined>(), new Set<string>()];
  const hint = (name: string, value: ts.Expression, type: ts.Union | undefined): void => {
    if (isMadeUp(name) && !hints.has(name))
      hints.set(name, { word: wordForValue(value, type), prefix: prefixFor(value) });
  };
  const stored = new Map<string, string>();
  const visit = (node: ts.Node): void => {
    for (const name of node.kind === "name" ? [node.name] : declaredBy(node)) names.add(name);
    if (node.kind === "function") for (const { value } of node.params) if (value) forEachNode(value, visit);
    if (node.kind === "declarator" && !types.has(node.name)) types.set(node.name, node.type);
    if (node.kind === "declarator" && node.value && !node.pattern) hint(node.name, node.value, node.type);
    if (node.kind !== "assignment") return;
    const [value, target] = [withoutAssertions(node.value), wordFor(node.target)];
    if (node.target.kind === "name") hint(node.target.name, node.value, types.get(node.target.name));
    if (value.kind === "name" && target && !stored.has(value.name)) stored.set(value.name, `new_${target}`);
  };
  for (const root of roots) forEachNode(root, visit);
  for (const [name, word] of stored)
    if (VAGUE_WORDS.includes(hints.get(name)?.word)) hints.set(name, { word, prefix: "other" });
  return { hints, names };
}

/** These say less than what the variable holds. */
const WEAK_STEMS: readonly string[] = ["", "list", "item"];

/** `last` for `last$2`, and `format` for `$format$2`. */
function stemOf(name: string): string {
  return name
    .replace(/\$+\d*$/, "")
    .replace(/^\$+/, "")
    .replaceAll("$", "_");
}

function isUnnamed(name: string): boolean {
  return stemOf(name) === "_";
}

function isProvisional(name: string): boolean {
  return name.includes("$") || name === "_";
}

/** The words for a name, best first. `counter` is that of the loop whose head declares it. */
function choicesFor(name: string, hint: Hint | undefined, counter: string | undefined, isCounter: boolean): string[] {
  const stem = stemOf(name);
  if (isCounter && isUnnamed(name)) return ["i", "j", "k"];
  if (!isMadeUp(name)) return [stem];
  const held = WEAK_STEMS.includes(stem) && !(stem && VAGUE_WORDS.includes(hint?.word)) ? hint?.word : undefined;
  const wanted = held ?? (stem || "value");
  if (counter !== undefined) return [wanted, `${wanted}_${stemOf(counter)}`];
  return VAGUE_WORDS.includes(held) ? [wanted] : [wanted, `${(held && hint?.prefix) ?? "other"}_${wanted}`];
}

class Naming {
  /** The new name for each old one that is in scope. */
  private readonly scopes: Map<string, string>[] = [];
  private readonly visible = new Set<string>();
  private readonly labels = new Map<string, string>();

  /** `fixed` are named by other modules, or by types. */
  constructor(private readonly fixed: ReadonlySet<string>) {}

  private lookUp(name: string): string {
    return isProvisional(name) ? (this.scopes.findLast((scope) => scope.has(name))?.get(name) ?? name) : name;
  }

  /** Names the provisional ones among `declared`. Only a variable of the cart's own may come to hide another. */
  private within<Result>(
    declared: readonly string[],
    roots: readonly ts.Node[],
    run: () => Result,
    counter?: string,
  ): Result {
    const isOpen = (name: string): boolean =>
      name.includes("$") ? !this.fixed.has(name) : name === counter && isUnnamed(name);
    const open = declared.filter(isOpen);
    const { hints, names } = survey(open.length > 0 ? roots : []);
    const scope = new Map(declared.filter((name) => isProvisional(name)).map((name) => [name, name]));
    const added = declared.filter((name) => !this.visible.has(name));
    for (const name of added) this.visible.add(name);
    const outer = new Set(Array.from(names, (name) => this.lookUp(name)));
    const isUsed = (word: string): boolean =>
      isReserved(word) || outer.has(word) || names.has(word) || this.fixed.has(word);
    const isTaken = (word: string): boolean => isUsed(word) || this.visible.has(word);
    for (const name of open) {
      const choices = choicesFor(name, hints.get(name), counter && (scope.get(counter) ?? counter), name === counter);
      const mayHide =
        name.includes(HIDING) && choices[0] === stemOf(name) && !isUsed(choices[0]) && !declared.includes(choices[0]);
      const word = mayHide
        ? choices[0]
        : (choices.find((choice) => !isTaken(choice)) ?? unused(choices[0], isTaken, "_"));
      scope.set(name, word);
      names.add(word);
      if (!this.visible.has(word)) added.push(word);
      this.visible.add(word);
    }
    this.scopes.push(scope);
    const result = run();
    this.scopes.pop();
    for (const name of added) this.visible.delete(name);
    return result;
  }

  body(statements: Body, given: readonly string[] = []): Body {
    return this.within([...given, ...statements.flatMap(addedBy)], statements, () =>
      statements.map((each) => this.node(each)),
    );
  }

  private labelled<Node extends ts.Loop | ts.Block>(node: Node, run: () => Node): Node {
    const { label } = node;
    if (label === undefined) return run();
    const outer = this.labels.get(label);
    const open = [...this.labels.values()];
    const stem = stemOf(label) === "loop" ? "outer" : stemOf(label);
    const word = unused(isReserved(stem) ? `${stem}_` : stem, (other) => open.includes(other), "_");
    this.labels.set(label, word);
    const changed = { ...run(), label: word };
    if (outer === undefined) this.labels.delete(label);
    else this.labels.set(label, outer);
    return changed;
  }

  private renamed<Node extends ts.Declarator | ts.ForOf>(node: Node): Node {
    return { ...node, name: this.lookUp(node.name), pattern: node.pattern?.map((name) => this.lookUp(name)) };
  }

  private loop(node: ts.Loop): ts.Loop {
    if (node.kind === "forOf") {
      const items = this.node(node.items);
      return this.within(namesOf(node), [node], () => ({ ...this.renamed(node), items, body: this.body(node.body) }));
    }
    const declared = node.start ? addedBy(node.start) : [];
    const run = (): ts.For => ({ ...this.parts({ ...node, body: [] }), body: this.body(node.body) });
    return this.within(declared, [node], run, declared[0]);
  }

  private function(node: ts.FunctionExpression): ts.FunctionExpression {
    const run = (): ts.FunctionExpression => {
      const params = node.params.map((param) => ({
        ...param,
        name: this.lookUp(param.name),
        value: param.value && this.node(param.value),
      }));
      return {
        ...node,
        params,
        body: this.body(
          node.body,
          params.map(({ name }) => name),
        ),
      };
    };
    return this.within(declaredBy(node), [node], run);
  }

  private changed(node: ts.Node): ts.Node {
    switch (node.kind) {
      case "name":
        return isProvisional(node.name) ? { ...node, name: this.lookUp(node.name) } : node;
      case "declarator":
        return this.renamed(this.parts(node));
      case "declaration":
        return { ...this.parts(node), name: this.lookUp(node.name) };
      case "import":
        return { ...node, names: node.names.map((each) => ({ ...each, local: this.lookUp(each.local) })) };
      case "function":
        return this.function(node);
      case "clause":
        return { ...node, test: this.node(node.test), body: this.body(node.body) };
      case "if":
        return {
          ...node,
          clauses: node.clauses.map((each) => this.node(each)),
          otherwise: node.otherwise && this.body(node.otherwise),
        };
      case "block":
        return this.labelled(node, () => ({ ...node, body: this.body(node.body) }));
      case "for":
      case "forOf":
        return this.labelled(node, () => this.loop(node));
      case "break":
      case "continue":
        return node.label === undefined ? node : { ...node, label: this.labels.get(node.label) };
      case "try": {
        const caught = this.within([node.name], node.handler, () => ({
          name: this.lookUp(node.name),
          handler: this.body(node.handler, [this.lookUp(node.name)]),
        }));
        return { ...node, ...caught, body: this.body(node.body), finalizer: this.body(node.finalizer) };
      }
      default:
        return this.parts(node);
    }
  }

  private parts<Node extends ts.Node>(node: Node): Node {
    return withParts(node, (part) => this.node(part)) as Node;
  }

  private node<Node extends ts.Node>(node: Node): Node {
    return this.changed(node) as Node;
  }
}

export function withWords(module: Body): Body {
  const fixed = new Set(namedTypesIn(module).keys());
  const visit = (node: ts.Node): void => {
    if (node.kind === "class") fixed.add(node.name);
    if (node.kind === "export") for (const { name, local } of node.names) fixed.add(name).add(local);
    if ("isExported" in node && node.isExported) for (const name of addedBy(node)) fixed.add(name);
  };
  for (const statement of module) forEachNode(statement, visit);
  return new Naming(fixed).body(module);
}
