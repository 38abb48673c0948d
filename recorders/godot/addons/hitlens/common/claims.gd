# Makes claims of tests: on which two pictures, with which shapes, and only once for what is one hit to the game.

const _Body = preload("body.gd")
const _Run = preload("run.gd")
const _Text = preload("text.gd")
const _World = preload("world.gd")
const MOST_DESCRIBED := 1000  # A reader keeps no more.


# What one body, area or ray has tested.
class _Test:
	var body: Object  # A Body. In Godot 3 an inner class does not see the constants above.
	var other_id: int
	var by: String
	var reading: Object  # What the game makes of it: a Reading.


var _run: _Run
var _world: _World
var _hits := {}  # The keys of this tick's. See _keys_of.
var _last_hits := {}
var _described := {}  # The tests and layers that have had an entry of `test_code`.


func _init(run: _Run, world: _World) -> void:
	_run = run
	_world = world


func end_tick() -> void:
	_last_hits = _hits
	_hits = {}


# `those` are the other side's pictures, here and below.
func has_hit(test: _Test, those: Array) -> bool:
	return _is_among(_hits, test, those)


# For one that has_hit does not know.
func add_hit(test: _Test, those: Array, shifts: Array) -> void:
	for key in _keys_of(test, those):
		_hits[key] = true
	_add_test(true, test, those, shifts)


func add_miss(test: _Test, those: Array, shifts: Array) -> void:
	if not (test.reading.is_passed_over or has_hit(test, those) or _is_among(_last_hits, test, those)):
		_add_test(false, test, those, shifts)


# For a test that the game has made itself.
func add_own(is_hit: bool, these: Array, those: Array, by: String, kind: String) -> void:
	var shifts := [Transform2D.IDENTITY, Transform2D.IDENTITY]
	_add(is_hit, _nearest(these, those, shifts), shifts, ["", ""], by, kind)


# For a hit: its two nodes, its test on the two sprites, and the two sprites.
func _keys_of(test: _Test, those: Array) -> Array:
	var nodes := [test.body.id, test.other_id]
	var sprites := [test.body.pictures[0].id, those[0].id]
	nodes.sort()
	sprites.sort()
	return [nodes + [sprites], sprites + [test.by], sprites]


# Two areas that see each other make one claim. One that nobody listens to adds none to those of its two sprites.
func _is_among(hits: Dictionary, test: _Test, those: Array) -> bool:
	var keys := _keys_of(test, those)
	return hits.has(keys[0]) or hits.has(keys[1]) or (hits.has(keys[2]) and not test.reading.is_heard)


func _add_test(is_hit: bool, test: _Test, those: Array, shifts: Array) -> void:
	var pair := _nearest(test.body.pictures, those, shifts)
	if pair.size() == 0:
		return
	var shapes := []
	for i in 2:
		var body: _Body = _world.body_with(test.other_id) if i == 1 else test.body
		shapes.append(body.shapes if body != null and body.pictures.front() == pair[i] else "")
	_add(is_hit, pair, shifts, shapes, test.by, "shape")
	var key := [test.by, pair[0].layer, pair[1].layer]
	if test.reading.keys.size() > 0 and not _described.has(key) and _described.size() < MOST_DESCRIBED:
		_described[key] = true
		var entry: Dictionary = test.reading.keys.duplicate()
		for i in key.size():
			entry[["by", "a", "b"][i]] = key[i]
		_run.describe(_Text.table(entry))


# The two nearest of these and those pictures, each side moved by its shift. None for bodies that share their art.
func _nearest(these: Array, those: Array, shifts: Array) -> Array:
	var nearest := []
	var deepest: float = -INF
	for a in these:
		for b in those:
			var depth := _box_depth(a.box(shifts[0]), b.box(shifts[1]))
			if a.id != b.id and depth > deepest:
				deepest = depth
				nearest = [a, b]
	return nearest


func _add(is_hit: bool, pair: Array, shifts: Array, shapes: Array, by: String, kind: String) -> void:
	if pair.size() == 0:
		return
	if pair[0].is_skewed() or pair[1].is_skewed():
		_run.count_unjudged(is_hit, by, "a sprite is skewed")
	else:
		_run.claim(is_hit, pair, shifts, shapes, by, kind)


func _box_depth(a: Rect2, b: Rect2) -> float:
	var depths := (a.size + b.size) / 2 - (a.position + a.size / 2 - b.position - b.size / 2).abs()
	return min(depths.x, depths.y)
