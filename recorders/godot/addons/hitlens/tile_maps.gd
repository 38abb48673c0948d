# Reads a TileMapLayer, or a layer of the older TileMap. Only the second is named, since Godot 4.2 lacks the first.

const _Outline = preload("common/outline.gd")
const _Tile = preload("common/tile.gd")
# These bits of a cell's alternative turn its tile.
const FLIP_X := 1 << 12
const FLIP_Y := 1 << 13
const TRANSPOSE := 1 << 14


func layer_count(node: Node2D) -> int:
	return node.get_layers_count() if node is TileMap else 1


func layer_name(node: TileMap, layer: int) -> String:
	return node.get_layer_name(layer) if node.get_layer_name(layer) != "" else "%s %d" % [node.name, layer]


func layer_color(node: Node2D, layer: int) -> Color:
	return node.get_layer_modulate(layer) if node is TileMap else Color.WHITE


func layer_z(node: Node2D, layer: int) -> int:
	return node.get_layer_z_index(layer) if node is TileMap else 0


func cell_size(node: Node2D) -> Vector2:
	return Vector2(node.tile_set.tile_size)


# All that the level depends on, but for its tile set. No signal tells that a cell has changed.
func state_of(node: Node2D, layer: int) -> Array:
	var cells: Variant = node.get("layer_%d/tile_data" % layer if node is TileMap else "tile_map_data")
	return [hash(cells), _is_enabled(node, layer), _collides(node)]


# The end of a sentence that starts with "the tile map", or "" if it can be recorded.
func why_unreadable(node: Node2D) -> String:
	if node.tile_set.tile_shape != TileSet.TILE_SHAPE_SQUARE:
		return "has isometric, hexagonal or half-offset cells"
	return "changes its tiles' data in a script" if node.has_method("_tile_data_runtime_update") else ""


# For each cell in use, a key that stands for its tile.
func keys_by_cell(node: Node2D, layer: int) -> Dictionary:
	var keys := {}
	var place := [layer] if node is TileMap else []
	for cell in node.callv("get_used_cells", place) if _is_enabled(node, layer) else []:
		var at := place + [cell]
		var atlas: Vector2i = node.callv("get_cell_atlas_coords", at)
		var source: int = node.callv("get_cell_source_id", at)
		keys[Vector2(cell)] = Vector4i(source, atlas.x, atlas.y, node.callv("get_cell_alternative_tile", at))
	return keys


# An empty tile for a scene, whose nodes are recorded like any others, and for a tile that the set lacks.
func tile_of(node: Node2D, key: Vector4i) -> _Tile:
	var tile := _Tile.new()
	var tile_set: TileSet = node.tile_set
	var source := (tile_set.get_source(key.x) if tile_set.has_source(key.x) else null) as TileSetAtlasSource
	var atlas := Vector2i(key.y, key.z)
	var alternative := key.w & ~(FLIP_X | FLIP_Y | TRANSPOSE)
	if source == null or not source.has_tile(atlas) or not source.has_alternative_tile(atlas, alternative):
		return tile
	var data := source.get_tile_data(atlas, alternative)
	var transposes := key.w & TRANSPOSE != 0
	var turn := _Tile.turn(transposes, key.w & FLIP_X != 0, key.w & FLIP_Y != 0)
	tile.texture = source.texture
	tile.region = Rect2(source.get_tile_texture_region(atlas))
	tile.color = data.modulate
	# The alternative's own flips turn its picture and leave its polygons. The cell's come after, and turn both.
	tile.transpose = data.transpose != transposes
	tile.flip_x = (key.w & FLIP_X != 0) != (data.flip_v if transposes else data.flip_h)
	tile.flip_y = (key.w & FLIP_Y != 0) != (data.flip_h if transposes else data.flip_v)
	tile.offset = (cell_size(node) - tile.drawn_size()) / 2 - turn * Vector2(data.texture_origin)
	if _collides(node):
		_add_polygons(tile, tile_set, data, Transform2D(0, cell_size(node) / 2) * turn)
	return tile


func _add_polygons(tile: _Tile, tile_set: TileSet, data: TileData, to_cell: Transform2D) -> void:
	for layer in tile_set.get_physics_layers_count():
		for i in data.get_collision_polygons_count(layer):
			var points := Array(data.get_collision_polygon_points(layer, i))
			if points.size() > 2:
				var one_way := data.is_collision_polygon_one_way(layer, i)
				tile.add_outline(_Outline.new(points).moved(to_cell), tile_set.get_physics_layer_collision_layer(layer), one_way)


func _is_enabled(node: Node2D, layer: int) -> bool:
	return node.is_layer_enabled(layer) if node is TileMap else node.enabled


func _collides(node: Node2D) -> bool:
	return node is TileMap or node.collision_enabled
