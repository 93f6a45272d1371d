-- The hall of fame sizes its columns to what each event recorded.
local EVENTS = {
  { name = "SPRINT", columns = { "who", "clock" }, rows = {
    { who = "IDA", clock = "0:41" },
    { who = "BARNABY", clock = "0:44" },
  } },
  { name = "MARATHON", columns = { "who", "clock", "finished" }, rows = {
    { who = "OTTO", clock = "9:12", finished = true },
    { who = "WIN", clock = "4:03", finished = false },
  } },
}
local page, widths = 1, nil

local function measure(event)
  local result = {}
  for _, column in ipairs(event.columns) do result[column] = strlen(column) end
  for _, row in ipairs(event.rows) do
    for column, value in pairs(row) do
      result[column] = max(result[column], strlen(value)) -- BUG
    end
  end
  return result
end

function init() widths = measure(EVENTS[page]) end

function update()
  if btnp(KEY_RIGHT) then
    page = page % #EVENTS + 1
    widths = measure(EVENTS[page])
  end
  cls()
  local event, x = EVENTS[page], 2
  print(event.name, 2, 1)
  for _, column in ipairs(event.columns) do
    print(column:upper(), x, 4)
    for i, row in ipairs(event.rows) do print(tostring(row[column]), x, 5 + i) end
    x = x + widths[column] + 2
  end
end
