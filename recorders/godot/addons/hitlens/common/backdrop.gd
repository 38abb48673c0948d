# What is drawn and never judged: the clear colour, parallax and canvas layers, rectangles and polygons.

const _Art = preload("art.gd")
const _Painter = preload("painter.gd")
const _Picture = preload("picture.gd")
const _Run = preload("run.gd")
const MOST_COPIES := 64  # Of a repeating layer, along each axis.
const PARTS_A_COPY := 1024  # A copy's parts are numbered from a multiple of this. No node has as many.

var _api: Object
var _painter: _Painter
var _run: _Run


func _init(api: Object, painter: _Painter, run: _Run) -> void:
	_api = api
	_painter = painter
	_run = run


# A shader or a blend mode makes a rectangle an effect, such as a vignette. Drawn plainly, it would hide the game.
static func is_effect(node: CanvasItem, kind: String) -> bool:
	if node.material is CanvasItemMaterial:
		return node.material.blend_mode != CanvasItemMaterial.BLEND_MODE_MIX
	if kind == "color_rect":
		return node.material != null
	return kind == "texture_rect" and node.texture is ViewportTexture


func clear_color(viewport: Viewport, view: Rect2) -> _Picture:
	var picture := _painter.flat(view, _Art.WHITE)
	picture.id = _run.id_of(viewport)
	picture.to_world = picture.to_node
	picture.tint = _api.clear_color()
	picture.tint.a = 1
	picture.layer = "clear colour"
	picture.is_backdrop = true
	return picture


# Puts the pictures of an item that follows the camera where they are seen, with the copies of a repeating layer.
func place(item: Object, pictures: Array, view: Rect2) -> Array:
	var to_world := Transform2D.IDENTITY
	if item.canvas.layer != null:
		to_world = item.canvas.viewport.canvas_transform.affine_inverse() * _api.layer_transform(item.canvas.layer)
	var steps := _copy_steps(item.parallax)
	var placed := []
	for i in steps.size():
		for part in pictures.size():
			var picture: _Picture = pictures[part]
			picture.to_world = to_world * Transform2D(0, steps[i]) * item.node.get_global_transform() * picture.to_node
			picture.is_backdrop = true
			if picture.box(Transform2D.IDENTITY).intersects(view) and picture.has_area():
				var seen: _Picture = picture if steps.size() == 1 else picture.copy()
				seen.id = _run.id_of(item.node, i * PARTS_A_COPY + part) if i > 0 else picture.id
				placed.append(seen)
	return placed


# Cuts a plain colour that is much larger than the view down to it. Tells whether hitlens can draw the picture.
func fit(picture: _Picture, view: Rect2) -> bool:
	var box := picture.box(Transform2D.IDENTITY)
	var is_plain := picture.frame.size == Vector2.ONE and picture.to_world.x.y == 0 and picture.to_world.y.x == 0
	if is_plain and (box.size.x > 2 * view.size.x or box.size.y > 2 * view.size.y):
		box = _api.intersection(box, view)
		picture.to_world = Transform2D(Vector2(box.size.x, 0), Vector2(0, box.size.y), box.position)
		picture.pivot = Vector2.ZERO
	if max(box.size.x, box.size.y) >= _Art.LONGEST_SIDE:
		_run.remark("%s is not drawn, because it is over %d px long" % [picture.layer, _Art.LONGEST_SIDE])
		return false
	return picture.has_area()


# How far each copy of a repeating layer lies from the first, in its canvas.
func _copy_steps(parallax: Node2D) -> Array:
	if parallax == null:
		return [Vector2.ZERO]
	var is_layer := parallax is ParallaxLayer
	var size: Vector2 = parallax.motion_mirroring if is_layer else parallax.repeat_size
	var times: int = 1 if is_layer else int(min(parallax.repeat_times, MOST_COPIES))
	var first := -size * int(times / 2.0)
	var steps := []
	for y in 1 if size.y == 0 else times + 1:
		for x in 1 if size.x == 0 else times + 1:
			steps.append(parallax.global_transform.basis_xform(first + size * Vector2(x, y)))
	return steps
