-- Records a LÖVE 11 game's sprites and collision verdicts for hitlens. MIT licence.
--
--   local hitlens = require("hitlens_recorder")
--   hitlens.start()                                        -- Off, unless HITLENS_RECORD names a file.
--   ...
--   hitlens.sprite(ship, "player", image, ship.x, ship.y)  -- Every sprite, in every tick.
--   if collides(ship, rock) then hitlens.hit(ship, rock) end
--   hitlens.tick()

local utf8 = require("utf8")

---@class HitlensSettings
---@field path? string The file to replace. Without it, the one in HITLENS_RECORD, if any, which gets every run.
---@field hz? number Ticks a second; 60.
---@field alpha_threshold? integer The least alpha that is solid; 1.
---@field rounding? "nearest"|"floor"|"truncate" How positions become pixels; "nearest", as LÖVE draws.
---@field max_step? number A longer move in one tick is a jump; 128 pixels.
---@field complete? string[][] The pairs of layers for which no claim means a miss.

---@class HitlensRole
---@field layer? string
---@field name? string
---@field shapes? table[] The game's own colliders in the picture's coordinates, as in a hitbox file.

---@alias HitlensThing table|integer|string Whatever stands for a sprite in the game, the same in every tick.
---@alias HitlensState table<string, string> A sprite's keys, each as JSON.

local hitlens = {}

---@type table? The run that is being recorded.
local run
local used_variable = false
---@type table<string, boolean>
local said = {}

local KEYS = {"x", "y", "art", "pivot", "layer", "name", "scale", "rotation", "shapes"}
local DEFAULTS = {layer = '"default"', name = '""', scale = "[1,1]", rotation = "0", shapes = "[]"}

---@param message string Is given once.
local function say(message)
  if not said[message] then io.stderr:write("hitlens: ", message, "\n") end
  said[message] = true
end

---@param holds any
---@param message string
local function check(holds, message)
  if not holds then error(message, 0) end
end

-- JSON

---@param value any Like LÖVE, this takes a number in a string.
---@param unit? number
---@return number
local function count_of(value, unit)
  value = tonumber(value)
  check(value and math.abs(value) < 2 ^ 30, "a number is missing, nan or out of range")
  return math.floor(value * (unit or 1) + 0.5)
end

---@param value any
---@return string
local function number(value)
  return (("%.15g"):format(count_of(value, 1e6) / 1e6):gsub(",", ".")) -- Plain Lua follows the locale.
end

---In thousandths, but never rounded onto a whole or half pixel, which could change the pixel it lands on.
---@param value any
---@return string
local function position(value)
  local count = count_of(value, 1e3)
  local rest = value - count / 1e3
  if count % 500 == 0 and rest ~= 0 then count = count + (rest > 0 and 1 or -1) end
  return number(count / 1e3)
end

---@param items string[]
---@return string
local function list(items) return "[" .. table.concat(items, ",") .. "]" end

---@param value any
---@return string
local function text(value)
  local rest, valid = tostring(value):gsub("\237[\160-\191]", "\255"), "" -- utf8.len lets surrogates pass.
  while true do
    local length, bad = utf8.len(rest)
    if length then break end
    valid, rest = valid .. rest:sub(1, bad - 1) .. "\239\191\189", rest:sub(bad + 1)
  end
  return '"' .. (valid .. rest):gsub('[%z\1-\31"\\]', function(c) return ("\\u%04x"):format(c:byte()) end) .. '"'
end

---@param shape table
---@param kx number
---@param ky number
---@return string
local function shape_text(shape, kx, ky)
  local function point(at) return list({number(at[1] * kx), number(at[2] * ky)}) end
  local keys
  if shape.type == "polygon" then
    check(#shape.outer >= 3, "a polygon needs three corners")
    local corners = {}
    for i, corner in ipairs(shape.outer) do corners[i] = point(corner) end
    keys = '"outer":' .. list(corners)
  elseif shape.type == "circle" then
    keys = '"center":' .. point(shape.center)
  else
    check(shape.type == "rect" or shape.type == "capsule", "a shape's type must be rect, circle, capsule or polygon")
    keys = '"from":' .. point(shape.from) .. ',"to":' .. point(shape.to)
  end
  if shape.type == "circle" or shape.type == "capsule" then
    check(count_of(shape.radius, 1e6) > 0, "a radius must be above 0")
    keys = keys .. ',"radius":' .. number(shape.radius * kx)
  end
  return '{"type":"' .. shape.type .. '",' .. keys .. "}"
end

-- The file

local function close()
  if run then run.file:close() end
  run = nil
end

---The file has no buffer, so a line is one write, and a game that is killed loses no tick that it ended.
---@param members string[]
local function write_line(members)
  local written, cause = assert(run).file:write("{" .. table.concat(members, ",") .. "}\n")
  if written then return end
  say("recording stopped: " .. tostring(cause))
  close()
end

---@param settings HitlensSettings
---@return string[]
local function header(settings)
  local rounding = settings.rounding or "nearest"
  check(rounding == "nearest" or rounding == "floor" or rounding == "truncate",
    "rounding must be nearest, floor or truncate")
  check(count_of(settings.alpha_threshold or 1) <= 255, "alpha_threshold must be from 1 to 255")
  local members = {'"format":"hitlens-recording","version":1,"rounding":' .. text(rounding)}
  for _, key in ipairs({"hz", "alpha_threshold", "max_step"}) do
    if settings[key] then
      check(count_of(settings[key], 1e6) > 0, key .. " must be above 0")
      members[#members + 1] = '"' .. key .. '":' .. number(settings[key])
    end
  end
  local complete = {}
  for i, pair in ipairs(settings.complete or {}) do
    check(type(pair) == "table" and #pair == 2, "complete must be a list of pairs of layers")
    complete[i] = list({text(pair[1]), text(pair[2])})
  end
  members[#members + 1] = '"complete":' .. list(complete)
  return members
end

---@param settings HitlensSettings
local function start(settings)
  local path, mode = settings.path, "wb"
  local from_variable = not path or path == ""
  if from_variable then path, mode = os.getenv("HITLENS_RECORD"), used_variable and "ab" or "wb" end
  if not path or path == "" then return end
  local members = header(settings)
  local file, cause = io.open(path, mode)
  if not file then return say("cannot write " .. tostring(cause)) end
  used_variable = used_variable or from_variable
  file:setvbuf("no")
  run = {
    file = file, tick = 0, now = {}, order = {}, before = {}, order_before = {}, claims = {}, notes = {},
    last_id = 0, ids = setmetatable({}, {__mode = "k"}), owners = setmetatable({}, {__mode = "v"}),
    art_count = 0, art_by_png = {}, art_by_image = setmetatable({}, {__mode = "k"}),
  }
  write_line(members)
end

-- Art

---LÖVE keeps no pixels of an image, so this draws it, or its quad, and reads them back.
---@return any # An ImageData.
local function read_pixels(image, quad, width, height, kx, ky)
  local graphics = love.graphics
  local canvas = graphics.newCanvas(math.ceil(width * kx - 1e-3), math.ceil(height * ky - 1e-3), {dpiscale = 1})
  graphics.push("all")
  local drawn, cause = pcall(function()
    graphics.reset()
    graphics.setCanvas(canvas)
    graphics.setBlendMode("replace", "premultiplied")
    graphics.scale(kx, ky)
    if quad then graphics.draw(image, quad) else graphics.draw(image) end
  end)
  graphics.pop()
  check(drawn, tostring(cause))
  local pixels = canvas:newImageData()
  canvas:release()
  return pixels
end

---@return string name The art's name as JSON.
---@return number kx The picture's pixels in one of LÖVE's units, across.
---@return number ky The same, down.
local function art_of(image, quad)
  local this = assert(run)
  local x, y, width, height = 0, 0, image:getDimensions()
  local whole_width, whole_height = width, height
  if quad then
    x, y, width, height = quad:getViewport()
    whole_width, whole_height = quad:getTextureDimensions()
  end
  local kx, ky = image:getPixelWidth() / whole_width, image:getPixelHeight() / whole_height
  -- By its numbers, since games move one quad about with setViewport.
  local part = table.concat({x, y, width, height, kx, ky}, " ")
  local parts = this.art_by_image[image] or {}
  this.art_by_image[image] = parts
  if not parts[part] then
    -- The PNG itself is the key: love.data.hash of 11.4 can give two digests for the same bytes.
    local png = love.data.encode("string", "base64", read_pixels(image, quad, width, height, kx, ky):encode("png"))
    if not this.art_by_png[png] then
      this.art_count = this.art_count + 1
      this.art_by_png[png] = '"art' .. this.art_count .. '"'
      write_line({'"art":' .. this.art_by_png[png], '"png":"' .. png .. '"'})
    end
    parts[part] = this.art_by_png[png]
  end
  return parts[part], kx, ky
end

-- Sprites and claims

---A whole number is its own id, unless a table or a string already has that one.
---@param thing HitlensThing
---@return string
local function id_of(thing)
  local this = assert(run)
  check(thing ~= nil, "a sprite is nil")
  if this.ids[thing] then return this.ids[thing] end
  if type(thing) == "number" and thing % 1 == 0 and math.abs(thing) < 2 ^ 53 then
    local id = ("%.0f"):format(thing)
    if not this.owners[id] then return id end
  end
  local id
  repeat
    this.last_id = this.last_id + 1
    id = ("%d"):format(this.last_id)
  until not this.now[id] and not this.before[id]
  this.ids[thing], this.owners[id] = id, thing
  return id
end

---@param this table
---@param id string
---@param state HitlensState
local function store(this, id, state)
  if not this.now[id] then this.order[#this.order + 1] = id end
  this.now[id] = state
end

local function add_sprite(thing, role, image, quad, x, y, r, sx, sy, ox, oy, shear_x, shear_y)
  local this, id = assert(run), id_of(thing)
  check(type(image) == "userdata" and image:typeOf("Texture"), "the picture must be an Image or a Canvas")
  check((shear_x or 0) == 0 and (shear_y or 0) == 0, "hitlens cannot shear a sprite")
  if type(role) ~= "table" then role = {layer = role} end
  local art, kx, ky = art_of(image, quad)
  local scale_x, scale_y = number((sx or 1) / kx), number((sy or sx or 1) / ky)
  if scale_x == "0" or scale_y == "0" then return end -- LÖVE draws nothing.
  local shapes = {}
  for i, shape in ipairs(role.shapes or {}) do shapes[i] = shape_text(shape, kx, ky) end
  store(this, id, {
    art = art, x = position(x or 0), y = position(y or 0), rotation = number(math.deg(r or 0)),
    pivot = list({number((ox or 0) * kx), number((oy or 0) * ky)}), scale = list({scale_x, scale_y}),
    layer = text(role.layer or "default"), name = text(role.name or type(thing) == "string" and thing or ""),
    shapes = list(shapes),
  })
end

local function add_claim(kind, caller, a, b, ax, ay, bx, by)
  local this = assert(run)
  local function side(thing, x, y)
    local id = id_of(thing)
    return {id = id, state = this.now[id], x = x and position(x), y = y and position(y)}
  end
  local place = caller and caller.short_src .. ":" .. caller.currentline or ""
  this.claims[#this.claims + 1] = {side(a, ax, ay), side(b, bx, by), kind = kind, by = text(place)}
end

-- Ticks

---@param id string
---@param state HitlensState
---@param old HitlensState
---@return string? # An object with the keys that differ, if any do.
---@return boolean # Whether only the position does.
local function changes(id, state, old)
  local members, only_moved = "", true
  for i, key in ipairs(KEYS) do
    if state[key] ~= old[key] then
      members = members .. ',"' .. key .. '":' .. state[key]
      only_moved = only_moved and i <= 2
    end
  end
  return members ~= "" and '{"id":' .. id .. members .. "}" or nil, only_moved
end

---Works out how both sprites of each claim stood. One that a test killed was never given: it stands in this
---tick as it was last tested, and then goes.
---@param this table
---@return table[] claims Those whose sprites are known.
---@return table<string, boolean> leaving
local function settle_claims(this)
  local claims, leaving = {}, {}
  for _, claim in ipairs(this.claims) do
    for _, side in ipairs(claim) do
      local state = side.state or this.now[side.id] or this.before[side.id]
      side.state = state and setmetatable({x = side.x, y = side.y}, {__index = state})
      if state and (leaving[side.id] or not this.now[side.id]) then
        leaving[side.id] = true
        -- A plain copy, or many claims would make a long chain of __index.
        local copy = {}
        for _, key in ipairs(KEYS) do copy[key] = side.state[key] end
        store(this, side.id, copy)
      end
    end
    if not claim[1].state or not claim[2].state then
      say("a claim is left out, because hitlens.sprite was not given one of its sprites")
    elseif claim[1].id ~= claim[2].id then
      claims[#claims + 1] = claim
    end
  end
  return claims, leaving
end

local function end_tick()
  local this = assert(run)
  local lists = {set = {}, move = {}, hits = {}, misses = {}, gone = {}}
  local claims, leaving = settle_claims(this)
  for _, id in ipairs(this.order) do
    local state = this.now[id]
    local object, only_moved = changes(id, state, this.before[id] or DEFAULTS)
    if object and only_moved then
      table.insert(lists.move, id .. "," .. state.x .. "," .. state.y)
    elseif object then
      table.insert(lists.set, object)
    end
    if leaving[id] then table.insert(lists.gone, id) end
  end
  for _, id in ipairs(this.order_before) do
    if this.before[id] and not this.now[id] then
      -- A tick is judged before its `gone`, so a sprite that has vanished must be hidden for this one.
      table.insert(lists.set, '{"id":' .. id .. ',"hidden":true}')
      table.insert(lists.gone, id)
    end
  end
  local function tested(side) return changes(side.id, side.state, this.now[side.id]) or side.id end
  for _, claim in ipairs(claims) do
    table.insert(lists[claim.kind], ('{"a":%s,"b":%s,"by":%s}'):format(tested(claim[1]), tested(claim[2]), claim.by))
  end

  local members = {('"tick":%d'):format(this.tick)}
  for _, key in ipairs({"set", "move", "hits", "misses", "gone"}) do
    if #lists[key] > 0 then table.insert(members, '"' .. key .. '":' .. list(lists[key])) end
  end
  if this.camera ~= this.camera_before then table.insert(members, '"camera":' .. this.camera) end
  if #this.notes > 0 then table.insert(members, '"note":' .. text(table.concat(this.notes, "; "))) end
  for id in pairs(leaving) do this.now[id] = nil end
  this.before, this.order_before, this.camera_before = this.now, this.order, this.camera
  this.tick, this.now, this.order, this.claims, this.notes = this.tick + 1, {}, {}, {}, {}
  write_line(members)
end

---A call with bad arguments is passed over, with one message for each kind of fault.
---@param name string
---@param work function
local function attempt(name, work, ...)
  local done, cause = pcall(work, ...)
  if not done then say("a call of hitlens." .. name .. " is left out: " .. tostring(cause)) end
end

-- The calls

---Starts a run. If it is not recorded, the other calls do nothing.
---@param settings? HitlensSettings
---@return boolean recorded
function hitlens.start(settings)
  hitlens.stop()
  attempt("start", start, settings or {})
  return run ~= nil
end

---Says that an Image or a Canvas has new pixels. Art that does not change needs no call.
---@param image any
function hitlens.art(image)
  if run and type(image) == "userdata" then run.art_by_image[image] = nil end
end

---Gives a sprite, in the world's coordinates. One that is not given in a tick is gone.
---@param thing HitlensThing
---@param role string|HitlensRole|nil Its layer, or a table.
---@param image any An Image or a Canvas.
---@param ... any As for love.graphics.draw: a Quad if there is one, then x, y, r, sx, sy, ox, oy.
function hitlens.sprite(thing, role, image, ...)
  if not run then return end
  local first = ...
  if type(first) == "userdata" then
    attempt("sprite", add_sprite, thing, role, image, ...)
  else
    attempt("sprite", add_sprite, thing, role, image, nil, ...)
  end
end

---The game found a hit. The sprites stand as given so far in this tick, or else as given later in it.
---@param a HitlensThing
---@param b HitlensThing
---@param ... number Where they were tested, if elsewhere: x and y of `a`, then of `b`.
function hitlens.hit(a, b, ...)
  if run then attempt("hit", add_claim, "hits", debug.getinfo(2, "Sl"), a, b, ...) end
end

---The game tested them and found no hit.
---@param a HitlensThing
---@param b HitlensThing
---@param ... number As for hitlens.hit.
function hitlens.miss(a, b, ...)
  if run then attempt("miss", add_claim, "misses", debug.getinfo(2, "Sl"), a, b, ...) end
end

---@param x number
---@param y number
---@param width number
---@param height number
function hitlens.camera(x, y, width, height)
  if not run then return end
  attempt("camera", function()
    check(count_of(width) > 0 and count_of(height) > 0, "it has no area")
    run.camera = ("[%d,%d,%d,%d]"):format(count_of(x), count_of(y), count_of(width), count_of(height))
  end)
end

---@param note string
function hitlens.note(note)
  if run then attempt("note", function() table.insert(run.notes, tostring(note)) end) end
end

---Ends the tick and writes it.
function hitlens.tick()
  if run then attempt("tick", end_tick) end
end

---Writes the last tick if it has a claim or a note, and closes the file.
function hitlens.stop()
  if run and (#run.claims > 0 or #run.notes > 0) then hitlens.tick() end
  close()
end

return hitlens
