/** Programs with a class helper. The named helpers are the fuzzer's. */

export interface ClassCase {
  readonly helper?: "extend" | "dictionary" | "deep" | "shallow" | "linked";
  readonly code: string;
  /** Why the classes must stay as they are. Absent if they are rewritten. */
  readonly refusal?: RegExp;
}

const PETS = `
  local Pet = Object:extend()
  function Pet:new(name) self.name = name end
  function Pet:speak() return self.name .. " hums" end
  local Dog = Pet:extend()
  function Dog:new(name) Dog.super.new(self, name .. "!") end
`;
const COPIED_PETS = `
  local Pet = class()
  Pet.legs = 4
  function Pet:init(name) self.name = name end
  local Dog = class(Pet)
  function Dog:speak() return self.name .. " barks" end
`;
const LISTED_PETS = `
  local Pet = class("Pet")
  function Pet:initialize(name) self.name = name end
  local Dog = class("Dog", Pet)
  function Dog:speak() return self.name .. " barks" end
`;

const BASE = `
  local Base = {}
  Base.__index = Base
  function Base:new(...) local object = setmetatable({}, self); object:init(...); return object end
  function Base:init() end
  function Base:extend(made)
    made = made or {}
    made.__index = made
    return setmetatable(made, { __call = self.new, __index = self })
  end
`;

const UTILITIES = `
  local util = { registry = {} }
  function util.twice(n) return n * 2 end
  function util.class(name, parent)
    local made = {}
    for key, value in pairs(parent or {}) do
      if key == "__index" then goto continue end
      made[key] = value
      ::continue::
    end
    made.__index, made.__name = made, name
    util.registry[name] = made
    return setmetatable(made, { __call = function(_, ...)
      local object = setmetatable({}, made)
      object:init(...)
      return object
    end })
  end
  local Tree = util.class("Tree")
  function Tree:init(height) self.height = height end
  local Oak = util.class("Oak", Tree)
  function Oak:show() return self.height end
`;

const RELAYING = `
  local function class(parent)
    local made = { above = parent }
    made.__index = made
    function made:up(...)
      local level = rawget(made, "above")
      if not level then return end
      made.above = rawget(level, "above")
      level.init(self, ...)
      made.above = level
    end
    function made:init(...) self:up(...) end
    return setmetatable(made, { __index = parent, __call = function(_, ...)
      local object = setmetatable({}, made)
      object:init(...)
      return object
    end })
  end
  local Root = class()
  local Stem = class(Root)
  function Stem:init(n) self:up(); if hook then hook() end; self.path = "stem" .. n end
  local Twig = class(Stem)
  function Twig:init(n) self:up(n); self.path = self.path .. " twig" end
  local Leaf = class(Twig)
  function Leaf:init(n) self:up(n); self.path = (self.path or "") .. " leaf" end
  local Bud = class(Leaf)
`;

const COPYING = `
  local function class()
    local made = {}
    made.__index = made
    return setmetatable(made, { __call = function()
      local object = {}
      for key, value in pairs(made) do
        if type(value) == "table" and value ~= made then object[key] = { slow = value.slow } end
      end
      return setmetatable(object, made)
    end })
  end
  local Tree = class()
  Tree.rates = { slow = function() return 1 end }
  function Tree:grow(how) return Tree.rates[how]() end
`;

function pets(code: string, refusal?: RegExp): ClassCase {
  return { helper: "extend", code: PETS + code, refusal };
}

function copied(code: string, refusal?: RegExp): ClassCase {
  return { helper: "shallow", code: COPIED_PETS + code, refusal };
}

function listed(code: string, refusal?: RegExp): ClassCase {
  return { helper: "dictionary", code: LISTED_PETS + code, refusal };
}

export const CASES: Readonly<Record<string, ClassCase>> = {
  "super calls and tests of kinship": pets(`
    local rex = Dog("Rex")
    say(rex:speak(), rex:is(Pet), rex:is(Dog), Pet("a"):is(Dog), Dog:is(Pet), Dog:is(Dog), rex:is(nil))`),
  "a test of kinship that is asked about a string": pets(`say(Dog("Rex"):is("Dog"))`),
  "operators that are copied down": pets(`
    local Vec = Object:extend()
    function Vec:new(x) self.x = x end
    function Vec.__add(a, b) return getmetatable(a)(a.x + b.x) end
    function Vec.__eq(a, b) return a.x == b.x end
    local Unit = Vec:extend()
    say((Unit(1) + Unit(2)).x, Unit(1) == Vec(1), (Unit(1) + Vec(1)):is(Vec), Unit(1):is(Unit))`),
  "an operator that comes after the subclass": pets(`
    function Pet:__len() return 4 end
    say(#Pet("a"), #Dog("b"))`),
  "a statement at the top level that fails": pets(`say(Dog("a"):speak()); local none; none.x = 1`),
  "a mixin": pets(`
    local Loud = { shout = function(self) return self:speak():upper() end, speak = function() return "no" end }
    Dog:adopt(Loud)
    say(Dog("Rex"):shout())`),
  "a mixin's function that is compared": pets(`
    local Loud = { shout = function(self) return self.name end }
    Dog:adopt(Loud)
    say(Dog("Rex"):shout(), Dog("Rex").shout == Loud.shout)`),
  "a mixin's function that is replaced afterwards": pets(
    `
    local Loud = { shout = function(self) return self.name end }
    Dog:adopt(Loud)
    Loud.shout = function() return "other" end
    say(Dog("Rex"):shout(), Loud.shout())`,
    /may not be what the set-up left/,
  ),
  "classes from a function of the cart's, and in a block": pets(`
    local function breed(size) local Breed = Dog:extend(); Breed.size = size; return Breed end
    local Pug = breed(1)
    local Cat
    do
      local Tabby = Pet:extend()
      function Tabby:speak() return "purr" end
      Cat = Tabby
    end
    say(Pug("p").size, Pug("p"):is(Dog), Cat("c"):speak())`),
  "classes in a table constructor": pets(`
    local breeds = { Pug = Dog:extend(), size = 1 }
    function breeds.Pug:speak() return "snort" end
    say(breeds.Pug("p"):speak(), breeds.size)`),
  "decoded data that becomes an instance, and may hold itself under any key": pets(`
    local saved = {}
    for key in ("name friend"):gmatch("%a+") do saved[key] = key == "name" and "Rex" or saved end
    io.write(setmetatable(saved, Dog):speak(), saved.friend.name)`),
  "a key with a known end": pets(`
    function Dog:idle_step() self.mood = "busy" end
    function Dog:busy_step() self.mood = "idle" end
    local rex = Dog("Rex")
    rex.mood = "idle"
    for _ = 1, 3 do rex[rex.mood .. "_step"](rex); say(rex.mood) end`),
  "a base that the cart asks about": pets(`say(Dog("a"):is(Object), Pet.super == Object)`),
  "a constant that instances do not inherit": listed(`say(Dog.title, Dog:new("a").title, Pet:new("b").class.title)`),
  "a mixin that other code fills": pets(
    `local Loud = { shout = function() return "HEY" end }
    pcall(function() Loud.whisper = function() return "hey" end end)
    Dog:adopt(Loud)
    say(Dog("Rex"):shout(), Dog("Rex"):whisper())`,
    /may not be what the set-up left/,
  ),
  "a class that may be nil": pets(`
    local kinds = { dog = Dog, pet = Pet }
    local function make(kind, ...) return kinds[kind](...) end
    say(make("dog", "a"):speak(), pcall(make, "cat", "b"))
    say(pcall(function(kind) return kinds[kind](say("first")) end, "cat"))
    say(pcall(function(kind) local found = kinds[kind]; return found(say("first")) end, "cat"))
    say(pcall(function(kind) local found = kinds[kind]; return (function() return found(say("first")) end)() end, "cat"))`),
  "a call of a class or a function": pets(
    `for _, make in ipairs({ Dog, function() return Pet("b") end }) do say(make("a"):speak()) end`,
  ),
  "a class that is handed on through pcall": pets(`
    local function try(...) return pcall(...) end
    say(try(function(kind) return kind("a"):speak() end, Dog))`),
  "a class that is called by the library": pets(`say(pcall(Dog, "a") and "made")`, /given to 'pcall'|called/),
  "an instance that is called": pets(`say(pcall(function() return Dog("a")("b") end))`),
  "a walk over a class": pets(`local n = 0; for _ in pairs(Dog) do n = n + 1 end; say(n)`, /walked|given to 'pairs'/),
  "a key that is computed": pets(`say(type(Dog("a")[("DNETXE"):lower():reverse()]))`, /not known/),
  "a key with a known start": pets(`
    function Dog:on_1() return "one" end
    for n = 1, 2 do local handler = Dog("a")["on_" .. n]; say(type(handler)) end`),
  "a subclass that is made later": pets(
    `local function later() local Pug = Dog:extend(); return Pug("p") end
    say(later():speak())`,
    /./,
  ),
  "an initialiser that blames its caller": pets(
    `local Cat = Pet:extend()
    function Cat:new(name) if not name then error("no name", 2) end end
    say(pcall(function() return Cat() end))`,
  ),
  "an instance that is made before its initialiser": pets(
    `local Cat = Pet:extend()
    local first = Cat("early")
    function Cat:new() self.name = "late" end
    say(first.name, Cat().name)`,
  ),
  "an initialiser that is replaced": pets(
    `local function patch() Dog.new = function(self, a, b) self.name = b end end
    patch()
    say(Dog("a", "b").name)`,
  ),
  "a name that comes to mean another class": pets(
    `local first = Dog
    local function swap() Dog = Pet end
    swap()
    say(first:is(Pet), getmetatable(Dog("a")) == Pet)`,
    /./,
  ),
  "a method that a parent gets late, which is inherited": pets(`
    local function patch() function Pet:wag() return "wag" end end
    patch()
    say(Dog("a"):wag())`),
  "a method that a parent gets late, which is not copied": copied(
    `function Pet:wag() return "wag" end
    say(Pet("a"):wag(), Dog("a").wag)`,
    /own 'wag'/,
  ),
  "the same method, if the subclass is never asked for it": copied(`
    function Pet:wag() return "wag" end
    say(Pet("a"):wag(), Dog("a"):speak())`),
  "a default that changes, but not in the copy": copied(
    `local function lose() Pet.legs = 3 end
    lose()
    say(Pet("a").legs, Dog("a").legs)`,
    /own 'legs'/,
  ),
  "a default that is cleared in the copy": copied(
    `local function lose() Dog.legs = nil end
    lose()
    say(Dog("a").legs)`,
    /own 'legs'/,
  ),
  "a class with no initialiser": copied(`
    local Tag = class()
    function Tag:show() return "tag" end
    local Label = class(Tag)
    function Label:init(text) self.text = text end
    say(Tag(1):show(), Label("a").text, Dog("a"):is(Pet))`),
  "statics, and the class of an instance": listed(`
    Pet.static.count = 0
    function Pet.static:bump() Pet.static.count = Pet.count + 1; return self.title end
    local rex = Dog:new("Rex")
    say(Dog:bump(), Dog.count, rex.class.title, rex.class == Dog, Dog("a"):is(Pet))`),
  "a static that an instance must not see": listed(
    `Pet.static.count = 0
    say(Pet.count, Dog:new("a").count)`,
    /own 'count'/,
  ),
  "a walk over an instance that holds its class": listed(`
    local keys = {}
    for key in pairs(Dog:new("Rex")) do keys[#keys + 1] = key end
    table.sort(keys)
    say(table.concat(keys, " "))`),
  "a metatable that is not the class": listed(`say(getmetatable(Dog:new("a")) == Dog)`, /given to 'getmetatable'/),
  "a method that is spread to the subclasses": listed(`
    function Pet:wag() return "wag" end
    function Pet:__tostring() return "pet" end
    say(Dog:new("a"):wag(), tostring(Pet:new("a")))`),
  "deep copies of a parent's tables": {
    helper: "deep",
    code: `
      local Pet = Class({ colours = { 1, { dark = -2.0 }, "a\\"\\n" }, init = function(self, name) self.name = name end })
      local Dog = Class({ parents = Pet })
      Dog:include({ speak = function(self) return self.name end })
      local rex = Dog("Rex")
      rex.colours[1] = 5
      say(rex:speak(), rex.colours[2].dark, rex.colours[3], Pet.colours[1], Dog.colours[1])`,
  },
  "a parent's table that changes before it is copied": {
    helper: "deep",
    code: `
      local Pet = Class({ colours = { 1 } })
      function Pet:first() return self.colours[1] end
      pcall(function() Pet.colours[1] = 2 end)
      local Dog = Class({ parents = Pet })
      say(Dog():first())`,
    refusal: /may not be what the set-up left/,
  },
  "a store into a parent, and then a read of a copy that gets the key later": {
    helper: "deep",
    code: `
      local Pet = Class({})
      local Dog = Class({ parents = Pet })
      function Pet:tally() Pet.count = 2; say(Pet.count) end
      Pet():tally()
      Dog.count = (Dog.count or 0) + 1
      say(Dog.count)`,
    refusal: /has its own 'count'/,
  },
  "a maker that is called with a dot": {
    helper: "linked",
    code: `
      local Pet = class()
      function Pet:construct(name, ...) self.name, self.extra = name, select("#", ...) end
      local Dog = class(Pet)
      local make = Dog.create
      say(make("a", nil, nil).extra, Dog.super == Pet)`,
  },
  "a helper that sets the global itself": {
    code: `
      local function class(name, parent)
        local made = { title = name, base = parent }
        made.__index = made
        _G[name] = setmetatable(made, { __index = parent, __call = function(_, ...)
          local object = setmetatable({}, made)
          object:init(...)
          return object
        end })
      end
      class("Tree")
      function Tree:init(height) self.height = height end
      class("Oak", Tree)
      function Oak:init() Oak.base.init(self, 9) end
      say(Oak().height, Oak().title)`,
  },
  "a metatable for each instance": {
    code: `
      local function class(parent)
        return setmetatable({}, { __index = parent, __call = function(made, ...)
          local object = setmetatable({}, { __index = made })
          if object.init then object:init(...) end
          return object
        end })
      end
      local Tree = class()
      function Tree:init(height) self.height = height end
      local Oak = class(Tree)
      function Oak:twice() return self.height * 2 end
      say(Oak(2):twice())`,
  },
  "a base with a maker of its own": {
    code: `${BASE}
      local Tree = Base:extend({ height = 1 })
      function Tree:init(height) self.height = height end
      local Oak = Tree:extend()
      say(Oak:new(2).height, Oak().height, Base:new().height)`,
  },
  "the same maker, where a subclass builds on it": {
    code: `${BASE}
      local Tree = Base:extend()
      function Tree:init(height) self.height = height end
      local Oak = Tree:extend()
      function Oak:new() return Base.new(self, 9) end
      say(Oak:new(2).height, Tree:new(3).height)`,
  },
  "tables that each instance gets a copy of": {
    code: `
      local function class(defaults)
        local made = {}
        made.__index = made
        return setmetatable(made, { __call = function()
          local object = {}
          for key, list in pairs(defaults) do object[key] = { table.unpack(list) } end
          return setmetatable(object, made)
        end })
      end
      local Bag = class({ items = { "rope" } })
      function Bag:add(item) self.items[#self.items + 1] = item; return #self.items end
      say(Bag():add("a"), Bag():add("b"))`,
  },
  "a helper among other utilities": { code: `${UTILITIES} say(Oak(2):show(), util.twice(2))` },
  "a name that shows in a message": {
    code: `${UTILITIES} say(pcall(function() return Oak(1) + 1 end)); say(tostring(Tree(1)):sub(1, 5))`,
  },
  "a helper that is still called": {
    code: `${UTILITIES} local function later() return util.class("Bush") end; say(later().__name, Oak(1):show())`,
  },
  "initialisers that relay to their parents'": {
    code: `${RELAYING} say(Leaf(1).path, Twig(2).path, Bud(3).path, Leaf(4).path)`,
  },
  "a relay that makes another instance": {
    code: `${RELAYING}
      hook = function() hook = nil; say(Leaf(2).path) end
      say(Leaf(1).path)`,
    refusal: /halfway/,
  },
  "a relay whose state is read": {
    code: `${RELAYING}
      hook = function() say(Leaf.above == Twig) end
      say(Leaf(1).path)`,
    refusal: /halfway/,
  },
  "a relay that fails": {
    code: `${RELAYING}
      say(pcall(function() return Leaf({}) end))
      say(Leaf(1).path)`,
    refusal: /halfway/,
  },
  "a register that the cart reads": {
    code: `
      local all = {}
      local function class()
        local made = {}
        made.__index = made
        all[#all + 1] = made
        return setmetatable(made, { __call = function() return setmetatable({}, made) end })
      end
      local Tree = class()
      function Tree:show() return "tree" end
      say(Tree():show(), #all, all[1]():show())`,
  },
  "a register in the helper's module": {
    code: `
      local oop = require("oop")
      local Tree = oop.class("tree")
      function Tree:show() return "tree" end
      say(oop.make("tree"):show(), pcall(oop.make, "bush"))
      local Bush = oop.class("bush")
      function Bush:show() return "bush" end
      say(oop.make("bush"):show())
--> module oop
local oop, known = {}, {}
function oop.class(name)
  local made = {}
  made.__index = made
  known[name] = made
  return setmetatable(made, { __call = function() return setmetatable({}, made) end })
end
function oop.make(name) return known[name]() end
return oop
`,
  },
  "a maker that numbers its instances, in the helper's module": {
    code: `
      local class = require("oop")
      local Tree = class()
      function Tree:init(height) self.height = height end
      local Oak, Rock = class(Tree), class()
      function Rock:lie() end
      say(Tree(1).id, Oak(2).id, Oak(3).heir, pcall(function() return Rock() end))
--> module oop
local count = 0
return function(parent)
  local made = {}
  made.__index = made
  return setmetatable(made, { __index = parent, __call = function(class, ...)
    local object = setmetatable({}, class)
    count = count + 1
    object.id = count
    if parent then object.heir = parent.init ~= nil end
    object:init(...)
    return object
  end })
end
`,
  },
  "methods that the helper makes for each class": {
    code: `
      local function derive(parent)
        local made = {}
        local meta = { __index = made }
        function made.create() return setmetatable({}, meta) end
        function made.above() return parent end
        return parent and setmetatable(made, { __index = parent }) or made
      end
      local Tree = derive()
      function Tree:show() return "tree" end
      local Oak = derive(Tree)
      function Oak:show() return self.above().show(self) .. " oak" end
      say(Oak.create():show(), Tree.above())`,
  },
  "a count of the classes that the cart reads": {
    code: `
      local count = 0
      local function class()
        local made = {}
        made.__index, count = made, count + 1
        return setmetatable(made, { __call = function() return setmetatable({}, made) end })
      end
      local Tree = class()
      function Tree:show() return "tree" end
      say(Tree():show(), count)`,
    refusal: /keeps records/,
  },
  "a root that its module gives no name, and a maker that passes on its initialiser's results": {
    code: `
      local Tree = require("plant")({})
      function Tree:start(height) self.height = height end
      say(select("#", Tree(1)), require("root")().depth)
--> module root
return require("plant")({ start = function(self) self.depth = 3 end })
--> module plant
return function(made)
  local meta = { __index = made }
  return setmetatable(made, { __call = function(_, ...)
    local object = setmetatable({}, meta)
    return object, object:start(...)
  end })
end
`,
  },
  "a copy for each instance that nothing reads": { code: `${COPYING} say(Tree():grow("slow"))` },
  "a copy of functions that an instance reads": {
    code: `${COPYING} say(Tree().rates == Tree.rates)`,
    refusal: /./,
  },
  "a helper in a module, beside the function that the console calls": {
    code: `
      local class = require("engine")
      local Tree = class()
      function Tree:show() return "tree" end
      say(Tree():show())
      update()
--> module engine
function update() io.write("update") end
return function()
  local made = {}
  made.__index = made
  return setmetatable(made, { __call = function() return setmetatable({}, made) end })
end
`,
  },
};
