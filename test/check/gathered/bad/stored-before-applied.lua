-- A snake's options page. Every game starts from the stored options.
local STORE = 0x1200
local options = { length = 3 }
local page, snake

local function store_options() poke(STORE, options.length) end
local function fetch_options() options.length = peek(STORE) end

local Page = {}
Page.__index = Page

function Page.open() return setmetatable({ length = options.length }, Page) end

function Page:apply() options.length = self.length end

function Page:update()
  if btnp(KEY_RIGHT) then self.length = min(9, self.length + 1) end
  if btnp(KEY_LEFT) then self.length = max(1, self.length - 1) end
  print("LENGTH < " .. self.length .. " >", 12, 12)
  if btnp(KEY_RETURN) then
    store_options() -- BUG
    self:apply()
    page = nil
  end
end

function init() store_options() end

function update()
  cls()
  if page then return page:update() end
  if btnp(KEY_O) then page = Page.open() end
  if btnp(KEY_SPACE) then
    fetch_options()
    snake = { x = 0, body = string.rep("o", options.length) .. ">" }
  end
  print("O OPTIONS   SPACE PLAY", 1, 1)
  if snake then
    snake.x = (snake.x + 0.1) % 30
    print(snake.body, snake.x, 15)
  end
end
