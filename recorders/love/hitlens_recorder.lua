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
---@alias HitlensKind "box"|"shape"|"pixels" What the game tested.
---@alias HitlensState table<string, string> A sprite's keys, each as JSON.

local hitlens = {}

---@type table? The run that is being recorded.
local run
---@type table? The file in HITLENS_RECORD stays open for later runs: by then its name may be another process's.
local variable_output
---@type table<string, boolean>
local said = {}

local KEYS = {"x", "y", "art", "pivot", "layer", "name", "scale", "rotation", "shapes"}
local KINDS = {box = true, shape = true, pixels = true}
local IS_WINDOWS = package.config:sub(1, 1) == "\\"
local MOST_PROCESSES = 10000 -- Under one `hitlens record`.
local DEFAULTS = {layer = '"default"', name = '""', scale = "[1,1]", rotation = "0", shapes = "[]"}

---@param message string Is given once.
local function say(message)
  if not said[message] then io.stderr:write("hitlens: ", message, "\n") end
  said[message] = true
end

---Something is left out. The tick says so each time, and standard error once.
---@param reason string
---@param detail? string Only for standard error, since it may hold a path.
local function lose(reason, detail)
  say(reason .. (detail and ": " .. detail or ""))
  if not run or run.lost[reason] then return end
  run.lost[reason] = true
  table.insert(run.lost, reason)
end

---@param holds any
---@param message string
local function check(holds, message)
  if not holds then error({fault = message}) end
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

-- The file. docs/recorders.md describes these steps under "Sharing the file".

---Lua itself cannot follow a symbolic link, and a rename would replace the link.
---@param path string A file that exists.
---@return string
local function real_path(path)
  local found, real = pcall(function()
    local ffi, buffer_size = require("ffi"), 4096
    local buffer = ffi.new("char[?]", buffer_size)
    -- Under names of our own, in case the game declares the same functions in another way.
    if IS_WINDOWS then
      ffi.cdef('char* hitlens_fullpath(char*, const char*, size_t) __asm__("_fullpath");')
      return ffi.C.hitlens_fullpath(buffer, path, buffer_size) ~= nil and ffi.string(buffer)
    end
    ffi.cdef('char* hitlens_realpath(const char*, char*) __asm__("realpath");')
    return ffi.C.hitlens_realpath(path, buffer) ~= nil and ffi.string(buffer)
  end)
  return found and real or path
end

---@param path string
---@return string? # The folder of the `hitlens record` that looks after this file.
local function parts_folder(path)
  local function slashed(name) return IS_WINDOWS and name:gsub("\\", "/") or name end
  if slashed(os.getenv("HITLENS_PARTS_OF") or "") == slashed(path) then return os.getenv("HITLENS_PARTS") end
end

---Of the processes that rename the marker at once, only one succeeds.
---@param folder string?
---@return integer # 0 if there is no marker.
local function take_number(folder)
  for n = 1, folder and MOST_PROCESSES or 0 do
    if os.rename(folder .. "/next-" .. n, folder .. "/next-" .. n + 1) then return n end
  end
  return 0
end

---@param output table
local function close_file(output)
  if output.file then output.file:close() end
  output.file = nil
end

---The file has no buffer, so a tick is one write, and a game that is killed loses no tick that it ended.
---@param output table
---@param path string
local function open_file(output, path)
  close_file(output)
  local file, cause = io.open(path, "ab")
  check(file, tostring(cause))
  file:setvbuf("no")
  output.file, output.path = file, path
end

---@param output table
---@param lines string
local function append(output, lines)
  local written, cause = output.file:write(lines)
  check(written, tostring(cause))
end

---Writes a new file beside the target, and only then gives it the target's name.
---@param output table
---@param lines string
---@param old_name? string Where the file that is replaced goes.
---@param may_replace boolean Without it, the new file keeps its own name.
local function replace(output, lines, old_name, may_replace)
  -- Lua knows no process id. The time and an address tell processes apart, and leave math.random alone.
  local unique = ("%.0f%s"):format(os.time() + os.clock() * 1e6, tostring(output):match("%x+$"))
  local path = output.target .. "." .. unique .. ".jsonl"
  open_file(output, path)
  local written, cause = output.file:write(lines)
  if not written or IS_WINDOWS then close_file(output) end -- Windows does not rename an open file,
  if not written then os.remove(path) end
  check(written, tostring(cause))
  if old_name then os.rename(output.target, old_name) end
  if IS_WINDOWS and may_replace then os.remove(output.target) end -- nor onto one that exists.
  if may_replace and os.rename(path, output.target) then
    output.path = output.target
  else
    say(output.target .. " is not replaced, so this run goes to " .. path)
  end
  if IS_WINDOWS then open_file(output, output.path) end
end

---By its name, or else by its header.
---@param path string
---@return boolean
local function holds_a_recording(path)
  if path:lower():match("%.jsonl$") then return true end
  local file = io.open(path, "rb")
  local head = file and file:read(256) or "" -- A recording names its format within these bytes.
  if file then file:close() end
  return head:find("hitlens-recording", 1, true) ~= nil
end

---Finds the file for a process's first tick, and writes that.
---@param output table
---@param lines string
local function write_first(output, lines)
  local folder = parts_folder(output.target)
  local n = take_number(folder)
  if n > 1 or not output.file then open_file(output, n > 1 and folder .. "/" .. n .. ".jsonl" or output.target) end
  -- Lua cannot ask what a file is. A pipe has no size, and that of any device but a disk is always 0.
  if output.target:match("^/dev/") and not output.target:match("^/dev/shm/") then return append(output, lines) end
  if (output.file:seek("end") or 0) == 0 then
    append(output, lines)
    if (output.file:seek("end") or 0) <= #lines then return end -- Else another process began at the same moment.
  end
  -- A game that outlives its `hitlens record` gets no number, and the file then holds that record's runs.
  local may_replace = n > 0 or (not folder and holds_a_recording(output.target))
  replace(output, lines, n == 1 and folder .. "/0.jsonl" or nil, may_replace)
end

---The disk may be full, so the line that says so takes the place of the file's last bytes if it must.
---@param output table
---@param tick integer
local function mark_as_cut_short(output, tick)
  local line = ('\n{"tick":%d,"lost":["the recorder could not go on"]}\n'):format(tick)
  local size = output.file:seek("end") or 0
  local file = size > #line and io.open(output.path, "r+b")
  if not file then return end
  file:setvbuf("no")
  if file:seek("end") == size and not file:write(line) and file:seek("end", -#line) then file:write(line) end
  file:close()
end

---Tells `hitlens record` that the recording is not whole.
---@param path string
local function report_failure(path)
  local folder = parts_folder(path)
  if folder then os.remove(folder .. "/whole") end
end

local function end_run()
  if run and run.output ~= variable_output then close_file(run.output) end
  run = nil
end

---@param cause any What was thrown.
local function fail(cause)
  local output = assert(run).output
  say("recording stopped: " .. tostring(type(cause) == "table" and cause.fault or cause))
  report_failure(output.target)
  if output.has_tick then mark_as_cut_short(output, run.tick) end
  output.failed = true
  close_file(output)
  end_run()
end

---Checks that the file can be written, and leaves what it holds alone.
---@param path string
---@return table
local function prepare(path)
  local output = {target = path}
  if parts_folder(path) then return output end
  open_file(output, path)
  output.target = real_path(path)
  if output.file:seek("end") then close_file(output) end -- A pipe's reader would take that for the end.
  return output
end

---The line waits for the end of the tick.
---@param members string[]
local function add_line(members) table.insert(assert(run).unwritten, "{" .. table.concat(members, ",") .. "}\n") end

---Lua calls __gc as the game ends, for the newest object first. So this must come after the file is opened.
local function watch_exit()
  local this = assert(run)
  local watcher = newproxy(true)
  getmetatable(watcher).__gc = function()
    if run ~= this or this.watcher ~= watcher then return end
    -- A game that gives up before its first tick must not replace an older recording.
    if this.output.has_tick then
      hitlens.stop()
    elseif #this.claims > 0 then
      fail("the game never ended a tick")
    end
  end
  this.watcher = watcher
end

local function write_lines()
  local this = assert(run)
  local lines = table.concat(this.unwritten)
  this.unwritten = {}
  if this.output.has_tick then return append(this.output, lines) end
  write_first(this.output, lines)
  this.output.has_tick = true
  watch_exit()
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
  local from_variable = not settings.path or settings.path == ""
  local path = from_variable and os.getenv("HITLENS_RECORD") or settings.path
  if not path or path == "" then return end
  local is_valid, members = pcall(header, settings)
  if not is_valid then
    report_failure(path)
    error(members, 0)
  end
  local output = from_variable and variable_output or prepare(path)
  if output.failed then return end
  if from_variable then variable_output = output end
  run = {
    output = output, unwritten = {}, tick = 0, now = {}, order = {}, before = {}, order_before = {},
    claims = {}, notes = {}, lost = {},
    last_id = 0, ids = setmetatable({}, {__mode = "k"}), owners = setmetatable({}, {__mode = "v"}),
    art_count = 0, art_by_png = {}, art_by_image = setmetatable({}, {__mode = "k"}),
  }
  add_line(members)
  watch_exit()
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
  if not drawn then error(cause, 0) end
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
      add_line({'"art":' .. this.art_by_png[png], '"png":"' .. png .. '"'})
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
  local shapes = {}
  for i, shape in ipairs(role.shapes or {}) do shapes[i] = shape_text(shape, kx, ky) end
  store(this, id, {
    art = art, x = position(x or 0), y = position(y or 0), rotation = number(math.deg(r or 0)),
    pivot = list({number((ox or 0) * kx), number((oy or 0) * ky)}), scale = list({scale_x, scale_y}),
    layer = text(role.layer or "default"), name = text(role.name or type(thing) == "string" and thing or ""),
    shapes = list(shapes),
  })
end

---A file that was loaded by an absolute path keeps only its name.
---@param caller table? From debug.getinfo.
---@return string
local function place_of(caller)
  if not caller then return "" end
  local file = caller.source:match("^[@=](.*)") or "a string"
  if file:match("^[/\\]") or file:match("^%a:") then file = file:match("[^/\\]*$") end
  return file .. ":" .. caller.currentline
end

local function add_claim(verdict, caller, a, b, ax, ay, bx, by, kind)
  local this = assert(run)
  if KINDS[ax] then kind, ax = ax, nil end
  check(kind == nil or KINDS[kind], "a kind must be box, shape or pixels")
  local function side(thing, x, y)
    local id = id_of(thing)
    return {id = id, state = this.now[id], x = x and position(x), y = y and position(y)}
  end
  local test = '"by":' .. text(place_of(caller)) .. (kind and ',"kind":"' .. kind .. '"' or "")
  this.claims[#this.claims + 1] = {side(a, ax, ay), side(b, bx, by), verdict = verdict, test = test}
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
      lose("a claim is left out, because hitlens.sprite was not given one of its sprites")
    elseif claim[1].id ~= claim[2].id then
      claims[#claims + 1] = claim
    end
  end
  return claims, leaving
end

local function end_tick()
  local this = assert(run)
  local lists = {set = {}, move = {}, hits = {}, misses = {}, gone = {}, lost = {}}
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
    table.insert(lists[claim.verdict], ('{"a":%s,"b":%s,%s}'):format(tested(claim[1]), tested(claim[2]), claim.test))
  end
  for i, reason in ipairs(this.lost) do lists.lost[i] = text(reason) end

  local members = {('"tick":%d'):format(this.tick)}
  for _, key in ipairs({"set", "move", "hits", "misses", "gone", "lost"}) do
    if #lists[key] > 0 then table.insert(members, '"' .. key .. '":' .. list(lists[key])) end
  end
  if this.camera ~= this.camera_before then table.insert(members, '"camera":' .. this.camera) end
  if #this.notes > 0 then table.insert(members, '"note":' .. text(table.concat(this.notes, "; "))) end
  for id in pairs(leaving) do this.now[id] = nil end
  this.before, this.order_before, this.camera_before = this.now, this.order, this.camera
  this.tick, this.now, this.order, this.claims, this.notes, this.lost = this.tick + 1, {}, {}, {}, {}, {}
  add_line(members)
  write_lines()
end

---A call with bad arguments is passed over, with one message for each kind of fault.
---@param name string
---@param work function
local function attempt(name, work, ...)
  local done, cause = pcall(work, ...)
  if done then return end
  local reason = "a call of hitlens." .. name .. " is left out"
  if type(cause) == "table" then lose(reason .. ": " .. tostring(cause.fault)) else lose(reason, tostring(cause)) end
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
---@param ... number|HitlensKind Where they were tested, if elsewhere: x and y of `a`, then of `b`. Then the kind.
function hitlens.hit(a, b, ...)
  if run then attempt("hit", add_claim, "hits", debug.getinfo(2, "Sl"), a, b, ...) end
end

---The game tested them and found no hit.
---@param a HitlensThing
---@param b HitlensThing
---@param ... number|HitlensKind As for hitlens.hit.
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
  if not run then return end
  local done, cause = pcall(end_tick)
  if not done then fail(cause) end
end

---Writes the last tick if it has a claim or a note, and ends the run. The game's end does the same, once a tick
---has ended.
function hitlens.stop()
  if run and #run.claims + #run.notes + #run.lost > 0 then hitlens.tick() end
  end_run()
end

return hitlens
