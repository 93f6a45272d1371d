-- A notice board: read a job, then put it back or tear it down.
local board = {
  jobs = { "RATS IN THE MILL", "LOST GOAT", "GUARD THE BRIDGE" },
  cursor = 1,
}
local reader = {}

function reader.open(index)
  local n = { index = index, text = board.jobs[index], age = 0 }
  board.reading = n
end

function reader.draw()
  local n = board.reading
  n.age = n.age + 1
  print(n.text:sub(1, n.age), 6, 12)
  print("D TEARS DOWN, B PUTS BACK", 6, 14)
end

function reader.tear_down()
  table.remove(board.jobs, board.reading.index)
  board.reading = nil
  board.cursor = 1
end

function update()
  if board.reading then
    if btnp(KEY_D) then
      reader.tear_down()
    elseif btnp(KEY_B) then
      board.reading = nil
    end
  elseif #board.jobs > 0 then
    if btnp(KEY_DOWN) then board.cursor = board.cursor % #board.jobs + 1 end
    if btnp(KEY_RETURN) then reader.open(board.cursor) end
  end
  cls()
  for i, job in ipairs(board.jobs) do
    print((i == board.cursor and "> " or "  ") .. job, 2, 1 + i)
  end
  if board.reading then reader.draw() end
end
