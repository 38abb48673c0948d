# A CollisionObject2D as the next physics step will see it. It lasts from tick to tick.

const _Shapes = preload("shapes.gd")
const _Text = preload("text.gd")
const KINEMATIC_MODE := 1  # Of a body in the physics server, in Godot 3 and 4.
const SAME_PLACE := 0.005  # In pixels. Shapes are written to a hundredth.

var node: Node2D
var id: int  # The node's instance id, which outlasts it.
var name: String
var test_name: String
var slides: bool  # Whether it has move_and_slide.
var pictures := []
var shapes := ""  # Its own, in the pixels of the first of its pictures, which may have those of other bodies too.
var outlines := []  # In the node's space.
var has_boundary := false  # Whether it has an endless shape, of which only a part is recorded.
var transform := Transform2D.IDENTITY
var lag := Transform2D.IDENTITY  # From where the node is to where the physics step sees it.
var space := 0  # Its physics space, or 0 while it is in none, as when its process mode is disabled.
var seen_on := 0  # The collision layers on which an area can see it.
var watches := 0  # The collision layers that it sees, as an area.
var reach := Rect2()  # Of its art, in this tick and the last.
var last_slides := []
var is_listened_to := false  # By the recorder.
var _api: Object
var _state := []
var _former_state := []  # The last in which it had shapes.
var _art_box := Rect2()
var _placed := []  # The outlines where they were last asked for. A level's walls may be thousands of lines.
var _placed_by := Transform2D.IDENTITY
var _placed_box := Rect2()
var _json := ""
var _json_transform := Transform2D.IDENTITY


func attach(api: Object, of: Node2D) -> void:
	_api = api
	node = of
	id = of.get_instance_id()
	slides = api.can_slide(of)


func refresh() -> void:
	transform = node.global_transform
	space = space_now()
	seen_on = seen_on_now()
	watches = watches_now()
	lag = Transform2D.IDENTITY
	var is_kinematic: bool = not node is Area2D and _api.physics.body_get_mode(node.get_rid()) == KINEMATIC_MODE
	if is_kinematic and transform.x.cross(transform.y) != 0:
		# The step tests a kinematic body first, and only then moves it to where its node is.
		lag = _api.tested_transform(node) * transform.affine_inverse()
	_set_shapes(_shapes_state())


# Call it once the pictures are known. `goes_on` tells whether it had any in the last tick.
func note_reach(goes_on: bool) -> void:
	var last_box := _art_box
	for i in pictures.size():
		_art_box = pictures[i].box(lag) if i == 0 else _art_box.merge(pictures[i].box(lag))
	reach = _art_box.merge(last_box) if goes_on else _art_box


func is_alive() -> bool:
	return is_instance_valid(node) and node.is_inside_tree()


func space_now() -> int:
	var rid: RID = node.get_rid()
	return (_api.physics.area_get_space(rid) if node is Area2D else _api.physics.body_get_space(rid)).get_id()


func seen_on_now() -> int:
	return 0 if node is Area2D and not node.monitorable else node.collision_layer


func watches_now() -> int:
	return node.collision_mask if node is Area2D and node.monitoring else 0


func placed_outlines(shift: Transform2D) -> Array:
	if _placed.size() == 0 or _placed_by != shift * transform:
		_placed_by = shift * transform
		_placed = []
		for outline in outlines:
			_placed.append(outline.moved(_placed_by))
			_placed_box = _placed[0].box if _placed.size() == 1 else _placed_box.merge(_placed.back().box)
	return _placed


# Around its shapes, in the world.
func box() -> Rect2:
	return _placed_box if placed_outlines(Transform2D.IDENTITY).size() > 0 else Rect2()


# Its shapes in the pixels of a picture, without the brackets of a list.
func json(picture_to_world: Transform2D) -> String:
	var to_frame := picture_to_world.affine_inverse() * transform
	var change := to_frame.origin.distance_to(_json_transform.origin)
	# A change of direction or size moves a corner that is 100 px away by this much.
	change += 100 * (to_frame.x.distance_to(_json_transform.x) + to_frame.y.distance_to(_json_transform.y))
	if _json == "" or change > SAME_PLACE:
		var texts := []
		for outline in outlines:
			texts.append(outline.moved(to_frame).json())
		if texts.size() > 0:
			# With the body's own axes and origin, `hitlens tune` gives shapes in the units of the inspector.
			var body := [_Text.point(to_frame.x, 4), _Text.point(to_frame.y, 4), _Text.point(to_frame.origin, 2)]
			texts[0] = '%s,"body":%s}' % [texts[0].trim_suffix("}"), _Text.list(body)]
		_json = _Text.joined(texts)
		_json_transform = to_frame
	return _json


# Gives it back its last shapes, until it is refreshed. Tells whether it lacked them.
func take_former_shapes() -> bool:
	var has_lost_them := _state.size() == 0 and _former_state.size() > 0
	if has_lost_them:
		_set_shapes(_former_state)
	return has_lost_them


func _set_shapes(state: Array) -> void:
	if state == _state:
		return
	_state = state
	if state.size() > 0:
		_former_state = state
	_json = ""
	outlines = []
	has_boundary = false
	_placed = []
	for shape in state:
		outlines += _Shapes.outlines_of(shape[0], shape[1])
		has_boundary = has_boundary or shape[0][0] == "boundary"


# The values and the transform of each shape that is switched on.
func _shapes_state() -> Array:
	var state := []
	for holder in node.get_shape_owners():
		if not node.is_shape_owner_disabled(holder):
			for i in node.shape_owner_get_shape_count(holder):
				state.append([_Shapes.values_of(node.shape_owner_get_shape(holder, i)), node.shape_owner_get_transform(holder)])
	return state
