# A game that does what its environment says; see ../sharing_test.cpp.
extends "res://kit.gd"

var _disk := preload("res://addons/hitlens/disk.gd").new()


func build() -> void:
	last_tick = int(OS.get_environment("GAME_TICKS"))
	if OS.get_environment("GAME_PATH") != "":
		Hitlens.start(OS.get_environment("GAME_PATH"))
	if last_tick == 0:
		OS.kill(OS.get_process_id())
	for x in [0, 2]:
		add(self, "Sprite2D", {"texture": plain(Vector2(4, 4)), "position": Vector2(x, 0)})


func step() -> void:
	while ticks > 0 and OS.get_environment("GAME_WAITS") != "" and not _disk.exists("res://go"):
		OS.delay_msec(10)
	Hitlens.hit(get_child(0), get_child(1), ProjectSettings.globalize_path("res://game.gd:27"), "box")
	Hitlens.note(OS.get_environment("GAME_NOTE"))
	if ticks + 1 == last_tick and OS.get_environment("GAME_LAST_NOTE") != "":
		Hitlens.note(OS.get_environment("GAME_LAST_NOTE"))
