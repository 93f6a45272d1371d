local counter = { count = 0, name = ... }
counter_loads = (counter_loads or 0) + 1
function counter.add(n)
  counter.count = counter.count + n
  return counter.count
end
return counter
