# Turns textures and polygons into art lines, and writes each picture once.

const _Run = preload("run.gd")
const _Text = preload("text.gd")
const WHITE := Color(1, 1, 1)
const LONGEST_SIDE := 16384  # hitlens reads no larger picture.

var _api: Object
var _run: _Run
var _versions := {}  # A resource's instance id -> how often it has changed.
var _cuts := {}  # A texture's instance id -> what was cut from it -> art.
var _by_checksum := {}
var _name_counts := {}
var _last_read := []  # A texture, its version and its image. Reading one back from the graphics card is slow.
var _pixel := ""


func _init(api: Object, run: _Run) -> void:
	_api = api
	_run = run


# A number that grows whenever the resource changes.
func version_of(resource: Resource) -> int:
	var key := resource.get_instance_id()
	if not _versions.has(key):
		_versions[key] = 0
		_api.listen(resource, "changed", self, "_on_changed", [key])
	return _versions[key]


func new_name(wanted: String) -> String:
	_name_counts[wanted] = _name_counts.get(wanted, 0) + 1
	return wanted if _name_counts[wanted] == 1 else new_name("%s~%d" % [wanted, _name_counts[wanted]])


# The name of a region's art, or "" if it cannot be read. `user` names a texture that has no file.
func of_texture(texture: Texture, region: Rect2, user: String, repeats := false, color := WHITE) -> String:
	region = Rect2(region.position.floor(), region.size.floor())
	var size: Vector2 = texture.get_size()
	if repeats and size.x >= 1 and size.y >= 1:  # A region that scrolls then comes back to pictures that are known.
		region.position = region.position.posmodv(size)
	var key := texture.get_instance_id()
	var cut := str([version_of(texture), region, repeats, color])
	if not _cuts.has(key):
		_cuts[key] = {}
	if not _cuts[key].has(cut):
		var image := _region_of(texture, region, repeats)
		if image != null and color != WHITE:
			_api.multiply(image, color)
		_cuts[key][cut] = "" if image == null else _write(image, _title(texture, region, user), _source(texture))
	return _cuts[key][cut]


# One white pixel, to stretch and tint.
func pixel() -> String:
	if _pixel == "":
		_pixel = _write(_filled(Vector2.ONE), "colour", "")
	return _pixel


# `points` lie within `size`. They are filled with white, or with the texture from `texture_corner` on.
func of_polygon(points: Array, size: Vector2, texture: Texture, texture_corner: Vector2, user: String) -> String:
	var fill := _filled(size) if texture == null else _region_of(texture, Rect2(texture_corner.floor(), size), true)
	if fill == null:
		return ""
	var image: Image = _api.blank(size)
	for y in int(size.y):
		var crossings := _crossings(points, y + 0.5)
		for i in range(0, crossings.size() - 1, 2):
			var row := Rect2(round(crossings[i]), y, round(crossings[i + 1]) - round(crossings[i]), 1)
			if row.size.x > 0:
				image.blit_rect(fill, row, row.position)
	return _write(image, user, "" if texture == null else _source(texture))


func _on_changed(key: int) -> void:
	_versions[key] += 1
	_cuts.erase(key)


func _write(image: Image, title: String, source: String) -> String:
	var png := Marshalls.raw_to_base64(image.save_png_to_buffer())
	var checksum := (source + png).md5_text()
	if not _by_checksum.has(checksum):
		_by_checksum[checksum] = new_name(title)
		var source_key := "" if source == "" else '"source":%s,' % _Text.quoted(source)
		_run.add_art(_by_checksum[checksum], '%s"png":"%s"' % [source_key, png])
	return _by_checksum[checksum]


# The picture's file within the game. A texture that is made by code or kept inside a scene has none.
func _source(texture: Texture) -> String:
	if texture is AtlasTexture and texture.atlas != null:
		return _source(texture.atlas)
	var path := texture.resource_path
	return path.trim_prefix("res://") if path.begins_with("res://") and not "::" in path else ""


# The file's name, and for a part of the file its corner, as in "robot@64,0".
func _title(texture: Texture, region: Rect2, user: String) -> String:
	var name := user if _source(texture) == "" else _source(texture).get_file().get_basename()
	if texture is AtlasTexture:
		region.position += texture.region.position
	elif region.size == texture.get_size():
		return name
	return "%s@%d,%d" % [name, region.position.x, region.position.y]


func _filled(size: Vector2) -> Image:
	var image: Image = _api.blank(size)
	image.fill(WHITE)
	return image


func _crossings(points: Array, y: float) -> Array:
	var found := []
	for i in points.size():
		var from: Vector2 = points[i - 1]
		var to: Vector2 = points[i]
		if (from.y <= y) != (to.y <= y):
			found.append(from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x))
	found.sort()
	return found


func _region_of(texture: Texture, region: Rect2, repeats: bool) -> Image:
	var whole := _image_of(texture)
	if whole == null or min(region.size.x, region.size.y) < 1 or max(region.size.x, region.size.y) > LONGEST_SIDE:
		return null
	var image: Image = _api.blank(region.size)
	var size := Vector2(whole.get_width(), whole.get_height())
	var first := -region.position.posmodv(size) if repeats else -region.position
	var copies := ((region.size - first) / size).ceil() if repeats else Vector2.ONE
	for y in int(copies.y):
		for x in int(copies.x):
			var corner := first + Vector2(x, y) * size
			var from := Vector2(max(-corner.x, 0), max(-corner.y, 0))
			if from.x < size.x and from.y < size.y:
				image.blit_rect(whole, Rect2(from, size - from), corner + from)
	return image


func _image_of(texture: Texture) -> Image:
	if texture is AtlasTexture:
		return _image_of_atlas(texture)
	if _last_read.size() == 0 or _last_read[0] != texture or _last_read[1] != version_of(texture):
		_last_read = [texture, version_of(texture), _readable(_api.image_of(texture))]
	return _last_read[2]


func _image_of_atlas(texture: AtlasTexture) -> Image:
	var atlas: Image = null if texture.atlas == null else _image_of(texture.atlas)
	if atlas == null:
		return null
	var padded: Image = _api.blank(texture.get_size())
	var region := texture.region
	if region.get_area() == 0:
		region.size = Vector2(atlas.get_width(), atlas.get_height())
	padded.blit_rect(atlas, region, texture.margin.position)
	return padded


func _readable(original: Image) -> Image:
	if original == null or original.is_empty():
		return null
	var image: Image = original.duplicate()
	if image.is_compressed() and image.decompress() != OK:
		return null
	image.clear_mipmaps()
	image.convert(Image.FORMAT_RGBA8)
	return image
