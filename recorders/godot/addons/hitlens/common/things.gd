# Finds the thing that an area is a part of, as a hurt box is of an enemy.

const WHOLE_GAME := ["level", "world", "main", "game", "stage", "room", "map"]  # Words in the names of such scenes.
const MOST_HOLDERS := 3  # How far up the tree it is looked for.


# The body above it, or else the small scene that it is in, or else the node itself.
static func of(api: Object, node: Node) -> Node:
	var thing := node
	var holder := node.get_parent()
	for _i in MOST_HOLDERS if node is Area2D else 0:
		if holder == null or holder is Viewport or holder.get_parent() is Viewport:
			break
		if holder is CollisionObject2D:
			return holder
		var file: String = api.scene_file(holder).get_file().to_lower()
		for word in WHOLE_GAME:
			if word in file:
				return thing
		if file != "" and thing == node:
			thing = holder
		holder = holder.get_parent()
	return thing
