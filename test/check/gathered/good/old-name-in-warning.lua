-- Levels name their props; a broken one is skipped with a warning.
local makers = {
  tree = function() return { look = "T" } end,
  pond = function() return { look = "O" } end,
}
local LEVELS = { { "tree" }, { "tree", "pond" }, { "pond", "windmill" } }
local level, props, warning = 0, {}, ""

local function make(kind)
  local ok, prop = pcall(makers[kind])
  if not ok then
    warning = "CANNOT MAKE " .. kind
    return
  end
  props[#props + 1] = prop
end

local function advance()
  level, props, warning = level % #LEVELS + 1, {}, ""
  for _, kind in ipairs(LEVELS[level]) do make(kind) end
end

init = advance

function update()
  if btnp(KEY_N) then advance() end
  cls()
  for i, prop in ipairs(props) do print(prop.look, i * 3, 12) end
  print(warning, 0, 29)
end
