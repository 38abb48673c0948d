-- Every call and option of the LÖVE recorder that release 1.1 documents.
local hitlens = require("hitlens_recorder")

local function white(width, height)
  local pixels = love.image.newImageData(width, height)
  pixels:mapPixel(function() return 1, 1, 1, 1 end)
  return love.graphics.newImage(pixels)
end

function love.errorhandler(message) io.stderr:write(message, "\n") os.exit(1) end

function love.load()
  local settings = {hz = 30, alpha_threshold = 10, rounding = "truncate", max_step = 64}
  settings.complete = {{"player", "rocks"}}
  if not hitlens.start(settings) then os.exit(3) end
  local ship, sheet, quad = {}, white(8, 2), love.graphics.newQuad(4, 0, 4, 2, 8, 2)
  local role = {layer = "player", name = "hero", shapes = {
    {type = "rect", from = {0, 0}, to = {4, 2}}, {type = "circle", center = {2, 1}, radius = 1},
    {type = "capsule", from = {1, 1}, to = {3, 1}, radius = 1}, {type = "polygon", outer = {{0, 0}, {4, 0}, {2, 2}}},
  }}
  local function give_ship() hitlens.sprite(ship, role, sheet, quad, 20, 30, math.pi / 2, 2, 3, 2, 1) end
  local canvas = love.graphics.newCanvas(3, 3)

  give_ship()
  hitlens.sprite(2, "rocks", white(4, 4), 50, 30)
  hitlens.sprite("sign", "signs", canvas, 90, 90)
  hitlens.miss(ship, 2)
  hitlens.camera(1, 2, 320, 200)
  hitlens.note("begun")
  hitlens.tick()

  canvas:renderTo(function() love.graphics.clear(1, 1, 1, 1) end)
  hitlens.art(canvas)
  give_ship()
  hitlens.sprite(2, "rocks", white(4, 4), 40, 30)
  hitlens.sprite("sign", "signs", canvas, 90, 90)
  hitlens.hit(ship, 2, 20, 30, 21, 30)
  hitlens.tick()

  give_ship()
  hitlens.note("unfinished")
  hitlens.start({path = "own.jsonl"})
  hitlens.note("replaced")
  hitlens.start({path = "own.jsonl"})
  hitlens.note("own")
  hitlens.start()
  hitlens.note("second run")
  hitlens.stop()
  love.event.quit()
end
