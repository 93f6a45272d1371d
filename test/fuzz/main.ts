/** `npm run fuzz`: compares lua5.4, inference on and inference off over random programs. */
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { checkSeeds, type Finding, shrinkFinding } from "./compare.js";
import { generateProgram } from "./generator/index.js";

interface Options {
  readonly count: number;
  readonly seed: number;
  readonly limit: number;
  readonly shrink: boolean;
  readonly print?: boolean;
}

const PROGRESS_INTERVAL = 1000;

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

function report({ seed, source, difference }: Finding, folder: string): void {
  const path = join(folder, `${seed}.lua`);
  writeFileSync(path, source, "latin1");
  console.log(`${path}: inference ${difference.infer ? "on" : "off"}, output line ${difference.line}`);
  console.log(`  lua5.4: ${JSON.stringify(difference.expected) ?? "(no such line)"}`);
  console.log(`  asciic: ${JSON.stringify(difference.actual) ?? "(no such line)"}`);
}

function fuzz({ count, seed, limit, shrink }: Options): void {
  const start = performance.now();
  let folder: string | undefined;
  let checked = 0;
  let differing = 0;
  const progress = (): string =>
    `${checked} programs, ${differing} differing, ${((performance.now() - start) / 1000).toFixed(0)} s`;
  for (const finding of checkSeeds(seed, count)) {
    checked++;
    if (finding !== undefined) {
      folder ??= mkdtempSync(join(tmpdir(), "asciic-fuzz-"));
      report(shrink ? shrinkFinding(finding) : finding, folder);
      if (++differing >= limit) break;
    }
    if (checked % PROGRESS_INTERVAL === 0 && checked < count) console.error(progress());
  }
  console.log(progress());
  process.exitCode = differing === 0 ? 0 : 1;
}

const options = new Command("npm run fuzz --")
  .option("--count <n>", "how many programs", wholeNumber, 1000)
  .option("--seed <n>", "the first program's seed; the others follow it", wholeNumber, 1)
  .option("--limit <n>", "stop after this many differing programs", wholeNumber, 20)
  .option("--no-shrink", "save differing programs as they are")
  .option("--print", "print the program of --seed and run nothing")
  .parse()
  .opts<Options>();

if (options.print) process.stdout.write(generateProgram(options.seed));
else fuzz(options);
