-- A small LÖVE game. Its arguments are the recorder's file and a mode; see ../native_recorders_test.cpp.
local hitlens

---The player is an L, with bars that are two pixels thick.
local function in_player(x, y) return x >= 0 and y >= 0 and x < 8 and y < 8 and (x < 2 or y >= 6) end

local function picture(width, height, is_solid)
  local pixels = love.image.newImageData(width, height)
  pixels:mapPixel(function(x, y) return 1, 1, 1, is_solid(x, y) and 1 or 0 end)
  local image = love.graphics.newImage(pixels)
  image:setFilter("nearest")
  return image
end

local function dot() return picture(1, 1, function() return true end) end

local function play(faulty, ticks)
  local hero, player = picture(8, 8, in_player), {}
  local role = {layer = "player", shapes = {{type = "rect", from = {0, 0}, to = {8, 8}}}}
  -- x, y and speed. The last three show the faults: a box for a test, too much speed, and no test.
  local rocks = {{10.25, 22, 1}, {40, 27, -1}, {26, 21, 0}, {-40, 23, 40}, {20, 24, 0}}
  for tick = 0, ticks - 1 do
    hitlens.sprite(player, role, hero, 20, 20)
    for i = 1, faulty and 5 or 2 do
      local rock = rocks[i]
      local x, y = rock[1] + tick * rock[3], rock[2]
      if not rock.dead then
        rock.dead = tick > 0 and (i == 3 or i ~= 5 and in_player(x - 20, y - 20))
        if rock.dead then hitlens.hit(player, rock, 20, 20, x, y) end
        -- The second rock is drawn once more after its hit, and the others are not.
        if not rock.dead or i == 2 then hitlens.sprite(rock, "rocks", dot(), x, y) end
      end
    end
    hitlens.camera(0, 0, 64, 64)
    hitlens.tick()
    if ticks == math.huge then love.timer.sleep(0.001) end
  end
end

local function misuse()
  hitlens.sprite(1, nil, dot(), 9.99999, -0.5)
  hitlens.sprite(2, nil, dot(), 9.99999, -0.5)
  hitlens.miss(1, 2)
  hitlens.sprite(2, nil, dot(), 30, -0.5)
  hitlens.sprite(3, nil, dot(), 0 / 0, 0)
  hitlens.sprite(4, nil, "no picture")
  hitlens.hit(1, 99)
  hitlens.camera(0, 0, math.huge, 1)
  hitlens.note("\"\\\n\195\169\255")
end

---Draws the right half of a sheet, and prints the screen.
local function draw(degrees)
  local screen = love.graphics.newCanvas(64, 64)
  local sheet = picture(16, 8, function(x, y) return in_player(x - 8, y) end)
  local quad = love.graphics.newQuad(8, 0, 8, 8, 16, 8)
  love.graphics.setCanvas(screen)
  hitlens.sprite(1, nil, sheet, quad, 30, 34, math.rad(degrees), -3, 2, 2, 5)
  love.graphics.draw(sheet, quad, 30, 34, math.rad(degrees), -3, 2, 2, 5)
  love.graphics.setCanvas()
  hitlens.tick()
  local pixels = screen:newImageData()
  for i = 0, 64 * 64 - 1 do io.write(select(4, pixels:getPixel(i % 64, math.floor(i / 64))) > 0.5 and "#" or ".") end
end

local function save_screen(screen)
  local file = assert(io.open("screen.png", "wb"))
  file:write(screen:newImageData():encode("png"):getString())
  file:close()
end

---Draws with Transforms: plain, flipped, and turned with an origin and a position that are not whole.
local function draw_with_transforms()
  local screen = love.graphics.newCanvas(64, 64)
  local sheet = picture(16, 8, function(x, y) return in_player(x - 8, y) end)
  local quad, new = love.graphics.newQuad(8, 0, 8, 8, 16, 8), love.math.newTransform
  love.graphics.setCanvas(screen)
  for id, arguments in ipairs({
    {sheet, new(-5, 3)},
    {sheet, quad, new(50, 2, 0, -2, 1.5)},
    {sheet, quad, new():translate(30.3, 40.6):rotate(0.5):scale(-3, 2):translate(-2.5, -5)},
  }) do
    hitlens.sprite(id, nil, unpack(arguments))
    love.graphics.draw(unpack(arguments))
  end
  love.graphics.setCanvas()
  hitlens.camera(0, 0, 64, 64)
  hitlens.tick()
  save_screen(screen)
end

---Claims that dots 4 and 5 hit the level, which is sprite 2, and that dots 6 and 7 hit a zone. Only 4 and 6 do.
local function claim_dots()
  hitlens.collider(3, "zones", 100, 100, 4, 4)
  for i, at in ipairs({{12, 28}, {20, 12}, {103, 103}, {110, 103}}) do
    hitlens.sprite(3 + i, {tint = {1, 1, 1, 0}}, dot(), at[1], at[2])
    hitlens.hit(3 + i, i <= 2 and 2 or 3)
  end
end

---A backdrop and a level at twice its size, one of whose tiles changes. The last tick is saved as screen.png.
local function show_level(sheet)
  local quads = {love.graphics.newQuad(1, 1, 4, 4, 12, 6), love.graphics.newQuad(7, 1, 4, 4, 12, 6)}
  local mirrored = 2 ^ 31
  local grid = {{[2] = {id = 1}}, {{id = 2}, {id = 2 + mirrored}, {id = 1}}}
  local level = {grid = grid, number = function(cell) return cell.id end, cell = {4, 4}, image = sheet, quads = quads,
    solid = {2}}
  for tick = 0, 2 do
    if tick == 2 then grid[2][3] = false end
    if tick == 0 then hitlens.level(2, "ground", level, 8, 16, 2) end -- At first the sky hides the level.
    hitlens.backdrop({0.25, 0.4, 0.6}, 0, 0, 64, 64)
    hitlens.level(2, "ground", level, 8, 16, 2)
    hitlens.backdrop(sheet, 40, 40)
    claim_dots()
    hitlens.camera(0, 0, 64, 64)
    hitlens.tick()
  end
  local screen = love.graphics.newCanvas(64, 64)
  screen:renderTo(function()
    love.graphics.clear(0.25, 0.4, 0.6)
    love.graphics.draw(sheet, quads[1], 16, 16, 0, 2)
    love.graphics.draw(sheet, quads[2], 8, 24, 0, 2)
    love.graphics.draw(sheet, quads[2], 24, 24, 0, -2, 2)
    love.graphics.draw(sheet, 40, 40)
  end)
  save_screen(screen)
end

local function show_level_file()
  hitlens.level(2, "ground", {path = "maps/cave.tmx", solid = {"Floor"}}, 8, 16)
  claim_dots()
  hitlens.tick()
end

---Each is a level of two cells with no picture, or else a mistake.
local function give_plain_levels()
  for _, level in ipairs({
    {grid = {{-1, 0}}, cell = {8, 8}, one_way = {0}},
    {grid = {-1, 0}, columns = 2, cell = {8, 8}, one_way = function(tile) return tile == 0 end},
    {cell = {8, 8}},
    {grid = {[2 ^ 30] = 1}, columns = 2, cell = {8, 8}},
    {grid = {{1}}},
    {grid = {{1}}, cell = {8, 8}, image = 99},
  }) do
    hitlens.level(1, nil, level)
  end
end

local function runs()
  hitlens.note("first")
  for _, run in ipairs({{"own.jsonl", "replaced"}, {"own.jsonl", "own"}, {"", "second"}}) do
    hitlens.start({path = run[1]})
    hitlens.note(run[2])
  end
end

function love.errorhandler(message) io.stderr:write(message, "\n") os.exit(1) end

function love.load(arguments)
  local mode = arguments[2]
  hitlens = dofile(arguments[1])
  love.graphics.setDefaultFilter("nearest")
  local sheet = mode == "level" and love.graphics.newImage("art/sheet.png")
  hitlens.start({complete = not mode:find("level") and {{"player", "rocks"}} or nil})
  if mode == "misuse" then
    misuse()
  elseif mode == "runs" then
    runs()
  elseif mode == "level" then
    show_level(sheet)
  elseif mode == "level-file" then
    show_level_file()
  elseif mode == "plain-levels" then
    give_plain_levels()
  elseif mode == "transforms" then
    draw_with_transforms()
  elseif mode == "shear" then
    hitlens.sprite(1, nil, dot(), love.math.newTransform():shear(0.5, 0))
  elseif mode == "draw" then
    draw(90)
    draw(30)
  else
    play(mode == "faulty", mode == "endless" and math.huge or 20)
  end
  hitlens.stop()
  love.event.quit()
end
