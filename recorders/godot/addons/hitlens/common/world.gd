# The game at one moment: its pictures in the order of drawing, its levels, and its bodies with their art.

const _Art = preload("art.gd")
const _Backdrop = preload("backdrop.gd")
const _Body = preload("body.gd")
const _DrawList = preload("draw_list.gd")
const _Level = preload("level.gd")
const _Painter = preload("painter.gd")
const _Picture = preload("picture.gd")
const _Ray = preload("ray.gd")
const _Run = preload("run.gd")
const _Things = preload("things.gd")
const SPRITE_KINDS := ["sprite", "animated"]
const SMALLEST_SCALE := 0.25  # A smaller picture is checked, to see whether it can hold its shapes.
const SCENERY_RATIO := 4  # A picture with over this many times a wall's area is scenery around it, and not its art.

var list: _DrawList
var bodies := {}  # Instance id -> Body.
var last_bodies := {}  # Those of the tick before, whose nodes may be gone.
var levels := {}  # A tile map's instance id -> a Level for each of its layers.
var view := Rect2()
var _api: Object
var _run: _Run
var _art: _Art
var _painter: _Painter
var _backdrop: _Backdrop
var _viewport: Viewport
var _colliders := []  # The pictures of bodies with no art.


func _init(api: Object, run: _Run) -> void:
	_api = api
	_run = run
	_art = _Art.new(api, run)
	_painter = _Painter.new(api, _art, run)
	_backdrop = _Backdrop.new(api, _painter, run)
	list = _DrawList.new(api)


# A scene's file names its root best, since Godot calls a second Rock "@Rock@2" or "@Area2D@2".
func name_of(node: Node) -> String:
	var file: String = _api.scene_file(node)
	if file != "":
		return file.get_file().get_basename()
	var name: String = String(node.name).trim_prefix("@").split("@")[0]
	return node.get_class() if name == "" or name == str(int(name)) else name


# The scene file and the node in it, or else the node's name.
func place_of(node: Node) -> String:
	if _api.scene_file(node) != "":
		return _api.scene_file(node).get_file()
	return name_of(node) if node.owner == null else "%s:%s" % [_api.scene_file(node.owner).get_file(), name_of(node)]


func note(tree: SceneTree) -> void:
	list.walk(tree.root)
	_viewport = _main_viewport(tree)
	var last_levels := levels
	levels = {}
	for item in list.drawn:
		if item.name == "":
			item.name = _layer_name(item.node)
		if item.kind == "tiles":
			_note_tiles(item, last_levels.get(item.node.get_instance_id(), []))
		elif not item.follows_camera:
			item.shown = _placed(item)
	last_bodies = bodies
	bodies = {}
	_colliders = []
	for node in list.bodies:
		_note_body(node)


# Gives the tick's pictures from the bottom up. The camera moves after the physics, and what follows it is placed here.
func finish() -> Array:
	var is_running := is_instance_valid(_viewport) and _viewport.is_inside_tree()
	if is_running:
		_note_view()
	var by_depth := {}
	for item in list.drawn:
		if item.follows_camera and is_running and is_instance_valid(item.node) and item.node.is_inside_tree():
			var is_seen: bool = item.canvas.viewport == _viewport
			item.shown = _backdrop.place(item, _pictures_to_follow(item), view) if is_seen else []
		for picture in item.shown:
			if picture.is_backdrop and item.kind != "tiles" and not _backdrop.fit(picture, view):
				continue
			picture.tint = picture.color * item.tint * item.canvas.color
			var depth := Vector3(item.canvas.rank.x, item.canvas.rank.y, item.z + picture.z)
			if not by_depth.has(depth):
				by_depth[depth] = []
			by_depth[depth].append(picture)
	var pictures := [_backdrop.clear_color(_viewport, view)] if is_instance_valid(_viewport) and view.size.x >= 1 else []
	var depths := by_depth.keys()
	depths.sort()
	for depth in depths:
		pictures += by_depth[depth]
	return pictures + _colliders


# It may be one of the last tick.
func body_with(instance_id: int) -> _Body:
	return bodies.get(instance_id, last_bodies.get(instance_id))


# For a body that the physics has met, though its shapes were freed since, or were switched off to no effect.
func restore_shapes(instance_id: int) -> void:
	var body: _Body = bodies.get(instance_id)
	if body != null and body.is_alive() and body.take_former_shapes():
		_give_art(body)


func judged_levels(instance_id: int) -> Array:
	var found := []
	for level in levels.get(instance_id, []):
		if level.is_recorded() and not level.picture.is_backdrop:
			found.append(level)
	return found


# What stands for a node in the game's own test, as it is at this moment.
func pictures_now(node: Node) -> Array:
	if list.kind_of(node) == "tiles":
		var found := []
		for level in judged_levels(node.get_instance_id()):
			found.append(level.picture)
		return found
	var pictures := [] if node is RayCast2D else _fresh_pictures(_sprites_under(node, true))
	if pictures.size() > 0 or list.kind_of(node) != "body":
		return pictures
	var body := _new_body(node)
	body.refresh()
	if body.outlines.size() == 0:
		return []
	pictures = _fresh_pictures(_borrowed_sprites(body))
	if pictures.size() == 0:
		pictures = _collider_of(body)
	return pictures


# The viewport in which the game is played, which may be one inside the window's.
func _main_viewport(tree: SceneTree) -> Viewport:
	if list.bodies.size() > 0:
		return list.bodies[0].get_viewport()
	for item in list.drawn:
		if item.kind in SPRITE_KINDS and not item.follows_camera:
			return item.canvas.viewport
	return tree.root


func _note_view() -> void:
	var screen := _Picture.new()
	screen.frame = _viewport.get_visible_rect()
	screen.to_world = _viewport.canvas_transform
	if screen.has_a_place() and screen.has_area():  # Else the camera stays where it last had a place.
		screen.to_world = screen.to_world.affine_inverse()
		var box := screen.box(Transform2D.IDENTITY)
		view = Rect2(box.position.round(), box.size.round())


# A node that has only its class for a name, such as "Sprite2D" or "Sprite3", is named after its parent,
# unless that is the whole game.
func _layer_name(node: Node) -> String:
	var name := name_of(node)
	var stem := name.rstrip("0123456789")
	var parent := node.get_parent()
	if stem == "" or not node.get_class().begins_with(stem) or parent is Viewport or parent.get_parent() is Viewport:
		return name
	return name_of(parent) + (" tiles" if list.kind_of(node) == "tiles" else "")


# The item's pictures that have art, in its node's space.
func _drawn_pictures(item: _DrawList._Item) -> Array:
	var is_sprite: bool = item.kind in SPRITE_KINDS
	if not item.node.is_visible_in_tree():
		return []
	if not is_sprite and (item.canvas.viewport != _viewport or _Backdrop.is_effect(item.node, item.kind)):
		return []
	var state := _painter.state_of(item.node, item.kind)
	if state != item.state:
		item.state = state
		item.pictures = _painter.pictures_of(item.node, item.kind, item.name)
	for picture in item.pictures:
		if picture.art == "":
			if max(picture.frame.size.x, picture.frame.size.y) > _Art.LONGEST_SIDE:
				_run.remark("%s is not drawn, because it is over %d px long" % [item.name, _Art.LONGEST_SIDE])
			elif is_sprite and not item.follows_camera:
				_run.lose("the sprite %s is left out, because its texture cannot be read" % item.name)
			else:
				_run.remark("%s is not drawn, because its texture cannot be read" % item.name)
			return []
		picture.layer = item.name
		picture.shapes = "[]"
		picture.is_backdrop = not is_sprite
	return item.pictures


func _placed(item: _DrawList._Item) -> Array:
	var placed := []
	for picture in _drawn_pictures(item):
		picture.to_world = item.node.get_global_transform() * picture.to_node
		if not picture.has_a_place():
			_run.lose("the sprite %s is left out, because its place is nan" % item.name)
		elif picture.has_area():
			placed.append(picture)
	return placed


func _pictures_to_follow(item: _DrawList._Item) -> Array:
	return item.pictures if item.kind == "tiles" else _drawn_pictures(item)


func _fresh_pictures(sprites: Array) -> Array:
	var pictures := []
	for sprite in sprites:
		var item := _DrawList._Item.new()
		item.node = sprite
		item.kind = list.kind_of(sprite)
		item.name = _layer_name(sprite)
		item.canvas = _DrawList._Canvas.new()
		pictures += _placed(item)
	return pictures


func _note_tiles(item: _DrawList._Item, layers: Array) -> void:
	layers.resize(_api.tiles.layer_count(item.node))
	levels[item.node.get_instance_id()] = layers
	item.pictures = []
	for i in layers.size():
		if layers[i] == null:
			layers[i] = _Level.new(_api, _art, _run)
		var level: _Level = layers[i]
		level.refresh(item.node, i, item.name if layers.size() == 1 else _api.tiles.layer_name(item.node, i))
		var why := level.why_left_out()
		if why != "":
			_run.remark("the tile map %s is not recorded, because it %s" % [item.name, why])
		elif level.is_recorded():
			level.picture.color = _api.tiles.layer_color(item.node, i) if item.node.is_visible_in_tree() else Color(1, 1, 1, 0)
			level.picture.z = _api.tiles.layer_z(item.node, i)
			level.picture.is_backdrop = not level.collides or item.follows_camera
			item.pictures.append(level.picture)
	item.shown = item.pictures


# The sprites that are the node or under it. Those of other bodies count only with `in_bodies`.
func _sprites_under(node: Node, in_bodies: bool, most := 1 << 30) -> Array:
	var sprites := [node] if list.kind_of(node) in SPRITE_KINDS else []
	for child in node.get_children():
		if sprites.size() >= most:
			break
		if not child.is_in_group(_DrawList.IGNORED_GROUP) and (in_bodies or not child is CollisionObject2D):
			sprites += _sprites_under(child, in_bodies, most)
	return sprites


# A scene that the game has hung under it since, such as an explosion, is its art only if it has no other.
func _own_sprites(body: _Body) -> Array:
	var all := _sprites_under(body.node, false)
	var lasting := []
	for sprite in all:
		var home: Node = sprite if _api.scene_file(sprite) != "" else sprite.owner
		if home == null or home == body.node or home == body.node.owner or home.owner != null:
			lasting.append(sprite)
	return lasting if lasting.size() > 0 or all.size() == 0 or _borrowed_sprites(body).size() > 0 else all


# A body with no art, as a hurt box, takes that of the sprite, body or small scene that it is in.
func _borrowed_sprites(body: _Body) -> Array:
	var parent := body.node.get_parent()
	if body.node is RayCast2D:
		return []
	if list.kind_of(parent) in SPRITE_KINDS:
		return [parent]
	var thing: Node = _Things.of(_api, body.node)
	if thing != body.node and _sprites_under(parent, false, 1).size() == 0:  # Its parent only turns or groups it.
		parent = thing
	if parent is CollisionObject2D:
		return _sprites_under(parent, false)
	if _api.scene_file(parent) == "" or parent == parent.get_tree().current_scene:
		return []
	var sprites := _sprites_under(parent, false, 2)
	return sprites if sprites.size() == 1 else []


func _noted_pictures(sprites: Array) -> Array:
	var pictures := []
	for sprite in sprites:
		var item: _DrawList._Item = list.items.get(sprite.get_instance_id())
		if item != null and not item.follows_camera:
			pictures += item.shown
	return pictures


func _new_body(node: Node2D) -> _Body:
	var body: _Body = (_Ray if node is RayCast2D else _Body).new()
	body.attach(_api, node)
	body.name = _layer_name(node)
	# One hurt box's scene may serve the player and the enemies alike.
	var home: String = _api.scene_file(_Things.of(_api, node))
	var is_part: bool = home != "" and home != _api.scene_file(node)
	body.test_name = "%s:%s" % [home.get_file(), name_of(node)] if is_part else place_of(node)
	return body


func _note_body(node: Node2D) -> void:
	var body: _Body = last_bodies.get(node.get_instance_id())
	if body == null:
		body = _new_body(node)
	bodies[node.get_instance_id()] = body
	body.refresh()
	_give_art(body)


func _give_art(body: _Body) -> void:
	var was_judged := body.pictures.size() > 0
	body.pictures = [] if body.node is RayCast2D else _noted_pictures(_own_sprites(body))
	for picture in body.pictures:
		picture.layer = body.name
	if body.outlines.size() == 0 or body.space == 0:
		body.pictures = []
		return
	if body.pictures.size() == 0:
		body.pictures = _borrowed_pictures(body)
	if body.pictures.size() > 0 and _can_hold(body.pictures[0], body):
		var first: _Picture = body.pictures[0]
		body.shapes = "[%s]" % body.json(first.to_world)
		first.shapes = (first.shapes + body.shapes).trim_prefix("[]").replace("}][{", "},{")
	else:
		body.shapes = ""
		body.pictures = _collider_of(body)
		_colliders += body.pictures
	body.note_reach(was_judged)


# A picture that grows from nothing is at first so small that the shapes, in its pixels, pass the format's limits.
func _can_hold(picture: _Picture, body: _Body) -> bool:
	var scale: float = min(picture.to_world.x.length(), picture.to_world.y.length())
	return scale >= SMALLEST_SCALE or body.box().expand(picture.to_world.origin).size.length() < scale * _Art.LONGEST_SIDE


func _borrowed_pictures(body: _Body) -> Array:
	var pictures := _noted_pictures(_borrowed_sprites(body))
	if pictures.size() > 0 and body.node is StaticBody2D:
		if pictures[0].box(Transform2D.IDENTITY).get_area() > SCENERY_RATIO * body.box().get_area():
			return []
	return pictures


# The body as a sprite with shapes and no art. None if it is too large for hitlens, or nowhere.
func _collider_of(body: _Body) -> Array:
	var box := body.box()
	if not (box.size.x < _Art.LONGEST_SIDE and box.size.y < _Art.LONGEST_SIDE):
		return []
	var picture := _Picture.new()
	picture.id = _run.id_of(body.node)
	picture.layer = body.name
	picture.to_world = Transform2D(0, body.transform.origin)
	picture.frame = Rect2(box.position - body.transform.origin, box.size)
	picture.shapes = "[%s]" % body.json(picture.to_world)
	return [picture]
