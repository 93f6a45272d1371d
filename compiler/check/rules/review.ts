/** What the rules know of one cart, and what they have found in it. */
import type { Findings } from "../../analysis/facts/findings.js";
import type { Names } from "../../analysis/source/names.js";
import type { Module } from "../../analysis/source/program.js";
import { type Diagnostic, diagnosticAt, type Fix, fixAt, type Remark, remarkAt } from "../../syntax/diagnostics.js";
import { isSuppressed } from "../../syntax/suppression.js";
import type { Span, SyntaxNode } from "../../syntax/tree.js";
import { CATALOGUE, type Code } from "../catalogue.js";
import type { Entry } from "../entry.js";
import { contains, Outline } from "../outline.js";
import { didYouMean } from "../spelling.js";
import { isDead, isProbed } from "../values/conditions.js";
import { type Demand, findDemands } from "../values/demands.js";
import { quoteString } from "../values/kinds.js";
import type { Knowledge } from "../values/knowledge.js";
import { Places } from "../values/places.js";

export interface Extras extends Pick<Diagnostic, "related" | "fix"> {
  /** Makes an error of a warning, where the cart is sure to fail for it. */
  readonly fails?: boolean;
}

export class Review implements Knowledge {
  readonly names: Names;
  readonly outline: Outline;
  readonly places: Places;
  /** By operand. */
  readonly demands: ReadonlyMap<SyntaxNode, Demand>;
  readonly diagnostics: Diagnostic[] = [];
  private trial: { readonly crash: Diagnostic | undefined } | undefined;
  private readonly suppressed: Diagnostic[] = [];
  /** By file and line: what has been reported, or follows from something that has. */
  private readonly settled = new Map<string, SyntaxNode[]>();
  private readonly allSettled = new Set<SyntaxNode>();

  constructor(
    readonly facts: Findings,
    /** Whether the cart loads modules that could not be found from its text, which may set or read any global. */
    readonly hasHiddenModules: boolean,
    readonly isPedantic: boolean,
    /** Gives the crash that a trial play meets. That is dear, so it waits until it could change a finding. */
    private readonly play: () => Diagnostic | undefined,
  ) {
    this.names = facts.names;
    this.outline = new Outline(facts.cart);
    this.places = new Places(facts, this.outline);
    this.demands = findDemands(this);
  }

  private settledBeside(node: SyntaxNode): SyntaxNode[] {
    const key = `${this.outline.moduleOf(node).chunk.source.path}:${node.line}`;
    if (!this.settled.has(key)) this.settled.set(key, []);
    return this.settled.get(key) as SyntaxNode[];
  }

  /** Keeps later rules off a node whose trouble has its cause elsewhere. */
  settle(node: SyntaxNode): void {
    this.settledBeside(node).push(node);
    this.allSettled.add(node);
  }

  isSettled(node: SyntaxNode): boolean {
    return this.allSettled.has(node);
  }

  /** Rules run from the most specific to the least, and the first to speak of a node has the last word. */
  report(node: SyntaxNode, code: Code, message: string, hint: string, span: Span = node, extras: Extras = {}): void {
    if (this.settledBeside(node).some((other) => contains(other, node) || contains(node, other))) return;
    const { isAboutValues }: Entry = CATALOGUE[code];
    if (isProbed(this, node) || (isAboutValues && isDead(this, node))) return;
    this.settle(node);
    this.reportIn(this.outline.moduleOf(node), span, code, message, hint, extras);
  }

  /** A second place for a finding. */
  remark(node: SyntaxNode, message: string, span: Span = node): Remark {
    return remarkAt(this.outline.moduleOf(node).chunk.source, span, message);
  }

  /** An edit that puts a text in the place of a node, or of a span in its file. */
  fix(node: SyntaxNode, replacement: string, span: Span = node): Fix {
    return fixAt(this.outline.moduleOf(node).chunk.source, span, replacement);
  }

  /** The last arguments of `report`, for a name or a string that should be another. */
  suggest(node: SyntaxNode, meant: string, extras: Extras = {}): [hint: string, span: Span, extras: Extras] {
    const isQuoted = node.kind === "string" && /^["'[]/.test(this.outline.spelling(node));
    const text = isQuoted ? quoteString(meant) : meant;
    const fits = isQuoted || /^[\w.:]+$/.test(text);
    return [didYouMean(text), node, { ...extras, fix: fits ? this.fix(node, text) : undefined }];
  }

  reportIn(
    { chunk, loaded }: Module,
    span: Span,
    code: Code,
    message: string,
    hint: string,
    { related, fix, fails }: Extras = {},
  ): void {
    // A text that is given to `load` stands in no file, and nor does the code that declares a helper's class.
    if (loaded?.text !== undefined || !Number.isInteger(span.start)) return;
    const diagnostic = {
      ...diagnosticAt(chunk.source, span, code, message, hint, fails ? "error" : CATALOGUE[code].severity),
      ...(related && { related }),
      ...(fix && { fix }),
    };
    (isSuppressed(chunk, diagnostic) ? this.suppressed : this.diagnostics).push(diagnostic);
  }

  private get crash(): Diagnostic | undefined {
    this.trial ??= { crash: this.play() };
    return this.trial.crash;
  }

  /** Whether the trial play has failed on the node's line. Of several places for one finding, that is the best. */
  failsAt(node: SyntaxNode): boolean {
    return node.line === this.crash?.line && this.outline.moduleOf(node).chunk.source.path === this.crash.file;
  }

  /** Any other finding may be the cause of the crash, and would then say more about it. */
  admitCrash(): void {
    if (this.diagnostics.some(({ code }) => code !== "unproven-value")) return;
    const { crash, diagnostics, suppressed } = this;
    const places = suppressed.flatMap((finding) => [finding, ...(finding.related ?? [])]);
    if (crash === undefined || places.some(({ file, line }) => file === crash.file && line === crash.line)) return;
    diagnostics.push(crash);
  }
}

/** Works an answer out once for each review, and each thing that it is asked about. */
export function memoised<Answer, About extends [] | [object]>(
  compute: (review: Review, ...about: About) => Answer,
): (review: Review, ...about: About) => Answer {
  const known = new WeakMap<Review, Map<object | undefined, Answer>>();
  return (review, ...about) => {
    const answers = known.get(review) ?? new Map<object | undefined, Answer>();
    known.set(review, answers);
    if (!answers.has(about[0])) answers.set(about[0], compute(review, ...about));
    return answers.get(about[0]) as Answer;
  };
}
