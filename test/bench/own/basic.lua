-- A small language: a lexer, a recursive-descent parser, a compiler to bytecode, and a stack machine that runs it.
local SOURCE = [[
  count = 0; n = 2;
  while n < limit {
    d = 2; prime = 1;
    while d * d < n + 1 { if n % d == 0 { prime = 0; d = n; } d = d + 1; }
    count = count + prime; n = n + 1;
  }
  longest = 0; start = 1;
  while start < limit / 8 {
    v = start; steps = 0;
    while 1 < v { if v % 2 == 0 { v = v / 2; } else { v = 3 * v + 1; } steps = steps + 1; }
    if longest < steps { longest = steps; }
    start = start + 1;
  }
  result = count * 1000 + (longest - 1);
]]

local function tokenize(source)
  local tokens, at = {}, source:find("%S")
  while at do
    local text = source:match("^%d+", at) or source:match("^[%a_]+", at) or source:match("^==", at) or source:sub(at, at)
    tokens[#tokens + 1] = { text = text, number = math.tointeger(tonumber(text)) }
    at = source:find("%S", at + #text)
  end
  return tokens
end

local PRECEDENCE = { ["=="] = 1, ["<"] = 1, ["+"] = 2, ["-"] = 2, ["*"] = 3, ["/"] = 3, ["%"] = 3 }
local function parse(tokens)
  local at = 1
  local function peek() return tokens[at] and tokens[at].text end
  local function take() at = at + 1; return tokens[at - 1] end
  local function expect(text) assert(take().text == text, "syntax error") end
  local function expression(minimum)
    local token, left = take(), nil
    if token.number then left = { kind = "number", value = token.number }
    elseif token.text == "(" then left = expression(1); expect(")")
    else left = { kind = "name", name = token.text } end
    while (PRECEDENCE[peek()] or 0) >= minimum do
      local operator = take().text
      left = { kind = "binary", operator = operator, left = left, right = expression(PRECEDENCE[operator] + 1) }
    end
    return left
  end
  local function block()
    local node = { kind = "block" }
    local function braces() expect("{"); local inner = block(); expect("}"); return inner end
    while peek() and peek() ~= "}" do
      local word = take().text
      if word == "while" or word == "if" then
        local statement = { kind = word, test = expression(1), body = braces() }
        if peek() == "else" then take(); statement.otherwise = braces() end
        node[#node + 1] = statement
      else
        expect("=")
        node[#node + 1] = { kind = "assign", name = word, source = expression(1) }
        expect(";")
      end
    end
    return node
  end
  return block()
end

local PUSH <const>, LOAD <const>, STORE <const>, JUMP <const>, UNLESS <const> = 1, 2, 3, 4, 5
local OPCODES = { ["+"] = 6, ["-"] = 7, ["*"] = 8, ["/"] = 9, ["%"] = 10, ["<"] = 11, ["=="] = 12 }
local function compile(tree)
  local code, slots, used, visitors = {}, { limit = 1, result = 2 }, 2, {}
  local function emit(op, operand) code[#code + 1] = op; code[#code + 1] = operand or 0; return #code end
  local function slot(name)
    if not slots[name] then used = used + 1; slots[name] = used end
    return slots[name]
  end
  local function visit(node) visitors[node.kind](node) end
  function visitors.number(node) emit(PUSH, node.value) end
  function visitors.name(node) emit(LOAD, slot(node.name)) end
  function visitors.binary(node) visit(node.left); visit(node.right); emit(OPCODES[node.operator]) end
  function visitors.assign(node) visit(node.source); emit(STORE, slot(node.name)) end
  function visitors.block(node) for _, child in ipairs(node) do visit(child) end end
  visitors["while"] = function(node)
    local top = #code + 1
    visit(node.test)
    local exit = emit(UNLESS)
    visit(node.body)
    code[exit] = emit(JUMP, top) + 1
  end
  visitors["if"] = function(node)
    visit(node.test)
    local skip = emit(UNLESS)
    visit(node.body)
    local exit = emit(JUMP)
    code[skip] = exit + 1
    if node.otherwise then visit(node.otherwise) end
    code[exit] = #code + 1
  end
  visit(tree)
  return code
end

local function run(code, limit)
  local memory, stack, top, pc, size = { limit, 0 }, {}, 0, 1, #code
  while pc < size do
    local op, operand = code[pc], code[pc + 1]
    pc = pc + 2
    if op == LOAD then top = top + 1; stack[top] = memory[operand]
    elseif op == PUSH then top = top + 1; stack[top] = operand
    elseif op == STORE then memory[operand] = stack[top]; top = top - 1
    elseif op == JUMP then pc = operand
    elseif op == UNLESS then
      if stack[top] == 0 then pc = operand end
      top = top - 1
    else
      local a, b = stack[top - 1], stack[top]
      top = top - 1
      if op == 6 then stack[top] = a + b
      elseif op == 7 then stack[top] = a - b
      elseif op == 8 then stack[top] = a * b
      elseif op == 9 then stack[top] = a // b
      elseif op == 10 then stack[top] = a % b
      elseif op == 11 then stack[top] = a < b and 1 or 0
      else stack[top] = a == b and 1 or 0 end
    end
  end
  return memory[2]
end

local checksum = 0
for round = 1, 400 do
  checksum = (checksum * 17 + run(compile(parse(tokenize(SOURCE))), 20 + round % 200 * 3)) % 1000000007
end
io.write("basic ", checksum, "\n")
