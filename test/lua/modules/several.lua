several_runs = (several_runs or 0) + 1
return several_runs, "second", select("#", ...)
