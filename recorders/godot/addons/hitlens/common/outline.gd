# A convex collider: a polygon, or a circle or a capsule around one or two points.

const _Text = preload("text.gd")

var points: Array
var radius: float
var box: Rect2
var picture: Object  # For a tile's, the level that it is in.
var layers := 0  # For a tile's, its collision layers.


func _init(corners: Array, around := 0.0) -> void:
	points = corners
	radius = around
	box = Rect2(points[0], Vector2.ZERO)
	for point in points:
		box = box.expand(point)
	box = box.grow(radius)


static func corners_of(area: Rect2) -> Array:
	return [area.position, Vector2(area.end.x, area.position.y), area.end, Vector2(area.position.x, area.end.y)]


func moved(by: Transform2D) -> Object:
	var corners := []
	for point in points:
		corners.append(by * point)
	var other: Object = get_script().new(corners, radius * by.x.length())
	other.layers = layers
	return other


# As in a hitbox file.
func json() -> String:
	var texts := []
	for point in points:
		texts.append(_Text.point(point, 2))
	if points.size() > 2:
		return '{"type":"polygon","outer":%s}' % _Text.list(texts)
	if points.size() == 1:
		return '{"type":"circle","center":%s,"radius":%s}' % [texts[0], _Text.number(radius, 2)]
	return '{"type":"capsule","from":%s,"to":%s,"radius":%s}' % [texts[0], texts[1], _Text.number(radius, 2)]


# z is the least overlap along any axis that could part the two, and is negative when they are apart. x and y are the
# direction in which this one would go deeper.
func overlap(other: Object) -> Vector3:
	var axes := {Vector2.DOWN: true}  # A set, since many edges are parallel.
	for outline in [points, other.points]:
		for i in outline.size():
			axes[_axis_along(Vector2(outline[i].y - outline[i - 1].y, outline[i - 1].x - outline[i].x))] = true
	if radius > 0 or other.radius > 0:
		for mine in points:
			for theirs in other.points:
				axes[_axis_along(theirs - mine)] = true
	var least := Vector3(0, 0, INF)
	for axis in axes:
		var here := extent(axis)
		var there: Vector2 = other.extent(axis)
		if here.y - there.x < least.z:
			least = Vector3(axis.x, axis.y, here.y - there.x)
		if there.y - here.x < least.z:
			least = Vector3(-axis.x, -axis.y, there.y - here.x)
	return least


func _axis_along(direction: Vector2) -> Vector2:
	return Vector2.DOWN if direction.x == 0 else direction.normalized() * sign(direction.x)


# Where it starts and ends along the axis.
func extent(axis: Vector2) -> Vector2:
	var low: float = INF
	var high: float = -INF
	for point in points:
		var along := axis.dot(point)
		low = min(low, along)
		high = max(high, along)
	return Vector2(low - radius, high + radius)


func is_convex() -> bool:
	var turns := {}
	for i in points.size():
		turns[int(sign((points[i - 1] - points[i - 2]).cross(points[i] - points[i - 1])))] = true
	return not (turns.has(1) and turns.has(-1))
