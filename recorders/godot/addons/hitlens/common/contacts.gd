# Turns what Godot's physics found, and the game's own tests, into claims.

const _Art = preload("art.gd")
const _Body = preload("body.gd")
const _Picture = preload("picture.gd")
const _Run = preload("run.gd")
const _World = preload("world.gd")
const UNMOVED := Transform2D.IDENTITY
const TOUCH := 1.6  # Shapes this near are in contact. Godot keeps a rigid body's contacts up to 1.5 px apart.
# How deep shapes must overlap to share a pixel once their positions are rounded: flat sides, and any others.
const FLAT_DEPTH := 1.01
const SLANTED_DEPTH := 1.5
const FEW_TILES := 32  # A large area nearly always meets one of the first tiles under it.
const ALL_TILES := 1 << 30


# The two outlines of a pair that overlap most, in the world.
class _Meeting:
	var overlap := Vector3(0, 0, -INF)  # As Outline.overlap gives it.
	var mine: Object
	var theirs: Object
	var shifts: Array


var _api: Object
var _run: _Run
var _world: _World
var _hit_pairs := {}
var _last_hit_pairs := {}


func _init(api: Object, run: _Run, world: _World) -> void:
	_api = api
	_run = run
	_world = world


func claim_nodes(is_hit: bool, a: Node, b: Node, by: String, kind: String) -> void:
	if _world.list.is_ignored(a) or _world.list.is_ignored(b):
		return
	var sides := [_world.pictures_now(a), _world.pictures_now(b)]
	if sides[0].size() == 0 or sides[1].size() == 0:
		_run.count_unjudged(is_hit, by, "one of the two has no sprite, shape or tile that is recorded")
	else:
		_claim(is_hit, sides[0], sides[1], [UNMOVED, UNMOVED], by, kind)


# What bodies and rays have met in this frame.
func claim_frame() -> void:
	for body in _world.bodies.values():
		_claim_frame_of(body)


# The same for those that will be freed before the world is noted, such as a shot that has met a wall.
func claim_frame_of_leavers() -> void:
	for body in _world.bodies.values():
		if body.is_alive() and (body.slides or body.node is RayCast2D) and _is_leaving(body.node):
			body.refresh()
			body.pictures = _world.pictures_now(body.node)
			_claim_frame_of(body)


# What the last physics step found. A game that is paused may have had no step, or not yet been told its result.
func claim_step(is_paused: bool) -> void:
	var bodies := []
	for body in _world.bodies.values():
		if body.is_alive() and body.space != 0:
			# Of two areas that see each other, one that the game listens to names the test.
			if body.watches != 0 and body.node.get_signal_connection_list("area_entered").size() > 0:
				bodies.push_front(body)
			else:
				bodies.append(body)
	for body in bodies:
		for other in _touched_by(body.node):
			if is_instance_valid(other):
				_claim_overlap(body, other.get_instance_id(), is_paused)
	for cast in _world.list.casts:
		if is_instance_valid(cast) and cast.is_inside_tree() and cast.enabled and cast.can_process():
			_count_cast(cast)
	if not is_paused:
		_claim_misses(bodies)
	_last_hit_pairs = _hit_pairs
	_hit_pairs = {}


func _is_leaving(node: Node) -> bool:
	return node != null and (node.is_queued_for_deletion() or _is_leaving(node.get_parent()))


func _touched_by(node: Node2D) -> Array:
	if node is Area2D and node.monitoring:
		return Array(node.get_overlapping_areas()) + Array(node.get_overlapping_bodies())
	return Array(node.get_colliding_bodies()) if node is RigidBody2D and node.contact_monitor else []


func _count_cast(cast: Node2D) -> void:
	var other: Object = cast.get_collider(0) if cast.is_colliding() else null
	if other == null or (other is Node and not _world.list.is_ignored(other)):
		_run.count_unjudged(other != null, _world.place_of(cast), "shape casts are not recorded")


# Hits


func _claim_frame_of(body: _Body) -> void:
	if body.slides and body.space != 0:
		_claim_slides_of(body)
	elif body.node is RayCast2D and body.space != 0 and body.node.is_colliding():
		_claim_ray(body)


func _claim_slides_of(body: _Body) -> void:
	var slides: Array = _api.slides_of(body.node)
	# A slide stays listed until the body slides again.
	var is_old := slides == body.last_slides
	body.last_slides = slides
	var travelled := Vector2.ZERO
	for slide in slides:
		travelled += slide[1]
		var other := _body_with(slide[0])
		var lag := UNMOVED if other == null else other.lag
		# Most bodies end beside what they met. A platform may have moved since, or the body slid on past a corner.
		var tries := [[UNMOVED, UNMOVED], [UNMOVED, lag], [Transform2D(0, travelled) * body.lag, lag]]
		var meeting := _Meeting.new()
		for shifts in tries:
			if meeting.overlap.z < -TOUCH and not (is_old and shifts != tries[0]):
				meeting = _meeting(body, slide[0], shifts)
		if meeting.overlap.z >= -TOUCH:
			_claim_meeting(body, slide[0], meeting)
		elif not is_old:
			_count_unjudged_hit(body, slide[0])


func _claim_ray(ray: _Body) -> void:
	var met: Object = ray.node.get_collider()
	var other_id := 0 if met == null else met.get_instance_id()
	var other := _body_with(other_id)
	var meeting := _meeting(ray, other_id, [ray.shift_to_hit(), UNMOVED if other == null else other.lag])
	if meeting.overlap.z >= -TOUCH:
		_claim_meeting(ray, other_id, meeting)
	else:
		_count_unjudged_hit(ray, other_id)


func _claim_overlap(body: _Body, other_id: int, may_be_old: bool) -> void:
	var other := _body_with(other_id)
	if other != null and body.pictures.size() > 0 and other.pictures.size() > 0:
		if _hit_pairs.has(_pair_key(body.pictures[0], other.pictures[0])):
			return
	var meeting := _meeting(body, other_id, [body.lag, UNMOVED if other == null else other.lag])
	if meeting.overlap.z >= -TOUCH:
		_claim_meeting(body, other_id, meeting)
	elif may_be_old:
		return
	elif meeting.mine != null and other != null and not body.has_boundary and not other.has_boundary:
		_claim_meeting(body, other_id, meeting)  # The game was told of a hit, though the shapes are apart.
	else:
		_count_unjudged_hit(body, other_id)


func _body_with(instance_id: int) -> _Body:
	return _world.bodies.get(instance_id, _world.last_bodies.get(instance_id))


# Without outlines if either side is not recorded.
func _meeting(body: _Body, other_id: int, shifts: Array) -> _Meeting:
	var meeting := _Meeting.new()
	meeting.shifts = shifts
	var mine := body.placed_outlines(shifts[0]) if body.pictures.size() > 0 else []
	var other := _body_with(other_id)
	if other != null and other.pictures.size() > 0:
		_deepen(meeting, mine, other.placed_outlines(shifts[1]))
	for level in _world.judged_levels(other_id):
		for outline in mine:
			for most in [FEW_TILES, ALL_TILES]:
				var tiles: Array = level.outlines_near(outline.box.grow(TOUCH), most)
				_deepen(meeting, [outline], tiles)
				if tiles.size() < FEW_TILES or meeting.overlap.z >= 0:
					break
	return meeting


func _deepen(meeting: _Meeting, these: Array, those: Array) -> void:
	for mine in these:
		var near: Rect2 = mine.box.grow(TOUCH)
		for theirs in those:
			if meeting.overlap.z >= SLANTED_DEPTH:
				return
			if meeting.mine != null and not near.intersects(theirs.box):
				continue
			var overlap: Vector3 = mine.overlap(theirs)
			if overlap.z > meeting.overlap.z:
				meeting.overlap = overlap
				meeting.mine = mine
				meeting.theirs = theirs


# Shapes that overlap by a hair, or rest on each other, would be apart once their positions are rounded.
func _push_in(meeting: _Meeting) -> Vector2:
	if meeting.overlap.z < -TOUCH:
		return Vector2.ZERO
	var is_round: bool = meeting.mine.radius + meeting.theirs.radius > 0
	var push := _lack_of_depth(meeting.overlap, is_round)
	if push != Vector2.ZERO:  # Two corners that meet lack depth both across and down.
		push += _lack_of_depth(meeting.mine.moved(Transform2D(0, push)).overlap(meeting.theirs), is_round)
	return push


func _lack_of_depth(overlap: Vector3, is_round: bool) -> Vector2:
	var wanted := SLANTED_DEPTH if is_round or abs(overlap.x * overlap.y) > 0.001 else FLAT_DEPTH
	return Vector2(overlap.x, overlap.y) * max(wanted - overlap.z, 0.0)


func _claim_meeting(body: _Body, other_id: int, meeting: _Meeting) -> void:
	var those := [meeting.theirs.picture] if meeting.theirs.picture != null else _body_with(other_id).pictures
	var key := _pair_key(body.pictures[0], those[0])
	if not _hit_pairs.has(key):
		_hit_pairs[key] = true
		var shifts := [Transform2D(0, _push_in(meeting)) * meeting.shifts[0], meeting.shifts[1]]
		_claim(true, body.pictures, those, shifts, body.test_name, "shape")


func _count_unjudged_hit(body: _Body, other_id: int) -> void:
	var node := instance_from_id(other_id) as Node
	if node != null and _world.list.is_ignored(node):
		return
	var why := "the shape that was met has gone or moved since"
	for side in [body, _body_with(other_id)]:
		if side != null and side.outlines.size() > 0 and side.pictures.size() == 0:
			why = "one of the two shows no sprite, and its shapes are over %d px long" % _Art.LONGEST_SIDE
		elif side != null and side.has_boundary:
			why = "it is beyond the recorded part of an endless boundary"
	for level in _world.levels.get(other_id, []):
		if level.why_left_out() != "":
			why = "the tile map " + level.why_left_out()
		elif level.collides and level.picture.is_backdrop:
			why = "the tile map is in a canvas layer or a parallax layer"
	_run.count_unjudged(true, body.test_name, why)


# Misses


# An area says nothing of what it does not overlap. That is a miss if their art came near since the last tick.
func _claim_misses(alive: Array) -> void:
	var bodies := []
	var order := []
	for body in alive:
		# What the game has changed since the step was not tested as it is.
		if body.pictures.size() > 0 and body.watches | body.seen_on != 0 and body.space == body.space_now():
			body.watches &= body.watches_now()
			body.seen_on &= body.seen_on_now()
			order.append(Vector2(body.reach.position.x, bodies.size()))
			bodies.append(body)
	order.sort()
	for i in order.size():
		var a: _Body = bodies[int(order[i].y)]
		if a.watches != 0:
			_claim_level_misses(a)
		for j in range(i + 1, order.size()):
			if order[j].x > a.reach.end.x:
				break
			var b: _Body = bodies[int(order[j].y)]
			var watcher := a if a.watches & b.seen_on != 0 else b
			if (a.watches & b.seen_on) | (b.watches & a.seen_on) != 0 and a.space == b.space and a.reach.intersects(b.reach):
				_claim_miss(a.pictures, b.pictures, [a.lag, b.lag], watcher.test_name)


func _claim_level_misses(area: _Body) -> void:
	for instance_id in _world.levels:
		var map := instance_from_id(instance_id) as Node2D
		if map == null or not map.is_inside_tree() or map.get_world_2d().space.get_id() != area.space:
			continue
		for level in _world.judged_levels(instance_id):
			var tiles: Array = level.outlines_near(area.reach, FEW_TILES) if level.layers & area.watches != 0 else []
			# The level is judged as a whole, so a tile that the area cannot see must not be near.
			var sees_all := tiles.size() > 0
			for tile in tiles:
				sees_all = sees_all and tile.layers & area.watches != 0
			if sees_all:
				_claim_miss(area.pictures, [level.picture], [area.lag, UNMOVED], area.test_name)


func _claim_miss(these: Array, those: Array, shifts: Array, by: String) -> void:
	var key := _pair_key(these[0], those[0])
	if not _hit_pairs.has(key) and not _last_hit_pairs.has(key):
		_claim(false, these, those, shifts, by, "shape")


# Claims


# Two areas that see each other make one claim, so pairs are counted by their art.
func _pair_key(a: _Picture, b: _Picture) -> int:
	return (a.id << 32) + b.id if a.id < b.id else (b.id << 32) + a.id


# Claims about the two nearest of these and those pictures, each side moved by its shift.
func _claim(is_hit: bool, these: Array, those: Array, shifts: Array, by: String, kind: String) -> void:
	var nearest := []
	var deepest: float = -INF
	for a in these:
		for b in those:
			var depth := _box_depth(a.box(shifts[0]), b.box(shifts[1]))
			if a.id != b.id and depth > deepest:
				deepest = depth
				nearest = [a, b]
	if nearest.size() == 0:  # A body has met another that shares its art.
		return
	if nearest[0].is_skewed() or nearest[1].is_skewed():
		_run.count_unjudged(is_hit, by, "a sprite is skewed")
	else:
		_run.claim(is_hit, nearest, shifts, by, kind)


func _box_depth(a: Rect2, b: Rect2) -> float:
	var depths := (a.size + b.size) / 2 - (a.position + a.size / 2 - b.position - b.size / 2).abs()
	return min(depths.x, depths.y)
