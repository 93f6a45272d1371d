local even = {}
package.loaded[...] = even
local odd = require("modules.odd")
function even.test(n) if n == 0 then return true end return odd.test(n - 1) end
return even
