-- Loads the game by an absolute path, as its first argument gives it.
function love.errorhandler(message) io.stderr:write(message, "\n") return function() return 1 end end

function love.load(arguments)
  dofile(arguments[1])(dofile(arguments[2]))
  love.event.quit()
end
