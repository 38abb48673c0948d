# What Godot 3 names or does in its own way. The add-on's own api.gd says what the calls give.

var disk := preload("disk.gd").new()
var tiles := preload("tile_maps.gd").new()
var physics: Object = Physics2DServer


func json(value: Dictionary) -> String:
	return JSON.print(value)


func listen(source: Object, signal_name: String, target: Object, method: String, arguments: Array) -> void:
	source.connect(signal_name, target, method, arguments)


func listeners(source: Object, signal_name: String) -> Array:
	var found := []
	for connection in source.get_signal_connection_list(signal_name):
		if not connection.target.has_meta("hitlens"):
			found.append([connection.target, connection.method])
	return found


func ticks_a_second() -> int:
	return Engine.iterations_per_second


func process_always_and_last(node: Node) -> void:
	node.pause_mode = Node.PAUSE_MODE_PROCESS
	node.process_priority = 1000000


func call_before_step(node: Node, method: String) -> void:
	node.call_deferred(method)


func scene_file(node: Node) -> String:
	return node.filename


func intersection(a: Rect2, b: Rect2) -> Rect2:
	return a.clip(b)


func triangulate(points: Array) -> Array:
	return Array(Geometry.triangulate_polygon(PoolVector2Array(points)))


# Drawing


# Godot 3 cannot tell a colour that the game has set since it started.
func clear_color() -> Color:
	return ProjectSettings.get_setting("rendering/environment/default_clear_color")


func layer_transform(layer: CanvasLayer) -> Transform2D:
	return layer.get_viewport().canvas_transform * layer.transform if layer.follow_viewport_enable else layer.transform


func is_top_level(node: CanvasItem) -> bool:
	return node.is_set_as_toplevel()


func sorts_by_y(node: CanvasItem) -> bool:
	return (node is YSort and node.sort_enabled) or (node is TileMap and node.cell_y_sort)


func size_of(control: Control) -> Vector2:
	return control.rect_size


# Godot 3 has one more mode, the first, which scales only if the node expands.
func stretch_of(node: TextureRect) -> int:
	if node.stretch_mode == TextureRect.STRETCH_SCALE_ON_EXPAND:
		return (TextureRect.STRETCH_SCALE if node.expand else TextureRect.STRETCH_KEEP) - 1
	return node.stretch_mode - 1


func animated_texture(node: AnimatedSprite) -> Texture:
	if node.frames == null or not node.frames.has_animation(node.animation):
		return null
	return node.frames.get_frame(node.animation, node.frame)


func repeats(_node: Node, texture: Texture) -> bool:
	return texture.flags & Texture.FLAG_REPEAT != 0


func image_of(texture: Texture) -> Image:
	return texture.get_data()


func blank(size: Vector2) -> Image:
	var image := Image.new()
	image.create(int(size.x), int(size.y), false, Image.FORMAT_RGBA8)
	return image


func multiply(image: Image, color: Color) -> void:
	image.lock()
	for y in image.get_height():
		for x in image.get_width():
			image.set_pixel(x, y, image.get_pixel(x, y) * color)
	image.unlock()


# Physics


func tested_transform(body: PhysicsBody2D) -> Transform2D:
	return Physics2DServer.body_get_state(body.get_rid(), Physics2DServer.BODY_STATE_TRANSFORM)


func ray_end(ray: RayCast2D) -> Vector2:
	return ray.cast_to


func can_slide(node: Node) -> bool:
	return node is KinematicBody2D


func slides_of(body: KinematicBody2D) -> Array:
	var slides := []
	for i in body.get_slide_count():
		var slide := body.get_slide_collision(i)
		slides.append([slide.collider_id, slide.travel, slide.position])
	return slides
