# What the game makes of a contact: whether it listens for it, and what it then does. It gives `test_code` entries.

const _Body = preload("body.gd")
const _Handlers = preload("handlers.gd")
const _ScriptText = preload("script_text.gd")
const _Things = preload("things.gd")
const LOOKS_ITSELF := "(overlapping|colliding)_(areas|bodies)|overlaps_(area|body)|slide_collision|move_and_collide"
const ASKS_ANOTHER := "(?<!self)\\.(\\w+_overlapping_(areas|bodies)|overlaps_(area|body))"
const TICKS_BETWEEN_SEARCHES := 10  # Each walks the whole tree.
const READS_KEYS := "Input\\.(get_axis|get_vector|get_action_strength|is_action_pressed|is_key_pressed)"
const HARM := "(?i)damage|hurt|health|hp|lives|die|dead|death|kill|restart|hit"
const ATTACK := "(?i)attack|sword|weapon|melee|slash|punch|kick|stomp"
const RANGE := "(?i)range|vision|sight|aggro|chase|detect|sensor"
const REACH := "(?i)interact|talk|dialog"  # These harm nobody, whatever the code that asks for them does.
const GATHERER := "(?i)pick|collect|magnet"


# Of one test on two nodes.
class _Reading:
	var is_heard := false  # The game does something about it, or may.
	var is_passed_over := false  # The tester has handlers, but they are for others.
	var keys := {}  # Those of its entry, but for the test and the layers.


var _api: Object
var _text := _ScriptText.new()
var _readings := {}  # By the two instance ids.
var _last_readings := {}
var _is_asked_from_afar := false
var _searched := {}  # The instance ids of the scripts that were looked at for that.
var _ticks_to_next_search := 0


func _init(api: Object) -> void:
	_api = api


# A reading that a whole tick has not needed is forgotten.
func end_tick() -> void:
	_last_readings = _readings
	_readings = {}
	_ticks_to_next_search -= 1


func of(tester: _Body, other: Node) -> _Reading:
	var key := [tester.id, other.get_instance_id()]
	if not _readings.has(key):
		_readings[key] = _last_readings[key] if _last_readings.has(key) else _read(tester.node, other)
	return _readings[key]


func _read(tester: Node, other: Node) -> _Reading:
	var reading := _Reading.new()
	var nodes := [tester, other]
	var things := [_Things.of(_api, tester), _Things.of(_api, other)]
	var handlers := _Handlers.new(_api, _text, things)
	var is_polled := false
	var on_exit := _Handlers.new(_api, _text, things)
	var sees_back := _sees(other, tester)
	for i in 2 if sees_back else 1:
		var kind := "area" if nodes[1 - i] is Area2D else "body"
		if nodes[i].has_signal(kind + "_entered"):
			handlers.read_signal(nodes[i], kind + "_entered", [nodes[1 - i]])
			handlers.read_signal(nodes[i], kind + "_shape_entered", [null, nodes[1 - i]])
			on_exit.read_signal(nodes[i], kind + "_exited", [nodes[1 - i]])
		is_polled = is_polled or is_looked_at(nodes[i], things[i])
	var effects: Array = handlers.effects
	var waits_for_exit: bool = on_exit.effects.size() > 0
	reading.is_heard = is_polled or waits_for_exit or effects.size() > 0
	reading.is_passed_over = not reading.is_heard and (_has_handlers(tester) or (sees_back and _has_handlers(other)))
	if is_polled and effects.size() > 0:
		effects.append(_Handlers.UNREAD)
	reading.keys = {"then": effects, "heard": reading.is_heard, "blocks": not tester is Area2D, "steered": []}
	var is_harmless := _text.find(HARM, str(effects)) == null
	for i in 2:
		var is_zone: bool = is_harmless and _is_range(nodes[i], things[i], is_polled, waits_for_exit and i == 0)
		reading.keys["ab"[i] + "_names"] = ["zone"] if is_zone else _names_of(nodes[i], things[i], nodes[1 - i])
		if _text.mentions(things[i], READS_KEYS):
			reading.keys["steered"].append("ab"[i])
	return reading


func _sees(watcher: Node, other: Node) -> bool:
	if watcher is PhysicsBody2D and not watcher is StaticBody2D:
		return other is PhysicsBody2D
	if not (watcher is Area2D and watcher.monitoring) or (other is Area2D and not other.monitorable):
		return false
	return watcher.collision_mask & other.collision_layer != 0


func _has_handlers(node: Node) -> bool:
	for signal_name in ["area_entered", "body_entered", "area_shape_entered", "body_shape_entered"]:
		if node.has_signal(signal_name) and _api.listeners(node, signal_name).size() > 0:
			return true
	return false


# Whether a script may ask for its contacts, in place of a signal.
func is_looked_at(node: Node, thing: Node) -> bool:
	var holders := [thing] + thing.get_children() + ([node, node.get_parent(), node.owner] if node is Area2D else [])
	for holder in holders:
		if holder != null and (not _text.is_readable(holder) or _text.mentions(holder, LOOKS_ITSELF)):
			return true
	return node is Area2D and not _has_handlers(node) and _is_any_asked_from_afar(node)


# A script that asks some other node for its overlaps may mean any area that has no handler.
func _is_any_asked_from_afar(node: Node) -> bool:
	if not _is_asked_from_afar and _ticks_to_next_search <= 0 and node.is_inside_tree():
		_ticks_to_next_search = TICKS_BETWEEN_SEARCHES
		_is_asked_from_afar = _asks_another(node.get_tree().root)
	return _is_asked_from_afar


func _asks_another(node: Node) -> bool:
	var script: Script = node.get_script()
	if script != null and not _searched.has(script.get_instance_id()):
		_searched[script.get_instance_id()] = true
		if _text.mentions(node, ASKS_ANOTHER):
			return true
	for child in node.get_children():
		if _asks_another(child):
			return true
	return false


# An area that only notes who is in it is a range, in which its owner may act.
func _is_range(area: Node, thing: Node, is_polled: bool, waits_for_exit: bool) -> bool:
	if area == thing or _text.find(REACH, area.name) != null:
		return area != thing
	return not is_polled and (waits_for_exit or _text.find(RANGE, area.name) != null)


func _names_of(node: Node, thing: Node, partner: Node) -> Array:
	if node != thing and _text.find(ATTACK, node.name) != null:
		return ["attack"]
	if partner is Area2D and partner != _Things.of(_api, partner) and _text.find(GATHERER, partner.name) != null:
		return ["pickup"]
	var names := []
	for group in thing.get_groups():
		if not str(group).begins_with("_") and not "process" in str(group):  # Those are the engine's own.
			names.append(str(group))
	return names
