# Has Godot 3 build and save a level for each seed, load it again, and say where it collides.
extends SceneTree

const SEEDS := 16
const REACH := 72
const ONE_WAY_LAYER := 2
# A pixel whose centre is this near to an edge may fall either way.
const NUDGES := [
	Vector2.ZERO, Vector2(0.05, 0.013), Vector2(-0.05, -0.013), Vector2(0.013, -0.05), Vector2(-0.013, 0.05)
]

var random := RandomNumberGenerator.new()


func _initialize() -> void:
	var results := []
	for number in SEEDS:
		random.seed = number + 1
		var level: Node = load(_save_level(number)).instance()
		root.add_child(level)
		for _i in 3:
			yield(self, "physics_frame")
		results.append(_collision())
		level.free()
	print("RESULT ", JSON.print(results))
	quit()


func _collision() -> Array:
	var space := root.world_2d.direct_space_state
	var rows := []
	for y in range(-REACH, REACH):
		var row := ""
		for x in range(-REACH, REACH):
			var seen := {}
			for nudge in NUDGES:
				var point: Vector2 = Vector2(x + 0.5, y + 0.5) + nudge
				var is_solid := not space.intersect_point(point, 1, [], 1).empty()
				seen["#" if is_solid else "." if space.intersect_point(point, 1, [], ONE_WAY_LAYER).empty() else "-"] = true
			row += seen.keys()[0] if seen.size() == 1 else "?"
		rows.append(row)
	return rows


func _shape() -> Shape2D:
	var kind := random.randi() % 4
	var shape: Shape2D = [RectangleShape2D, CircleShape2D, CapsuleShape2D, ConvexPolygonShape2D][kind].new()
	shape.set("extents", Vector2(5, 3))
	shape.set("radius", 4.0)
	shape.set("height", 5.0)
	shape.set("points", PoolVector2Array([Vector2(-5, 4), Vector2(6, -5), Vector2(4, 6)]))
	return shape


func _add(parent: Node, child: Node, scene: Node) -> void:
	parent.add_child(child, true)
	child.owner = scene


func _saved(scene: Node, path: String) -> PackedScene:
	var packed := PackedScene.new()
	var _status := packed.pack(scene)
	_status = ResourceSaver.save(path, packed)
	scene.free()
	return load(path) as PackedScene


func _tile_set(is_one_way: bool) -> TileSet:
	var tiles := TileSet.new()
	var texture := ImageTexture.new()
	var image := Image.new()
	image.create(4, 4, false, Image.FORMAT_L8)
	texture.create_from_image(image)
	for id in 4:
		tiles.create_tile(id)
		tiles.tile_set_texture(id, texture)
		tiles.tile_set_region(id, Rect2(0, 0, [16, 24, 10, 32][id], 16))
		if id == 3:
			tiles.tile_set_tile_mode(id, TileSet.ATLAS_TILE)
			tiles.autotile_set_size(id, Vector2(16, 12))
		for part in 2:
			var place := Transform2D(random.randf() * part, Vector2(random.randi() % 12, random.randi() % 12))
			tiles.tile_add_shape(id, _shape(), place, is_one_way, Vector2(part, 0))
	return tiles


func _tile_map(number: int, is_one_way: bool) -> TileMap:
	var map := TileMap.new()
	map.tile_set = _tile_set(is_one_way)
	map.collision_layer = ONE_WAY_LAYER if is_one_way else 1
	map.cell_size = Vector2(16, 16) if number % 2 == 0 else Vector2(20, 12)
	map.mode = [0, 0, 1, 2][number % 4]
	map.cell_custom_transform = Transform2D(Vector2(15, 3), Vector2(-4, 14), Vector2.ZERO)
	map.cell_half_offset = 2 if number < 6 else number % 5
	map.centered_textures = number % 5 == 1
	map.compatibility_mode = number % 3 == 2
	map.cell_tile_origin = int(number / 3.0) % 3
	for _i in 12:
		var flips := random.randi() % 8
		map.set_cell(random.randi_range(-4, 3), random.randi_range(-4, 3), random.randi() % 4,
				flips & 1 != 0, flips & 2 != 0, flips & 4 != 0, Vector2(random.randi() % 2, 0))
	map.position = Vector2(random.randi_range(-9, 9), random.randi_range(-18, 18) / 2.0)
	map.scale = Vector2.ONE * [1, 1, 1.5, 0.7][random.randi() % 4]
	return map


func _save_level(number: int) -> String:
	var room: CanvasItem = Node2D.new()
	if number % 2 == 1:
		room.free()
		room = Control.new()
		room.set("rect_pivot_offset", Vector2(4, 8))
		room.set("rect_scale", Vector2(1.5, 1))
	_add(room, _tile_map(number, true), room)
	var level := Node2D.new()
	_add(level, _tile_map(number, false), level)
	var instance: Node = _saved(room, "res://room%d.tscn" % number).instance()
	instance.set("rect_position" if instance is Control else "position", Vector2(-7, 11))
	_add(level, instance, level)
	for _i in 3:
		var body := StaticBody2D.new()
		body.position = Vector2(random.randi_range(-50, 50), random.randi_range(-50, 50))
		body.rotation = random.randf()
		_add(level, body, level)
		var shape := CollisionShape2D.new()
		shape.shape = _shape()
		_add(body, shape, level)
	var path := "res://level%d.tscn" % number
	var _scene := _saved(level, path)
	return path
