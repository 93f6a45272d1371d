-- A number that outlives the run, such as a high score.
-- Files are read into memory and written from it, so this borrows the last four bytes.

local save = {}

local ADDRESS, SIZE = 8188, 4

-- The number in a file, or 0 if there is no such file.
function save.read(name)
  for i = 0, SIZE - 1 do poke(ADDRESS + i, 0) end
  filein(name, ADDRESS, SIZE)
  local number = 0
  for i = SIZE - 1, 0, -1 do number = number * 256 + peek(ADDRESS + i) end
  return number
end

-- Writes a whole number from 0 to 2^32 - 1, low byte first, and returns whether that worked.
function save.write(name, number)
  for i = 0, SIZE - 1 do poke(ADDRESS + i, number >> 8 * i) end
  return fileout(name, ADDRESS, SIZE)
end

return save
