/** By Node's major version, since V8 renames its flags and complains of one that it does not know. */
const LATE_OPTIMISATION: Readonly<Record<string, string>> = {
  20: "--interrupt-budget=1500000",
  22: "--invocation-count-for-turbofan=60000",
};

/**
 * Has V8 optimise only very hot code. A build is over before most optimised code would be used, and making it takes
 * 40% of the processor time. Never call this in a process that goes on to run a game.
 */
export function tuneForShortRun(): void {
  const flag = LATE_OPTIMISATION[process.versions.node.split(".")[0]];
  if (flag !== undefined) process.getBuiltinModule("node:v8").setFlagsFromString(flag);
}
