# What Godot 4 names or does in its own way.

var disk := preload("disk.gd").new()
var tiles := preload("tile_maps.gd").new()
var physics: Object = PhysicsServer2D


func json(value: Dictionary) -> String:
	return JSON.stringify(value, "", false)


func listen(source: Object, signal_name: String, target: Object, method: String, arguments: Array) -> void:
	source.connect(signal_name, Callable(target, method).bindv(arguments))


# The object and the method's name of each of the game's connections.
func listeners(source: Object, signal_name: String) -> Array:
	var found := []
	for connection in source.get_signal_connection_list(signal_name):
		var target: Object = connection.callable.get_object()
		if target != null and not target.has_meta("hitlens"):
			found.append([target, String(connection.callable.get_method())])
	return found


func ticks_a_second() -> int:
	return Engine.physics_ticks_per_second


func process_always_and_last(node: Node) -> void:
	node.process_mode = Node.PROCESS_MODE_ALWAYS
	node.process_physics_priority = 1000000


# Physics timers and then tweens run after the nodes and their deferred calls. What a timer defers comes after all.
func call_before_step(node: Node, method: String) -> void:
	node.get_tree().create_timer(0, true, true).timeout.connect(Callable(node, method), CONNECT_DEFERRED)


func scene_file(node: Node) -> String:
	return node.scene_file_path


func intersection(a: Rect2, b: Rect2) -> Rect2:
	return a.intersection(b)


func triangulate(points: Array) -> Array:
	return Array(Geometry2D.triangulate_polygon(PackedVector2Array(points)))


# Drawing


func clear_color() -> Color:
	return RenderingServer.get_default_clear_color()


func layer_transform(layer: CanvasLayer) -> Transform2D:
	return layer.get_final_transform()


func is_top_level(node: CanvasItem) -> bool:
	return node.top_level


func sorts_by_y(node: CanvasItem) -> bool:
	return node.y_sort_enabled


func size_of(control: Control) -> Vector2:
	return control.size


func stretch_of(node: TextureRect) -> int:
	return node.stretch_mode


func animated_texture(node: AnimatedSprite2D) -> Texture:
	if node.sprite_frames == null or not node.sprite_frames.has_animation(node.animation):
		return null
	return node.sprite_frames.get_frame_texture(node.animation, node.frame)


func repeats(node: Node, texture: Texture) -> bool:
	if not node is CanvasItem:
		return node.get_viewport().canvas_item_default_texture_repeat != Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_REPEAT_DISABLED
	if node.texture_repeat == CanvasItem.TEXTURE_REPEAT_PARENT_NODE:
		return repeats(node.get_parent(), texture)
	return node.texture_repeat != CanvasItem.TEXTURE_REPEAT_DISABLED


func image_of(texture: Texture2D) -> Image:
	return texture.get_image()


func blank(size: Vector2) -> Image:
	return Image.create(int(size.x), int(size.y), false, Image.FORMAT_RGBA8)


func multiply(image: Image, color: Color) -> void:
	for y in image.get_height():
		for x in image.get_width():
			image.set_pixel(x, y, image.get_pixel(x, y) * color)


# Physics


func tested_transform(body: PhysicsBody2D) -> Transform2D:
	return PhysicsServer2D.body_get_state(body.get_rid(), PhysicsServer2D.BODY_STATE_TRANSFORM)


func ray_end(ray: RayCast2D) -> Vector2:
	return ray.target_position


func can_slide(node: Node) -> bool:
	return node is CharacterBody2D


# For each slide: the instance id of what was met, how far the body went to meet it, and where they met.
func slides_of(body: CharacterBody2D) -> Array:
	var slides := []
	for i in body.get_slide_collision_count():
		var slide := body.get_slide_collision(i)
		slides.append([slide.get_collider_id(), slide.get_travel(), slide.get_position()])
	return slides
