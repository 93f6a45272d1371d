local Effects = require("lib.class")("Effects")

function Effects:initialize(plan) self.sparks = plan.sparks end
function Effects:trail() return ("*"):rep(self.sparks) end

return Effects
