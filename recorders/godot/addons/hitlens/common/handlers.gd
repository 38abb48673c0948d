# Reads what the handlers of a signal do for one pair of nodes, as the `then` of a `test_code` entry has it.

const _Conditions = preload("conditions.gd")
const _ScriptText = preload("script_text.gd")
const DEEPEST := 4  # Handlers and the functions that they call, one inside the other.
const MOST_EFFECTS := 40
const UNREAD := "unread()"  # What a handler does whose source is not there.
const CHAIN := "((?:[\\w$%/.]|\\(\\)|\\(&?\"[^\"]*\"\\)(?=\\.)|\\[[^\\]]*\\]|\"[^\"]*\")+?)"
const RENAMED := {"queue_free": "kill", "free": "kill", "reload_current_scene": "restart"}


# Where one function runs.
class _Scope:
	var object: Object
	var nodes := {}  # The variables whose nodes are known.
	var depth := 0


var effects := []
var _api: Object
var _text: _ScriptText
var _conditions: _Conditions
var _things: Array  # The nodes that are the sides a and b, with all that is under them.


func _init(api: Object, text: _ScriptText, things: Array) -> void:
	_api = api
	_text = text
	_conditions = _Conditions.new(text)
	_things = things


# `arguments` has a node, or null, for each of the signal's.
func read_signal(source: Object, signal_name: String, arguments: Array, depth := 0) -> void:
	for listener in _api.listeners(source, signal_name):
		if not _read_function(listener[0], listener[1], arguments, depth):
			_add(UNREAD)


func _add(effect: String) -> void:
	if effects.size() < MOST_EFFECTS and not effect in effects:
		effects.append(effect)


func _scope_in(object: Object, outer_depth: int) -> _Scope:
	var scope := _Scope.new()
	scope.object = object
	scope.depth = outer_depth + 1
	if object is Node:
		scope.nodes["self"] = object
	return scope


# Tells whether its source was found.
func _read_function(object: Object, name: String, arguments: Array, depth: int) -> bool:
	var function := _text.function_of(object, name) if depth < DEEPEST else null
	if function == null:
		return false
	var scope := _scope_in(object, depth)
	for i in int(min(arguments.size(), function.parameters.size())):
		if arguments[i] != null:
			scope.nodes[function.parameters[i]] = arguments[i]
	_read_block(function.block, scope)
	return true


# Tells whether it is sure to return.
func _read_block(block: Array, scope: _Scope) -> bool:
	var taken: int = _Conditions.Answer.NO  # Whether an earlier branch of the same `if` runs.
	for line in block:
		var branch := _text.find("^(if|elif|else)\\b(.*)", line.text)
		if branch == null:
			if line.text == "return" or line.text.begins_with("return "):
				if "(" in line.text:
					_read_statement(line.text.trim_prefix("return "), scope)
				return true
			if line.block.size() == 0:
				_read_statement(line.text, scope)
			_read_block(line.block, scope)
			continue
		if branch.get_string(1) == "if":
			taken = _Conditions.Answer.NO
		var is_else := branch.get_string(1) == "else"
		var own: int = _Conditions.Answer.YES if is_else else _conditions.answer(branch.get_string(2), scope.nodes)
		var runs := int(min(own, _Conditions.Answer.YES - taken))
		taken = int(max(taken, own))
		if runs != _Conditions.Answer.NO and _read_block(line.block, scope) and runs == _Conditions.Answer.YES:
			return true
	return false


func _read_statement(statement: String, scope: _Scope) -> void:
	var text := _text.replaced("^await +", statement, "")
	# Each of these three is one way to call `die` or to send `died`.
	text = _text.replaced("\\b(?:call_deferred|call)\\(&?\"(\\w+)\",? *", text, "$1(")
	text = _text.replaced("\\bemit_signal\\(&?\"(\\w+)\",? *", text, "$1.emit(")
	text = text.replace(".call_deferred(", "(")
	var local := _text.find("^var +(\\w+)[^=]*= *(.*?)(?: as \\w+)?$", text)
	var change := _text.find("^%s *([-+*]?=) *(.+)$" % CHAIN, text)
	var called := _text.find("^%s\\((.*)\\)$" % CHAIN, text)
	if local != null:
		var node := _node_in(local.get_string(2), scope)
		if node != null:
			scope.nodes[local.get_string(1)] = node
		elif "(" in local.get_string(2):
			_add("look()")  # It may do something, though its name is not worth giving.
	elif change != null:
		_read_change(change.get_string(1), change.get_string(2), change.get_string(3), scope)
	elif called != null:
		_read_call(called.get_string(1), called.get_string(2), scope)
	elif text != "pass":
		_add(UNREAD)


func _read_change(target: String, operator: String, value: String, scope: _Scope) -> void:
	var step := _text.find("^(?:\\w+\\((?:0, *)?)?\\Q%s\\E *([-+])" % target, value)  # As in `hp = max(hp - 1, 0)`.
	if operator == "=" and step != null:
		_add("%s %s= ..." % [_name_of(target, scope), step.get_string(1)])
	else:
		_add("%s %s %s" % [_name_of(target, scope), operator, _plain(value)])
	# A handler may only note that an enemy is in reach, and leave the harm to the code that asks.
	if value == "true" and scope.depth == 1 and _text.find("^\\w+$", target) != null:
		for block in _text.blocks_guarded_by(scope.object, target):
			_read_block(block, _scope_in(scope.object, scope.depth))


func _read_call(callee: String, argument_text: String, scope: _Scope) -> void:
	var is_signal := callee.ends_with(".emit")
	var whole := callee.trim_suffix(".emit")
	var name: String = whole.split(".")[-1]
	var receiver: Object = scope.object if name == whole else _object_in(whole.trim_suffix("." + name), scope)
	var arguments := []
	for argument in argument_text.split(",", false):
		arguments.append(_node_in(argument.strip_edges(), scope))
	var number := _plain(argument_text) if argument_text.is_valid_float() else ""
	_add("%s(%s)" % [_name_of(whole.trim_suffix(name) + RENAMED.get(name, name), scope), number])
	if receiver != null and is_signal and receiver.has_signal(name):
		read_signal(receiver, name, arguments, scope.depth)
	elif receiver != null:
		_read_function(receiver, name, arguments, scope.depth)


# A small constant. Of any other value only a word for a death is given, since a recording may be passed on.
func _plain(value: String) -> String:
	if value in ["true", "false", "null"]:
		return "None" if value == "null" else value.capitalize()
	var state := _text.find("(?i)(?<![a-z])(dead|death|die|dying|hurt)$", value.trim_suffix('"'))
	if state != null:
		return state.get_string(1).to_lower()
	return value if _text.find("^-?\\d{1,3}(\\.\\d+)?$", value) != null else "..."


func _node_in(expression: String, scope: _Scope) -> Node:
	var starts_at_self := expression.begins_with("owner") or expression.begins_with("get_parent()")
	return _conditions.node_in("self." + expression if starts_at_self else expression, scope.nodes)


# The same, or else an autoload, a child, or what a variable without a getter holds.
func _object_in(expression: String, scope: _Scope) -> Object:
	var known := _node_in(expression, scope)
	var home: Node = scope.nodes.get("self")
	if known != null or home == null or _text.find("^\\$?[\\w/]+$", expression) == null:
		return known
	if expression.begins_with("$"):
		return home.get_node_or_null(expression.trim_prefix("$"))
	if _text.mentions(home, "(?m)^[^#\\n]*var +%s\\b(?![^\\n]*(get\\b|:\\s*$))" % expression):
		var held = home.get(expression)
		return held if typeof(held) == TYPE_OBJECT and is_instance_valid(held) else null
	return home.get_node_or_null("/root/" + expression) if home.is_inside_tree() else null


func _side_of(object: Object) -> String:
	var node := object as Node
	while node != null and not node in _things:
		node = node.get_parent()
	return "" if node == null else "ab"[_things.find(node)]


# Such as "b.health" for `body.health`, and "a.health" for the `health` of a script on side a.
func _name_of(chain: String, scope: _Scope) -> String:
	var start := _text.find("^\\w+(?:\\(\\))?(?:\\.get_parent\\(\\)|\\.owner)*(?=\\.)", chain)
	var root := "" if start == null else start.get_string()
	var node: Node = null if start == null else _node_in(root, scope)
	var rest := chain if node == null else chain.trim_prefix(root + ".")
	rest = _text.replaced("\\([^)]*\\)|\\[[^\\]]*\\]|\"[^\"]*\"|[$%]", rest, "").replace("/", ".")
	# `health_bar.value` is the script's own, and `player.health` or `$Sprite.queue_free()` is not.
	var is_own := node != null or not "." in chain or _text.find("(?i)^\\$?(health|stats|hp|velocity)", chain) != null
	var side := _side_of(scope.object if node == null else node) if is_own else ""
	if side != "" and not (rest.ends_with(".kill") and node != null):
		return side + "." + rest
	return _text.replaced("^[ab]\\b", rest, "$0_")  # Those two stand for the sides alone.
