# Loads an exported scene into Godot, and prints the shapes that its physics bodies hold.
extends SceneTree

func _init():
	var scene = load("res://shapes.tscn").instance()
	var pieces = []
	for body in scene.get_children():
		for owner_id in body.get_shape_owners():
			for i in body.shape_owner_get_shape_count(owner_id):
				var shape = body.shape_owner_get_shape(owner_id, i)
				var at = body.shape_owner_get_transform(owner_id).origin
				var points = []
				if shape is CircleShape2D:
					points.append([at.x, at.y, shape.radius])
				else:
					for point in shape.points:
						points.append([point.x, point.y])
				pieces.append(points)
	print("RESULT ", to_json(pieces))
	scene.free()
	quit()
