local even = require("modules.even")
return { test = function(n) if n == 0 then return false end return even.test(n - 1) end }
