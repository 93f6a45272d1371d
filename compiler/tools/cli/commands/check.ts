import { type Command, Option } from "commander";
import { defaultCart } from "../../project/project.js";
import type { CheckFlags } from "../actions/check.js";
import { examples } from "./shared.js";

export function declareCheck(program: Command): void {
  program
    .command("check")
    .summary("find mistakes in a cart")
    .description(
      "Finds mistakes in carts, with or without annotations. A folder stands for all the Lua files under it, and a " +
        "module is checked with the cart that requires it.",
    )
    .argument("[paths...]", "carts and folders", [defaultCart()])
    .addOption(
      new Option("--format <format>", "how findings are written").choices(["text", "json", "github"]).default("text"),
    )
    .option("--strict", "fail on warnings too")
    .option("--pedantic", "also warn of every use of a value that is not proven to be there")
    .option("--watch", "check again whenever a file changes")
    .addHelpText("after", examples("asciic check", "asciic check carts --format github --strict"))
    .action(async (paths: string[], flags: CheckFlags) => {
      process.exitCode = (await import("../actions/check.js")).checkCommand(paths, flags);
    });

  program
    .command("lsp")
    .summary("serve an editor")
    .description(
      "Runs a language server on stdin and stdout: findings, hover, completion, definitions, references and fixes.",
    )
    .option("--stdio", "changes nothing, and is there for editors that pass it")
    // VS Code's client adds it, and vscode-languageserver reads it.
    .addOption(new Option("--clientProcessId <pid>").hideHelp())
    .action(async () => (await import("../actions/lsp.js")).lspCommand());
}
