-- Recursion, with global functions as small carts have them: a game-tree search, queens, permutations and coin change.
COLUMNS, ROWS = 7, 6
board, heights, nodes = {}, {}, 0

function run_length(column, row, dx, dy, player)
  local line = board[column + dx]
  if not line or line[row + dy] ~= player then return 0 end
  return 1 + run_length(column + dx, row + dy, dx, dy, player)
end

function line_through(column, row, dx, dy, player)
  return 1 + run_length(column, row, dx, dy, player) + run_length(column, row, -dx, -dy, player)
end

function longest_line(column, row, player)
  return math.max(line_through(column, row, 1, 0, player), line_through(column, row, 0, 1, player),
    line_through(column, row, 1, 1, player), line_through(column, row, 1, -1, player))
end

function search(player, depth, alpha, beta)
  nodes = nodes + 1
  local choice
  for column = 1, COLUMNS do
    local row = heights[column] + 1
    if row <= ROWS then
      board[column][row], heights[column] = player, row
      local score = longest_line(column, row, player)
      if score >= 4 then score = 100 + depth
      elseif depth > 1 then score = -search(3 - player, depth - 1, -beta, -alpha) end
      board[column][row], heights[column] = 0, row - 1
      if score > alpha then alpha, choice = score, column end
      if alpha >= beta then break end
    end
  end
  return alpha, choice
end

function queens(size, row, columns, rising, falling)
  if row > size then return 1 end
  local count = 0
  for column = 1, size do
    local up, down = row + column, row - column + size
    if not (columns[column] or rising[up] or falling[down]) then
      columns[column], rising[up], falling[down] = true, true, true
      count = count + queens(size, row + 1, columns, rising, falling)
      columns[column], rising[up], falling[down] = false, false, false
    end
  end
  return count
end

function permute(items, n, visit)
  if n == 1 then return visit(items) end
  for i = 1, n do
    items[i], items[n] = items[n], items[i]
    permute(items, n - 1, visit)
    items[i], items[n] = items[n], items[i]
  end
end

COINS = { 1, 2, 5, 10, 20, 50, 100 }
function ways(amount, kinds)
  if amount == 0 then return 1 end
  if amount < 0 or kinds == 0 then return 0 end
  return ways(amount, kinds - 1) + ways(amount - COINS[kinds], kinds)
end

for column = 1, COLUMNS do
  board[column], heights[column] = {}, 0
  for row = 1, ROWS do board[column][row] = 0 end
end
moves = ""
for turn = 0, 9 do
  local player = turn % 2 + 1
  local _, column = search(player, 8, -1000, 1000)
  heights[column] = heights[column] + 1
  board[column][heights[column]] = player
  moves = moves .. column
end

short_tours = 0
permute({ 3, 14, 15, 92, 65, 35, 89, 79, 32 }, 9, function(stops)
  local length = 0
  for i = 2, #stops do length = length + math.abs(stops[i] - stops[i - 1]) end
  if length < 200 then short_tours = short_tours + 1 end
end)
io.write("puzzles ", moves, " ", nodes, " ", queens(10, 1, {}, {}, {}), " ", short_tours, " ", ways(230, #COINS), "\n")
