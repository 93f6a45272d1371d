import fengari from "fengari";

const { lua, lauxlib, lualib, to_luastring } = fengari;
const state = lauxlib.luaL_newstate();
lualib.luaL_openlibs(state);
if (lauxlib.luaL_dofile(state, to_luastring(process.argv[2]))) {
  console.error(lua.lua_tojsstring(state, -1));
  process.exitCode = 1;
}
