# What the tests' games are built from. It is valid in Godot 3 and 4, and takes the names of Godot 4.
# A game has `build()`, and may have `step()` for each physics tick.
extends Node2D

const NAMES_IN_3 := {
	"Sprite2D": "Sprite", "AnimatedSprite2D": "AnimatedSprite", "CharacterBody2D": "KinematicBody2D",
	"size": "rect_size", "position": "rect_position", "target_position": "cast_to",
	"max_contacts_reported": "contacts_reported", "sprite_frames": "frames",
}
const WHITE := Color(1, 1, 1)
# How a cell turns its tile.
const FLIP_X := 1
const FLIP_Y := 2
const TRANSPOSE := 4

var is_4: bool = Engine.get_version_info().major >= 4
var ticks := 0
var last_tick := 50
var speeds := {}  # Node -> how far it is moved in each tick.
var slides := {}  # Character body -> how far it tries to slide in each tick.
var takes_screenshot := false


func _ready() -> void:
	call("build")


func _physics_process(_delta: float) -> void:
	for node in speeds:
		node.position += speeds[node]
	for body in slides:
		if is_4:
			body.velocity = slides[body] * 60
		body.callv("move_and_slide", [] if is_4 else [slides[body] * 60])
	if has_method("step"):
		call("step")
	ticks += 1
	if ticks == last_tick:
		if takes_screenshot:
			var image: Image = get_viewport().get_texture().call("get_image" if is_4 else "get_data")
			if not is_4:
				image.flip_y()
			image.save_png("res://screenshot.png")
		print("game over")
		get_tree().quit()


func make(type: String, properties := {}) -> Object:
	var made: Object = ClassDB.call("instantiate", type) if is_4 else ClassDB.call("instance", NAMES_IN_3.get(type, type))
	for key in properties:
		made.set(key if key in made else NAMES_IN_3[key], properties[key])
	return made


func add(parent: Node, type: String, properties := {}) -> Node:
	var node: Node = make(type, properties)
	parent.add_child(node)
	return node


func listen(source: Object, signal_name: String, method: String, target: Object = self) -> void:
	source.callv("connect", [signal_name, target.get(method)] if is_4 else [signal_name, target, method])


# `paint` has a rectangle and then its colour, for each part that is not clear.
func texture_of(size: Vector2, paint: Array) -> Texture:
	var image := _blank(size)
	for i in range(0, paint.size(), 2):
		var color := _blank(size)
		color.fill(paint[i + 1])
		image.blit_rect(color, paint[i], paint[i].position)
	var texture := ImageTexture.new()
	texture.callv("set_image" if is_4 else "create_from_image", [image] if is_4 else [image, 0])
	return texture


func plain(size: Vector2, color := WHITE) -> Texture:
	return texture_of(size, [Rect2(Vector2.ZERO, size), color])


# No flip or turn of it looks like another.
func lettered(size: Vector2, color: Color) -> Texture:
	var marks := [Rect2(0, 0, size.x, 2), Color(1, 1, 0), Rect2(0, 0, 1, size.y), Color(0, 1, 1)]
	marks += [Rect2(size - Vector2(3, 2), Vector2(2, 1)), WHITE]
	return texture_of(size, [Rect2(Vector2.ZERO, size), color] + marks)


func box_shape(size: Vector2) -> Object:
	return make("RectangleShape2D", {"size": size} if is_4 else {"extents": size / 2})


# Solid from y = 0 down.
func boundary() -> Object:
	return make("WorldBoundaryShape2D" if is_4 else "LineShape2D", {"normal": Vector2.UP})


# A body or an area with a box for its shape, and no sprite.
func bare(type: String, title: String, at: Vector2, size := Vector2(8, 8)) -> Node:
	var body: Node = make(type, {"name": title, "position": at})
	add(body, "CollisionShape2D", {"shape": box_shape(size)})
	if body is RigidBody2D:
		body.contact_monitor = true
		body.set("max_contacts_reported" if is_4 else "contacts_reported", 4)
	add_child(body)
	return body


# The same with a solid sprite of 8 x 8 pixels.
func block(type: String, title: String, at: Vector2, size := Vector2(8, 8)) -> Node:
	var body := bare(type, title, at, size)
	var frames := SpriteFrames.new()
	frames.add_frame("default", plain(Vector2(8, 8)))
	add(body, "AnimatedSprite2D", {"sprite_frames": frames})
	return body


# A block with a script, to whose `on_body` and `on_area` the signals of an area go.
func scripted(type: String, title: String, at: Vector2, source: String, size := Vector2(8, 8)) -> Node:
	var body := block(type, title, at, size)
	var script := GDScript.new()
	script.source_code = "extends %s\n%s" % [body.get_class(), source]
	script.reload()
	body.set_script(script)
	for kind in ["body", "area"]:
		if body is Area2D and body.has_method("on_" + kind):
			listen(body, kind + "_entered", "on_" + kind, body)
	return body


# An area with no sprite of its own, within a body.
func part(holder: Node, title: String, size: Vector2) -> Node:
	var area := add(holder, "Area2D", {"name": title})
	add(area, "CollisionShape2D", {"shape": box_shape(size)})
	return area


# A map of 8 x 8 cells. A tile may have `texture`, `polygon` from the cell's corner, `one_way`, `offset` and `color`.
# Its number is its place in `tiles`.
func tile_map(title: String, tiles: Array, type := "TileMapLayer") -> Node:
	var tile_set := TileSet.new()
	if is_4:
		tile_set.set("tile_size", Vector2(8, 8))
		tile_set.call("add_physics_layer")
	for i in tiles.size():
		var texture: Texture = tiles[i].get("texture", plain(Vector2(8, 8)))
		call("_add_tile_in_4" if is_4 else "_add_tile_in_3", tile_set, i, texture, tiles[i])
	var map := add(self, type if is_4 else "TileMap", {"name": title, "tile_set": tile_set})
	if not is_4:
		map.cell_size = Vector2(8, 8)
	return map


# A tile of -1 empties the cell.
func set_cell(map: Node, x: int, y: int, tile: int, turn := 0) -> void:
	if is_4:
		map.callv("set_cell", ([0] if map is TileMap else []) + [Vector2(x, y), tile, Vector2.ZERO, turn << 12])
	else:
		map.set_cell(x, y, tile, turn & FLIP_X != 0, turn & FLIP_Y != 0, turn & TRANSPOSE != 0)


func square() -> Array:
	return [Vector2(0, 0), Vector2(8, 0), Vector2(8, 8), Vector2(0, 8)]


# Prints a row of text for each row of pixels from the origin on, with "#" where the physics has a body.
func print_solid(size: Vector2) -> void:
	var rows := []
	for y in int(size.y):
		rows.append("")
		for x in int(size.x):
			var point := Vector2(x + 0.5, y + 0.5)
			var query = make("PhysicsPointQueryParameters2D", {"position": point}) if is_4 else point
			rows[y] += "#" if get_world_2d().direct_space_state.call("intersect_point", query).size() > 0 else "."
	print("RESULT ", _json_list(rows))


func _json_list(texts: Array) -> String:
	var list := ""
	for text in texts:
		list += ',"%s"' % text
	return "[%s]" % list.trim_prefix(",")


func _blank(size: Vector2) -> Image:
	var image := Image.new()
	var made = image.call("create", int(size.x), int(size.y), false, Image.FORMAT_RGBA8)
	return made if is_4 else image


func _add_tile_in_4(tile_set, id: int, texture: Texture, tile: Dictionary) -> void:
	var source = make("TileSetAtlasSource", {"texture": texture, "texture_region_size": texture.get_size()})
	tile_set.add_source(source, id)
	source.create_tile(Vector2.ZERO)
	var data = source.get_tile_data(Vector2.ZERO, 0)
	data.texture_origin = -tile.get("offset", Vector2.ZERO)
	data.modulate = tile.get("color", WHITE)
	if tile.has("polygon"):
		var points := []
		for point in tile.polygon:
			points.append(point - Vector2(4, 4))
		data.add_collision_polygon(0)
		data.set_collision_polygon_points(0, 0, points)
		data.set_collision_polygon_one_way(0, 0, tile.get("one_way", false))


func _add_tile_in_3(tile_set, id: int, texture: Texture, tile: Dictionary) -> void:
	tile_set.create_tile(id)
	tile_set.tile_set_texture(id, texture)
	tile_set.tile_set_texture_offset(id, tile.get("offset", Vector2.ZERO))
	tile_set.tile_set_modulate(id, tile.get("color", WHITE))
	if tile.has("polygon"):
		var shape = make("ConvexPolygonShape2D", {"points": tile.polygon})
		tile_set.tile_add_shape(id, shape, Transform2D.IDENTITY, tile.get("one_way", false))
