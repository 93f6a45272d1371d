-- Pong in mode 3, against the computer or a friend.
-- The quadrant glyphs split a cell in four, so the court is 64x48 "dots" on 32x24 cells.

local ui = require("lib.ui")

local COLUMNS, WIDTH, HEIGHT = 32, 64, 48
local PADDLE_HEIGHT, PADDLE_SPEED, COMPUTER_SPEED = 8, 0.8, 0.45
local WINNING_SCORE, SERVE_FRAMES = 7, 50
local QUADRANTS, ATTRIBUTES = 128, 768
-- Five rows of three dots; each digit here is a row's bits.
local DIGITS = { [0] = "75557", "26227", "71747", "71317", "55711", "74717", "74757", "71111" }

local function new_player(x, facing, up, down, paddle_color)
  return { x = x, y = 20.0, facing = facing, up = up, down = down, color = paddle_color, score = 0 }
end

local left = new_player(2, 1, KEY_W, KEY_S, COLOR_LIGHT_CYAN)
local right = new_player(WIDTH - 3, -1, KEY_UP, KEY_DOWN, COLOR_YELLOW)
local ball = { x = -1.0, y = 0.0, dx = 0.0, dy = 0.0 }
local two_players = false
local computer_aim = 0 -- how far from its middle the computer means to hit the ball
local message = "P O N G"
local menu, playing

-- The low four bits of a quadrant glyph are its four dots, so a dot is set with peek and poke.
local function plot(x, y, dot_color)
  x, y = flr(x), flr(y)
  if x < 0 or x >= WIDTH or y < 0 or y >= HEIGHT then return end
  local cell = y // 2 * COLUMNS + x // 2
  poke(cell, peek(cell) | 1 << (y % 2 * 2 + x % 2))
  poke(ATTRIBUTES + cell, dot_color)
end

local function draw_player(player, score_x)
  for row = 0, 4 do
    local bits = ascii(DIGITS[player.score], row) - ascii("0", 0)
    for column = 0, 2 do
      if bits & 4 >> column ~= 0 then plot(score_x + column, 3 + row, player.color) end
    end
  end
  for dot = 0, PADDLE_HEIGHT - 1 do plot(player.x, player.y + dot, player.color) end
end

local function draw()
  color(COLOR_WHITE, COLOR_BLACK, COLOR_BLUE)
  cls(QUADRANTS)
  for y = 1, HEIGHT - 1, 3 do plot(WIDTH // 2, y, COLOR_DARK_GRAY) end
  draw_player(left, 24)
  draw_player(right, 38)
  plot(ball.x, ball.y, COLOR_WHITE)
end

local function serve(direction)
  ball.x, ball.y = WIDTH / 2, HEIGHT / 2
  ball.dx, ball.dy = 0.45 * direction, (rnd(9) - 4) / 12
  rst()
end

local function move(player, dy)
  player.y = mid(0, player.y + dy, HEIGHT - PADDLE_HEIGHT)
end

local function steer(player, controls)
  if btn(controls.up) then move(player, -PADDLE_SPEED) end
  if btn(controls.down) then move(player, PADDLE_SPEED) end
end

-- The computer follows the ball and does not think ahead, so a steep shot beats it.
local function steer_computer()
  local target = ball.dx > 0 and ball.y + computer_aim or HEIGHT / 2
  move(right, mid(-COMPUTER_SPEED, target - right.y - PADDLE_HEIGHT / 2, COMPUTER_SPEED))
end

-- A fast ball jumps over dots, so the test is whether this step crosses the paddle's face.
local function bounce_off(player)
  local face = player.x + 0.5 + player.facing
  local crosses = (ball.x - face) * player.facing >= 0 and (ball.x + ball.dx - face) * player.facing < 0
  local slant = (ball.y - player.y - PADDLE_HEIGHT / 2) / (PADDLE_HEIGHT / 2 + 1)
  if not crosses or abs(slant) > 1 then return end
  local speed = min(abs(ball.dx) + 0.05, 1.3)
  ball.dx, ball.dy = speed * player.facing, speed * slant * 1.2
  computer_aim = rnd(7) - 3
  sound(440, 40)
end

local function win_point(player, name)
  player.score = player.score + 1
  if player.score < WINNING_SCORE then
    play("o3l1gc")
    serve(player.facing)
  else
    play("o4l3ceg>c7")
    message = name .. " WINS"
    update = menu
  end
end

local function move_ball()
  bounce_off(left)
  bounce_off(right)
  if ball.y + ball.dy < 0 or ball.y + ball.dy >= HEIGHT then
    ball.dy = -ball.dy
    sound(220, 30)
  end
  ball.x, ball.y = ball.x + ball.dx, ball.y + ball.dy
  if ball.x >= WIDTH then win_point(left, "LEFT") elseif ball.x < 0 then win_point(right, "RIGHT") end
end

function playing()
  steer(left, left)
  if two_players then
    steer(right, right)
  else
    if not btn(left.up) and not btn(left.down) then steer(left, right) end -- alone, either pair of keys works
    steer_computer()
  end
  if cnt() > SERVE_FRAMES then move_ball() end
  draw()
end

function menu()
  draw()
  ui.dialog(16, 13, { message, "1  one player ", "2  two players", "W S and \240 \241 move" })
  if btnp(KEY_1) or btnp(KEY_2) or btnp(KEY_SPACE) then
    two_players = btnp(KEY_2)
    left.score, right.score = 0, 0
    serve(-1)
    update = playing
  end
end

function init()
  mode(3)
  update = menu
end
