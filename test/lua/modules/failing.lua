failing_loads = (failing_loads or 0) + 1
if failing_loads < 3 then error("attempt " .. failing_loads, 0) end
return "loaded at last"
