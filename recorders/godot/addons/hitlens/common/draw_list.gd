# Walks the tree once a tick. It finds the nodes that draw, in the order of drawing, and the nodes that collide.

const IGNORED_GROUP := "hitlens_ignore"
const WHITE := Color(1, 1, 1)
# A class -> what it is to the recorder. Godot 3 and 4 each have some of these names.
const KINDS := {
	"Sprite": "sprite", "Sprite2D": "sprite", "AnimatedSprite": "animated", "AnimatedSprite2D": "animated",
	"ColorRect": "color_rect", "TextureRect": "texture_rect", "NinePatchRect": "nine_patch", "Polygon2D": "polygon",
	"TileMap": "tiles", "TileMapLayer": "tiles", "CollisionObject2D": "body", "RayCast2D": "body", "ShapeCast2D": "cast",
	"ParallaxLayer": "parallax", "Parallax2D": "parallax", "CanvasModulate": "canvas_color",
	"CanvasLayer": "canvas", "Viewport": "canvas",
}
const DRAWING_KINDS := ["sprite", "animated", "color_rect", "texture_rect", "nine_patch", "polygon", "tiles"]


# The world of a viewport, or a canvas layer.
class _Canvas:
	var viewport: Viewport
	var layer: CanvasLayer  # Null for the world.
	var rank := Vector2.ZERO  # The layer's number, and then its place in the tree.
	var color := Color(1, 1, 1)


# A node that draws. It lasts from tick to tick, and so can keep its pictures.
class _Item:
	var node: CanvasItem
	var kind: String
	var canvas: _Canvas
	var parallax: Node2D  # The nearest above it, if any.
	var follows_camera := false  # Whether it has no fixed place in the world.
	var z := 0
	var tint: Color
	var name := ""
	var state := []
	var pictures := []  # All that it draws.
	var shown := []  # Those of them that are in the recording.


var items := {}  # Instance id -> Item.
var drawn := []  # The items, from the bottom up where their canvas and z are the same.
var bodies := []  # With the rays.
var casts := []  # Shape casts.
var _api: Object
var _kinds := {}  # By every class that was met.
var _last_items := {}
var _trees := []  # A list of items for each node that hangs straight from its canvas.
var _canvases := 0


func _init(api: Object) -> void:
	_api = api


func kind_of(node: Node) -> String:
	var type := node.get_class()
	if not _kinds.has(type):
		_kinds[type] = ""
		for base in KINDS:
			if node.is_class(base):
				_kinds[type] = KINDS[base]
	return _kinds[type]


func is_ignored(node: Node) -> bool:
	return node != null and (node.is_in_group(IGNORED_GROUP) or is_ignored(node.get_parent()))


func walk(root: Viewport) -> void:
	_last_items = items
	items = {}
	bodies = []
	casts = []
	_trees = []
	_canvases = 0
	_visit(root, null)
	drawn = []
	for tree in _trees:
		for item in tree:
			drawn.append(item)


# Visits a node that takes nothing but its canvas from its parent.
func _visit(node: Node, canvas: _Canvas) -> void:
	if node is CanvasItem:
		var tree := []
		_trees.append(tree)
		_visit_item(node, canvas, null, 0, WHITE, tree, null)
	elif not node.is_in_group(IGNORED_GROUP) and not node.is_queued_for_deletion():
		if kind_of(node) == "canvas":
			canvas = _new_canvas(node)
		for child in node.get_children():
			_visit(child, canvas)


func _new_canvas(node: Node) -> _Canvas:
	var canvas := _Canvas.new()
	canvas.viewport = node.get_viewport()
	if node is CanvasLayer:
		_canvases += 1
		canvas.layer = node
		canvas.rank = Vector2(node.layer, _canvases)
	return canvas


# Adds the node and what is under it to `list`. If its parent sorts by y, `rows` gets a list for it instead.
func _visit_item(node: CanvasItem, canvas: _Canvas, parallax: Node2D, z: int, tint: Color, list: Array, rows) -> void:
	if node.is_in_group(IGNORED_GROUP) or node.is_queued_for_deletion():
		return
	var kind := kind_of(node)
	if node is Node2D or "z_index" in node:  # In Godot 3 a Control has none.
		z = node.z_index + (z if node.z_as_relative else 0)
	tint *= node.modulate
	var has_children := node.get_child_count() > 0
	if not has_children and rows == null:  # Most nodes are such, and this is the quick way for them.
		_note(node, kind, canvas, parallax, z, tint, list)
		return
	var sorts: bool = has_children and _api.sorts_by_y(node)
	var outer_list := list
	var starts_rows: bool = sorts and rows == null
	if starts_rows:
		rows = []
	if rows != null:
		list = []
		rows.append([node.get_global_transform().origin.y, list])
	if kind == "parallax":
		parallax = node
	var in_front := []
	for child in node.get_children():
		if not child is CanvasItem or _api.is_top_level(child):
			_visit(child, canvas)
		elif child.show_behind_parent and not sorts:
			_visit_item(child, canvas, parallax, z, tint, list, null)
		else:
			in_front.append(child)
	_note(node, kind, canvas, parallax, z, tint, list)
	for child in in_front:
		_visit_item(child, canvas, parallax, z, tint, list, rows if sorts else null)
	if starts_rows:
		_add_rows(rows, outer_list)


func _note(node: CanvasItem, kind: String, canvas: _Canvas, parallax: Node2D, z: int, tint: Color, list: Array) -> void:
	if kind in DRAWING_KINDS:
		var key := node.get_instance_id()
		var item: _Item = _last_items.get(key)
		if item == null:
			item = _Item.new()
			item.node = node
			item.kind = kind
		item.canvas = canvas
		item.parallax = parallax
		item.follows_camera = canvas.layer != null or parallax != null
		item.z = z
		item.tint = tint * node.self_modulate
		items[key] = item
		list.append(item)
	elif kind == "body":
		bodies.append(node)
	elif kind == "cast":
		casts.append(node)
	elif kind == "canvas_color" and node.is_visible_in_tree():
		canvas.color = node.color


func _add_rows(rows: Array, list: Array) -> void:
	var order := []
	for i in rows.size():
		order.append(Vector2(rows[i][0], i))
	order.sort()
	for place in order:
		for item in rows[int(place.y)][1]:
			list.append(item)
