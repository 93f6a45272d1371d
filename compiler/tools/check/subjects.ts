/** Loads a Lua file as a cart, past its syntax errors. */
import { dirname, resolve } from "node:path";
import { byteString, decodeText } from "../../../runtime/lua/bytes.js";
import { loadProgram } from "../../analysis/modules/index.js";
import type { Cart, Folder, Program } from "../../analysis/source/program.js";
import type { ReadFile } from "../../check/trial/sandbox.js";
import { CompileError, type Diagnostic, orError } from "../../syntax/diagnostics.js";
import { parse } from "../../syntax/parse.js";
import { parseAnyway } from "../../syntax/recovery/index.js";
import { withoutJumps } from "../../syntax/recovery/jumps.js";
import { readSource } from "../../syntax/source.js";
import type { Chunk } from "../../syntax/tree.js";
import type { FileSource } from "../project/file-source.js";
import { openProject, type Project, type ProjectOptions } from "../project/project.js";

export interface Subject {
  /** As the caller would spell it. Diagnostics name files from here. */
  readonly folder: string;
  /** None if it does not compile. */
  readonly carts: readonly Cart[];
  /** For a trial play. */
  readonly readFile?: ReadFile;
  /** Why it does not compile, or else what its build warns of. */
  readonly errors: readonly Diagnostic[];
  /** The absolute paths of the files that it reaches, itself first. */
  readonly files: readonly string[];
  readonly looksLikeModule: boolean;
  /** The absolute path of the one file to report on, where the cart is only there to give it its context. */
  readonly focus?: string;
}

interface Loaded {
  /** Absent where a fault is beyond repair. */
  readonly program: Program | undefined;
  /** If there are any, the program is only a guess. */
  readonly errors: readonly Diagnostic[];
}

/** A test for `asciic test`, which is neither a cart nor a module. */
export function isLuaTest(path: string): boolean {
  return /\.test\.lua$/i.test(path);
}

/** A cart defines a callback. A module may too, but then its cart is told by requiring it. */
function definesCallback({ modules }: Cart): boolean {
  return ["init", "update"].some((name) => modules.some(({ scopes }) => scopes.globals.get(name)?.writes.length));
}

/** Keeps the tree of each file until its bytes change. */
export class Loader {
  private readonly trees = new Map<string, { readonly bytes: Uint8Array; readonly chunk: Chunk }>();

  constructor(readonly source: FileSource) {}

  private tree(folder: string, name: string, bytes: Uint8Array): Chunk {
    const key = `${folder}\0${name}`;
    const known = this.trees.get(key);
    if (known !== undefined && Buffer.compare(known.bytes, bytes) === 0) return known.chunk;
    const chunk = parse(name, bytes);
    this.trees.set(key, { bytes, chunk });
    return chunk;
  }

  /** Repairs each file that stops the load, and starts again. The `edited` one is repaired even if it would not. */
  private program({ folder, files, main }: Project, include: readonly string[], edited?: string): Loaded {
    const repaired = new Map<string, Chunk | undefined>();
    const errors: Diagnostic[] = [];
    const repair = (name: string): boolean => {
      const recovered = parseAnyway(name, files.read(name) ?? new Uint8Array());
      if (recovered.errors.length > 0) repaired.set(name, recovered.chunk);
      errors.push(...recovered.errors);
      return repaired.get(name) !== undefined;
    };
    const blanked = new Set<string>();
    const blank = (name: string): boolean => {
      const bytes = files.read(name);
      const source = bytes && orError(() => readSource(name, bytes));
      if (source === undefined || source instanceof CompileError || blanked.has(name)) return false;
      blanked.add(name);
      return repaired.set(name, parseAnyway(name, withoutJumps(source)).chunk).get(name) !== undefined;
    };
    const lenient: Folder = { ...files, parse: (name, bytes) => repaired.get(name) ?? this.tree(folder, name, bytes) };
    if (edited !== undefined) repair(edited);
    for (;;) {
      try {
        return { program: loadProgram(lenient, main, include, edited === undefined), errors };
      } catch (error) {
        if (!(error instanceof CompileError)) throw error;
        const [{ file }] = error.diagnostics;
        if (!repaired.has(file) && repair(file)) continue;
        if (edited !== undefined && blank(file)) continue;
        // Any other fault of a repaired file may be the repair's.
        return {
          program: undefined,
          errors: [...errors, ...error.diagnostics.filter(({ file }) => !repaired.has(file))],
        };
      }
    }
  }

  /** `guests` are paths from the cart's folder, of modules to take in though the cart may not require them. */
  subject(path: string, options: ProjectOptions, guests: readonly string[] = []): Subject {
    const folder = dirname(path);
    const project = openProject(path, options, this.source);
    if (isLuaTest(path)) {
      const { errors } = parseAnyway(project.main, this.source.read(path) ?? new Uint8Array());
      return { folder, carts: [], errors, files: [resolve(path)], looksLikeModule: false };
    }
    // Every file in the folder gets the includes, so they say nothing about which is the cart.
    const plain = this.program(project, []);
    const include = [...project.include, ...guests];
    const { program, errors } =
      include.length > 0 && plain.errors.length === 0 ? this.program(project, include) : plain;
    const files = [...new Set([resolve(path), ...project.sources])];
    if (program === undefined || plain.program === undefined || errors.length > 0)
      return {
        folder,
        carts: [],
        errors,
        files,
        looksLikeModule: errors.some(({ code }) => code === "missing-module"),
      };
    const looksLikeModule = !definesCallback(plain.program.carts[0]);
    const readFile = (name: string): string | undefined => {
      const bytes = project.files.read(decodeText(name));
      return bytes && byteString(bytes);
    };
    return { folder, carts: program.carts, readFile, errors: program.warnings, files, looksLikeModule };
  }

  /** The best guess at the cart that holds a file, which is given by its path from the cart's folder. */
  cartHolding(path: string, edited: string): Cart | undefined {
    const project = openProject(path, {}, this.source);
    const holds = ({ modules }: Cart): boolean => modules.some(({ chunk }) => chunk.source.path === edited);
    const cartWith = (include: readonly string[]): Cart | undefined =>
      this.program(project, include, edited).program?.carts.find(holds);
    return cartWith(project.include) ?? cartWith([...project.include, edited]);
  }
}
