# Godot's collision shapes as outlines. Godot 3 and 4 name and measure several of them differently.

const _Outline = preload("outline.gd")
const LINE_RADIUS := 0.75  # The least with which a slanted line covers pixels that touch each other.
# A boundary has no end. This much of it is recorded, which stays within hitlens's limit on a sprite's size.
const BOUNDARY := Rect2(-8000, 0, 16000, 256)


# The values that make up a shape, which are cheap to read and to compare. The first says what the others mean.
static func values_of(shape: Shape2D) -> Array:
	match shape.get_class():
		"CircleShape2D":
			return ["convex", [Vector2.ZERO], shape.radius]
		"CapsuleShape2D":
			# Its height includes the caps from Godot 4 on.
			var half: float = shape.height / 2 - (shape.radius if Engine.get_version_info().major > 3 else 0.0)
			return ["convex", [Vector2(0, -half), Vector2(0, half)], shape.radius]
		"RectangleShape2D":
			return ["box", shape.size if "size" in shape else 2 * shape.get("extents")]
		"ConvexPolygonShape2D":
			return ["convex", shape.points, 0.0]
		"ConcavePolygonShape2D":
			return ["lines", shape.segments]
		"SegmentShape2D":
			return ["lines", [shape.a, shape.b]]
		"SeparationRayShape2D", "RayShape2D":
			return ["lines", [Vector2.ZERO, Vector2(0, shape.length)]]
	return ["boundary", shape.normal, shape.distance if "distance" in shape else shape.get("d")]


static func outlines_of(values: Array, placed_by: Transform2D) -> Array:
	var outlines := []
	match values[0]:
		"box":
			outlines.append(_Outline.new(_Outline.corners_of(Rect2(-values[1] / 2, values[1]))).moved(placed_by))
		"convex":
			if values[2] > 0 or values[1].size() > 2:
				outlines.append(_Outline.new(Array(values[1]), values[2]).moved(placed_by))
		"lines":
			for i in range(1, values[1].size(), 2):
				outlines.append(_Outline.new([placed_by * values[1][i - 1], placed_by * values[1][i]], LINE_RADIUS))
		"boundary":
			var out: Vector2 = values[1].normalized()
			var along := Transform2D(Vector2(-out.y, out.x), -out, out * values[2])
			outlines.append(_Outline.new(_Outline.corners_of(BOUNDARY)).moved(placed_by * along))
	return outlines
