/** Stands in for the page's player: it runs a cart's chunk and `init` with the page's devices, and needs no DOM. */
import { bootWith } from "../../runtime/console/machine.js";
import type { Device } from "../../runtime/hosts/web/devices.js";
import { createHost, type WebOptions } from "../../runtime/hosts/web/host.js";
import { type CompiledProgram, describeFailure } from "../../runtime/lua/chunk.js";

declare function write(text: string): void;

export function startBare(program: CompiledProgram, options: WebOptions, devices: readonly Device[]): void {
  const host = { ...createHost(options, devices), log: (text: string) => write(`${text}\n`), writeOut: write };
  try {
    bootWith(host, program, host, 1, program.main);
  } catch (thrown) {
    write(`\nuncaught: ${describeFailure(thrown).message}`);
  }
}
