local reply = coroutine.yield("paused in a file")
return reply, "done"
