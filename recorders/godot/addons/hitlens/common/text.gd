# Values as JSON. Godot 3 and 4 each print numbers and colours in their own way.


static func number(value: float, places := 3) -> String:
	var text := ("%.*f" % [places, value]).rstrip("0").rstrip(".")
	return "0" if text == "-0" else text


static func point(value: Vector2, places := 3) -> String:
	return "[%s,%s]" % [number(value.x, places), number(value.y, places)]


static func rect(value: Rect2) -> String:
	return "[%d,%d,%d,%d]" % [value.position.x, value.position.y, value.size.x, value.size.y]


static func color(value: Color) -> String:
	var text := '"#'
	for channel in [value.r, value.g, value.b, value.a]:
		text += "%02x" % int(round(clamp(channel, 0.0, 1.0) * 255))
	return text + '"'


# Godot writes some control characters in ways that are not JSON.
static func quoted(text: String) -> String:
	return '"%s"' % text.replace("\n", " ").strip_escapes().json_escape()


static func joined(parts: Array, separator := ",") -> String:
	var text := ""
	for i in parts.size():
		text += str(parts[i]) if i == 0 else separator + str(parts[i])
	return text


static func list(parts: Array) -> String:
	return "[%s]" % joined(parts)


# Its values are texts, lists of texts, and booleans.
static func table(values: Dictionary) -> String:
	var parts := []
	for key in values:
		var value = values[key]
		var texts := []
		for item in value if value is Array else [value]:
			texts.append(str(item).to_lower() if item is bool else quoted(item))
		parts.append('"%s":%s' % [key, list(texts) if value is Array else texts[0]])
	return "{%s}" % joined(parts)
