/**
 * Names variables for gzip, which pays for a text that differs by one letter from an earlier one almost as for a new
 * one. So each local takes the name that stood in the most similar places before.
 */
import type { Draft } from "./draft.js";
import type { Scope, Variable } from "./variables.js";

/** By how common they are in minified code. */
const LETTERS = "etnrioasulcfdphmgvybxwkESTALRNICOMPDFUBGHKVWYjqzJQXZ_$";
const KEYWORDS: readonly string[] = ["do", "if", "in", "for", "let", "new", "try", "var"];
/** In a scope with more variables than this, the most used get one letter, but leave the first letters to locals. */
const LARGE_SCOPE = 40;
const LOCAL_LETTERS = 14;

function nameAt(index: number): string {
  const letter = LETTERS[index % LETTERS.length];
  return index < LETTERS.length ? letter : letter + nameAt(Math.floor(index / LETTERS.length) - 1);
}

export class Names {
  private readonly reserved: ReadonlySet<string>;

  constructor(globals: Iterable<string>) {
    this.reserved = new Set([...KEYWORDS, ...globals]);
  }

  private isFree({ homes }: Variable, index: number): boolean {
    const name = nameAt(index);
    for (const { taken } of homes) if (taken.has(name)) return false;
    return !this.reserved.has(name);
  }

  private firstFree(variable: Variable, from: number): number {
    let index = from;
    while (!this.isFree(variable, index)) index++;
    return index;
  }

  private give(variable: Variable, index: number): void {
    variable.text = nameAt(index);
    for (const { taken } of variable.homes) taken.add(variable.text);
  }

  nameLargeScopes(scopes: readonly Scope[]): void {
    for (const { variables } of scopes.filter(({ variables }) => variables.size > LARGE_SCOPE)) {
      const own = [...variables.values()].filter(({ text }) => text === undefined);
      const mostUsed = own.toSorted((a, b) => b.uses - a.uses).slice(0, LETTERS.length - LOCAL_LETTERS);
      let index = LOCAL_LETTERS;
      for (const variable of new Set([...mostUsed, ...own])) {
        index = this.firstFree(variable, index);
        this.give(variable, index);
      }
    }
  }

  fillBlanks(draft: Draft): void {
    for (const [variable, blanks] of draft.blanks) {
      const votes = draft.votes(blanks);
      // The first free name keeps the letters few, which is worth a vote.
      let best = this.firstFree(variable, 0);
      let most = (votes.get(best) ?? 0) + 1;
      for (const [index, gain] of votes) if (gain > most && this.isFree(variable, index)) [best, most] = [index, gain];
      this.give(variable, best);
      draft.fill(blanks, best);
    }
  }
}
