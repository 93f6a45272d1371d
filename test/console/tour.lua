-- Calls the console in the ways that a compiler may treat apart: typed, dynamic, and as values.
local function show(...)
  for i = 1, select("#", ...) do io.write(tostring((select(i, ...))), " ") end
  io.write("\n")
end

function init()
  show(abs(-2), abs(-2.0), flr(2.5), flr(-0.0), ceil(-0.5), flr(1e100), flr(2 ^ 60), sgn(-0.1), sgn(0))
  show(max(1, 1.0), min(1.0, 1), mid(0, 2.5, 2), mid(3.0, 1, 9), max("4", 2), sqrt(4), sin(0), cos(0), atan2(1, 0))
  show(tostr(-12), tostr(3.7), tostr(nil), tostr(print), tostr({ 1, 2.0, { x = -1 } }), tostr({ on = true }))
  show(strlen(2.0), strlen(10 // 1), substr(12345, 1, 2.9), ascii("abc", 3), chr(321), chr("66"))
  show(select("#", rnd(3)), (cls()))
  for _, f in ipairs { abs, flr, ceil, sgn, sqrt, chr, tostr, strlen } do show(f(81.0), f("64")) end
  show(pcall(ink) == false, pcall(print, "x", 1) == false, pcall(rnd, 0.5) == false)
  setchar(1, table.unpack { 1, 2, 3 })
  show(peek(2568), peek(2570), peek(2571), fileout("tour.sav", 2568, 3), filein("tour.sav", 5000, 2), filein("no", 0, 1))
end

local x = 0.0

function update()
  if btnp(KEY_M) then mode(rnd(4)) end
  if btn(KEY_RIGHT) then x = x + 0.25 end
  color(rnd(16), cnt() // 8)
  print(x, x, mousey())
  print(cnt())
  if cnt() % 7 == 0 then crlf() end
  poke(5010 + cnt(), time() + mousex() + mousewheel() + math.random(100))
  if mousebutton(1) then memcpy(6000, 0, 600) end
end
