local tracks = {}

function tracks.forget(seen)
  seen.last = nil
end

function tracks.changed(seen, here)
  local before = seen.last
  seen.last = here
  return before ~= nil and before ~= here
end

return tracks
