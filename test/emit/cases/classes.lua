local Timer = {}
Timer.__index = Timer

function Timer.new(length)
  return setmetatable({ length = length, left = length }, Timer)
end

function Timer:tick()
  self.left = self.left - 1
  return self.left <= 0, self.left
end

local timer = Timer.new(45)

function update()
  local isDone, left = timer:tick()
  if isDone then timer.left = timer.length end
  print(left, 0, 0)
end
