local Dialog = {}

local function grab(self)
  if not self.has_keys then self.has_keys = true end
end

local function release(self)
  if self.has_keys then self.has_keys = false end
end

function Dialog.open(text)
  local self = setmetatable({ text = text }, { __index = Dialog })
  grab(self)
  return self
end

function Dialog.close(self)
  self.text = ""
  release(self)
end

return Dialog
