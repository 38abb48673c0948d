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
  hitlens.start({complete = {{"player", "rocks"}}})
  if mode == "misuse" then
    misuse()
  elseif mode == "runs" then
    runs()
  elseif mode == "draw" then
    draw(90)
    draw(30)
  else
    play(mode == "faulty", mode == "endless" and math.huge or 20)
  end
  hitlens.stop()
  love.event.quit()
end
