# Every call and kind of node of the Godot 3 recorder that release 1.1 documents.
extends Node2D

var ticks := 0
var walker: KinematicBody2D
var sword: Node2D
var enemy: Node2D


func block(body: CollisionObject2D, title: String, at: Vector2) -> CollisionObject2D:
	var image := Image.new()
	image.create(8, 8, false, Image.FORMAT_RGBA8)
	image.fill(Color.white)
	var sprite := Sprite.new()
	sprite.texture = ImageTexture.new()
	sprite.texture.create_from_image(image, 0)
	var shape := CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	shape.shape.extents = Vector2(4, 4)
	body.add_child(sprite)
	body.add_child(shape)
	body.name = title
	body.position = at
	add_child(body)
	return body


func _ready() -> void:
	Hitlens.start("", {"max_step": 64})
	block(Area2D.new(), "Coin", Vector2(10, 10))
	block(StaticBody2D.new(), "Post", Vector2(14, 10))
	block(Area2D.new(), "Sight", Vector2(12, 10)).add_to_group("hitlens_ignore")
	walker = block(KinematicBody2D.new(), "Walker", Vector2(50, 10))
	block(StaticBody2D.new(), "Floor", Vector2(50, 19))
	var crate := block(RigidBody2D.new(), "Crate", Vector2(90, 12))
	crate.contact_monitor = true
	crate.contacts_reported = 4
	block(StaticBody2D.new(), "Shelf", Vector2(90, 19))
	sword = block(StaticBody2D.new(), "Sword", Vector2(10, 100))
	enemy = block(StaticBody2D.new(), "Enemy", Vector2(50, 100))


func _physics_process(_delta: float) -> void:
	walker.move_and_slide(Vector2(0, 60))
	ticks += 1
	if ticks == 2:
		Hitlens.hit(sword, enemy, "sword reach")
		Hitlens.miss(sword, walker, "friendly fire")
		Hitlens.note("level 2")
	if ticks == 10:
		for run in [["res://own.jsonl", "replaced"], ["res://own.jsonl", "own"], ["", "second run"]]:
			Hitlens.start(run[0])
			Hitlens.note(run[1])
		Hitlens.stop()
		get_tree().quit()
