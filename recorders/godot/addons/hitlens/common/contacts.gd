# Finds the tests that Godot's physics has made, and where the two stood in each.

const _Art = preload("art.gd")
const _Body = preload("body.gd")
const _Claims = preload("claims.gd")
const _Meaning = preload("meaning.gd")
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
var _meaning: _Meaning
var _claims: _Claims
var _entered := []  # The tests of the areas that were told of a new overlap since the last step.


func _init(api: Object, run: _Run, world: _World) -> void:
	_api = api
	_run = run
	_world = world
	_meaning = _Meaning.new(api)
	_claims = _Claims.new(run, world)
	set_meta("hitlens", true)  # Its connections are not the game's.


func claim_nodes(is_hit: bool, a: Node, b: Node, by: String, kind: String) -> void:
	if _world.list.is_ignored(a) or _world.list.is_ignored(b):
		return
	var sides := [_world.pictures_now(a), _world.pictures_now(b)]
	if sides[0].size() == 0 or sides[1].size() == 0:
		_run.count_unjudged(is_hit, by, "one of the two has no sprite, shape or tile that is recorded")
	else:
		_claims.add_own(is_hit, sides[0], sides[1], by, kind)


# What bodies and rays have met in this frame.
func claim_frame() -> void:
	for body in _world.bodies.values():
		_claim_frame_of(body)
		if not body.is_listened_to:
			_listen_to(body)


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
			bodies.append(body)
	var overlaps := []
	for body in bodies:
		for other in _touched_by(body.node):
			if is_instance_valid(other):
				overlaps.append(_test_of(body, other.get_instance_id()))
	# A hit that ends the level takes the two out of the tree, and so out of each other's lists.
	overlaps += _entered
	_entered = []
	for is_heard in [true, false]:
		for test in overlaps:
			if test.reading.is_heard == is_heard:
				_claim_overlap(test, is_paused)
	for cast in _world.list.casts:
		if is_instance_valid(cast) and cast.is_inside_tree() and cast.enabled and cast.can_process():
			_count_cast(cast)
	if not is_paused:
		_claim_misses(bodies)
	_claims.end_tick()
	_meaning.end_tick()


func _listen_to(body: _Body) -> void:
	body.is_listened_to = true
	for signal_name in ["area_entered", "body_entered"] if body.node is Area2D else []:
		_api.listen(body.node, signal_name, self, "_on_entered", [body.id])


func _on_entered(other: Node, id: int) -> void:
	var body: _Body = _world.bodies.get(id)
	if body != null and is_instance_valid(other) and is_instance_valid(body.node):
		_entered.append(_test_of(body, other.get_instance_id()))


# Two areas that see each other go by one name: that of one that the game listens to, and else the alphabet's first.
func _name_of_test(body: _Body, other: _Body) -> String:
	if other == null or other.watches & body.seen_on == 0 or not (body.node is Area2D and other.is_alive()):
		return body.test_name
	var is_heard: bool = _api.listeners(body.node, "area_entered").size() > 0
	var is_other_heard: bool = _api.listeners(other.node, "area_entered").size() > 0
	var is_first := is_heard if is_heard != is_other_heard else body.test_name < other.test_name
	return body.test_name if is_first else other.test_name


# The other's node may be gone.
func _test_of(body: _Body, other_id: int) -> _Claims._Test:
	var other := instance_from_id(other_id)
	var test := _Claims._Test.new()
	test.body = body
	test.other_id = other_id
	test.by = _name_of_test(body, _world.bodies.get(other_id))
	var has_meaning := other is Node and not body.node is RayCast2D
	test.reading = _meaning.of(body, other) if has_meaning else _Meaning._Reading.new()
	test.by += " (passed over)" if test.reading.is_passed_over else ""
	return test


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
		for id in [] if is_old else [body.id, slide[0]]:
			_world.restore_shapes(id)
		var other := _world.body_with(slide[0])
		var lag := UNMOVED if other == null else other.lag
		# Most bodies end beside what they met. A platform may have moved since, or the body slid on past a corner.
		var tries := [[UNMOVED, UNMOVED], [UNMOVED, lag], [Transform2D(0, travelled) * body.lag, lag]]
		var meeting := _Meeting.new()
		for shifts in tries:
			if meeting.overlap.z < -TOUCH and not (is_old and shifts != tries[0]):
				meeting = _meeting(body, slide[0], shifts)
		if meeting.overlap.z >= -TOUCH:
			_claim_meeting(_test_of(body, slide[0]), meeting)
		elif not is_old and _is_at_stake(body, slide[0]):
			_count_unjudged_hit(body, slide[0])


# A slide against what goes in that moment, such as a spent shot, matters only if a script asks what was met.
func _is_at_stake(slider: _Body, other_id: int) -> bool:
	var other := instance_from_id(other_id) as Node
	var do_both_stay := other != null and other.is_inside_tree() and not (_is_leaving(other) or _is_leaving(slider.node))
	return do_both_stay or _meaning.is_looked_at(slider.node, slider.node)


func _claim_ray(ray: _Body) -> void:
	var met: Object = ray.node.get_collider()
	var other_id := 0 if met == null else met.get_instance_id()
	var other := _world.body_with(other_id)
	var meeting := _meeting(ray, other_id, [ray.shift_to_hit(), UNMOVED if other == null else other.lag])
	if meeting.overlap.z >= -TOUCH:
		_claim_meeting(_test_of(ray, other_id), meeting)
	else:
		_count_unjudged_hit(ray, other_id)


func _claim_overlap(test: _Claims._Test, may_be_old: bool) -> void:
	var body: _Body = test.body
	var other_id := test.other_id
	for id in [] if may_be_old else [body.id, other_id]:
		_world.restore_shapes(id)
	var other := _world.body_with(other_id)
	if other != null and body.pictures.size() > 0 and other.pictures.size() > 0:
		if _claims.has_hit(test, other.pictures):
			return
	var meeting := _meeting(body, other_id, [body.lag, UNMOVED if other == null else other.lag])
	if meeting.overlap.z >= -TOUCH:
		_claim_meeting(test, meeting)
	elif may_be_old:
		return
	elif meeting.mine != null and other != null and not body.has_boundary and not other.has_boundary:
		_claim_meeting(test, meeting)  # The game was told of a hit, though the shapes are apart.
	else:
		_count_unjudged_hit(body, other_id)


# Without outlines if either side is not recorded.
func _meeting(body: _Body, other_id: int, shifts: Array) -> _Meeting:
	var meeting := _Meeting.new()
	meeting.shifts = shifts
	var mine := body.placed_outlines(shifts[0]) if body.pictures.size() > 0 else []
	var other := _world.body_with(other_id)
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


func _claim_meeting(test: _Claims._Test, meeting: _Meeting) -> void:
	var those := [meeting.theirs.picture] if meeting.theirs.picture != null else _world.body_with(test.other_id).pictures
	if not _claims.has_hit(test, those):
		_claims.add_hit(test, those, [Transform2D(0, _push_in(meeting)) * meeting.shifts[0], meeting.shifts[1]])


func _count_unjudged_hit(body: _Body, other_id: int) -> void:
	var node := instance_from_id(other_id) as Node
	if node != null and _world.list.is_ignored(node):
		return
	var why := "the shape that was met has gone or moved since"
	for side in [body, _world.body_with(other_id)]:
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
				_claim_miss_of(watcher, b if watcher == a else a)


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
				_claims.add_miss(_test_of(area, instance_id), [level.picture], [area.lag, UNMOVED])


func _claim_miss_of(watcher: _Body, other: _Body) -> void:
	if watcher.pictures[0].id != other.pictures[0].id:
		_claims.add_miss(_test_of(watcher, other.id), other.pictures, [watcher.lag, other.lag])
