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
---@field tint? number[] Red, green, blue and alpha from 0 to 1, as for love.graphics.setColor.
---@field backdrop? boolean Whether it is only drawn, and never judged.

---@alias HitlensTiles integer[]|fun(tile: integer): boolean Some tile numbers, or a test of one.

---@class HitlensLevel A grid of tiles, or a level's file.
---@field grid? any[] Rows of cells, as grid[y][x], or one list with `columns`.
---@field columns? integer
---@field number? fun(cell: any): integer? Gives a cell's tile number, if cells are not numbers.
---@field cell? number[] The width and height of a cell.
---@field image? any The sheet. Without it nothing is drawn.
---@field quads? any[] Each tile number's Quad. Without them the sheet is cut into cells, and counted from 1.
---@field solid? HitlensTiles|string[] For a file, names as for --solid.
---@field one_way? HitlensTiles Tiles that only stop a fall.
---@field path? string In place of a grid: a Tiled or LDtk file in the game's folder.
---@field level? string Which of its levels; the first.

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
---@type table<any, string> The file that each Image or ImageData was loaded from.
local sources = setmetatable({}, {__mode = "k"})

local KEYS = {"x", "y", "art", "pivot", "layer", "name", "scale", "rotation", "shapes", "tint", "backdrop"}
local KINDS = {box = true, shape = true, pixels = true}
local IS_WINDOWS = package.config:sub(1, 1) == "\\"
local MOST_PROCESSES = 10000 -- Under one `hitlens record`.
local FIRST_BACKDROP = 1e9 -- Backdrops count on from here, which leaves the small ids to the game.
local MOST_CELLS = 2 ^ 22 -- In one level.
local WHITE_PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAAC0lEQVR42mP4DwQACfsD/Wj6HMwAAAAASUVORK5CYII="
local DEFAULTS = {
  art = "null", pivot = "null", layer = '"default"', name = '""', scale = "[1,1]", rotation = "0", shapes = "[]",
  tint = "null", backdrop = "null",
}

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
  local members = {'"format":"hitlens-recording","version":1,"engine":"love","rounding":' .. text(rounding)}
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

local is_noting_sources = false

---An Image does not know its file, so this has LÖVE's two loading functions note it.
local function note_sources()
  if is_noting_sources or not love then return end
  is_noting_sources = true
  for module, name in pairs({graphics = "newImage", image = "newImageData"}) do
    local load = love[module] and love[module][name]
    if load then
      love[module][name] = function(...)
        local from, loaded = ..., load(...)
        local file = type(from) == "userdata" and from.getFilename and from:getFilename() or from
        sources[loaded] = type(file) == "string" and file:gsub("^%.?/+", "") or sources[from]
        return loaded
      end
    end
  end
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
    art_count = 0, art_by_keys = {}, art_by_image = setmetatable({}, {__mode = "k"}),
    backdrop_count = 0, levels = {}, levels_before = {}, level_files = {},
  }
  add_line(members)
  watch_exit()
  note_sources()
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

---Writes an art line, unless the run has one with the same keys. They are not hashed, since love.data.hash of 11.4 can
---give two digests for the same bytes.
---@param keys string As JSON, without braces.
---@return string # The art's name as JSON.
local function write_art(keys)
  local this = assert(run)
  if not this.art_by_keys[keys] then
    this.art_count = this.art_count + 1
    this.art_by_keys[keys] = '"art' .. this.art_count .. '"'
    add_line({'"art":' .. this.art_by_keys[keys], keys})
  end
  return this.art_by_keys[keys]
end

---@return string name The art's name as JSON.
---@return number kx The picture's pixels in one of LÖVE's units, across.
---@return number ky The same, down.
local function art_of(image, quad)
  local this = assert(run)
  check(type(image) == "userdata" and image:typeOf("Texture"), "the picture must be an Image or a Canvas")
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
    local png = love.data.encode("string", "base64", read_pixels(image, quad, width, height, kx, ky):encode("png"))
    parts[part] = write_art('"png":"' .. png .. '"' .. (sources[image] and ',"source":' .. text(sources[image]) or ""))
  end
  return parts[part], kx, ky
end

-- Levels

---@param choice HitlensTiles?
---@param tile integer
local function is_among(choice, tile)
  if type(choice) == "function" then return choice(tile) end
  for _, each in ipairs(choice or {}) do
    if each == tile then return true end
  end
  return false
end

---Where a tile is in its sheet's pixels. Nothing if the sheet does not have it.
---@param level HitlensLevel
---@param tile integer
---@return number[]?
local function region_of(level, tile)
  local image, quad = level.image, level.quads and level.quads[tile]
  local x, y, width, height, whole_width, whole_height
  if quad then
    x, y, width, height = quad:getViewport()
    whole_width, whole_height = quad:getTextureDimensions()
  elseif not level.quads then
    width, height, whole_width, whole_height = level.cell[1], level.cell[2], image:getDimensions()
    local columns = math.floor(whole_width / width)
    x, y = (tile - 1) % columns * width, math.floor((tile - 1) / columns) * height
  end
  if not (x and x >= 0 and y >= 0 and x < whole_width and y < whole_height) then return nil end
  local kx, ky = image:getPixelWidth() / whole_width, image:getPixelHeight() / whole_height
  width, height = math.min(width, whole_width - x), math.min(height, whole_height - y)
  return {count_of(x, kx), count_of(y, ky), count_of(width, kx), count_of(height, ky)}
end

---@param level HitlensLevel
---@param sheet string? Its art's name as JSON.
---@param value any A tile number, with Tiled's flips in the top three of 32 bits.
---@return string? # The tile as JSON. Nothing if it is neither drawn nor solid.
local function tile_text(level, sheet, value)
  check(type(value) == "number" and value % 1 == 0, "a level's cells must be whole numbers, or it needs `number`")
  local flips = math.max(0, math.floor(value / 2 ^ 29))
  local tile = value - flips * 2 ^ 29
  local members = {}
  local region = sheet and region_of(level, tile)
  if region then
    members = {'"art":' .. sheet, '"region":' .. list(region)}
    for place, key in ipairs({"transpose", "flip_y", "flip_x"}) do
      if math.floor(flips / 2 ^ (place - 1)) % 2 == 1 then table.insert(members, '"' .. key .. '":true') end
    end
  end
  if is_among(level.one_way, tile) then
    table.insert(members, '"solid":true,"one_way":true')
  elseif is_among(level.solid, tile) then
    table.insert(members, '"solid":true')
  end
  return #members > 0 and "{" .. table.concat(members, ",") .. "}" or nil
end

---A row may have holes, which `#` does not count past.
---@param level HitlensLevel
---@return integer columns
---@return integer rows
local function size_of(level)
  local grid, columns = level.grid, level.columns
  check(type(grid) == "table", "a level needs a grid or a path")
  local rows = table.maxn(grid)
  if columns then
    rows = math.ceil(rows / columns)
  else
    columns = 0
    for y = 1, rows do
      check(type(grid[y] or {}) == "table", "a level's grid must be a list of rows, or it needs `columns`")
      columns = math.max(columns, table.maxn(grid[y] or {}))
    end
  end
  check(columns >= 1 and rows >= 1 and columns * rows <= MOST_CELLS, "a level must have from 1 to 4194304 cells")
  return columns, rows
end

---Reads a grid, and writes it if it has changed. Building its text would take far longer than comparing its cells.
---@param level HitlensLevel
---@param last table What this gave in the last tick, which it changes.
---@return table # With `art`, and the sheet's pixels in one of LÖVE's units as `kx` and `ky`.
local function read_grid(level, last)
  local columns, rows = size_of(level)
  check(type(level.cell) == "table" and count_of(level.cell[1]) > 0 and count_of(level.cell[2]) > 0,
    "a level's cell must be {width, height}")
  local sheet, kx, ky = nil, 1, 1
  if level.image then sheet, kx, ky = art_of(level.image) end
  local cells, tiles, numbers = last.cells or {}, {}, {}
  local changed = #cells ~= columns * rows
  for y = 1, rows do
    local row, before = level.columns and level.grid or level.grid[y] or {}, (y - 1) * columns
    for x = 1, columns do
      local value = row[level.columns and before + x or x]
      if value and level.number then value = level.number(value) end
      if value and not numbers[value] then
        local tile = tile_text(level, sheet, value)
        tiles[#tiles + 1] = tile
        numbers[value] = tile and #tiles or 0
      end
      local cell = value and numbers[value] or 0
      changed = changed or cells[before + x] ~= cell
      cells[before + x] = cell
    end
  end
  for i = #cells, columns * rows + 1, -1 do cells[i] = nil end
  local head = ('"tile_map":{"cell":[%d,%d],"columns":%d,"tiles":%s,"cells":'):format(
    count_of(level.cell[1], kx), count_of(level.cell[2], ky), columns, list(tiles))
  local art = not changed and head == last.head and last.art or write_art(head .. list(cells) .. "}")
  return {art = art, cells = cells, head = head, kx = kx, ky = ky}
end

---The path of one of the game's files from the recording's folder. For a pipe, the working folder stands in for that.
---@param path string As love.filesystem has it.
---@return string
local function path_from_recording(path)
  local folder = love.filesystem.getRealDirectory(path)
  local file = folder and io.open(folder .. "/" .. path, "rb")
  check(file, "a level's file must be in the game's folder, and not in a .love file")
  file:close()
  local function names_in(name)
    local names = {}
    for each in real_path(name):gmatch(IS_WINDOWS and "[^/\\]+" or "[^/]+") do names[#names + 1] = each end
    return names
  end
  local output = assert(run).output
  local is_stream = output.file and not output.file:seek("end")
  local from = names_in(not is_stream and output.target:match("^(.*[/\\])") or ".")
  local to, shared = names_in(folder .. "/" .. path), 0
  while shared < #from and from[shared + 1] == to[shared + 1] do shared = shared + 1 end
  check(shared > 0 or not IS_WINDOWS, "a level's file must be on the recording's drive")
  return ("../"):rep(#from - shared) .. table.concat(to, "/", shared + 1)
end

---@param level HitlensLevel
---@return table # As read_grid gives.
local function read_level_file(level)
  local paths = assert(run).level_files
  paths[level.path] = paths[level.path] or path_from_recording(level.path)
  local keys = '"asset":' .. text(paths[level.path]) .. (level.level and ',"level":' .. text(level.level) or "")
  local names = {}
  for i, name in ipairs(level.solid or {}) do names[i] = text(name) end
  return {art = write_art(keys .. (#names > 0 and ',"solid":' .. list(names) or "")), kx = 1, ky = 1}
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

---@param color number[]?
---@return string
local function tint_text(color)
  local bytes = {}
  for i = 1, 4 do bytes[i] = math.max(0, math.min(255, count_of(color and color[i] or 1, 255))) end
  local hex = ("%02x%02x%02x%02x"):format(unpack(bytes))
  return hex == "ffffffff" and "null" or '"#' .. hex .. '"'
end

---@param role string|HitlensRole|nil
---@return HitlensRole
local function role_table(role) return type(role) == "table" and role or {layer = role} end

---Gives a sprite whose art is known.
---@param thing HitlensThing
---@param role HitlensRole
---@param art string Its name as JSON.
---@param kx number The art's pixels in one of LÖVE's units, across.
---@param ky number
local function place(thing, role, art, kx, ky, x, y, r, sx, sy, ox, oy, shear_x, shear_y)
  check((shear_x or 0) == 0 and (shear_y or 0) == 0, "hitlens cannot shear a sprite")
  local shapes = {}
  for i, shape in ipairs(role.shapes or {}) do shapes[i] = shape_text(shape, kx, ky) end
  store(assert(run), id_of(thing), {
    art = art, x = position(x or 0), y = position(y or 0), rotation = number(math.deg(r or 0)),
    pivot = list({number((ox or 0) * kx), number((oy or 0) * ky)}),
    scale = list({number((sx or 1) / kx), number((sy or sx or 1) / ky)}),
    layer = text(role.layer or role.backdrop and "backdrop" or "default"),
    name = text(role.name or type(thing) == "string" and thing or ""),
    shapes = list(shapes), tint = tint_text(role.tint), backdrop = role.backdrop and "true" or "null",
  })
end

---@param value any
---@param kind string
local function is_a(value, kind) return type(value) == "userdata" and value:typeOf(kind) end

---The numbers with which love.graphics.draw does the same as with a Transform. That has lost its origin, so the pivot
---is the point near the middle that lands on a whole pixel. Rounding then moves nothing, and a flip is no step.
---@param width number The picture's.
---@param height number
local function numbers_of(transform, width, height)
  local a, c, _, e, b, d, _, f = transform:getMatrix()
  local area = a * d - b * c
  local x, y = count_of(a * width / 2 + c * height / 2 + e), count_of(b * width / 2 + d * height / 2 + f)
  if area == 0 then return x, y, 0, 0, 0 end
  -- The matrix has single precision, so a shear of a thousandth is noise, and so are the numbers' last digits.
  check(math.abs(a * c + b * d) < 1e-3 * math.abs(area), "hitlens cannot shear a sprite")
  local function tidy(value) return count_of(value, 1e4) / 1e4 end
  local sx = math.sqrt(a * a + b * b) * (area < 0 and a < 0 and -1 or 1)
  return x, y, math.rad(tidy(math.deg(math.atan2(b / sx, a / sx)))), tidy(sx), tidy(area / sx),
    tidy((d * (x - e) - c * (y - f)) / area), tidy((a * (y - f) - b * (x - e)) / area)
end

local function add_part(thing, role, image, quad, ...)
  local art, kx, ky = art_of(image, quad)
  if not is_a(..., "Transform") then return place(thing, role, art, kx, ky, ...) end
  local width, height = image:getDimensions()
  if quad then width, height = select(3, quad:getViewport()) end
  place(thing, role, art, kx, ky, numbers_of(..., width, height))
end

local function add_sprite(thing, role, image, ...)
  if is_a(..., "Quad") then return add_part(thing, role_table(role), image, ...) end
  add_part(thing, role_table(role), image, nil, ...)
end

local function add_backdrop(picture, ...)
  local this = assert(run)
  this.backdrop_count = this.backdrop_count + 1
  local thing = FIRST_BACKDROP + this.backdrop_count
  if type(picture) ~= "table" then return add_sprite(thing, {backdrop = true}, picture, ...) end
  local x, y, width, height = ...
  check(width and height, "a colour needs x, y, width and height")
  local white = write_art('"png":"' .. WHITE_PIXEL .. '"')
  place(thing, {backdrop = true, tint = picture}, white, 1, 1, x, y, 0, width, height)
end

local function add_collider(thing, role, x, y, width, height)
  role = role_table(role)
  if width then
    check(count_of(width, 1e6) > 0 and count_of(height, 1e6) > 0, "a collider's width and height must be above 0")
    role = setmetatable({shapes = {{type = "rect", from = {0, 0}, to = {width, height}}}}, {__index = role})
  end
  check(role.shapes and #role.shapes > 0, "a collider needs a width and a height, or shapes")
  place(thing, role, "null", 1, 1, x, y)
end

local function add_level(thing, role, level, x, y, sx, sy)
  local this, id = assert(run), id_of(thing)
  if type(level) == "string" then level = {path = level} end
  check(type(level) == "table", "a level must be a table or a path")
  local last = this.levels[id] or this.levels_before[id] or {}
  this.levels[id], this.levels_before[id] = nil, nil -- A bad cell leaves `last` half changed.
  local read = level.path and read_level_file(level) or read_grid(level, last)
  this.levels[id] = read
  place(thing, role_table(role), read.art, read.kx, read.ky, x, y, 0, sx, sy)
  this.now[id].pivot = DEFAULTS.pivot -- A level cannot be given one.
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
    elseif claim[1].state.backdrop == "true" or claim[2].state.backdrop == "true" then
      lose("a claim is left out, because it names a backdrop")
    elseif claim[1].id ~= claim[2].id then
      claims[#claims + 1] = claim
    end
  end
  return claims, leaving
end

---The ids from the first that the reader would have too low, since it keeps its order and puts new sprites on top.
---@param this table
---@param leaving table<string, boolean> These have no place of their own, and come after all that were given.
---@return string[]
local function order_change(this, leaving)
  local places, ids, below = {}, {}, 0
  for i, id in ipairs(this.order_before) do places[id] = this.before[id] and i end
  for i, id in ipairs(this.order) do
    local at = places[id] or #this.order_before + i
    if #ids > 0 or (at < below and not leaving[id]) then ids[#ids + 1] = id end
    below = at
  end
  return ids
end

local function end_tick()
  local this = assert(run)
  local lists = {set = {}, move = {}, hits = {}, misses = {}, gone = {}, lost = {}}
  local claims, leaving = settle_claims(this)
  lists.order = order_change(this, leaving)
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
  for _, key in ipairs({"set", "move", "order", "hits", "misses", "gone", "lost"}) do
    if #lists[key] > 0 then table.insert(members, '"' .. key .. '":' .. list(lists[key])) end
  end
  if this.camera ~= this.camera_before then table.insert(members, '"camera":' .. this.camera) end
  if #this.notes > 0 then table.insert(members, '"note":' .. text(table.concat(this.notes, "; "))) end
  for id in pairs(leaving) do this.now[id] = nil end
  this.before, this.order_before, this.camera_before = this.now, this.order, this.camera
  this.tick, this.now, this.order, this.claims, this.notes, this.lost = this.tick + 1, {}, {}, {}, {}, {}
  this.levels_before, this.levels, this.backdrop_count = this.levels, {}, 0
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

---Gives a sprite, in the world's coordinates and above those given before it. One that is not given in a tick is gone.
---@param thing HitlensThing
---@param role string|HitlensRole|nil Its layer, or a table.
---@param image any An Image or a Canvas.
---@param ... any As for love.graphics.draw: a Quad if there is one, then a Transform or x, y, r, sx, sy, ox, oy.
function hitlens.sprite(thing, role, image, ...)
  if run then attempt("sprite", add_sprite, thing, role, image, ...) end
end

---Gives a picture that is drawn and never judged.
---@param picture any An Image or a Canvas, or a colour as {r, g, b, a}.
---@param ... any As for love.graphics.draw. For a colour, the x, y, width and height that it fills.
function hitlens.backdrop(picture, ...)
  if run then attempt("backdrop", add_backdrop, picture, ...) end
end

---Gives a sprite with no picture: a box, or else the `shapes` of its role, from x and y.
---@param thing HitlensThing
---@param role string|HitlensRole|nil
---@param x number
---@param y number
---@param width? number
---@param height? number
function hitlens.collider(thing, role, x, y, width, height)
  if run then attempt("collider", add_collider, thing, role, x, y, width, height) end
end

---Gives a level as one sprite. Changed tiles are noticed.
---@param thing HitlensThing
---@param role string|HitlensRole|nil
---@param level HitlensLevel|string A string is a file's path.
---@param x? number Its top-left corner.
---@param y? number
---@param sx? number
---@param sy? number
function hitlens.level(thing, role, level, x, y, sx, sy)
  if run then attempt("level", add_level, thing, role, level, x, y, sx, sy) end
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
    run.camera = ("[%s,%s,%d,%d]"):format(position(x), position(y), count_of(width), count_of(height))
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

-- Games load their pictures before they call start.
if (os.getenv("HITLENS_RECORD") or "") ~= "" then note_sources() end

return hitlens
