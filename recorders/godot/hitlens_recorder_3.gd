# Records a Godot 3 game for hitlens. Add it as an autoload named Hitlens; docs/recorders.md has the rest.
# It does nothing unless HITLENS_RECORD names a file, or start() is given one.
#
# Godot tests areas in the physics step that follows a frame, and tells the result before the next frame. So the
# world is noted at the end of each physics frame, and its line is written at the start of the next.
extends Node

const IGNORED_GROUP := "hitlens_ignore"
const KINDS := ["box", "shape", "pixels"]
const MOST_PROCESSES := 10000  # Under one `hitlens record`.
const MOST_LINKS := 40  # Linux follows no more in a row.


# A Sprite or an AnimatedSprite at one moment.
class Picture:
	var node: Node2D
	var id: int
	var art: String
	var size: Vector2
	var pivot: Vector2
	var to_world: Transform2D  # From the frame's pixels.
	var bodies := []


# A CollisionObject2D at one moment.
class Body:
	var node: CollisionObject2D
	var pictures := []
	var shapes := []  # Each is [Shape2D, its Transform2D in the world].
	var lag := Transform2D.IDENTITY  # From where the node is to where the physics step sees it.
	var reach: Rect2  # Of its art, in this tick and the last.


# What Godot 3 and 4 do differently with files.
class Disk:
	static func exists(name: String) -> bool:
		return File.new().file_exists(name)

	# Of the two classes, only Directory takes a pipe or a device for a file, and only by a relative name.
	static func is_pipe_or_device(name: String) -> bool:
		var folder := Directory.new()
		return folder.open(name.get_base_dir()) == OK and folder.file_exists(name.get_file()) and not exists(name)

	static func rename(from: String, to: String) -> bool:
		return exists(from) and Directory.new().rename(from, to) == OK

	static func remove(name: String) -> void:
		if exists(name):
			var _error := Directory.new().remove(name)

	static func open(name: String, mode: int) -> File:
		var opened := File.new()
		return opened if opened.open(name, mode) == OK else null

	static func size_of(opened: File) -> int:
		opened.seek_end()  # Godot 3.2 has no flush(), but this does it.
		return opened.get_position()

	# Godot 3 cannot read a link itself. It hands the arguments to a shell, in double quotes.
	static func link_target(name: String) -> String:
		if not OS.get_name() in ["X11", "Server", "OSX"]:
			return ""
		for special in ["\\", '"', "$", "`"]:
			name = name.replace(special, "\\" + special)
		var printed := []
		var _status := OS.execute("readlink", [name], true, printed)
		return PoolStringArray(printed).join("").trim_suffix("\n")

	static func absolute(name: String) -> String:
		name = ProjectSettings.globalize_path(name)
		var folder := Directory.new()
		return name if name.is_abs_path() or folder.open(".") != OK else joined(folder.get_current_dir(), name)

	static func joined(folder: String, name: String) -> String:
		return folder.plus_file(name)


# Where the runs go. docs/recorders.md describes its steps under "Sharing the file".
class Output:
	var target: String  # The file that was asked for: absolute, and behind any links.
	var path: String  # Where the lines go, once there is a tick.
	var parts := ""  # The folder of the `hitlens record` that looks after the target, if any.
	var file: File
	var size := 0
	var has_tick := false
	var failed := false

	# Tells whether the file can be written, and leaves what it holds alone.
	func prepare(name: String) -> bool:
		target = Disk.absolute(name)
		for _hop in MOST_LINKS:
			var linked := "" if is_looked_after() else Disk.link_target(target)
			if linked == "":
				break
			target = linked if linked.is_abs_path() else Disk.joined(target.get_base_dir(), linked)
		if is_looked_after():
			parts = OS.get_environment("HITLENS_PARTS")
			return true
		if Disk.is_pipe_or_device(target):  # Godot opens neither.
			return false
		if Disk.exists(target):
			return Disk.open(target, File.READ_WRITE) != null
		var trial := new_name()
		var can_write := Disk.open(trial, File.WRITE) != null
		Disk.remove(trial)
		return can_write

	func is_looked_after() -> bool:
		return OS.get_environment("HITLENS_PARTS_OF").replace("\\", "/") == target.replace("\\", "/")

	func new_name() -> String:
		return "%s.%d-%d.jsonl" % [target, OS.get_process_id(), get_instance_id()]

	# Of the processes that rename the marker at once, only one succeeds. Gives 0 if there is no marker.
	func take_number() -> int:
		for n in range(1, MOST_PROCESSES + 1 if parts != "" else 1):
			if Disk.rename("%s/next-%d" % [parts, n], "%s/next-%d" % [parts, n + 1]):
				return n
		return 0

	func write(lines: String) -> bool:
		return append(lines) if has_tick else write_first(lines)

	func append(lines: String) -> bool:
		if file == null:
			return false
		var bytes := lines.to_utf8()
		size += bytes.size()
		file.store_buffer(bytes)
		return Disk.size_of(file) == size  # A failed write sets no error.

	# Writes a new file, and only then gives it the target's name.
	func write_first(lines: String) -> bool:
		var number := take_number()
		var is_stream := Disk.is_pipe_or_device(target)
		var is_part := number > 1 or (number == 1 and is_stream)  # `hitlens record` passes it on.
		path = "%s/%d.jsonl" % [parts, number] if is_part else new_name()
		file = Disk.open(path, File.WRITE) if is_part or not is_stream else null
		has_tick = append(lines)
		if not has_tick:
			close()
			Disk.remove(path)
		elif not is_part:
			# A game that outlives its `hitlens record` gets no number, and the file then holds that record's runs.
			move_into_place(number == 1, number == 1 if parts != "" else not is_another_kind_of_file())
		return has_tick

	# Whether a target that is not named *.jsonl holds anything but a recording.
	func is_another_kind_of_file() -> bool:
		if target.get_extension().to_lower() == "jsonl" or not Disk.exists(target):
			return false
		var old := Disk.open(target, File.READ)
		if old == null:
			return true
		var head := old.get_buffer(256)  # A recording names its format within these bytes.
		old.close()
		return head.size() > 0 and not "hitlens-recording" in head.get_string_from_ascii()

	func move_into_place(keeps_old: bool, may_replace: bool) -> void:
		if OS.get_name() == "Windows":  # It does not rename an open file.
			close()
		if keeps_old:
			var _was_there := Disk.rename(target, parts + "/0.jsonl")
		if may_replace and Disk.rename(path, target):
			path = target
		else:
			printerr("hitlens: ", target, " is not replaced, so this run goes to ", path)
		if file == null:
			file = Disk.open(path, File.READ_WRITE)
			if file != null:
				file.seek_end()

	# The disk may be full, so the line that says so takes the place of the file's last bytes.
	func fail(tick: int) -> void:
		failed = true
		if parts != "":
			Disk.remove(parts + "/whole")
		var line := ('\n{"tick":%d,"lost":["the recorder could not go on"]}\n' % tick).to_utf8()
		if file != null and Disk.size_of(file) > line.size():
			file.seek_end(-line.size())
			file.store_buffer(line)
		close()

	func close() -> void:
		if file != null:
			file.close()
		file = null


var _output: Output  # Null unless a run is being recorded.
var _variable_output: Output  # It stays open for later runs, since by then its name may be another process's.
var _unwritten := ""  # The header and the art wait here for the next tick.
var _tick := 0
var _noted := false
var _camera := ""
var _ids := {}  # From instance ids, which can be too large for JSON.
var _next_id := 1
var _frames := {}  # Texture's instance id -> region -> art.
var _arts := {}  # Checksum -> art.
var _written := {}  # Id -> key -> JSON.
var _given := {}
var _bodies := {}  # Instance id -> Body.
var _bare_bodies := []  # Those with no art or no shape that is recorded, and rays.
var _last_boxes := {}
var _hits := []
var _misses := []
var _notes := PoolStringArray()
var _unjudged := {}  # The test and the reason -> an entry of `unjudged`.
var _lost := {}  # Its keys are the reasons.
var _said := {}
var _hit_pairs := {}
var _last_hit_pairs := {}
var _viewport: Viewport


func _ready() -> void:
	process_priority = 1000000  # After the game's nodes.
	if _output == null:  # Else an earlier autoload has started a run.
		start()


# Starts a run, and tells whether it is recording. `path` is a file to replace. Without it, the run goes to the file
# that HITLENS_RECORD names, after this game's earlier runs. `header` has more keys for the header, such as max_step.
func start(path := "", header := {}) -> bool:
	stop()
	var uses_variable := path == ""
	if uses_variable:
		path = OS.get_environment("HITLENS_RECORD")
	if path == "":
		return false
	var output := _variable_output if uses_variable else null
	if output == null:
		output = Output.new()
		output.failed = not output.prepare(path)
	if output.failed:
		printerr("hitlens: cannot record to ", path)
		return false
	_output = output
	if uses_variable:
		_variable_output = output
	_tick = 0
	_camera = ""
	for table in [_frames, _arts, _written, _given, _hits, _misses, _unjudged, _lost]:
		table.clear()
	var keys := {"format": "hitlens-recording", "version": 1, "hz": Engine.iterations_per_second, "rounding": "nearest"}
	for key in header:
		keys[key] = header[key]
	set_physics_process(true)
	_unwritten = _json(keys) + "\n"
	return true


func stop() -> void:
	if _output != null and _given.size() + _notes.size() + _unjudged.size() + _lost.size() > 0:
		_write_tick()
	_end_run()


# For the game's own tests. Each of `a` and `b` is a sprite, a body, or a node that holds sprites.
# `kind` is what was tested: "box", "shape" or "pixels".
func hit(a, b, by := "", kind := "") -> void:
	if _output != null:
		_claim_nodes(true, a, b, by, kind)


func miss(a, b, by := "", kind := "") -> void:
	if _output != null:
		_claim_nodes(false, a, b, by, kind)


func note(text) -> void:
	if _output != null:
		_notes.append(str(text))


# A game that gives up before its first tick must not replace an older recording.
func _exit_tree() -> void:
	if _output != null and (_output.has_tick or _noted):
		stop()


func _physics_process(_delta: float) -> void:
	if not get_tree().is_connected("physics_frame", self, "_end_tick"):
		var _error := get_tree().connect("physics_frame", self, "_end_tick")
	call_deferred("_note_world")


func _end_run() -> void:
	if _output != null and _output != _variable_output:
		_output.close()
	_output = null
	_noted = false
	set_physics_process(false)


# Something is left out. The tick says so each time, and the console once.
func _lose(reason: String) -> void:
	_lost[reason] = true
	if not _said.has(reason):
		printerr("hitlens: ", reason)
	_said[reason] = true


# Counts a test that ran, and that cannot be written as a claim.
func _count_unjudged(is_hit: bool, by: String, why: String) -> void:
	if not _unjudged.has(by + why):
		_unjudged[by + why] = [by, 0, 0, why]
	_unjudged[by + why][1 if is_hit else 2] += 1


# Godot writes control characters as they are, which is not JSON.
func _json(value) -> String:
	return JSON.print(value.replace("\n", " ").strip_escapes() if value is String else value)


func _pair(point: Vector2) -> Array:
	return [stepify(point.x, 0.001), stepify(point.y, 0.001)]


# Pictures


func _is_sprite(node: Node) -> bool:
	return node is Sprite or node is AnimatedSprite


func _texture_of(node) -> Texture:
	if node is Sprite:
		return node.texture
	if node.frames == null or not node.frames.has_animation(node.animation):
		return null
	return node.frames.get_frame(node.animation, node.frame)


func _region_of(node, texture: Texture) -> Rect2:
	var whole := Rect2(Vector2.ZERO, texture.get_size())
	if not node is Sprite:
		return whole
	if node.region_enabled:
		whole = node.region_rect
	var size := whole.size / Vector2(node.hframes, node.vframes)
	return Rect2(whole.position + size * Vector2(node.frame_coords), size)


func _image_of(texture) -> Image:
	if not texture is AtlasTexture:
		var image: Image = texture.get_data()
		if image == null or image.is_empty():
			return null
		image = image.duplicate()
		if image.is_compressed() and image.decompress() != OK:
			return null
		image.clear_mipmaps()
		image.convert(Image.FORMAT_RGBA8)
		return image
	var atlas: Image = _image_of(texture.atlas) if texture.atlas != null else null
	if atlas == null:
		return null
	var padded := _blank(texture.get_size())
	var region: Rect2 = texture.region
	padded.blit_rect(atlas, region if region.size != Vector2.ZERO else Rect2(region.position, atlas.get_size()), texture.margin.position)
	return padded


func _blank(size: Vector2) -> Image:
	var image := Image.new()
	image.create(int(size.x), int(size.y), false, Image.FORMAT_RGBA8)
	return image


func _forget_texture(key: int) -> void:
	_frames[key] = {}


# The art's name, or "" if the texture cannot be read.
func _art_of(texture: Texture, region: Rect2) -> String:
	var key := texture.get_instance_id()
	if not _frames.has(key):
		_frames[key] = {}
		if not texture.is_connected("changed", self, "_forget_texture"):
			var _error := texture.connect("changed", self, "_forget_texture", [key])
	if not _frames[key].has(region):
		_frames[key][region] = _write_art(texture, region)
	return _frames[key][region]


func _write_art(texture: Texture, region: Rect2) -> String:
	var image := _image_of(texture)
	if image == null:
		return ""
	var png := Marshalls.raw_to_base64(image.get_rect(region).save_png_to_buffer())
	var checksum := png.md5_text()
	if not _arts.has(checksum):
		_arts[checksum] = "%s~%d" % [texture.resource_path.get_file().get_basename(), _arts.size()]
		_unwritten += '{"art":%s,"png":"%s"}\n' % [_json(_arts[checksum]), png]
	return _arts[checksum]


# Null for a sprite that shows nothing, or whose place is not a number.
func _picture_of(node) -> Picture:
	var texture := _texture_of(node)
	if texture == null or not node.is_visible_in_tree():
		return null
	var region := _region_of(node, texture)
	var flip := Vector2(-1 if node.flip_h else 1, -1 if node.flip_v else 1)
	var middle: Vector2 = node.offset if node.centered else node.offset + region.size / 2
	var local := Transform2D(Vector2(flip.x, 0), Vector2(0, flip.y), middle - flip * region.size / 2)
	var to_world: Transform2D = node.global_transform * local
	var area := to_world.x.cross(to_world.y)
	var sum := area + to_world.origin.x + to_world.origin.y
	if is_nan(sum) or is_inf(sum):
		_lose("the sprite %s is left out, because its place is nan" % _plain_name(node))
		return null
	if region.size.x < 1 or region.size.y < 1 or area == 0:
		return null
	var picture := Picture.new()
	picture.art = _art_of(texture, region)
	if picture.art == "":
		_lose("the sprite %s is left out, because its texture cannot be read" % _plain_name(node))
		return null
	if not _ids.has(node.get_instance_id()):
		_ids[node.get_instance_id()] = _next_id
		_next_id += 1
	picture.id = _ids[node.get_instance_id()]
	picture.node = node
	picture.size = region.size
	picture.to_world = to_world
	# With a whole pivot, rounding the position puts the picture's pixels on the world's.
	picture.pivot = (local.affine_inverse() * Vector2.ZERO).floor()
	return picture


func _box_of(picture: Picture, shift: Transform2D) -> Rect2:
	return (shift * picture.to_world).xform(Rect2(Vector2.ZERO, picture.size))


# The keys that place a picture, as JSON.
func _pose_of(picture: Picture, shift: Transform2D) -> Dictionary:
	var to_world := shift * picture.to_world
	var area := to_world.x.cross(to_world.y)
	var scale_x := to_world.x.length() * (-1 if area < 0 and to_world.x.x < 0 else 1)
	var at := _pair(to_world * picture.pivot)
	return {
		"art": _json(picture.art),
		"x": _json(at[0]),
		"y": _json(at[1]),
		"pivot": _json(_pair(picture.pivot)),
		"rotation": _json(stepify(rad2deg((to_world.x / scale_x).angle()), 0.001)),
		"scale": _json([stepify(scale_x, 0.00001), stepify(area / scale_x, 0.00001)]),
	}


func _give(picture: Picture) -> void:
	var alone := picture.bodies.size() == 1
	var keys := _pose_of(picture, _bodies[picture.bodies[0]].lag if alone else Transform2D.IDENTITY)
	var shapes := []
	for key in picture.bodies:
		if _bodies[key].pictures[0] == picture:
			for shape in _bodies[key].shapes:
				shapes.append(_shape_keys(shape[0], picture.to_world.affine_inverse() * shape[1]))
	keys["shapes"] = _json(shapes)
	keys["layer"] = _json(_plain_name(picture.node if picture.bodies.empty() else _bodies[picture.bodies[0]].node))
	_given[picture.id] = keys


# Godot calls a second Rock "@Rock@2".
func _plain_name(node: Node) -> String:
	var parts := String(node.name).split("@", false)
	return parts[0] if parts.size() > 0 and not parts[0].is_valid_integer() else node.get_class()


# Bodies


# The corners of a polygon, or the centres of a circle or a capsule. None for lines and rays.
func _points_of(shape) -> PoolVector2Array:
	if shape is CircleShape2D:
		return PoolVector2Array([Vector2.ZERO])
	if shape is CapsuleShape2D:
		var end := Vector2(0, shape.height / 2)
		return PoolVector2Array([-end, end])
	if shape is RectangleShape2D:
		var half: Vector2 = shape.extents
		return PoolVector2Array([-half, Vector2(half.x, -half.y), half, Vector2(-half.x, half.y)])
	return shape.points if shape is ConvexPolygonShape2D and shape.points.size() > 2 else PoolVector2Array()


func _shape_keys(shape, to_frame: Transform2D) -> Dictionary:
	var points := []
	for point in _points_of(shape):
		points.append(_pair((to_frame * point).snapped(Vector2(0.01, 0.01))))
	if points.size() > 2:
		return {"type": "polygon", "outer": points}
	var radius := stepify(shape.radius * to_frame.x.length(), 0.01)
	if points.size() == 1:
		return {"type": "circle", "center": points[0], "radius": radius}
	return {"type": "capsule", "from": points[0], "to": points[1], "radius": radius}


func _shape_box(shape, to_world: Transform2D) -> Rect2:
	var points := _points_of(shape)
	var box := Rect2(to_world * points[0], Vector2.ZERO)
	for point in points:
		box = box.expand(to_world * point)
	return box if points.size() > 2 else box.grow(shape.radius * to_world.x.length())


func _body_of(node: CollisionObject2D) -> Body:
	var body := Body.new()
	body.node = node
	for holder in node.get_shape_owners():
		if node.is_shape_owner_disabled(holder):
			continue
		for i in node.shape_owner_get_shape_count(holder):
			var shape := node.shape_owner_get_shape(holder, i)
			if _points_of(shape).size() > 0:
				body.shapes.append([shape, node.global_transform * node.shape_owner_get_transform(holder)])
	if node is KinematicBody2D and node.global_transform.x.cross(node.global_transform.y) != 0:
		# The step tests a kinematic body first, and only then moves it to where its node is.
		var seen: Transform2D = Physics2DServer.body_get_state(node.get_rid(), Physics2DServer.BODY_STATE_TRANSFORM)
		body.lag = seen * node.global_transform.affine_inverse()
	return body


# Adds what lies under `node` to `pictures` and `bodies`. Gives the pictures that no body has taken.
# What is in a canvas layer has no place in the world, but its bodies still collide.
func _walk(node: Node, pictures: Array, bodies: Array, in_world: bool) -> Array:
	if node.is_in_group(IGNORED_GROUP) or node.is_queued_for_deletion():
		return []
	in_world = in_world and not node is CanvasLayer
	if node is RayCast2D:
		_bare_bodies.append(node)
	var own: Picture = _picture_of(node) if in_world and _is_sprite(node) else null
	var loose := [] if own == null else [own]
	if own != null:
		pictures.append(own)
	var bare := []
	for child in node.get_children():
		loose += _walk(child, pictures, bodies, in_world)
		if child is CollisionObject2D and not bodies.empty() and bodies.back().node == child and bodies.back().pictures.empty():
			bare.append(bodies.back())
	# A body with no art, as a hurt box, takes that of the sprite, body or small scene that it is in.
	if own != null or node is CollisionObject2D or (node.filename != "" and node != get_tree().current_scene and loose.size() == 1):
		for body in bare:
			body.pictures = loose if own == null else [own]
	if not node is CollisionObject2D:
		return loose
	bodies.append(_body_of(node))
	bodies.back().pictures = loose
	return []


func _note_world() -> void:
	if _output == null:
		return
	var pictures := []
	var bodies := []
	_bare_bodies = []
	var _loose := _walk(get_tree().root, pictures, bodies, true)
	var boxes := {}
	_bodies = {}
	for body in bodies:
		if body.pictures.empty() or body.shapes.empty():
			_bare_bodies.append(body.node)
			continue
		_bodies[body.node.get_instance_id()] = body
		body.reach = _box_of(body.pictures[0], body.lag)
		for picture in body.pictures:
			picture.bodies.push_front(body.node.get_instance_id())
			var box := _box_of(picture, body.lag)
			boxes[picture.id] = box
			body.reach = body.reach.merge(box).merge(_last_boxes.get(picture.id, box))
	_last_boxes = boxes
	for picture in pictures:
		_give(picture)
	_viewport = get_viewport() if pictures.empty() else pictures[0].node.get_viewport()
	for body in _bodies.values():
		if body.node is KinematicBody2D:
			for i in body.node.get_slide_count():
				_claim_contact(body, body.node.get_slide_collision(i).collider, false)
	_noted = true


# Claims


# How deep two boxes overlap, across and down.
func _depths(a: Rect2, b: Rect2) -> Vector2:
	return (a.size + b.size) / 2 - (a.position + a.size / 2 - b.position - b.size / 2).abs()


func _depth(a: Rect2, b: Rect2) -> float:
	return min(_depths(a, b).x, _depths(a, b).y)


# The format has no skew. A thousandth is rounding, and moves no pixel.
func _is_skewed(picture: Picture) -> bool:
	return abs(picture.to_world.x.normalized().dot(picture.to_world.y.normalized())) > 0.001


func _is_ignored(node: Node) -> bool:
	return node != null and (node.is_in_group(IGNORED_GROUP) or _is_ignored(node.get_parent()))


# Claims about the two nearest of these and those pictures, each side moved by its shift.
func _claim(is_hit: bool, these: Array, shift_a: Transform2D, those: Array, shift_b: Transform2D, by: String, kind := "shape") -> void:
	var nearest := []
	var deepest := -INF
	for a in these:
		for b in those:
			var depth := _depth(_box_of(a, shift_a), _box_of(b, shift_b))
			if a.id != b.id and depth > deepest:
				deepest = depth
				nearest = [a, b]
	if nearest.empty():
		return
	if _is_skewed(nearest[0]) or _is_skewed(nearest[1]):
		_count_unjudged(is_hit, by, "a sprite is skewed")
		return
	for picture in nearest:
		if not _given.has(picture.id):  # The game may free it before the tick ends.
			_give(picture)
	var claim := [nearest[0].id, _pose_of(nearest[0], shift_a), nearest[1].id, _pose_of(nearest[1], shift_b), by, kind]
	(_hits if is_hit else _misses).append(claim)


func _claim_nodes(is_hit: bool, a, b, by: String, kind: String) -> void:
	if kind != "" and not kind in KINDS:
		_lose("a claim is left out, because its kind is not box, shape or pixels")
		return
	var sides := [[], []]
	for i in 2:
		var node = [a, b][i]
		if typeof(node) != TYPE_OBJECT or not is_instance_valid(node) or not node is Node or not node.is_inside_tree():
			_lose("a claim is left out, because it needs two nodes that are in the tree")
			return
		if _is_ignored(node):
			return
		_add_pictures(node, sides[i])
		if sides[i].empty() and _bodies.has(node.get_instance_id()):
			for picture in _bodies[node.get_instance_id()].pictures:
				if is_instance_valid(picture.node):
					_add_pictures(picture.node, sides[i])
	var stack := get_stack() if by == "" else []  # It is empty unless the debugger is attached.
	if stack.size() > 2:
		by = "%s:%d" % [stack[2].source.get_file(), stack[2].line]
	if by.is_abs_path() and not by.begins_with("res://"):
		by = by.get_file()
	if sides[0].empty() or sides[1].empty():
		_count_unjudged(is_hit, by, "one of the two shows no sprite")
	else:
		_claim(is_hit, sides[0], Transform2D.IDENTITY, sides[1], Transform2D.IDENTITY, by, kind)


func _add_pictures(node: Node, pictures: Array) -> void:
	if node.is_in_group(IGNORED_GROUP):
		return
	if not _is_sprite(node):
		for child in node.get_children():
			_add_pictures(child, pictures)
	elif _picture_of(node) != null:
		pictures.append(_picture_of(node))


# The scene file and the node in it, or else the node's name.
func _place_of(node: Node) -> String:
	if node.filename != "":
		return node.filename.get_file()
	return _plain_name(node) if node.owner == null else "%s:%s" % [node.owner.filename.get_file(), _plain_name(node)]


# Two areas that see each other make one claim, so pairs are counted by their art.
func _pair_key(a: Body, b: Body) -> Vector2:
	return Vector2(min(a.pictures[0].id, b.pictures[0].id), max(a.pictures[0].id, b.pictures[0].id))


# What the last physics step found an area or a rigid body to touch.
func _contacts_of(node) -> Array:
	var others := []
	if node is Area2D and node.monitoring:
		others = node.get_overlapping_areas() + node.get_overlapping_bodies()
	elif node is RigidBody2D and node.contact_monitor:
		others = node.get_colliding_bodies()
	return others


# `node` met `other`, and one of them lacks art or a shape in the recording.
func _count_bare_contact(node: Node, other) -> void:
	if not is_instance_valid(other) or not other is Node or _is_ignored(other) or other.is_queued_for_deletion():
		return
	var is_tile_map: bool = other.get_class().begins_with("TileMap")
	# A zone that only lies across the scenery has hit nothing.
	if node is Area2D and not _bodies.has(node.get_instance_id()) and (is_tile_map or other.get_class() == "StaticBody2D"):
		return
	var why := "one of the two shows no sprite, or has only lines for shapes"
	_count_unjudged(true, _place_of(node), "tile maps are not recorded" if is_tile_map else why)


func _count_bare_tests(node) -> void:
	if not node is CollisionObject2D:
		if node.enabled:
			var other = node.get_collider() if node.is_colliding() else null
			if other == null or (other is Node and not _is_ignored(other)):
				_count_unjudged(other != null, _place_of(node), "rays are not recorded")
	elif node is KinematicBody2D:
		for i in node.get_slide_count():
			_count_bare_contact(node, node.get_slide_collision(i).collider)
	for other in _contacts_of(node):
		_count_bare_contact(node, other)


func _claim_contact(a: Body, other, in_step: bool) -> void:
	var b: Body = _bodies.get(other.get_instance_id()) if is_instance_valid(other) else null
	if b == null:
		_count_bare_contact(a.node, other)
	if b == null or _hit_pairs.has(_pair_key(a, b)):
		return
	var shift_a := a.lag if in_step else Transform2D.IDENTITY
	var shift_b := b.lag if in_step else Transform2D.IDENTITY
	var boxes := []
	for mine in a.shapes:
		for theirs in b.shapes:
			var pair := [_shape_box(mine[0], shift_a * mine[1]), _shape_box(theirs[0], shift_b * theirs[1])]
			if boxes.empty() or _depth(pair[0], pair[1]) > _depth(boxes[0], boxes[1]):
				boxes = pair
	if not in_step and _depth(boxes[0], boxes[1]) < -1:  # A slide stays listed until the body slides again.
		return
	# Shapes that overlap by a hair, or rest on each other, would be apart once their positions are rounded.
	var lack := Vector2.ONE - _depths(boxes[0], boxes[1])
	var toward: Vector2 = boxes[1].position + boxes[1].end - boxes[0].position - boxes[0].end
	shift_a.origin += Vector2(clamp(lack.x, 0, 2) * sign(toward.x), clamp(lack.y, 0, 2) * sign(toward.y))
	_hit_pairs[_pair_key(a, b)] = true
	_claim(true, a.pictures, shift_a, b.pictures, shift_b, _place_of(a.node))


func _watches(area, other) -> bool:
	if not area is Area2D or not area.monitoring or area.collision_mask & other.collision_layer == 0:
		return false
	return other.monitorable if other is Area2D else true


# An area says nothing of what it does not overlap. That is a miss if their art came near since the last tick.
func _claim_misses(bodies: Array) -> void:
	var order := []
	for i in bodies.size():
		order.append(Vector2(bodies[i].reach.position.x, i))
	order.sort()
	for i in order.size():
		var a: Body = bodies[int(order[i].y)]
		for j in range(i + 1, order.size()):
			if order[j].x > a.reach.end.x:
				break
			var b: Body = bodies[int(order[j].y)]
			if not a.reach.intersects(b.reach) or _hit_pairs.has(_pair_key(a, b)) or _last_hit_pairs.has(_pair_key(a, b)):
				continue
			if _watches(a.node, b.node) or _watches(b.node, a.node):
				_claim(false, a.pictures, a.lag, b.pictures, b.lag, _place_of(a.node if _watches(a.node, b.node) else b.node))


func _end_tick() -> void:
	if not _noted:
		return
	var bodies := []
	for body in _bodies.values():
		if is_instance_valid(body.node) and body.node.is_inside_tree():
			# Of two areas that see each other, one that the game listens to names the test.
			var heard: bool = body.node is Area2D and not body.node.get_signal_connection_list("area_entered").empty()
			bodies.insert(0 if heard else bodies.size(), body)
	for body in bodies:
		for other in _contacts_of(body.node):
			_claim_contact(body, other, true)
	for node in _bare_bodies:
		if is_instance_valid(node) and node.is_inside_tree():
			_count_bare_tests(node)
	_claim_misses(bodies)
	_write_tick()


# Lines


# The id with the keys that differ from `known`, or the id alone.
func _changes(id: int, keys: Dictionary, known: Dictionary) -> String:
	var text := ""
	for key in keys:
		if keys[key] != known.get(key, ""):
			text += ',"%s":%s' % [key, keys[key]]
	return str(id) if text == "" else '{"id":%d%s}' % [id, text]


func _sprite_lists() -> Dictionary:
	var lists := {"set": [], "move": [], "gone": [], "hits": [], "misses": [], "unjudged": [], "lost": []}
	for id in _given:
		var keys: Dictionary = _given[id]
		var known: Dictionary = _written.get(id, {})
		var moved := known.duplicate()
		moved["x"] = keys.x
		moved["y"] = keys.y
		if _changes(id, keys, moved) != str(id):
			lists["set"].append(_changes(id, keys, known))
		elif keys.x != known.x or keys.y != known.y:
			lists["move"].append("%d,%s,%s" % [id, keys.x, keys.y])
	for id in _written:
		if not _given.has(id):
			# `gone` acts after the tick is judged, so what has left already must not collide in it.
			lists["set"].append('{"id":%d,"hidden":true}' % id)
			lists["gone"].append(str(id))
	return lists


func _write_tick() -> void:
	var lists := _sprite_lists()
	for key in ["hits", "misses"]:
		for claim in _hits if key == "hits" else _misses:
			var a := _changes(claim[0], claim[1], _given[claim[0]])
			var b := _changes(claim[2], claim[3], _given[claim[2]])
			var kind: String = "" if claim[5] == "" else ',"kind":"%s"' % claim[5]
			lists[key].append('{"a":%s,"b":%s,"by":%s%s}' % [a, b, _json(claim[4]), kind])
	for test in _unjudged.values():
		lists["unjudged"].append('{"by":%s,"hits":%d,"misses":%d,"why":%s}' % [_json(test[0]), test[1], test[2], _json(test[3])])
	for reason in _lost:
		lists["lost"].append(_json(reason))
	var line := '{"tick":%d' % _tick
	for key in lists:
		if not lists[key].empty():
			line += ',"%s":[%s]' % [key, PoolStringArray(lists[key]).join(",")]
	if _noted and is_instance_valid(_viewport) and _viewport.is_inside_tree():
		var view: Rect2 = _viewport.canvas_transform.affine_inverse().xform(_viewport.get_visible_rect())
		var camera := _json(_pair(view.position.round()) + _pair(view.size.round()))
		if camera != _camera and not "n" in camera:  # As in nan and inf.
			_camera = camera
			line += ',"camera":' + camera
	if _notes.size() > 0:
		line += ',"note":' + _json(_notes.join("; "))
	_tick += 1
	_noted = false
	_written = _given
	_given = {}
	_hits = []
	_misses = []
	_unjudged = {}
	_lost = {}
	_notes = PoolStringArray()
	_last_hit_pairs = _hit_pairs
	_hit_pairs = {}
	if not _output.write(_unwritten + line + "}\n"):
		printerr("hitlens: recording to ", _output.target, " has stopped: cannot write; is the disk full?")
		_output.fail(_tick)
		_end_run()
	_unwritten = ""
