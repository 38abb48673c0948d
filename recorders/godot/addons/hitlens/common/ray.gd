# A RayCast2D, which is recorded like a body with one thin shape and no art.
extends "body.gd"


func refresh() -> void:
	transform = node.global_transform
	space = space_now()
	var end: Vector2 = _api.ray_end(node)
	_set_shapes([[["lines", [Vector2.ZERO, end]], Transform2D.IDENTITY]] if end != Vector2.ZERO else [])


# A ray that is not processed keeps its last result.
func space_now() -> int:
	return node.get_world_2d().space.get_id() if node.enabled and node.can_process() else 0


# The ray may have moved since it was cast. This brings it back onto the point that it met.
func shift_to_hit() -> Transform2D:
	var end: Vector2 = transform.basis_xform(_api.ray_end(node))
	var point: Vector2 = node.get_collision_point() - transform.origin
	return Transform2D(0, point - end * clamp(point.dot(end) / end.length_squared(), 0.0, 1.0))
