# Reads the source of the game's scripts. An exported game, and a script in another language, has none.


# One statement, with the block that it opens.
class _Line:
	var text: String
	var block := []


class _Function:
	var parameters := []
	var block := []


var _patterns := {}
var _functions := {}  # A script's instance id -> a function's name -> Function.


func find(pattern: String, text: String) -> RegExMatch:
	return _compiled(pattern).search(text)


func replaced(pattern: String, text: String, replacement: String) -> String:
	return _compiled(pattern).sub(text, replacement, true)


# Its script, and then those that that one extends.
func scripts_of(object: Object) -> Array:
	var scripts := []
	var script := object.get_script() as Script
	while script != null:
		scripts.append(script)
		script = script.get_base_script()
	return scripts


func is_readable(object: Object) -> bool:
	for script in scripts_of(object):
		if not script is GDScript or script.source_code == "":
			return false
	return true


func mentions(object: Object, pattern: String) -> bool:
	for script in scripts_of(object):
		if find(pattern, script.source_code) != null:
			return true
	return false


# Null if the object's scripts do not show it.
func function_of(object: Object, name: String) -> _Function:
	for script in scripts_of(object):
		if _functions_of(script).has(name):
			return _functions_of(script)[name]
	return null


# The blocks of the object's scripts that run only while a variable is set.
func blocks_guarded_by(object: Object, variable: String) -> Array:
	var asks := "^(el)?if\\b.*(?<!not )(?<![!\\w.])%s\\b(?! *(== *false|!= *true))" % variable
	var lines := []
	for script in scripts_of(object):
		for function in _functions_of(script).values():
			lines += function.block
	var blocks := []
	while lines.size() > 0:
		var line: _Line = lines.pop_back()
		if find(asks, line.text) != null:
			blocks.append(line.block)
		else:
			lines += line.block
	return blocks


func _functions_of(script: Script) -> Dictionary:
	var key := script.get_instance_id()
	if not _functions.has(key):
		_functions[key] = _functions_in(script.source_code) if script is GDScript else {}
	return _functions[key]


func _compiled(pattern: String) -> RegEx:
	if not _patterns.has(pattern):
		_patterns[pattern] = RegEx.new()
		_patterns[pattern].compile(pattern)
	return _patterns[pattern]


func _functions_in(source: String) -> Dictionary:
	var functions := {}
	for line in _lines_in(source):
		var head := find("^(?:static )?func +(\\w+) *\\((.*)\\)", line.text)
		if head == null:
			continue
		var function := _Function.new()
		function.block = line.block
		for parameter in head.get_string(2).split(",", false):
			function.parameters.append(replaced("[:=].*", parameter, "").strip_edges())
		functions[head.get_string(1)] = function
	return functions


# Those at the margin. A statement that goes on over several lines is joined, and `if hit: die()` is split.
func _lines_in(source: String) -> Array:
	var top := []
	var open := [[-1, top]]  # The indent and the block of each line that the next may belong to.
	var whole := ""
	for raw in source.split("\n"):
		var text := replaced("^((?:[^#\"']|\"[^\"]*\"|'[^']*')*+)#.*", raw, "$1").strip_edges(whole != "", true)
		whole += text.trim_suffix("\\")
		var bare := replaced("\"[^\"]*\"|'[^']*'", whole, "")
		if whole == "" or text.ends_with("\\") or bare.count("(") > bare.count(")"):
			whole += "" if whole == "" else " "
			continue
		var indent := whole.length() - whole.strip_edges(true, false).length()
		while open.back()[0] >= indent:
			open.pop_back()
		var line := _line_of(whole.strip_edges())
		open.back()[1].append(line)
		open.append([indent, line.block])
		whole = ""
	return top


func _line_of(text: String) -> _Line:
	var line := _Line.new()
	var parts := find("^((?:if|elif|else|for|func)\\b(?:[^:\"(]|\"[^\"]*\"|\\(.*?\\))*): *(\\S.*)$", text)
	var is_split := parts != null and not text.ends_with(":")
	line.text = parts.get_string(1) if is_split else text.trim_suffix(":").trim_suffix(";")
	if is_split:
		line.block.append(_line_of(parts.get_string(2)))
	return line
