-- Trap: linked structures end in nil or false, and their nodes are relinked in place.
local function say(...)
  for i = 1, select("#", ...) do io.write(i > 1 and " " or "", tostring((select(i, ...)))) end
  io.write("\n")
end
local function try(f, ...) say(pcall(f, ...)) end
local function insert(node, key)
  if not node then return { key = key, left = false } end
  if key < node.key then node.left = insert(node.left, key) else node.right = insert(node.right, key) end
  return node
end
local function show(node) return node and "(" .. show(node.left) .. node.key .. show(node.right) .. ")" or "" end
local root
for _, key in ipairs({ 5, 2, 8.0, 1, 3, 9 }) do root = insert(root, key) end
say(show(root), root.right.left, root.right.right.right)
local pivot = root.left
root.left, pivot.right, root = pivot.right, root, pivot
say(show(root))
try(function() return root.left.left.key end)
try(function() return root.left.right.key end)
try(function() root.left.left.key = 1 end)
local ring = {}
ring.next, ring.previous = ring, ring
local function append(v)
  local node = { value = v, next = ring, previous = ring.previous }
  ring.previous.next, ring.previous = node, node
end
for i = 1, 4 do append(i) end
local node = ring.next.next
node.previous.next, node.next.previous = node.next, node.previous
node = ring.next
try(function() while true do io.write(node.value * 2, " "); node = node.next end end)
local queue = { first = 1, last = 0 }
for i = 1, 5 do queue.last = queue.last + 1; queue[queue.last] = i * 1.0 end
while queue.first < queue.last do queue[queue.first], queue.first = nil, queue.first + 1 end
say(queue[queue.first], queue[1])
local cons = { 1, { 2.0, { "three" } } }
while cons do say(cons[1]); cons = cons[2] end
