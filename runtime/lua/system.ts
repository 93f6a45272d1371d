/** What the standard library needs from outside. All text is bytes, one per char. */
export interface System {
  writeOut(text: string): void;
  writeError(text: string): void;
  /** A file in the cart's data folder, or undefined. */
  readFile(name: string): string | undefined;
  /** Replaces the whole file, and says whether that worked. */
  writeFile(name: string, content: string): boolean;
  removeFile(name: string): boolean;
  /** Milliseconds since the cart started, as `os.clock` counts them. */
  elapsed(): number;
  /** Seconds since 1970, for `os.time`. */
  now(): number;
}

/** The console sets these before it runs a cart. `run` counts starts, so that a library can tell its state is old. */
export const environment = { system: undefined as unknown as System, seed: 0, run: 0 };

/** Set while files hold writes that the system has not seen. Called whenever the cart gives control back. */
export const unsaved: { flush: (() => void) | undefined } = { flush: undefined };
