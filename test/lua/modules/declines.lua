declines_loads = (declines_loads or 0) + 1
return false
