# One sprite of the recording: a picture, a level, or a collider with no art.

const _Text = preload("text.gd")
# What the reader assumes, and so what a new sprite need not say.
const DEFAULTS := {
	"art": "null", "rotation": "0", "scale": "[1,1]", "pivot": "[0,0]",
	"shapes": "[]", "tint": '"#ffffffff"', "backdrop": "false",
}

var id := 0
var art := ""
var frame := Rect2()  # What it covers, in its own pixels.
var pivot := Vector2.ZERO
var to_node := Transform2D.IDENTITY  # From its own pixels.
var to_world := Transform2D.IDENTITY
var color := Color(1, 1, 1)  # Its own, before any node's modulate.
var tint := Color(1, 1, 1)
var z := 0  # Added to its node's.
var layer := ""
var shapes := "[]"
var is_backdrop := false
var _pose := {}  # Writing numbers is slow, so the keys that seldom change are kept.
var _posed_as := []


func box(shift: Transform2D) -> Rect2:
	var placed := shift * to_world
	var x := placed.x * frame.size.x
	var y := placed.y * frame.size.y
	var size := x.abs() + y.abs()
	return Rect2(placed * frame.position + (x + y - size) / 2, size)


func has_area() -> bool:
	return to_world.x.cross(to_world.y) != 0


func has_a_place() -> bool:
	var sum := to_world.x.cross(to_world.y) + to_world.origin.x + to_world.origin.y
	return not (is_nan(sum) or is_inf(sum))


# The format has no skew. A thousandth is rounding, and moves no pixel.
func is_skewed() -> bool:
	return abs(to_world.x.normalized().dot(to_world.y.normalized())) > 0.001


# All but its position, to tell cheaply whether it has only moved.
func look() -> Array:
	return [art, to_world.x, to_world.y, pivot, tint, layer, shapes, is_backdrop]


# The keys that a test depends on, as JSON, after a move by `shift`.
func pose(shift: Transform2D) -> Dictionary:
	var placed := shift * to_world
	var area := placed.x.cross(placed.y)
	var scale_x := placed.x.length() * (-1 if area < 0 and placed.x.x < 0 else 1)
	var at := placed * pivot
	var inputs := [art, pivot, placed.x, placed.y]
	if inputs != _posed_as:
		_posed_as = inputs
		_pose = {
			"art": "null" if art == "" else _Text.quoted(art),
			"pivot": _Text.point(pivot),
			"rotation": _Text.number((placed.x / scale_x).angle() * 180 / PI),
			"scale": _Text.point(Vector2(scale_x, area / scale_x), 5),
		}
	var found := _pose.duplicate()
	found["x"] = _Text.number(at.x)
	found["y"] = _Text.number(at.y)
	if art == "":
		found["shapes"] = shapes
	return found


func keys() -> Dictionary:
	var found := pose(Transform2D.IDENTITY)
	found["shapes"] = shapes
	found["layer"] = _Text.quoted(layer)
	found["tint"] = _Text.color(tint)
	found["backdrop"] = "true" if is_backdrop else "false"
	return found


# Another of the same backdrop.
func copy() -> Object:
	var other: Object = get_script().new()
	for key in ["art", "frame", "pivot", "to_world", "color", "z", "layer", "is_backdrop"]:
		other.set(key, get(key))
	return other
