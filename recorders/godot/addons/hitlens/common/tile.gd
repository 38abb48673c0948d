# One way in which a tile stands in a cell. All is in pixels from the cell's top-left corner.

var texture: Texture
var region := Rect2()
var offset := Vector2.ZERO
var transpose := false
var flip_x := false
var flip_y := false
var color := Color(1, 1, 1)
var outlines := []  # These may be concave.
var is_one_way := true  # Until a shape says otherwise.


# Transposes and then flips, about the origin.
static func turn(transposes: bool, flips_x: bool, flips_y: bool) -> Transform2D:
	var flip := Transform2D(Vector2(-1 if flips_x else 1, 0), Vector2(0, -1 if flips_y else 1), Vector2.ZERO)
	return flip * Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO) if transposes else flip


func add_outline(outline: Object, layers: int, one_way: bool) -> void:
	outline.layers = layers
	outlines.append(outline)
	is_one_way = is_one_way and one_way


func drawn_size() -> Vector2:
	return Vector2(region.size.y, region.size.x) if transpose else region.size
