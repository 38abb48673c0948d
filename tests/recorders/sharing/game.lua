-- A game that does what its environment says; see ../sharing_test.cpp.
return function(hitlens)
  hitlens.start({path = os.getenv("GAME_PATH")})
  local pixels = love.image.newImageData(4, 4)
  pixels:mapPixel(function() return 1, 1, 1, 1 end)
  local image, ticks = love.graphics.newImage(pixels), tonumber(os.getenv("GAME_TICKS"))
  assert(ticks > 0, "a crash")
  for _ = 1, ticks do
    hitlens.sprite(1, nil, image, 0, 0)
    hitlens.sprite(2, nil, image, 2, 0)
    hitlens.hit(1, 2, "box")
    hitlens.note(os.getenv("GAME_NOTE"))
    hitlens.tick()
    while os.getenv("GAME_WAITS") and not io.open("go") do love.timer.sleep(0.01) end
  end
  if os.getenv("GAME_LAST_NOTE") then hitlens.note(os.getenv("GAME_LAST_NOTE")) end
end
