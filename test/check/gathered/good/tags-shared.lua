-- A catalogue lists hatches, but not their open halves.
local items = {}

local function copy(t)
  local c = {}
  for k, v in pairs(t) do c[k] = v end
  return c
end

local function register_hatch(name, def)
  items[#items + 1] = { name = name, tags = copy(def.tags) }
  def.tags.hidden = true
  items[#items + 1] = { name = name .. " (OPEN)", tags = copy(def.tags) }
end

register_hatch("OAK HATCH", { tags = { burns = true } })
register_hatch("TIN HATCH", { tags = {} })

function update()
  cls()
  for _, item in ipairs(items) do
    if not item.tags.hidden then
      print(item.name .. (item.tags.burns and " *" or ""))
      crlf()
    end
  end
end
