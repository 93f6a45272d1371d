-- A puppet that blends from pose to pose.
local POSES = { wave = { look = "Y", height = 3 }, bow = { look = "r", height = 2 } }
Puppet = {}
Puppet.__index = Puppet

function Puppet.create() return setmetatable({ look = "I", settle = 0 }, Puppet) end

function Puppet:strike(name)
  if self.pose == name then return end
  local before = (POSES[self.pose] or {}).height
  local pose = POSES[name]
  self.pose, self.look = name, pose.look
  if pose.height ~= before then self.settle = 10 end
end

function init() puppet = Puppet.create() end

function update()
  if btnp(KEY_W) then puppet:strike("wave") end
  if btnp(KEY_B) then puppet:strike("bow") end
  puppet.settle = max(0, puppet.settle - 1)
  cls()
  print(puppet.look, 20, 15 + puppet.settle // 5)
end
