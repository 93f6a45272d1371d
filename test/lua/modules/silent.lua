silent_loads = (silent_loads or 0) + 1
