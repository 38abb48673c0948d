# A game that does what its environment says; see ../sharing_test.cpp.
extends Node2D

var ticks := int(OS.get_environment("GAME_TICKS"))
var tick := 0


func _ready() -> void:
	if OS.get_environment("GAME_PATH") != "":
		Hitlens.start(OS.get_environment("GAME_PATH"))
	if ticks == 0:
		OS.kill(OS.get_process_id())
	var image := Image.new()
	image.create(4, 4, false, Image.FORMAT_RGBA8)
	image.fill(Color.white)
	for x in [0, 2]:
		var sprite := Sprite.new()
		sprite.texture = ImageTexture.new()
		sprite.texture.create_from_image(image, 0)
		sprite.position.x = x
		add_child(sprite)


func _physics_process(_delta: float) -> void:
	while tick > 0 and OS.get_environment("GAME_WAITS") != "" and not File.new().file_exists("res://go"):
		OS.delay_msec(10)
	Hitlens.hit(get_child(0), get_child(1), ProjectSettings.globalize_path("res://game.gd:27"), "box")
	Hitlens.note(OS.get_environment("GAME_NOTE"))
	tick += 1
	if tick == ticks:
		if OS.get_environment("GAME_LAST_NOTE") != "":
			Hitlens.note(OS.get_environment("GAME_LAST_NOTE"))
		get_tree().quit()
