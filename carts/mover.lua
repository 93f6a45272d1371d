-- Mover: the cart of docs/tutorial.md. I, J, K and L move a letter around the 80-column screen.

local WIDTH, HEIGHT = 80, 30
local REPEAT_DELAY = 12 -- frames until a held key keeps moving

local MOVES = {
  [KEY_I] = { dx = 0, dy = -1 },
  [KEY_J] = { dx = -1, dy = 0 },
  [KEY_K] = { dx = 0, dy = 1 },
  [KEY_L] = { dx = 1, dy = 0 },
}

local x, y = 40, 15

local function read_keys()
  for key = KEY_A, KEY_RGUI do -- every key there is
    local move = MOVES[key]
    if move then
      if btnp(key) then rst() end -- cnt() now tells for how long it has been held
      if btnp(key) or (btn(key) and cnt() >= REPEAT_DELAY and cnt() % 2 == 0) then
        x = mid(0, x + move.dx, WIDTH - 1)
        y = mid(0, y + move.dy, HEIGHT - 1)
      end
    elseif btnp(key) then
      play("o5l0c")
    end
  end
end

local function print_centered(text, row)
  print(text, (WIDTH - #text) // 2, row)
end

local function draw()
  cls()
  print_centered("I up    J left    K down    L right", 2)
  if y == 0 then print_centered("You are at the top edge.", 13) end
  if y == HEIGHT - 1 then print_centered("You are at the bottom edge.", 13) end
  if x == 0 then print_centered("You are at the left edge.", 14) end
  if x == WIDTH - 1 then print_centered("You are at the right edge.", 14) end
  print("A", x, y)
end

function init()
  mode(0)
  color(COLOR_YELLOW, COLOR_BLUE, COLOR_BLACK)
end

function update()
  read_keys()
  draw()
end
