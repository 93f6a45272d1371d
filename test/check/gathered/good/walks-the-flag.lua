-- Sledges move in turns. Whoever dawdles is pushed on, and noted in the log.
local TURN = 240
local match = { clock = TURN, moved = {} }
local drivers = {
  { id = 1, key = KEY_A, stats = { racing = true, x = 1, pace = 1 } },
  { id = 2, key = KEY_L, stats = { racing = true, x = 1, pace = 1 } },
}

function match:move(driver, push)
  local stats = driver.stats
  stats.pace = stats.pace + push
  stats.x = min(38, stats.x + stats.pace)
  stats.racing = stats.x < 38
  self.moved[driver.id] = true
end

function match:time_up()
  for _, driver in ipairs(drivers) do
    if driver.stats.racing and not self.moved[driver.id] then
      log("too slow: " .. driver.id)
      for name, value in pairs(driver.stats) do
        log(name .. " " .. tostring(value))
      end
      self:move(driver, 0)
    end
  end
  self.clock, self.moved = TURN, {}
end

function update()
  for _, driver in ipairs(drivers) do
    if btnp(driver.key) and driver.stats.racing and not match.moved[driver.id] then match:move(driver, 1) end
  end
  match.clock = match.clock - 1
  if match.clock == 0 then match:time_up() end
  cls()
  print("TURN ENDS IN " .. match.clock // 60, 1, 1)
  for i, driver in ipairs(drivers) do print("_/", driver.stats.x, 8 + i * 3) end
end
