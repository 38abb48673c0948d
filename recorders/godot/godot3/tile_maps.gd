# Reads a TileMap, which has one layer. The add-on's own tile_maps.gd says what the calls give.

const _Shapes = preload("common/shapes.gd")
const _Tile = preload("common/tile.gd")


func layer_count(_node: TileMap) -> int:
	return 1


func layer_color(_node: TileMap, _layer: int) -> Color:
	return Color.white


func layer_z(_node: TileMap, _layer: int) -> int:
	return 0


func cell_size(node: TileMap) -> Vector2:
	return node.cell_size


func state_of(node: TileMap, _layer: int) -> Array:
	var layout := [node.mode, node.cell_half_offset, node.cell_size, node.centered_textures, node.compatibility_mode]
	return layout + [hash(node.get("tile_data")), node.collision_layer, node.collision_use_parent]


func why_unreadable(node: TileMap) -> String:
	if node.mode != TileMap.MODE_SQUARE or node.cell_half_offset != TileMap.HALF_OFFSET_DISABLED:
		return "has isometric, custom or half-offset cells"
	if node.cell_size != node.cell_size.floor():
		return "has cells that are no whole number of pixels"
	return "is in compatibility mode" if node.compatibility_mode and not node.centered_textures else ""


# A key is the tile's id, its place in an atlas or an autotile, and whether it is transposed and flipped.
func keys_by_cell(node: TileMap, _layer: int) -> Dictionary:
	var keys := {}
	for cell in node.get_used_cells():
		var x := int(cell.x)
		var y := int(cell.y)
		var turns := [node.is_cell_transposed(x, y), node.is_cell_x_flipped(x, y), node.is_cell_y_flipped(x, y)]
		keys[cell] = [node.get_cell(x, y), node.get_cell_autotile_coord(x, y)] + turns
	return keys


# Godot 3 gives a tile that has no texture no shapes either.
func tile_of(node: TileMap, key: Array) -> _Tile:
	var tile := _Tile.new()
	var tile_set := node.tile_set
	var id: int = key[0]
	if not id in tile_set.get_tiles_ids() or tile_set.tile_get_texture(id) == null:
		return tile
	var is_single := tile_set.tile_get_tile_mode(id) == TileSet.SINGLE_TILE
	tile.texture = tile_set.tile_get_texture(id)
	tile.region = tile_set.tile_get_region(id)
	if not is_single:
		tile.region.size = tile_set.autotile_get_size(id)
		tile.region.position += (tile.region.size + Vector2.ONE * tile_set.autotile_get_spacing(id)) * key[1]
	if tile.region == Rect2():
		tile.region.size = tile.texture.get_size()
	tile.color = tile_set.tile_get_modulate(id)
	tile.transpose = key[2]
	tile.flip_x = key[3]
	tile.flip_y = key[4]
	var turn := _Tile.turn(key[2], key[3], key[4])
	var corner := (node.cell_size - tile.drawn_size()) / 2 if node.centered_textures else Vector2.ZERO
	tile.offset = corner + turn * tile_set.tile_get_texture_offset(id)
	# Shapes turn about the middle of the tile's picture. With collision_use_parent they are the parent body's.
	var to_cell := Transform2D(0, corner + tile.drawn_size() / 2) * turn * Transform2D(0, -tile.region.size / 2)
	for shape in [] if node.collision_use_parent else tile_set.tile_get_shapes(id):
		if shape.shape != null and (is_single or shape.autotile_coord == key[1]):
			for outline in _Shapes.outlines_of(_Shapes.values_of(shape.shape), to_cell * shape.shape_transform):
				tile.add_outline(outline, node.collision_layer, shape.one_way)
	return tile
