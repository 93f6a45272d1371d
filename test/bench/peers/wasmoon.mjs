import { readFileSync } from "node:fs";
import { LuaFactory } from "wasmoon";

const lua = await new LuaFactory().createEngine();
lua.doStringSync(readFileSync(process.argv[2], "utf8"));
