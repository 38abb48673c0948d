# Answers what a handler asks about the kind of a node, as in `if body.is_in_group("player")`. It runs no game code.

const _ScriptText = preload("script_text.gd")
const NODE := "(\\w+(?:\\.get_parent\\(\\)|\\.owner)*)"  # A variable, or a node that it is in.
const QUOTED := "&?[\"']([^\"']*)[\"']"

# In this order, `and` is the least of two answers and `or` the greatest.
enum Answer { NO, MAYBE, YES }

var _text: _ScriptText


func _init(text: _ScriptText) -> void:
	_text = text


# `nodes` has the variables whose values are known.
func answer(condition: String, nodes: Dictionary) -> int:
	var best: int = Answer.NO
	var text := _text.replaced("\\s*&&\\s*", _text.replaced("\\s*\\|\\|\\s*", _unwrapped(condition), " or "), " and ")
	for choice in text.split(" or "):
		var worst: int = Answer.YES
		for term in choice.split(" and "):
			if term.count("(") != term.count(")"):
				return Answer.MAYBE  # Brackets group the terms in another way.
			worst = int(min(worst, _answer_to_term(_unwrapped(term), nodes)))
		best = int(max(best, worst))
	return best


# Null if it is not known.
func node_in(expression: String, nodes: Dictionary) -> Node:
	var steps := expression.split(".")
	var node: Node = nodes.get(steps[0])
	for i in range(1, steps.size()):
		if node == null or not steps[i] in ["owner", "get_parent()"]:
			return null
		node = node.owner if steps[i] == "owner" else node.get_parent()
	return node


func _unwrapped(text: String) -> String:
	var inner := _text.find("^\\s*\\(((?:[^()]|\\((?1)\\))*)\\)\\s*$", text)
	return text.strip_edges() if inner == null else inner.get_string(1).strip_edges()


func _answer_to_term(term: String, nodes: Dictionary) -> int:
	var denied := _text.find("^(?:not\\b|!)(.*)", term)
	if denied != null:
		return Answer.YES - _answer_to_term(_unwrapped(denied.get_string(1)), nodes)
	if " is not " in term or "!=" in term:
		return Answer.YES - _answer_to_term(term.replace(" is not ", " is ").replace("!=", "=="), nodes)
	var called := _text.find("^%s\\.(is_in_group|has_method)\\(%s\\)$" % [NODE, QUOTED], term)
	var named := _text.find("^%s\\.(name|get_name\\(\\))\\s*==\\s*%s$" % [NODE, QUOTED], term)
	var typed := _text.find("^%s (is) (\\w+)$" % NODE, term)
	for question in [called, named, typed]:
		var node: Node = null if question == null else node_in(question.get_string(1), nodes)
		if node != null:
			return _answer_about(node, question.get_string(2), question.get_string(3))
	return Answer.MAYBE


func _answer_about(node: Node, question: String, word: String) -> int:
	var is_so := String(node.name) == word
	if question == "is_in_group":
		is_so = node.is_in_group(word)
	elif question == "has_method":
		is_so = node.has_method(word)
	elif question == "is":
		is_so = node.is_class(word) or _text.mentions(node, "(?m)^[^#\\n]*class_name +%s\\b" % word)
		# Any other name may be that of a constant, or of a class whose source is not there.
		if not is_so and not ClassDB.class_exists(word) and not (_is_global_class(word) and _text.is_readable(node)):
			return Answer.MAYBE
	return Answer.YES if is_so else Answer.NO


func _is_global_class(word: String) -> bool:
	var settings: Object = ProjectSettings
	var is_listed := settings.has_method("get_global_class_list")  # Godot 3 has a setting instead.
	var classes = settings.call("get_global_class_list") if is_listed else settings.get("_global_script_classes")
	for entry in [] if classes == null else classes:
		if entry["class"] == word:
			return true
	return false
