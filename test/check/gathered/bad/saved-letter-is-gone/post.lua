local SUBJECTS = {
  welcome = "YOUR NEW POST",
  oil = "LAMP OIL IS LATE",
  storm = "GALE WARNING",
}

local post = { box = {} }

function post.clear() post.box = {} end

function post.deliver(id)
  if not SUBJECTS[id] then
    log("no such letter: " .. id)
    return
  end
  local letter = { subject = SUBJECTS[id], opened = false, day = 1 }
  post.box[#post.box + 1] = letter
  return letter
end

function post.open_next()
  for _, letter in ipairs(post.box) do
    if not letter.opened then
      letter.opened = true
      return
    end
  end
end

return post
