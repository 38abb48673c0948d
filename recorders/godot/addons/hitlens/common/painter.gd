# The pictures that one node draws, in that node's own space.

const _Art = preload("art.gd")
const _Picture = preload("picture.gd")
const _Run = preload("run.gd")
const LONGEST_POLYGON := 2048.0  # A longer plain one is drawn smaller and scaled up, which keeps the file small.

# As in Godot 4.
enum _Stretch { SCALE, TILE, KEEP, KEEP_CENTERED, FIT, FIT_CENTERED, COVER }

var _api: Object
var _art: _Art
var _run: _Run


func _init(api: Object, art: _Art, run: _Run) -> void:
	_api = api
	_art = art
	_run = run


# All that the node's pictures depend on. While it stays the same, they need not be made again.
func state_of(node: CanvasItem, kind: String) -> Array:
	var texture: Texture = node.texture if kind == "sprite" else _texture_of(node, kind)
	var version := 0 if texture == null else _art.version_of(texture)
	match kind:
		"sprite":
			var cell := [node.frame, node.hframes, node.vframes, node.region_enabled, node.region_rect]
			return [texture, version, node.offset, node.centered, node.flip_h, node.flip_v, cell]
		"animated":
			return [texture, version, node.offset, node.centered, node.flip_h, node.flip_v]
		"color_rect":
			return [_api.size_of(node), node.color]
		"texture_rect":
			return [texture, version, _api.size_of(node), node.stretch_mode, node.flip_h, node.flip_v]
		"nine_patch":
			return [texture, version, _api.size_of(node), node.region_rect, node.draw_center, _margins(node)]
	return [texture, version, node.polygon, node.offset, node.color, node.texture_offset]


func pictures_of(node: CanvasItem, kind: String, name: String) -> Array:
	var texture := _texture_of(node, kind)
	var pictures := []
	if kind == "color_rect":
		pictures = [flat(Rect2(Vector2.ZERO, _api.size_of(node)), node.color)]
	elif kind == "polygon":
		pictures = _polygon(node, name)
	elif texture == null or min(texture.get_width(), texture.get_height()) < 1:
		return []
	elif kind == "texture_rect":
		pictures = _texture_rect(node, name)
	elif kind == "nine_patch":
		pictures = _nine_patch(node, name)
	else:
		pictures = _sprite(node, texture, name)
	for i in pictures.size():
		pictures[i].id = _run.id_of(node, i)
	return pictures


func flat(area: Rect2, color: Color) -> _Picture:
	var picture := _stretched(_art.pixel(), Vector2.ONE, area)
	picture.color = color
	return picture


func _texture_of(node: CanvasItem, kind: String) -> Texture:
	if kind == "animated":
		return _api.animated_texture(node)
	return null if kind == "color_rect" else node.texture


func _stretched(art: String, size: Vector2, area: Rect2, flip_h := false, flip_v := false) -> _Picture:
	var picture := _Picture.new()
	picture.art = art
	picture.frame = Rect2(Vector2.ZERO, size)
	var span := area.size * Vector2(-1 if flip_h else 1, -1 if flip_v else 1)
	var corner := area.position + (area.size - span) / 2
	picture.to_node = Transform2D(Vector2(span.x / size.x, 0), Vector2(0, span.y / size.y), corner)
	return picture


func _sprite(node: Node2D, texture: Texture, name: String) -> Array:
	var whole := Rect2(Vector2.ZERO, texture.get_size())
	var region := whole
	if "hframes" in node:
		region = node.region_rect if node.region_enabled else whole
		region.size /= Vector2(node.hframes, node.vframes)
		region.position += region.size * Vector2(node.frame_coords.x, node.frame_coords.y)
	if region.size.x < 1 or region.size.y < 1:
		return []
	var repeats: bool = whole.merge(region) != whole and _api.repeats(node, texture)
	var area := Rect2(node.offset - (region.size / 2 if node.centered else Vector2.ZERO), region.size)
	var picture := _stretched(_art.of_texture(texture, region, name, repeats), region.size, area, node.flip_h, node.flip_v)
	# With a whole pivot, rounding the position puts the picture's pixels on the world's.
	picture.pivot = (picture.to_node.affine_inverse() * Vector2.ZERO).floor()
	return [picture]


func _texture_rect(node: TextureRect, name: String) -> Array:
	var size: Vector2 = _api.size_of(node)
	var region := Rect2(Vector2.ZERO, node.texture.get_size())
	var area := Rect2(Vector2.ZERO, size)
	var ratios := size / region.size
	var stretch: int = _api.stretch_of(node)
	match stretch:
		_Stretch.TILE:
			region.size = size
		_Stretch.KEEP, _Stretch.KEEP_CENTERED:
			area.size = region.size
		_Stretch.FIT, _Stretch.FIT_CENTERED:
			area.size = region.size * min(ratios.x, ratios.y)
		_Stretch.COVER:
			var seen: Vector2 = size / max(ratios.x, ratios.y)
			region = Rect2((region.size - seen) / 2, seen)
	if stretch == _Stretch.KEEP_CENTERED or stretch == _Stretch.FIT_CENTERED:
		area.position = (size - area.size) / 2
	if not (region.size.x >= 1 and region.size.y >= 1):
		return []
	var art := _art.of_texture(node.texture, region, name, stretch == _Stretch.TILE)
	return [_stretched(art, region.size.floor(), area, node.flip_h, node.flip_v)]


func _margins(node: NinePatchRect) -> Array:
	var first := Vector2(node.patch_margin_left, node.patch_margin_top)
	return [first, Vector2(node.patch_margin_right, node.patch_margin_bottom)]


# The part in a column and a row, from 0 to 2, of a rectangle that two margins cut into nine.
func _ninth(whole: Rect2, margins: Array, column: int, row: int) -> Rect2:
	var cuts := [whole.position, whole.position + margins[0], whole.end - margins[1], whole.end]
	var corner := Vector2(cuts[column].x, cuts[row].y)
	return Rect2(corner, Vector2(cuts[column + 1].x, cuts[row + 1].y) - corner)


func _nine_patch(node: NinePatchRect, name: String) -> Array:
	var source := node.region_rect if node.region_rect.get_area() > 0 else Rect2(Vector2.ZERO, node.texture.get_size())
	var pictures := []
	for row in 3:
		for column in 3:
			var region := _ninth(source, _margins(node), column, row)
			var area := _ninth(Rect2(Vector2.ZERO, _api.size_of(node)), _margins(node), column, row)
			if region.size.x >= 1 and region.size.y >= 1 and (node.draw_center or row != 1 or column != 1):
				pictures.append(_stretched(_art.of_texture(node.texture, region, name), region.size, area))
	return pictures


func _polygon(node: Polygon2D, name: String) -> Array:
	var corners := Array(node.polygon)
	corners.resize(int(max(corners.size() - node.internal_vertex_count, 0)))
	if corners.size() < 3:
		return []
	var box := Rect2(corners[0], Vector2.ZERO)
	for corner in corners:
		box = box.expand(corner)
	box = Rect2(box.position.floor(), box.end.ceil() - box.position.floor())
	if not box.get_area() > 0:
		return []
	var shrink: float = 1.0 if node.texture != null else max(max(box.size.x, box.size.y) / LONGEST_POLYGON, 1.0)
	var size := (box.size / shrink).ceil()
	var texture_corner := box.position + node.texture_offset
	texture_corner += node.uv[0] - corners[0] if node.uv.size() == node.polygon.size() else node.offset
	for i in corners.size():
		corners[i] = (corners[i] - box.position) / shrink
	var art := _art.of_polygon(corners, size, node.texture, texture_corner, name)
	var picture := _stretched(art, size, Rect2(box.position + node.offset, size * shrink))
	picture.color = node.color
	return [picture]
