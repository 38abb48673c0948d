# One layer of a tile map: its art line, and the colliders of its cells.

const _Art = preload("art.gd")
const _Outline = preload("outline.gd")
const _Picture = preload("picture.gd")
const _Run = preload("run.gd")
const _Text = preload("text.gd")
const _Tile = preload("tile.gd")
const MOST_CELLS := 1 << 22  # Of the rectangle around the tiles. Each takes two bytes of the file, and 24 of memory.
const LONGEST_SIDE := 1 << 18  # In pixels. hitlens reads no larger level.
const ROUNDING := 0.000001  # A transform that is turned by less moves no pixel.

var picture := _Picture.new()
var collides := false
var layers := 0  # The collision layers of all its tiles.
var _api: Object
var _art: _Art
var _run: _Run
var _state := []
var _why_unreadable := ""
var _cell_size := Vector2.ONE
var _used := Rect2()  # In cells.
var _cells := []  # Row by row: 0, or a tile's number.
var _colliders := []  # By a tile's number: its convex outlines.
var _colliders_box := Rect2()  # Around all of those, which may be larger than a cell.


func _init(api: Object, art: _Art, run: _Run) -> void:
	_api = api
	_art = art
	_run = run


# The end of a sentence that starts with "the tile map", or "" if it is recorded.
func why_left_out() -> String:
	var to_world := picture.to_world
	var is_upright: bool = to_world.x.x > 0 and to_world.y.y > 0 and abs(to_world.x.y) + abs(to_world.y.x) < ROUNDING
	return _why_unreadable if is_upright else "is turned or mirrored"


func is_recorded() -> bool:
	return _cells.size() > 0 and why_left_out() == ""


func refresh(node: Node2D, layer: int, name: String) -> void:
	var state := [node.tile_set]
	if node.tile_set != null:
		state += [_art.version_of(node.tile_set)] + _api.tiles.state_of(node, layer)
	if state != _state:
		_state = state
		picture.id = _run.id_of(node, layer)
		picture.layer = name
		_read(node, layer)
	picture.to_world = node.global_transform * picture.to_node


# The colliders, in the world, that reach into a box. It stops once it has `most`.
func outlines_near(box: Rect2, most: int) -> Array:
	var to_cells := picture.to_world.affine_inverse()
	var near := Rect2(to_cells * box.position, to_cells.basis_xform(box.size))
	var first := ((near.position - _colliders_box.end) / _cell_size).ceil()
	var last := ((near.end - _colliders_box.position) / _cell_size).floor()
	var found := []
	for y in range(int(max(first.y, 0)), int(min(last.y + 1, _used.size.y))):
		for x in range(int(max(first.x, 0)), int(min(last.x + 1, _used.size.x))):
			var corner := Vector2(x, y) * _cell_size
			for collider in _colliders[_cells[y * int(_used.size.x) + x]]:
				if collider.box.intersects(Rect2(near.position - corner, near.size)):
					found.append(collider.moved(picture.to_world * Transform2D(0, corner)))
					found.back().picture = picture
			if found.size() >= most:
				return found
	return found


func _read(node: Node2D, layer: int) -> void:
	_cells = []
	collides = false
	layers = 0
	_why_unreadable = "" if node.tile_set == null else _api.tiles.why_unreadable(node)
	var keys: Dictionary = {} if node.tile_set == null or _why_unreadable != "" else _api.tiles.keys_by_cell(node, layer)
	if keys.size() == 0:
		return
	_cell_size = _api.tiles.cell_size(node)
	_used = Rect2(keys.keys()[0], Vector2.ZERO)
	for cell in keys:
		_used = _used.expand(cell)
	_used.size += Vector2.ONE
	var size := _used.size * _cell_size
	if _used.get_area() > MOST_CELLS or max(size.x, size.y) > LONGEST_SIDE:
		_why_unreadable = "is too large"
		return
	picture.to_node = Transform2D(0, _used.position * _cell_size)
	picture.frame = Rect2(Vector2.ZERO, size)
	_write(node, keys)


func _write(node: Node2D, keys: Dictionary) -> void:
	_cells.resize(int(_used.get_area()))
	for i in _cells.size():
		_cells[i] = 0
	_colliders = [[]]
	_colliders_box = Rect2()
	var numbers := {}
	var tiles := []
	for cell in keys:
		var key = keys[cell]
		if not numbers.has(key):
			var tile: _Tile = _api.tiles.tile_of(node, key)
			tiles.append(_tile_json(tile))
			_colliders.append(_convex_parts(tile.outlines))
			numbers[key] = tiles.size()
			collides = collides or tile.outlines.size() > 0
			for outline in tile.outlines:
				layers |= outline.layers
				_colliders_box = _colliders_box.merge(outline.box)
		var place: Vector2 = cell - _used.position
		_cells[int(place.y) * int(_used.size.x) + int(place.x)] = numbers[key]
	if picture.art == "":
		picture.art = _art.new_name(picture.layer)
	var values := [_Text.point(_cell_size), _used.size.x, _Text.list(tiles), str(_cells).replace(" ", "")]
	_run.add_art(picture.art, '"tile_map":{"cell":%s,"columns":%d,"tiles":%s,"cells":%s}' % values)


func _tile_json(tile: _Tile) -> String:
	var keys := _drawing_keys(tile)
	if tile.outlines.size() == 1 and _fills_cell(tile.outlines[0]):
		keys.append('"solid":true')
	elif tile.outlines.size() > 0:
		var shapes := []
		for outline in tile.outlines:
			shapes.append(outline.json())
		keys.append('"shapes":' + _Text.list(shapes))
	if tile.outlines.size() > 0 and tile.is_one_way:
		keys.append('"one_way":true')
	return "{%s}" % _Text.joined(keys)


func _drawing_keys(tile: _Tile) -> Array:
	if tile.texture == null:
		return []
	var sheet := Rect2(Vector2.ZERO, tile.texture.get_size())
	# A tile has no tint in the format, so one with a colour gets a picture of its own. So does one that juts out.
	var is_on_sheet := tile.color == _Art.WHITE and sheet.merge(tile.region) == sheet
	var cut := sheet if is_on_sheet else tile.region
	var art := _art.of_texture(tile.texture, cut, picture.layer + " tiles", false, tile.color)
	if art == "":
		_run.remark("tiles of %s are not drawn, because their texture cannot be read" % picture.layer)
		return []
	var keys := ['"art":' + _Text.quoted(art)]
	if is_on_sheet:
		keys.append('"region":' + _Text.rect(tile.region))
	if tile.offset != Vector2.ZERO:
		# The screen's pixel at a half belongs to the tile on its right.
		keys.append('"offset":' + _Text.point((tile.offset - Vector2(0.5, 0.5)).ceil()))
	for flag in ["transpose", "flip_x", "flip_y"]:
		if tile.get(flag):
			keys.append('"%s":true' % flag)
	return keys


func _fills_cell(outline: _Outline) -> bool:
	for corner in _Outline.corners_of(Rect2(Vector2.ZERO, _cell_size)):
		if not corner in outline.points:
			return false
	return outline.points.size() == 4


func _convex_parts(outlines: Array) -> Array:
	var parts := []
	for outline in outlines:
		var corners: Array = [] if outline.is_convex() else _api.triangulate(outline.points)
		if corners.size() == 0:  # It is convex, or it crosses itself and has no triangles.
			parts.append(outline)
		for i in range(0, corners.size(), 3):
			var points: Array = outline.points
			parts.append(_Outline.new([points[corners[i]], points[corners[i + 1]], points[corners[i + 2]]]))
			parts.back().layers = outline.layers
	return parts
