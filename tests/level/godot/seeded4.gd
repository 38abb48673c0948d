# Has Godot 4 build and save a level for each seed, load it again, and say where it collides.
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
		random.seed = number
		var level: Node = load(_save_level(number)).instantiate()
		root.add_child(level)
		for _i in 3:
			await physics_frame
		results.append(_collision())
		level.free()
	print("RESULT ", JSON.stringify(results))
	quit()


func _collision() -> Array:
	var space := root.world_2d.direct_space_state
	var query := PhysicsPointQueryParameters2D.new()
	var rows := []
	for y in range(-REACH, REACH):
		var row := ""
		for x in range(-REACH, REACH):
			var seen := {}
			for nudge: Vector2 in NUDGES:
				query.position = Vector2(x + 0.5, y + 0.5) + nudge
				query.collision_mask = 0xFFFF & ~ONE_WAY_LAYER
				var is_solid := not space.intersect_point(query, 1).is_empty()
				query.collision_mask = ONE_WAY_LAYER
				seen["#" if is_solid else "." if space.intersect_point(query, 1).is_empty() else "-"] = true
			row += seen.keys()[0] if seen.size() == 1 else "?"
		rows.append(row)
	return rows


func _polygon(size: Vector2) -> PackedVector2Array:
	var points := PackedVector2Array()
	var corners := random.randi_range(3, 7)
	for i in corners:
		var point := Vector2.from_angle(TAU * (i + random.randf() * 0.4) / corners) * random.randf_range(0.25, 0.6) * size
		points.append(point.snapped(Vector2.ONE / 8))
	return points


func _add(parent: Node, child: Node, scene: Node) -> void:
	parent.add_child(child, true)
	child.owner = scene


func _saved(scene: Node, path: String) -> PackedScene:
	var packed := PackedScene.new()
	packed.pack(scene)
	ResourceSaver.save(packed, path)
	scene.free()
	return load(path)


func _body(scene: Node, parent: Node, at: Vector2) -> void:
	var body := StaticBody2D.new()
	var is_one_way := random.randf() < 0.3
	body.collision_layer = ONE_WAY_LAYER if is_one_way else 1
	body.position = at
	body.rotation = random.randf() if random.randf() < 0.4 else 0.0
	_add(parent, body, scene)
	var kind := random.randi() % 4
	var shape: Node2D = CollisionPolygon2D.new() if kind == 0 else CollisionShape2D.new()
	if kind == 0:
		shape.polygon = _polygon(Vector2(24, 24))
	else:
		shape.shape = [RectangleShape2D, CircleShape2D, CapsuleShape2D][kind - 1].new()
	shape.one_way_collision = is_one_way
	shape.disabled = random.randf() < 0.15
	shape.position = Vector2(random.randi() % 5, 1.5)
	_add(body, shape, scene)


func _tile_set(number: int) -> TileSet:
	var tiles := TileSet.new()
	tiles.tile_size = [Vector2i(16, 16), Vector2i(18, 12), Vector2i(9, 15)][number % 3]
	if number >= 4:
		tiles.tile_shape = 1 + number % 3 as TileSet.TileShape
		tiles.tile_layout = number % 6 as TileSet.TileLayout
		tiles.tile_offset_axis = int(number >= 10) as TileSet.TileOffsetAxis
	for layer in 3:
		tiles.add_physics_layer()
		tiles.set_physics_layer_collision_layer(layer, 1 << layer)
	var atlas := TileSetAtlasSource.new()
	atlas.texture = PlaceholderTexture2D.new()
	atlas.texture.size = Vector2(64, 32)
	tiles.add_source(atlas, 3)
	for column in 4:
		var place := Vector2i(column, 1)
		atlas.create_tile(place)
		for alternative in [0, atlas.create_alternative_tile(place)]:
			var data := atlas.get_tile_data(place, alternative)
			data.flip_h = alternative > 0
			for _i in random.randi_range(0 if column == 3 else 1, 2):
				var layer := random.randi() % 3
				var polygon := data.get_collision_polygons_count(layer)
				data.add_collision_polygon(layer)
				data.set_collision_polygon_points(layer, polygon, _polygon(tiles.tile_size))
				data.set_collision_polygon_one_way(layer, polygon, 1 << layer == ONE_WAY_LAYER)
	var crate := Node2D.new()
	_body(crate, crate, Vector2(2, 1))
	var scenes := TileSetScenesCollectionSource.new()
	tiles.add_source(scenes, 5)
	scenes.create_scene_tile(_saved(crate, "res://crate%d.tscn" % number), 1)
	if number % 2 == 0:
		return tiles
	ResourceSaver.save(tiles, "res://tiles%d.tres" % number)
	return load("res://tiles%d.tres" % number)


func _tile_map(tiles: TileSet, is_older_node: bool) -> Node2D:
	var map: Node2D = TileMap.new() if is_older_node else TileMapLayer.new()
	map.tile_set = tiles
	if is_older_node:
		map.add_layer(1)
		map.add_layer(2)
		map.set_layer_enabled(2, false)
	for _i in 14:
		var cell := Vector2i(random.randi_range(-4, 3), random.randi_range(-4, 3))
		var tile := [cell, 3, Vector2i(random.randi() % 4, 1), random.randi() % 2 | (random.randi() % 8) << 12]
		if random.randf() < 0.08:
			tile = [cell, 5, Vector2i.ZERO, 1]
		map.callv("set_cell", ([random.randi() % 3] if is_older_node else []) + tile)
	map.position = Vector2(random.randi_range(-9, 9), random.randi_range(-18, 18) / 2.0)
	map.scale = [Vector2.ONE, Vector2.ONE, Vector2(1.5, 1.5), Vector2(0.7, 0.7)][random.randi() % 4]
	map.rotation = 0.3 if random.randf() < 0.2 else 0.0
	return map


func _save_level(number: int) -> String:
	var tiles := _tile_set(number)
	var room: CanvasItem = Control.new() if number % 2 == 1 else Node2D.new()
	room.set("pivot_offset", Vector2(4, 8))
	room.set("scale", Vector2(1.5, 1))
	_add(room, _tile_map(tiles, false), room)
	_body(room, room, Vector2(30, -20))
	var base := Node2D.new()
	for kind in 4:
		var map := _tile_map(tiles, kind == 1)
		map.name = "Map%d" % kind
		if kind > 1:
			map.set("enabled" if kind == 2 else "collision_enabled", false)
		_add(base, map, base)
	var instance: Node = _saved(room, "res://room%d.tscn" % number).instantiate(PackedScene.GEN_EDIT_STATE_DISABLED)
	instance.set("position", Vector2(-7, 11))
	_add(base, instance, base)
	for _i in 3:
		_body(base, base.get_node("Map0"), Vector2(random.randi_range(-50, 50), random.randi_range(-50, 50)))
	_saved(base, "res://base%d.tscn" % number)
	# An inherited scene, with other cells on a node that has no type. Only the editor can save one.
	var other := _tile_map(tiles, false)
	var path := "res://level%d.tscn" % number
	var file := FileAccess.open(path, FileAccess.WRITE)
	file.store_line('[gd_scene format=3]\n[ext_resource type="PackedScene" path="res://base%d.tscn" id="1"]' % number)
	file.store_line('[node name="Level" instance=ExtResource("1")]\n[node name="Map0" parent="." index="0"]')
	file.store_line("tile_map_data = PackedByteArray(%s)" % ", ".join(Array(other.tile_map_data)))
	file.close()
	other.free()
	return path
