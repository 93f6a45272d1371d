-- Linked structures: a balanced tree of scores, a cache on a doubly linked list, and merge sort on a singly linked one.
local seed = 99
local function random(n)
  seed = (seed * 1103515245 + 12345) % 2147483648
  return seed // 256 % n
end

local function height(node) return node and node.height or 0 end
local function refresh(node)
  node.height = 1 + math.max(height(node.left), height(node.right))
  return node
end
local function rotate_right(node)
  local top = node.left
  node.left, top.right = top.right, node
  refresh(node)
  return refresh(top)
end
local function rotate_left(node)
  local top = node.right
  node.right, top.left = top.left, node
  refresh(node)
  return refresh(top)
end
local function balance(node)
  local lean = height(node.left) - height(node.right)
  if lean > 1 then
    if height(node.left.left) < height(node.left.right) then node.left = rotate_left(node.left) end
    return rotate_right(node)
  elseif lean < -1 then
    if height(node.right.right) < height(node.right.left) then node.right = rotate_right(node.right) end
    return rotate_left(node)
  end
  return refresh(node)
end
local function insert(node, key)
  if not node then return { key = key, height = 1 } end
  if key < node.key then node.left = insert(node.left, key)
  elseif key > node.key then node.right = insert(node.right, key) end
  return balance(node)
end
local function remove(node, key)
  if not node then return nil end
  if key < node.key then node.left = remove(node.left, key)
  elseif key > node.key then node.right = remove(node.right, key)
  elseif not (node.left and node.right) then return node.left or node.right
  else
    local least = node.right
    while least.left do least = least.left end
    node.key = least.key
    node.right = remove(node.right, least.key)
  end
  return balance(node)
end

local cache = { size = 0, entries = {} }
local function unlink(entry)
  if entry.newer then entry.newer.older = entry.older else cache.newest = entry.older end
  if entry.older then entry.older.newer = entry.newer else cache.oldest = entry.newer end
end
local function touch(key)
  local entry = cache.entries[key]
  local hit = entry ~= nil
  if hit then
    unlink(entry)
  else
    entry = { key = key }
    cache.entries[key], cache.size = entry, cache.size + 1
  end
  entry.older, entry.newer = cache.newest, nil
  if cache.newest then cache.newest.newer = entry else cache.oldest = entry end
  cache.newest = entry
  if cache.size > 500 then
    cache.entries[cache.oldest.key], cache.size = nil, cache.size - 1
    unlink(cache.oldest)
  end
  return hit
end

local function collect(node, list)
  if not node then return list end
  return collect(node.left, { value = node.key * 7919 % 10007, next = collect(node.right, list) })
end
local function merge_sort(list)
  if not list or not list.next then return list end
  local slow, fast = list, list.next
  while fast and fast.next do slow, fast = slow.next, fast.next.next end
  local b = merge_sort(slow.next)
  slow.next = nil
  local a, head = merge_sort(list), { value = 0 }
  local tail = head
  while a and b do
    if a.value <= b.value then tail.next, a = a, a.next else tail.next, b = b, b.next end
    tail = tail.next
  end
  tail.next = a or b
  return head.next
end

local root
local hits, checksum = 0, 0
for _ = 1, 20 do
  for _ = 1, 4000 do
    root = remove(insert(root, random(20000)), random(20000))
    for _ = 1, 8 do
      if touch(random(40) * random(40)) then hits = hits + 1 end
    end
  end
  local cell = merge_sort(collect(root, nil))
  while cell do checksum, cell = (checksum * 31 + cell.value) % 1000000007, cell.next end
end
io.write("ledger ", root.height, " ", hits, " ", checksum, "\n")
