# A game that plays itself. GAME_MODE is clean, faulty, fast, unusual, endless or runs.
# It prints where Godot has a posed sprite's pixels.
extends Node2D

var mode := OS.get_environment("GAME_MODE")
var faulty := mode == "faulty"
var movers := {}
var walker: KinematicBody2D
var ticks := 0


func texture_of(size: Vector2, solid: Array) -> Texture:
	var image := Image.new()
	image.create(int(size.x), int(size.y), false, Image.FORMAT_RGBA8)
	var white := image.duplicate()
	white.fill(Color.white)
	for rect in solid:
		image.blit_rect(white, rect, rect.position)
	var texture := ImageTexture.new()
	texture.create_from_image(image, 0)
	return texture


func block(body: CollisionObject2D, at: Vector2, half := Vector2(4, 4)) -> CollisionObject2D:
	var sprite := AnimatedSprite.new()
	sprite.frames = SpriteFrames.new()
	sprite.frames.add_frame("default", texture_of(Vector2(8, 8), [Rect2(0, 0, 8, 8)]))
	var shape := CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	shape.shape.extents = half
	body.add_child(sprite)
	body.add_child(shape)
	body.position = at
	add_child(body)
	return body


func pose() -> void:
	var sprite := Sprite.new()
	sprite.texture = texture_of(Vector2(40, 20), [Rect2(20, 2, 4, 12), Rect2(20, 10, 8, 4)])
	sprite.region_enabled = true
	sprite.region_rect = Rect2(2, 1, 32, 16)
	sprite.hframes = 2
	sprite.frame = 1
	sprite.offset = Vector2(3, -2)
	sprite.flip_h = true
	sprite.scale = Vector2(2, 3)
	sprite.rotation_degrees = 30
	sprite.position = Vector2(80, 80)
	add_child(sprite)
	var drawn := ""
	for i in 160 * 160:
		drawn += "#" if sprite.is_pixel_opaque(sprite.to_local(Vector2(i % 160 + 0.5, i / 160 + 0.5))) else "."
	print("DRAWN ", drawn)


func _ready() -> void:
	if mode == "runs":
		Hitlens.start("", {"max_step": 64})
	pose()
	block(Area2D.new(), Vector2(50, 300), Vector2(4, 10 if faulty else 4))
	movers[block(Area2D.new(), Vector2(0, 312))] = 1.7
	block(Area2D.new(), Vector2(50, 400), Vector2(4, 1 if faulty else 4))
	movers[block(KinematicBody2D.new(), Vector2(0, 406))] = 3.3
	var bullet := block(KinematicBody2D.new(), Vector2(0, 500))
	movers[bullet] = 34 if faulty else 2.3
	if mode == "fast":
		bullet.position.x = -900
		movers[bullet] = 200
	block(Area2D.new(), Vector2(50, 500)).connect("body_entered", self, "shot")
	block(Area2D.new(), Vector2(50, 550))
	movers[block(Area2D.new(), Vector2(0, 553))] = 6.1
	walker = block(KinematicBody2D.new(), Vector2(50, 600))
	block(StaticBody2D.new(), Vector2(50, 620))
	var crate := block(RigidBody2D.new(), Vector2(50, 708))
	crate.contact_monitor = true
	crate.contacts_reported = 4
	block(StaticBody2D.new(), Vector2(50, 720))
	if mode == "unusual":
		add_unusual()


func without_art(body: CollisionObject2D, title: String, at: Vector2) -> CollisionObject2D:
	block(body, at).get_child(0).free()
	body.name = title
	return body


# Tests that the recorder cannot judge, and some that are none of its business.
func add_unusual() -> void:
	var target := block(KinematicBody2D.new(), Vector2(50, 800))
	Hitlens.hit(without_art(Area2D.new(), "Zone", Vector2(50, 800)), target, "no art")
	Hitlens.hit(null, "careless")
	without_art(Area2D.new(), "Sight", Vector2(50, 800)).add_to_group("hitlens_ignore")
	var ray := RayCast2D.new()
	ray.name = "Ray"
	ray.position = Vector2(50, 780)
	ray.enabled = true
	add_child(ray)
	var skewed := block(Area2D.new(), Vector2(50, 900))
	skewed.name = "Skewed"
	skewed.get_child(0).transform.y = Vector2(1, 1)
	block(StaticBody2D.new(), Vector2(50, 900))
	var tiles := TileMap.new()
	tiles.tile_set = TileSet.new()
	tiles.tile_set.create_tile(0)
	tiles.tile_set.tile_set_texture(0, texture_of(Vector2(8, 8), []))
	tiles.tile_set.tile_add_shape(0, RectangleShape2D.new(), Transform2D.IDENTITY)
	tiles.position = Vector2(50, 1000)
	tiles.set_cell(0, 0, 0)
	add_child(tiles)
	block(Area2D.new(), Vector2(50, 1000)).name = "OnTiles"
	without_art(Area2D.new(), "Scenery", Vector2(62, 1000))


func shot(bullet: Node) -> void:
	movers.erase(bullet)
	bullet.queue_free()


func restart() -> void:
	Hitlens.note("first")
	for run in [["res://own.jsonl", "replaced"], ["res://own.jsonl", "own"], ["", "second"]]:
		Hitlens.start(run[0])
		Hitlens.note(run[1])


func _physics_process(_delta: float) -> void:
	for mover in movers:
		mover.position.x += movers[mover]
	walker.move_and_slide(Vector2(0, 50))
	if mode != "runs":
		Hitlens.note("a \"note\"" + char(11))
	elif ticks == 10:
		restart()
	ticks += 1
	if ticks == 50 and mode != "endless":
		print("game over")
		get_tree().quit()
