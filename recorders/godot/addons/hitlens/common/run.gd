# The lines of one run. It gathers what happens in a tick, and writes what has changed since the last.

const _Picture = preload("picture.gd")
const _Text = preload("text.gd")


# A sprite as the reader knows it.
class _Known:
	var look := []
	var at := Vector2.ZERO
	var keys: Dictionary = _Picture.DEFAULTS


var tick := 0
var _waiting: String  # The header and the art wait here for the next tick.
var _ids := {}  # From instance ids, which can be too large for JSON.
var _known := {}  # Id -> Known.
var _order := []  # The reader's ids, from the bottom up.
var _camera := Rect2()
var _tested := {}  # Id -> a Picture of this tick's claims.
var _claims := []
var _code := []
var _notes := []
var _unjudged := {}  # The test and the reason -> an entry of `unjudged`.
var _lost := {}  # Its keys are the reasons.
var _said := {}


func _init(header: String) -> void:
	_waiting = header + "\n"


# A node may make several sprites, which `part` tells apart.
func id_of(node: Object, part := 0) -> int:
	var key = node.get_instance_id()
	if part != 0:
		key = "%d/%d" % [key, part]
	if not _ids.has(key):
		_ids[key] = _ids.size() + 1
	return _ids[key]


func add_art(name: String, keys: String) -> void:
	_waiting += '{"art":%s,%s}\n' % [_Text.quoted(name), keys]


func note(text: String) -> void:
	_notes.append(text)


# Something is left out. The tick says so each time, and the console once.
func lose(reason: String) -> void:
	_lost[reason] = true
	_say(reason)


# The replay lacks something that no verdict depends on. The console and one tick's note say so.
func remark(text: String) -> void:
	if not _said.has(text):
		note(text)
	_say(text)


# Counts a test that ran, and that cannot be written as a claim.
func count_unjudged(is_hit: bool, by: String, why: String) -> void:
	if not _unjudged.has(by + why):
		_unjudged[by + why] = [by, 0, 0, why]
	_unjudged[by + why][1 if is_hit else 2] += 1


# Each picture was tested after a move by its shift, and with its `shapes` unless those are "".
func claim(is_hit: bool, pictures: Array, shifts: Array, shapes: Array, by: String, kind: String) -> void:
	var entry := {"list": "hits" if is_hit else "misses", "by": by, "kind": kind, "ids": [], "poses": []}
	for i in 2:
		_tested[pictures[i].id] = pictures[i]
		entry.ids.append(pictures[i].id)
		entry.poses.append(pictures[i].pose(shifts[i]))
		if shapes[i] != "":
			entry.poses[i]["shapes"] = shapes[i]
	_claims.append(entry)


# Adds an entry of `test_code`.
func describe(entry: String) -> void:
	_code.append(entry)


func has_news() -> bool:
	return _claims.size() + _notes.size() + _unjudged.size() + _lost.size() > 0


# Gives the text to write. `pictures` go from the bottom up, and a `view` with no size is not known.
func end_tick(pictures: Array, view: Rect2) -> String:
	var lists := {"set": [], "move": [], "order": [], "gone": [], "hits": [], "misses": [], "unjudged": [], "lost": []}
	_add_sprites(pictures, lists)
	_add_claims(lists)
	lists["test_code"] = _code
	var line := '{"tick":%d' % tick
	for key in lists:
		if lists[key].size() > 0:
			line += ',"%s":%s' % [key, _Text.list(lists[key])]
	if view.size.x >= 1 and view.size.y >= 1 and view != _camera:
		_camera = view
		line += ',"camera":' + _Text.rect(view)
	if _notes.size() > 0:
		line += ',"note":' + _Text.quoted(_Text.joined(_notes, "; "))
	var text := _waiting + line + "}\n"
	tick += 1
	_waiting = ""
	for table in [_tested, _claims, _code, _notes, _unjudged, _lost]:
		table.clear()
	return text


func _say(text: String) -> void:
	if not _said.has(text):
		printerr("hitlens: ", text)
	_said[text] = true


# The id with the keys that differ from `known`, or the id alone.
func _changes(id: int, keys: Dictionary, known: Dictionary) -> String:
	var text := ""
	for key in keys:
		if keys[key] != known.get(key, ""):
			text += ',"%s":%s' % [key, keys[key]]
	return str(id) if text == "" else '{"id":%d%s}' % [id, text]


func _add_sprites(pictures: Array, lists: Dictionary) -> void:
	var present := {}
	for picture in pictures:
		# What the game tests itself is no backdrop, wherever it is drawn.
		present[picture.id] = _tested.get(picture.id, picture) if picture.is_backdrop else picture
	for id in _tested:
		if not present.has(id):  # The game has freed or hidden it since the test.
			present[id] = _tested[id]
	for id in present:
		_add_sprite(present[id], lists)
	if _known.size() > present.size():
		for id in _known.keys():
			if not present.has(id):
				# `gone` acts after the tick is judged, so what has left already must not collide in it.
				lists["set"].append('{"id":%d,"hidden":true}' % id)
				lists["gone"].append(id)
				_known.erase(id)
	lists["order"] = _reorder(present.keys())


func _add_sprite(picture: _Picture, lists: Dictionary) -> void:
	var known: _Known = _known.get(picture.id)
	if known == null:
		known = _Known.new()
		_known[picture.id] = known
		_order.append(picture.id)
	var look := picture.look()
	var at := picture.to_world * picture.pivot
	if look != known.look:
		var keys := picture.keys()
		var changes := _changes(picture.id, keys, known.keys)
		if changes.begins_with("{"):
			lists["set"].append(changes)
		known.look = look
		known.keys = keys
	elif at != known.at:
		known.keys["x"] = _Text.number(at.x)
		known.keys["y"] = _Text.number(at.y)
		lists["move"].append("%d,%s,%s" % [picture.id, known.keys.x, known.keys.y])
	known.at = at


# The shortest `order` that brings the reader's sprites into the wanted one. Those it leaves out stay beneath.
func _reorder(wanted: Array) -> Array:
	if wanted == _order:
		return []
	var in_place := 0
	for id in _order:
		if in_place < wanted.size() and id == wanted[in_place]:
			in_place += 1
	_order = wanted
	var listed := []
	for i in range(in_place, wanted.size()):
		listed.append(wanted[i])
	return listed


func _add_claims(lists: Dictionary) -> void:
	for entry in _claims:
		var a := _changes(entry.ids[0], entry.poses[0], _known[entry.ids[0]].keys)
		var b := _changes(entry.ids[1], entry.poses[1], _known[entry.ids[1]].keys)
		var kind: String = "" if entry.kind == "" else ',"kind":"%s"' % entry.kind
		lists[entry.list].append('{"a":%s,"b":%s,"by":%s%s}' % [a, b, _Text.quoted(entry.by), kind])
	for test in _unjudged.values():
		var values := [_Text.quoted(test[0]), test[1], test[2], _Text.quoted(test[3])]
		lists["unjudged"].append('{"by":%s,"hits":%d,"misses":%d,"why":%s}' % values)
	for reason in _lost:
		lists["lost"].append(_Text.quoted(reason))
